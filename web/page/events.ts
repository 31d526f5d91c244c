// Written by `make reference` from web/session/messages.h, which explains each field.

export interface Control {
  role: "button" | "checkbox" | "select" | "slider" | "text" | "figure" | "handle" | "region" | "fault" | "math";
  value: unknown;
  options: [string, string, string][];
  spoken: string;
  notch: number;
  align: number;
  text: "line" | "cell" | "formula" | "rows" | "matrix";
  faulty: boolean;
  movable: boolean;
  expanded?: boolean;
  name: string;
  label: string;
  help: string;
  box?: [number, number, number, number];
  span: [number, number];
  disabled: boolean;
  inMenu: boolean;
}

export interface ControlsShown {
  controls: Control[];
}

export interface LookChanged {
  zoom: number;
  cursor: string;
  colours: Record<string, string>;
}

export interface FloatingBoxes {
  boxes: [number, number, number, number][];
}

export interface PanePlaced {
  left: number;
  top: number;
  width: number;
  height: number;
}

export interface LessonWords {
  index: number;
  count: number;
  title: string;
  notes: string;
  question: string;
  answer: string;
}

export interface WordsShown {
  title: string;
  notes: string;
  opening: number;
  lesson?: LessonWords;
}

export interface Section {
  heading: string;
  lines: string[];
}

export interface FindingsShown {
  sections: Section[];
  progress: number;
  held: boolean;
  concealable: boolean;
  concealed: boolean;
}

export interface RunStanding {
  name: string;
  colour: string;
  text: string;
}

export interface StandingsShown {
  runs: RunStanding[];
  resting: boolean;
  numbers: Record<string, string>;
}

export interface ScenarioChanged {
  arrival: number;
  moment?: number;
}

export interface EntryWanted {
  id: string;
}

export interface DialogWanted {
  name: string;
  figure: string;
}

export interface Download {
  title: string;
  ending: string;
  text: string;
}

export interface Alert {
  text: string;
}

export interface Notice {
  text: string;
}

export interface ResultFound {
  result: unknown;
}

export interface Failure {
  cause: string;
}

/** What the C++ tells the page, by type. */
export interface Events {
  controls: ControlsShown;
  look: LookChanged;
  floating: FloatingBoxes;
  pane: PanePlaced;
  words: WordsShown;
  findings: FindingsShown;
  standings: StandingsShown;
  scenario: ScenarioChanged;
  entry: EntryWanted;
  dialog: DialogWanted;
  download: Download;
  alert: Alert;
  notice: Notice;
  result: ResultFound;
  failure: Failure;
}
