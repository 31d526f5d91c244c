import type { Result } from "../api/types.ts";

/** A control on the canvas, as web/ui/controls.cpp describes it. */
export interface Control {
  name: string;
  role:
    | "button"
    | "checkbox"
    | "select"
    | "slider"
    | "text"
    | "figure"
    | "handle"
    | "region"
    | "fault";
  label: string;
  help?: string;
  /** The corner and size of the part that is in sight, if any is. */
  box?: [[number, number], [number, number]];
  value?: string | number | boolean;
  options?: [id: string, label: string][];
  spoken?: string;
  notch?: number;
  align?: number;
  lines?: boolean;
  faulty?: boolean;
  movable?: boolean;
  expanded?: boolean;
  disabled?: boolean;
  inMenu?: boolean;
}

export interface LessonWords {
  index: number;
  count: number;
  title: string;
  notes: string;
  question: string;
  answer: string;
}

/** What the C++ tells the page, by type. */
export interface Events {
  controls: Control[];
  look: {
    zoom: number;
    cursor: string;
    colours: Record<string, string>;
  };
  /** The menu and the tooltip, where there is one. */
  floating: [left: number, top: number, right: number, bottom: number][];
  pane: [x: number, y: number, width: number, height: number];
  /** `opening` counts the scenarios and steps opened so far. An edit leaves it as it is. */
  words: { title: string; notes: string; opening: number; lesson?: LessonWords };
  findings: {
    sections: { heading: string; lines: string[] }[];
    progress: number;
    held: boolean;
    /** Whether a teacher has hidden the analysis, and whether it is still to be revealed. */
    concealable: boolean;
    concealed: boolean;
  };
  standings: {
    runs: { name: string; colour: string; text: string }[];
    resting: boolean;
    numbers: Record<string, string>;
  };
  /** A gesture has ended with another scenario. */
  scenario: null;
  /** A gallery entry is wanted. */
  entry: string;
  dialog: string;
  download: { title: string; ending: string; text: string };
  alert: string;
  result: Result;
  /** A result, or an export, cannot be had. */
  failure: string;
}
