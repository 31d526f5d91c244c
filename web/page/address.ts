import type { Engine } from "../api/engine.ts";
import { fragmentOf, SAFE_LINK_LENGTH, shortFragmentOf } from "../api/link.ts";
import type { Scenario } from "../api/types.ts";
import { showAlert } from "./dom.ts";
import type { Events } from "./events.ts";
import type { Stage } from "./stage.ts";

/** Safari throws after 100 changes of address in a few seconds. */
const QUIET_MILLISECONDS = 120;
/** Firefox refuses an entry of history that takes over 16 MiB. */
const MAX_ENTRY_LENGTH = 7_000_000;

/** The shortest fragment that holds a scenario, or none if it is too long to be safe. */
export async function fragmentFor(scenario: Scenario, engine: Engine): Promise<string | undefined> {
  const fragment = shortFragmentOf(scenario, engine.check) ?? (await fragmentOf(scenario));
  return fragment.length <= SAFE_LINK_LENGTH ? fragment : undefined;
}

/** What an entry of the browser's history holds besides its address. */
interface Entry {
  /** Whether the page wrote it. A link that was received is never overwritten. */
  own?: boolean;
  /** Where the user paused. */
  moment?: number | null;
  /** The JSON of a scenario that is too long for the address. */
  scenario?: string;
}

type Visit = Events["scenario"] & { scenario: Scenario };

/**
 * Keeps the browser's history in step with the scenario. Each one that is opened gets an entry,
 * which its edits then replace, so Back returns to the work on the last.
 */
export class Address {
  readonly #stage: Stage;
  readonly #engine: Engine;
  /** Those not yet written: the last state of each scenario that was opened. */
  #waiting: Visit[] = [];
  #writing = false;
  #held = "";
  #arrival = 0;
  #departures = 0;

  constructor(stage: Stage, engine: Engine) {
    this.#stage = stage;
    this.#engine = engine;
    // A frame made from text has no address to change.
    if (location.protocol === "about:") return;
    stage.on("scenario", (change) => {
      this.#waiting = this.#waiting.filter(({ arrival }) => arrival !== change.arrival);
      this.#waiting.push({ ...change, scenario: stage.ask("scenario") });
      if (!this.#writing) void this.#writeAll();
    });
  }

  /** The browser has gone to another entry, which this returns. What was meant for the last is dropped. */
  leave(): Entry {
    this.#waiting = [];
    this.#departures += 1;
    return history.state ?? {};
  }

  /** Notes that the scenario on the page came from the address, which is left as it is. */
  received(): void {
    this.leave();
    this.#held = JSON.stringify(this.#stage.ask("scenario"));
  }

  async #writeAll(): Promise<void> {
    this.#writing = true;
    try {
      for (let next = this.#waiting.shift(); next; next = this.#waiting.shift()) {
        await this.#write(next);
        await new Promise((resolve) => setTimeout(resolve, QUIET_MILLISECONDS));
      }
    } finally {
      this.#writing = false;
    }
  }

  async #write({ scenario, arrival, moment }: Visit): Promise<void> {
    const last: Entry = history.state ?? {};
    const arrived = arrival !== this.#arrival;
    this.#arrival = arrival;
    const text = JSON.stringify(scenario);
    if (text === this.#held) return history.replaceState({ ...last, moment }, "");
    const departures = this.#departures;
    const fragment = await fragmentFor(scenario, this.#engine);
    if (departures !== this.#departures) return;
    this.#held = text;
    if (!fragment && (arrived || !last.scenario)) {
      showAlert(
        "This scenario is too long for a link, so the address no longer holds it. Share offers it as a file.",
      );
    }
    const fits = !fragment && text.length <= MAX_ENTRY_LENGTH;
    history[last.own && !arrived ? "replaceState" : "pushState"](
      { own: true, moment, scenario: fits ? text : undefined } satisfies Entry,
      "",
      location.href.replace(/#.*/, "") + (fragment ?? ""),
    );
  }
}
