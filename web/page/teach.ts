import type { Engine } from "../api/engine.ts";
import type { Scenario } from "../api/types.ts";
import { hint, labelled, openDialog } from "./dialog.ts";
import { button, element, fill } from "./dom.ts";
import { travelOf } from "./keys.ts";
import type { Stage, StepChange } from "./stage.ts";
import { lessonEditor } from "./teach-lesson.ts";
import { limitsEditor } from "./teach-limits.ts";

/** Text of the whole scenario that was refused. It outlasts the dialog, until mended or discarded. */
let draft: string | undefined;

const isText = (target: EventTarget | null) =>
  target instanceof Element && target.matches("input, textarea");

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

  readonly #discard = button("Discard this text", () => {
    draft = undefined;
    this.#writeSource();
    this.#source.focus();
  });

  constructor(stage: Stage, engine: Engine) {
    this.stage = stage;
    this.#engine = engine;
    this.#source.oninput = () => void this.#readSource();
    const text = element(
      "details",
      { open: draft !== undefined },
      element("summary", {}, "The whole scenario, as text"),
      this.#source,
      this.#discard,
    );
    const dialog = openDialog("Teach", "", this.#body, text);
    dialog.append(this.#status);
    this.#shareUndo(dialog);
    this.refresh();
    if (draft !== undefined)
      this.#mark(this.#source, "The scenario's text below has a mistake, and is not in use.");
  }

  /** What is typed in one field is one step of undo, and outside the fields Ctrl+Z is the page's. */
  #shareUndo(dialog: HTMLDialogElement): void {
    const type = (typing: boolean) => {
      this.stage.command("typing", typing);
      this.stage.draw();
    };
    dialog.addEventListener("focusin", ({ target }) => type(isText(target)));
    for (const ending of ["focusout", "close"]) dialog.addEventListener(ending, () => type(false));
    dialog.addEventListener("keydown", (event) => {
      const travel = isText(event.target) ? undefined : travelOf(event);
      if (!travel) return;
      event.preventDefault();
      this.stage.command(travel);
      this.refresh("add-step");
    });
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
    const control = controls.find(Boolean);
    control?.closest("fieldset")?.scrollIntoView({ block: "nearest" });
    control?.focus();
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
      // While text is wrong, the scenario from before it plays.
      this.stage.command("cancel");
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
    this.#source.value =
      draft ??
      JSON.stringify(this.scenario, null, 2).replace(/\[\n[^[\]{}]*\]/g, (list) =>
        list.replace(/\n\s*/g, " "),
      );
    this.#discard.hidden = draft === undefined;
    if (draft === undefined) this.#mark(this.#source);
  }

  async #readSource(): Promise<void> {
    draft = this.#source.value;
    await this.#attempt(this.#source, async () => {
      this.stage.command("edit", await this.#engine.read(this.#source.value));
      draft = undefined;
      this.#render();
    });
    this.#discard.hidden = draft === undefined;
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
