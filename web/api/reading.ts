// Written by `make reference` from engine/formats/reading.h and sheet_view.h, which explain each field.

export interface Reading {
  as?: "players" | "population" | "points" | "observable";
  layout?: "single" | "pairs" | "columns" | "rows" | "stacked" | "beside";
  columnLabels?: boolean;
  rowLabels?: boolean;
  skipRows?: number[];
  skipColumns?: number[];
  comma?: "decimal" | "thousands";
  sliders?: boolean;
  separator?: "tab" | "comma" | "semicolon" | "bar" | "space";
}

export interface Mend {
  row: number;
  column: number;
  was: string;
  text: string;
}

export interface TableDraft {
  text: string;
  chosen: Reading;
  mends: Mend[];
}

export interface Doubt {
  choice: string;
  place: string;
  cause: string;
  flags: string;
}

export interface ShownCell {
  text: string;
  role: "unused" | "title" | "label" | "entry" | "first" | "second";
  faulty: boolean;
}

export interface ShownRow {
  number: number;
  afterGap: boolean;
  cells: ShownCell[];
}

export interface TableView {
  reading: Reading;
  doubts: Doubt[];
  columns: number[];
  rows: ShownRow[];
  summary: string;
  fault: string;
}
