/** The whole experiment. docs/scenario.md describes every key. */
export interface Scenario {
  version: 1;
  title?: string;
  notes?: string;
  game: { kind: "quantum" | "matrix" | "population" | "smooth" | "gan"; [key: string]: unknown };
  parameters?: Record<string, number | string>;
  start?: unknown[];
  runs?: Run[];
  stop?: { steps: number } | { time: number };
  seed?: number;
  view?: View;
  lesson?: LessonStep[];
}

export interface Run {
  rule: string;
  step?: number;
  [setting: string]: unknown;
}

export interface View {
  figures?: string[];
  at?: number;
  step?: number;
  hidden?: string[];
  locked?: string[];
  sliders?: Record<string, [number, number]>;
  [setting: string]: unknown;
}

export interface LessonStep {
  title?: string;
  notes?: string;
  question?: string;
  answer?: string;
  changes?: Record<string, unknown>;
}

export interface FigureOptions {
  /** An id from docs/settings.md, or `all` for those on show. Without it, the main figure. */
  figure?: string;
  /** Such as `85x70mm`, in mm, in or px; or `column`, `two-columns` or `slide`. */
  size?: string;
  dark?: boolean;
  /** Each of these is drawn unless it is false. */
  title?: boolean;
  clock?: boolean;
  particles?: boolean;
}

export interface Result {
  scenario: Scenario;
  analysis: Record<string, unknown>;
  runs: RunResult[];
}

export interface RunResult {
  status: "finished" | "diverged";
  steps: number;
  time: number;
  state: unknown[];
  average?: unknown[];
  measures: Record<string, unknown>;
}
