import type { Engine } from "../api/engine.ts";
import { fragmentOf, SAFE_LINK_LENGTH, shortFragmentOf } from "../api/link.ts";
import type { Scenario } from "../api/types.ts";
import { showAlert } from "./dom.ts";
import type { Stage } from "./stage.ts";

/** Safari throws after 100 changes of address in a few seconds. */
const QUIET_MILLISECONDS = 120;

/** The shortest fragment that holds a scenario, or none if it is too long to be safe. */
export async function fragmentFor(scenario: Scenario, engine: Engine): Promise<string | undefined> {
  const fragment = shortFragmentOf(scenario, engine.check) ?? (await fragmentOf(scenario));
  return fragment.length <= SAFE_LINK_LENGTH ? fragment : undefined;
}

/** Keeps the address in step with the scenario. Back returns to a link as it was received. */
export class Address {
  readonly #stage: Stage;
  readonly #engine: Engine;
  #held = "";
  #edited = false;
  #tooLong = false;
  #timer = 0;

  constructor(stage: Stage, engine: Engine) {
    this.#stage = stage;
    this.#engine = engine;
    stage.on("scenario", () => {
      clearTimeout(this.#timer);
      this.#timer = window.setTimeout(() => this.#write(), QUIET_MILLISECONDS);
    });
  }

  /** Notes that the scenario on the page came from the address, which is left as it is. */
  received(): void {
    this.#held = JSON.stringify(this.#stage.ask("scenario"));
    this.#edited = false;
  }

  async #write(): Promise<void> {
    const scenario = this.#stage.ask("scenario");
    const text = JSON.stringify(scenario);
    if (text === this.#held) return;
    this.#held = text;
    const fragment = await fragmentFor(scenario, this.#engine);
    if (this.#held !== text) return;
    if (!fragment && !this.#tooLong) {
      showAlert(
        "This scenario is too long for a link, so the address no longer holds it. Share offers it as a file.",
      );
    }
    this.#tooLong = !fragment;
    if (location.protocol === "about:") return; // a frame made from text has no address to change
    history[this.#edited ? "replaceState" : "pushState"](
      null,
      "",
      location.href.replace(/#.*/, "") + (fragment ?? ""),
    );
    this.#edited = true;
  }
}
