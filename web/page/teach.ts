import type { Engine } from "../api/engine.ts";
import type { Scenario } from "../api/types.ts";
import { hint, labelled, openDialog } from "./dialog.ts";
import { element, fill } from "./dom.ts";
import type { Stage, StepChange } from "./stage.ts";
import { lessonEditor } from "./teach-lesson.ts";
import { limitsEditor } from "./teach-limits.ts";

/** The dialog in which a scenario is made into a handout or a lesson. Each change takes effect at once. */
export class Teach {
  readonly stage: Stage;
  readonly #engine: Engine;
  readonly #body = element("div");
  readonly #status = element("p", { role: "status", className: "status fault" });
  /** Why each field that is marked as wrong was refused. */
  readonly #faults = new Map<HTMLElement, string>();
  readonly #source = element("textarea", {
    rows: 14,
    spellcheck: false,
    ariaLabel: "The scenario as JSON",
    className: "source",
  });

  constructor(stage: Stage, engine: Engine) {
    this.stage = stage;
    this.#engine = engine;
    this.#source.oninput = () => void this.#attempt(this.#source, () => this.#readSource());
    const text = element(
      "details",
      {},
      element("summary", {}, "The whole scenario, as text"),
      this.#source,
    );
    openDialog("Teach", "", this.#body, text).append(this.#status);
    this.refresh();
  }

  get scenario(): Scenario {
    return this.stage.ask("scenario");
  }

  /** Edits the scenario from a control, which stays marked for as long as its value is refused. */
  change(control: HTMLElement, change: (scenario: Scenario) => void): void {
    void this.#attempt(control, () => {
      const scenario = this.scenario;
      change(scenario);
      this.stage.command("edit", scenario);
      this.#writeSource();
    });
  }

  /** Changes the lesson at its open step. */
  changeStep(change: StepChange, value: number | null, ...focus: string[]): void {
    void this.#attempt(this.#body, () => {
      this.stage.changeStep(change, value);
      this.refresh(...focus);
    });
  }

  /** Builds the dialog anew, and gives the focus to the first usable control of those with these ids. */
  refresh(...focus: string[]): void {
    this.#render();
    this.#writeSource();
    const controls = focus.map((id) => this.#body.querySelector<HTMLElement>(`#${id}:enabled`));
    controls.find(Boolean)?.focus();
  }

  field(
    label: string,
    rows: number,
    value: string | undefined,
    set: (scenario: Scenario, text: string) => void,
    id = "",
  ): HTMLElement {
    const field = rows > 1 ? element("textarea", { rows }) : element("input", { type: "text" });
    field.value = value ?? "";
    if (id) field.id = id;
    field.oninput = () => this.change(field, (scenario) => set(scenario, field.value));
    return labelled(label, field);
  }

  async #attempt(control: HTMLElement, work: () => void | Promise<void>): Promise<void> {
    try {
      await work();
      this.#mark(control);
    } catch (error) {
      this.#mark(control, (error as Error).message);
    }
  }

  #mark(control: HTMLElement, fault?: string): void {
    control.classList.toggle("refused", fault !== undefined);
    this.#faults.delete(control);
    if (fault) this.#faults.set(control, fault);
    fill(this.#status, [...this.#faults].findLast(([{ isConnected }]) => isConnected)?.[1]);
  }

  #writeSource(): void {
    // Lists of plain values stay on one line.
    this.#source.value = JSON.stringify(this.scenario, null, 2).replace(
      /\[\n[^[\]{}]*\]/g,
      (list) => list.replace(/\n\s*/g, " "),
    );
    this.#mark(this.#source);
  }

  async #readSource(): Promise<void> {
    this.stage.command("edit", await this.#engine.read(this.#source.value));
    this.#render();
  }

  #render(): void {
    const { title, notes } = this.scenario;
    fill(
      this.#body,
      this.field("Title", 1, title, (scenario, text) => Object.assign(scenario, { title: text })),
      this.field("Notes", 3, notes, (scenario, text) => Object.assign(scenario, { notes: text })),
      hint("Write a formula as $x^2$, a parameter's value as {v}, and run 1's gap as {1.gap}."),
      ...limitsEditor(this),
      ...lessonEditor(this),
    );
  }
}
