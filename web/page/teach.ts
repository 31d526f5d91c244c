import type { Engine } from "../api/engine.ts";
import type { LessonStep, Scenario } from "../api/types.ts";
import { labelled, openDialog } from "./dialog.ts";
import { button, element, fill } from "./dom.ts";
import type { Stage } from "./stage.ts";

const PARTS = {
  game: "Game",
  parameters: "Parameter sliders",
  start: "Start",
  runs: "Learning",
  figures: "Choice of figures",
  analysis: "Analysis",
};

/** The dialog in which a scenario is made into a handout or a lesson. Each change takes effect at once. */
export class Teach {
  readonly #stage: Stage;
  readonly #engine: Engine;
  readonly #body = element("div");
  readonly #status = element("p", { role: "status", className: "status fault" });
  readonly #source = element("textarea", {
    rows: 14,
    spellcheck: false,
    ariaLabel: "The scenario as JSON",
    className: "source",
  });

  constructor(stage: Stage, engine: Engine) {
    this.#stage = stage;
    this.#engine = engine;
    this.#source.oninput = () => void this.#attempt(() => this.#readSource());
    const text = element(
      "details",
      {},
      element("summary", {}, "The whole scenario, as text"),
      this.#source,
    );
    openDialog("Teach", "", this.#body, text).append(this.#status);
    this.#render();
    this.#writeSource();
  }

  get #scenario(): Scenario {
    return this.#stage.ask("scenario");
  }

  async #attempt(work: () => void | Promise<void>): Promise<void> {
    try {
      await work();
      fill(this.#status);
    } catch (error) {
      fill(this.#status, (error as Error).message);
    }
  }

  #writeSource(): void {
    // Lists of plain values stay on one line.
    this.#source.value = JSON.stringify(this.#scenario, null, 2).replace(
      /\[\n[^[\]{}]*\]/g,
      (list) => list.replace(/\n\s*/g, " "),
    );
  }

  async #readSource(): Promise<void> {
    this.#stage.command("edit", await this.#engine.read(this.#source.value));
    this.#render();
  }

  #change(change: (scenario: Scenario) => void): void {
    void this.#attempt(() => {
      const scenario = this.#scenario;
      change(scenario);
      this.#stage.command("edit", scenario);
      this.#writeSource();
    });
  }

  #command(name: string, argument: unknown): () => void {
    return () =>
      void this.#attempt(() => {
        this.#stage.command(name, argument);
        this.#render();
        this.#writeSource();
        this.#body.querySelector<HTMLElement>("fieldset input")?.focus();
      });
  }

  #field(
    label: string,
    rows: number,
    value: string | undefined,
    set: (scenario: Scenario, text: string) => void,
  ): HTMLElement {
    const field = rows > 1 ? element("textarea", { rows }) : element("input", { type: "text" });
    field.value = value ?? "";
    field.oninput = () => this.#change((scenario) => set(scenario, field.value));
    return labelled(label, field);
  }

  #partChoice(part: string, label: string): HTMLElement {
    const { hidden = [], locked = [] } = this.#scenario.view ?? {};
    const state = hidden.includes(part) ? "hidden" : locked.includes(part) ? "locked" : "free";
    const states =
      part === "analysis"
        ? { free: "Shown", hidden: "Hidden until revealed" }
        : { free: "Free", locked: "Locked", hidden: "Hidden" };
    const select = element(
      "select",
      {},
      ...Object.entries(states).map(([id, text]) => new Option(text, id, false, id === state)),
    );
    select.onchange = () =>
      this.#change((scenario) => {
        scenario.view ??= {};
        for (const list of ["hidden", "locked"] as const) {
          const others = (scenario.view[list] ?? []).filter((name) => name !== part);
          scenario.view[list] = select.value === list ? [...others, part] : others;
        }
      });
    return labelled(label, select);
  }

  #stepEditor(step: LessonStep, index: number, count: number): HTMLElement {
    const words = (label: string, rows: number, key: "title" | "notes" | "question" | "answer") =>
      this.#field(label, rows, step[key], (scenario, text) =>
        Object.assign(scenario.lesson?.[index] ?? {}, { [key]: text }),
      );
    const go = (label: string, to: number) =>
      Object.assign(button(label, this.#command("openStep", to)), {
        disabled: to < 0 || to >= count,
      });
    return element(
      "fieldset",
      {},
      element("legend", {}, `Step ${index + 1} of ${count}`),
      words("Heading", 1, "title"),
      words("Words. Write a formula as $x^2$, and run 1's live gap as {1.gap}", 3, "notes"),
      words("Ask for a prediction", 2, "question"),
      words("The answer, shown after Show me", 2, "answer"),
      element(
        "div",
        { className: "row" },
        go("Earlier", index - 1),
        go("Later", index + 1),
        button(
          "Store the present scene here",
          this.#command("storeStep", { index, insert: false }),
        ),
        button("Remove", this.#command("removeStep", index)),
      ),
    );
  }

  #render(): void {
    const { title, notes, lesson = [], view } = this.#scenario;
    const index = view?.step ?? 0;
    const step = lesson[index];
    fill(
      this.#body,
      this.#field("Title", 1, title, (scenario, text) => Object.assign(scenario, { title: text })),
      this.#field("Notes", 3, notes, (scenario, text) => Object.assign(scenario, { notes: text })),
      element("h3", {}, "What students can do"),
      element(
        "div",
        { className: "parts" },
        ...Object.entries(PARTS).map(([part, label]) => this.#partChoice(part, label)),
      ),
      element(
        "p",
        { className: "muted" },
        "What is hidden is no secret: it is in the link, and in this dialog.",
      ),
      element("h3", {}, "Lesson"),
      element(
        "p",
        { className: "muted" },
        "A step holds a scene: the game, the runs, the figures, the choices above, and the moment if it is paused. Set one up on the page, and then add it here.",
      ),
      step && this.#stepEditor(step, index, lesson.length),
      element(
        "div",
        { className: "row" },
        button(
          "Add the present scene as a new step",
          this.#command("storeStep", { index: step ? index + 1 : 0, insert: true }),
        ),
      ),
    );
  }
}
