import entries from "embedded:gallery";
import type { Scenario } from "../api/types.ts";
import contents from "../gallery/contents.json";
import { openDialog } from "./dialog.ts";
import { element, fill } from "./dom.ts";
import { startWorker } from "./workers.ts";

/** Pictures already drawn, as addresses, by theme and entry. */
const drawn = new Map<string, string>();

/** An entry cut down until its picture takes a moment, or for a GAN a few seconds. */
function sketch({ lesson, ...entry }: Scenario): Scenario {
  const scenario: Scenario = { ...entry, ...lesson?.[0]?.changes };
  const { at: _, hidden: __, ...view } = scenario.view ?? {};
  const sketched = { ...scenario, view: { ...view, particles: 1200, paths: 500 } };
  if (scenario.game.kind !== "gan") return sketched;
  const large = (scenario.game.generator as { width: number }).width > 64;
  const steps = large ? 0 : Math.min((scenario.stop as { steps: number }).steps, 8000);
  const sweep = { ...(view.sweep as object), trainings: 3 };
  return {
    ...sketched,
    view: { ...view, sweep },
    runs: scenario.runs?.slice(0, 2),
    stop: { steps },
  };
}

/** Draws the pictures that come into sight, one at a time, in a worker of its own. */
class Thumbnails {
  readonly #worker: Worker;
  readonly #dark: boolean;
  readonly #waiting: HTMLElement[] = [];
  readonly #watcher = new IntersectionObserver((changes) => this.#notice(changes), {
    rootMargin: "200px",
  });
  #drawing: HTMLElement | undefined;

  constructor(compiled: WebAssembly.Module, dark: boolean) {
    this.#dark = dark;
    this.#worker = startWorker(compiled);
    this.#worker.onmessage = ({ data }: MessageEvent<string>) => {
      const slot = this.#drawing as HTMLElement;
      drawn.set(this.#key(slot), URL.createObjectURL(new Blob([data], { type: "image/svg+xml" })));
      this.#show(slot);
      this.#next();
    };
  }

  slot(id: string): HTMLElement {
    const slot = element("span", { className: "picture" });
    slot.dataset.id = id;
    if (!this.#show(slot)) this.#watcher.observe(slot);
    return slot;
  }

  stop(): void {
    this.#watcher.disconnect();
    this.#worker.terminate();
  }

  #key(slot: HTMLElement): string {
    return `${this.#dark} ${slot.dataset.id}`;
  }

  #show(slot: HTMLElement): boolean {
    const src = drawn.get(this.#key(slot));
    if (src) fill(slot, element("img", { src, alt: "" }));
    return src !== undefined;
  }

  #notice(changes: IntersectionObserverEntry[]): void {
    const seen = changes
      .filter(({ isIntersecting }) => isIntersecting)
      .map(({ target }) => target as HTMLElement);
    for (const slot of seen) this.#watcher.unobserve(slot);
    this.#waiting.unshift(...seen);
    if (!this.#drawing) this.#next();
  }

  #next(): void {
    this.#drawing = this.#waiting.shift();
    const entry = entries[this.#drawing?.dataset.id ?? ""];
    if (entry)
      this.#worker.postMessage({ thumbnail: JSON.stringify(sketch(entry)), dark: this.#dark });
  }
}

/** Shows the gallery, or the lessons, and calls back with the id of the entry chosen. */
export function openGallery(
  lessons: boolean,
  compiled: WebAssembly.Module,
  dark: boolean,
  choose: (id: string) => void,
): void {
  const thumbnails = new Thumbnails(compiled, dark);
  const card = (id: string) => {
    const onclick = () => {
      dialog.close();
      choose(id);
    };
    const { title, notes } = entries[id] ?? {};
    const summary = element("span", { className: "muted" }, notes?.split("\n")[0]);
    return element(
      "button",
      { type: "button", onclick },
      thumbnails.slot(id),
      element("b", {}, title),
      summary,
    );
  };
  const sections = Object.entries(contents)
    .filter(([heading]) => (heading === "Lessons") === lessons)
    .map(([heading, ids]) => ({
      heading,
      node: element(
        "section",
        {},
        !lessons && element("h3", {}, heading),
        element("div", { className: "cards" }, ...ids.map(card)),
      ),
    }));
  const dialog = openDialog(
    lessons ? "Lessons" : "Gallery",
    "wide",
    ...sections.map(({ node }) => node),
  );
  const jumps = sections.map(({ heading, node }) =>
    element(
      "button",
      { type: "button", className: "jump", onclick: () => node.scrollIntoView() },
      heading,
    ),
  );
  if (!lessons) dialog.querySelector("header h2")?.after(...jumps);
  dialog.addEventListener("close", () => thumbnails.stop());
}
