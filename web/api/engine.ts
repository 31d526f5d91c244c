import { compileEngine } from "./compile.ts";
import { scenarioText } from "./input.ts";
import { fragmentOf } from "./link.ts";
import type { Result, Scenario, TableChoice } from "./types.ts";
import { instantiate, type MainModule, unwrap } from "./wasm.ts";

/** @internal */
export { textOf } from "./input.ts";
export { Refusal } from "./refusal.ts";
export type * from "./types.ts";

/** The largest file that is read. */
export const MAX_FILE_BYTES = 64 << 20;

/** The engine, on the calling thread. Input that it cannot use makes it throw a `Refusal`. */
export interface Engine {
  /**
   * The scenario in a link, or in the text of a scenario file, an exported figure, an .nfg file or
   * a table, checked and with its defaults filled in. A table is two players' unless `as` says otherwise.
   */
  read(text: string, options?: { as?: TableChoice }): Promise<Scenario>;
  /** Checks a scenario, and fills in its defaults. */
  check(scenario: Scenario): Scenario;
  /** Runs to the stop. With `weights`, a GAN's state holds them. */
  run(scenario: Scenario, options?: { weights?: boolean }): Result;
  /** The runs' time series, as CSV. */
  series(scenario: Scenario): string;
  /** An SVG of the main figure, or of the one named. */
  figure(scenario: Scenario, options?: { figure?: string; dark?: boolean }): string;
  /** A link that opens the scenario on the page at `base`. */
  link(scenario: Scenario, base?: string): Promise<string>;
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
  return {
    check,
    read: async (text, options) =>
      JSON.parse(perform("check", await scenarioText(wasm, text, options?.as ?? "players"))),
    run: (scenario, options) =>
      JSON.parse(perform("run", JSON.stringify(scenario), { weights: !!options?.weights })),
    series: (scenario) => perform("series", JSON.stringify(scenario)),
    figure: (scenario, options) =>
      perform("figure", JSON.stringify(scenario), {
        figure: `${options?.figure ?? ""}`,
        dark: !!options?.dark,
      }),
    link: async (scenario, base = PUBLIC_ADDRESS || "index.html") =>
      base.replace(/#.*/, "") + (await fragmentOf(check(scenario))),
  };
}
