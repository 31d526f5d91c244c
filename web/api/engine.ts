import { compileEngine } from "./compile.ts";
import { fragmentOf, isLink, readLink } from "./link.ts";
import type { Result, Scenario } from "./types.ts";
import { instantiate, type MainModule, unwrap } from "./wasm.ts";

export { Refusal } from "./refusal.ts";
export type * from "./types.ts";

/** The engine, on the calling thread. Input that it cannot use makes it throw a `Refusal`. */
export interface Engine {
  /** The scenario in the text of a file or a link, checked and with its defaults filled in. */
  read(text: string): Promise<Scenario>;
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
    read: async (text) => JSON.parse(perform("check", isLink(text) ? await readLink(text) : text)),
    run: (scenario, options) => JSON.parse(perform("run", JSON.stringify(scenario), options)),
    series: (scenario) => perform("series", JSON.stringify(scenario)),
    figure: (scenario, options) => perform("figure", JSON.stringify(scenario), options),
    link: async (scenario, base = PUBLIC_ADDRESS || "index.html") =>
      base.replace(/#.*/, "") + (await fragmentOf(check(scenario))),
  };
}
