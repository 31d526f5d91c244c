import type { Reading, TableView } from "../api/reading.ts";
import { choice, labelled } from "./dialog.ts";
import { element } from "./dom.ts";

type Listed = "as" | "layout" | "comma" | "separator";
type Ticked = "columnLabels" | "rowLabels" | "sliders";

const OPTIONS: { [Key in Listed]: Record<NonNullable<Reading[Key]>, string> } = {
  as: {
    players: "Two players",
    population: "One population",
    points: "Points for a GAN",
    observable: "Quantum observable",
  },
  layout: {
    single: "One in a cell",
    pairs: "Pairs",
    columns: "Two columns each",
    rows: "Two rows each",
    stacked: "Matrices, stacked",
    beside: "Matrices, side by side",
  },
  comma: { decimal: "Decimals", thousands: "Thousands" },
  separator: {
    tab: "Tabs",
    comma: "Commas",
    semicolon: "Semicolons",
    bar: "Bars",
    space: "Spaces",
  },
};

/** The controls that say how a table is read. Each shows what holds, whoever chose it. */
export class TableChoices {
  readonly element: HTMLElement;
  /** Seldom wanted, and so shown with the text. */
  readonly separator: HTMLElement;
  readonly #choose: (choice: Reading) => void;
  readonly #controls = new Map<Listed | Ticked, HTMLSelectElement | HTMLInputElement>();

  constructor(choose: (choice: Reading) => void) {
    this.#choose = choose;
    this.separator = this.#list("separator", "Cells are set apart by");
    this.element = element(
      "div",
      { className: "choices" },
      element(
        "div",
        {},
        this.#list("as", "Read as"),
        this.#list("layout", "Payoffs"),
        this.#list("comma", "Commas mark"),
      ),
      element(
        "div",
        {},
        this.#tick("columnLabels", "First row is labels"),
        this.#tick("rowLabels", "First column is labels"),
        this.#tick("sliders", "Names are sliders"),
      ),
    );
  }

  show({ reading, doubts }: TableView): void {
    const game = reading.as === "players" || reading.as === "population";
    for (const [key, control] of this.#controls) {
      const value = key === "layout" && !game ? undefined : reading[key];
      const label = control.parentElement as HTMLElement;
      label.hidden = value === undefined;
      label.classList.toggle(
        "doubted",
        doubts.some(({ choice }) => choice === key),
      );
      if (control instanceof HTMLInputElement) control.checked = value === true;
      else control.value = `${value}`;
    }
    const single = this.#controls.get("layout")?.querySelector("option") as HTMLOptionElement;
    single.text = reading.as === "players" ? "Zero-sum" : OPTIONS.layout.single;
  }

  #list(key: Listed, label: string): HTMLElement {
    const select = choice(OPTIONS[key], "", (value) => this.#choose({ [key]: value }));
    this.#controls.set(key, select);
    return labelled(label, select);
  }

  #tick(key: Ticked, label: string): HTMLElement {
    const box = element("input", {
      type: "checkbox",
      onchange: () => this.#choose({ [key]: box.checked }),
    });
    this.#controls.set(key, box);
    return element("label", { className: "tick" }, box, label);
  }
}
