import { compileEngine } from "./compile.ts";
import { scenarioText } from "./input.ts";
import { fragmentOf } from "./link.ts";
import { pdfOf } from "./pdf.ts";
import type { Reading, TableDraft, TableView } from "./reading.ts";
import type { FigureOptions, Result, Scenario } from "./types.ts";
import { instantiate, type MainModule, unwrap } from "./wasm.ts";

/** @internal */
export { default as gzippedEngine } from "embedded:wasm";
/** @internal */
export { isTable, textOf } from "./input.ts";
/** @internal */
export { pdfOf } from "./pdf.ts";
export type { Reading } from "./reading.ts";
export { Refusal } from "./refusal.ts";
export type * from "./types.ts";
/** @internal */
export { instantiate, unwrap } from "./wasm.ts";

/** The largest file that is read. */
export const MAX_FILE_BYTES = 64 << 20;

/** The engine, on the calling thread. Input that it cannot use makes it throw a `Refusal`. */
export interface Engine {
  /**
   * The scenario in a link, or in the text of a scenario file, an exported figure, an .nfg file or
   * a table, checked and with its defaults filled in. The options say how to read a table, and
   * one that can be read in two ways is refused until they do.
   */
  read(text: string, options?: Reading): Promise<Scenario>;
  /** Checks a scenario, and fills in its defaults. */
  check(scenario: Scenario): Scenario;
  /** Runs to the stop. With `weights`, a GAN's state holds them. */
  run(scenario: Scenario, options?: { weights?: boolean }): Result;
  /** The runs' time series, as CSV: thinned as they grow long, or with a row `every` so many steps. */
  series(scenario: Scenario, options?: { every?: number }): string;
  /** An SVG of the main figure, or of the one named. */
  figure(scenario: Scenario, options?: FigureOptions): string;
  /** The same as a PDF, with its font embedded. */
  pdf(scenario: Scenario, options?: FigureOptions): Promise<Uint8Array<ArrayBuffer>>;
  /** The numbers behind that figure, as CSV. */
  numbers(scenario: Scenario, options?: { figure?: string }): string;
  /** A link that opens the scenario on the page at `base`. */
  link(scenario: Scenario, base?: string): Promise<string>;
  /** @internal A table as it would be read beside a game of this kind. */
  viewTable(draft: TableDraft, kind: Scenario["game"]["kind"]): TableView;
  /** @internal The scenario of that view. Points and observables go into the present one. */
  acceptTable(draft: TableDraft, present: Scenario): Scenario;
}

export async function loadEngine(): Promise<Engine> {
  return engineOn(await instantiate(await compileEngine()));
}

/** @internal */
export function engineOn(wasm: MainModule): Engine {
  const perform = (task: string, text: string, options = {}) =>
    unwrap(wasm.perform(task, text, JSON.stringify(options)));
  const check = (scenario: Scenario): Scenario =>
    JSON.parse(perform("check", JSON.stringify(scenario)));
  const print = (scenario: Scenario, format: string, options: FigureOptions = {}) => {
    const { figure, size, dark, title, clock, particles } = options;
    return perform("figure", JSON.stringify(scenario), {
      format,
      figure: `${figure ?? ""}`,
      size,
      dark: !!dark,
      title,
      clock,
      particles,
    });
  };
  return {
    check,
    read: async (text, options) =>
      JSON.parse(perform("check", await scenarioText(wasm, text, options ?? {}))),
    viewTable: (draft, kind) => JSON.parse(unwrap(wasm.viewTable(JSON.stringify(draft), kind))),
    acceptTable: (draft, present) =>
      JSON.parse(unwrap(wasm.acceptTable(JSON.stringify(draft), JSON.stringify(present)))),
    run: (scenario, options) =>
      JSON.parse(perform("run", JSON.stringify(scenario), { weights: !!options?.weights })),
    series: (scenario, options) =>
      perform("series", JSON.stringify(scenario), { every: options?.every }),
    figure: (scenario, options) => print(scenario, "svg", options),
    pdf: async (scenario, options) => pdfOf(print(scenario, "pdf", options)),
    numbers: (scenario, options) => print(scenario, "csv", options),
    link: async (scenario, base = PUBLIC_ADDRESS || "index.html") =>
      base.replace(/#.*/, "") + (await fragmentOf(check(scenario))),
  };
}
