import type { Engine } from "../api/engine.ts";
import type { Mend, Reading, TableDraft, TableView } from "../api/reading.ts";
import type { Scenario } from "../api/types.ts";
import { openDialog } from "./dialog.ts";
import { button, element, fill } from "./dom.ts";
import { TableChoices } from "./table-choices.ts";
import { TableGrid } from "./table-grid.ts";

/** Longer text is not put in a field, where it would stall the page. */
const MOST_SHOWN_TEXT = 300_000;
/** A table that takes longer than this to read, in ms, is read again only when typing pauses. */
const QUICK = 30;

const sentence = (text: string) => `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;

/** Shows a table as it was read, to be corrected and mended before it opens. */
export class TableDialog {
  readonly #engine: Engine;
  readonly #present: Scenario;
  readonly #open: (scenario: Scenario) => void;
  readonly #draft: TableDraft;
  readonly #choices = new TableChoices((choice) => this.#choose(choice));
  readonly #grid = new TableGrid(
    (mend) => this.#mend(mend),
    (choice) => this.#choose(choice),
  );
  readonly #doubts = element("div", { className: "doubts" });
  readonly #summary = element("p", { role: "status" });
  readonly #fault = element("p", { role: "alert" });
  readonly #accept = button("Open", () => this.#finish(), "primary");
  readonly #source: HTMLDetailsElement;
  #readingTime = 0;
  #timer = 0;

  constructor(
    engine: Engine,
    present: Scenario,
    text: string,
    name: string | undefined,
    open: (scenario: Scenario) => void,
  ) {
    this.#engine = engine;
    this.#present = present;
    this.#open = open;
    this.#draft = { text, chosen: {}, mends: [] };
    this.#source = this.#sourceOf(text);
    const dialog = openDialog(
      name ? `Open ${name}` : "Open this table",
      "table",
      this.#choices.element,
      this.#doubts,
      this.#grid.element,
      this.#source,
    );
    dialog.append(
      element("footer", {}, element("div", {}, this.#summary, this.#fault), this.#accept),
    );
    dialog.addEventListener("keydown", (event) => this.#listen(event));
    if (!this.#show().fault) this.#accept.focus();
    // Not on Close, where an Enter in haste would discard the text.
    else if (!this.#grid.focusFault())
      dialog.querySelector<HTMLElement>("label:not([hidden]) > select, textarea")?.focus();
  }

  #sourceOf(text: string): HTMLDetailsElement {
    const field = element("textarea", {
      className: "source",
      rows: 6,
      wrap: "off",
      spellcheck: false,
      ariaLabel: "Text of the table",
      value: text.slice(0, MOST_SHOWN_TEXT),
      readOnly: text.length > MOST_SHOWN_TEXT,
      oninput: () => {
        this.#draft.text = field.value;
        this.#showSoon();
      },
    });
    const heading = field.readOnly ? "The start of the text" : "The text";
    return element("details", {}, element("summary", {}, heading), field, this.#choices.separator);
  }

  /** Enter opens the table from anywhere that has no use of its own for the key. */
  #listen(event: KeyboardEvent): void {
    const own = (event.target as Element).closest("textarea, button, summary");
    if (event.key !== "Enter" || event.isComposing || own) return;
    event.preventDefault();
    this.#finish();
  }

  #choose(choice: Reading): void {
    const { chosen } = this.#draft;
    // Points and observables have no second payoff.
    if (choice.as === "points" || choice.as === "observable") delete chosen.layout;
    Object.assign(chosen, choice);
    this.#show();
  }

  #mend(mend: Mend): void {
    const earlier = this.#draft.mends.findLast(
      ({ row, column, text }) => row === mend.row && column === mend.column && text === mend.was,
    );
    if (earlier) earlier.text = mend.text;
    else this.#draft.mends.push(mend);
    this.#showSoon();
  }

  #showSoon(): void {
    clearTimeout(this.#timer);
    if (this.#readingTime < QUICK) this.#show();
    else this.#timer = window.setTimeout(() => this.#show(), 300);
  }

  #show(): TableView {
    clearTimeout(this.#timer);
    const began = performance.now();
    const view = this.#engine.viewTable(this.#draft, this.#present.game.kind);
    this.#readingTime = performance.now() - began;
    this.#choices.show(view);
    this.#grid.show(view);
    const doubts = view.doubts.map(({ place, cause }) =>
      place === "table" ? cause : `${place}: ${cause}`,
    );
    fill(
      this.#doubts,
      ...doubts.map((text) => element("p", { className: "question" }, sentence(text))),
    );
    this.#say(view.summary, view.fault);
    if (view.rows.length === 0) this.#source.open = true;
    return view;
  }

  #say(summary: string, fault: string): void {
    this.#summary.textContent = summary;
    this.#fault.textContent = fault && sentence(fault);
    this.#accept.disabled = fault !== "";
  }

  #finish(): void {
    try {
      if (this.#show().fault) this.#grid.focusFault();
      else this.#open(this.#engine.acceptTable(this.#draft, this.#present));
    } catch (error) {
      this.#say("", (error as Error).message);
    }
  }
}
