import type { Mend, Reading, ShownRow, TableView } from "../api/reading.ts";
import { button, element, fill } from "./dom.ts";

type SkipList = "skipRows" | "skipColumns";

const ROLES = {
  label: "Labels",
  first: "Row player",
  second: "Column player",
  unused: "Left out",
};

/** A table's cells, each marked by how it was read, and each a field. */
export class TableGrid {
  readonly #table = element("table");
  readonly #legend = element("p", { className: "legend muted" });
  readonly element = element(
    "div",
    { className: "sheet" },
    element("div", {}, this.#table),
    this.#legend,
  );
  readonly #mend: (mend: Mend) => void;
  readonly #choose: (choice: Reading) => void;
  /** The fields, and the buttons of rows and columns, by their labels. */
  readonly #parts = new Map<string, HTMLElement>();
  #reading: Reading = {};
  #shape = "";

  constructor(mend: (mend: Mend) => void, choose: (choice: Reading) => void) {
    this.#mend = mend;
    this.#choose = choose;
  }

  /** Changes the cells in place, so that typing goes on undisturbed. */
  show({ reading, columns, rows }: TableView): void {
    this.#reading = reading;
    this.element.hidden = rows.length === 0;
    this.#reshape(columns, rows);
    for (const column of columns) this.#showSkipped("skipColumns", column);
    for (const { number, cells } of rows) {
      this.#showSkipped("skipRows", number);
      for (const [k, { text, role, faulty }] of cells.entries()) {
        const field = this.#parts.get(cellName(number, columns[k] ?? 0)) as HTMLInputElement;
        if (field.value.trim() !== text) field.value = text;
        field.dataset.was = text;
        const most = role === "title" || role === "unused" ? 12 : 22;
        field.style.setProperty("--letters", `${Math.min(Math.max(text.length, 3), most)}`);
        field.setAttribute("aria-invalid", `${faulty}`);
        (field.parentElement as HTMLElement).className = role;
      }
    }
    const used = new Set<string>(
      rows.flatMap(({ cells }) => cells.filter(({ text }) => text).map(({ role }) => role)),
    );
    const keys = Object.entries(ROLES).filter(([role]) => used.has(role));
    fill(
      this.#legend,
      ...keys.map(([role, name]) => element("span", {}, element("i", { className: role }), name)),
      element("span", {}, "Press a row's or column's number to leave it out."),
    );
  }

  /** Returns whether a cell is at fault. */
  focusFault(): boolean {
    const field = this.#table.querySelector<HTMLInputElement>("[aria-invalid=true]");
    field?.focus();
    field?.select();
    return field !== null;
  }

  #reshape(columns: number[], rows: ShownRow[]): void {
    const shape = JSON.stringify([columns, rows.map(({ number, afterGap }) => [number, afterGap])]);
    if (shape === this.#shape) return;
    this.#shape = shape;
    const focused = document.activeElement as HTMLElement | null;
    // Dots stand for the columns that are not shown.
    const across = (tag: "th" | "td", make: (column: number) => HTMLElement) =>
      columns.flatMap((column, k) => [
        column > (columns[k - 1] ?? 0) + 1 && element("td", { className: "dots" }, "⋯"),
        element(tag, {}, make(column)),
      ]);
    const dots = () => element("tr", {}, element("td", { className: "dots" }, "⋮"));
    fill(
      this.#table,
      element(
        "tr",
        {},
        element("td"),
        ...across("th", (column) => this.#skipper("skipColumns", column)),
      ),
      ...rows.flatMap(({ number, afterGap }) => [
        afterGap && dots(),
        element(
          "tr",
          {},
          element("th", { scope: "row" }, this.#skipper("skipRows", number)),
          ...across("td", (column) => this.#field(number, column)),
        ),
      ]),
    );
    if (this.#table.contains(focused)) focused?.focus();
  }

  /** The same element for as long as the dialog is open, so that it keeps its caret. */
  #part(ariaLabel: string, make: () => HTMLElement): HTMLElement {
    const part = this.#parts.get(ariaLabel) ?? Object.assign(make(), { ariaLabel });
    this.#parts.set(ariaLabel, part);
    return part;
  }

  #field(row: number, column: number): HTMLElement {
    return this.#part(cellName(row, column), () => {
      const field = element("input", { type: "text", spellcheck: false, autocapitalize: "off" });
      field.oninput = () => {
        const was = field.dataset.was ?? "";
        field.dataset.was = field.value.trim();
        this.#mend({ row, column, was, text: field.dataset.was });
      };
      return field;
    });
  }

  #skipper(list: SkipList, number: number): HTMLElement {
    const toggle = () => {
      const others = (this.#reading[list] ?? []).filter((skipped) => skipped !== number);
      this.#choose({
        [list]: this.#reading[list]?.includes(number) ? others : [...others, number],
      });
    };
    return this.#part(skipperName(list, number), () => button(`${number}`, toggle, "repeats"));
  }

  #showSkipped(list: SkipList, number: number): void {
    const skipped = this.#reading[list]?.includes(number) ?? false;
    this.#skipper(list, number).setAttribute("aria-pressed", `${skipped}`);
  }
}

const cellName = (row: number, column: number) => `Row ${row}, column ${column}`;
const skipperName = (list: SkipList, number: number) =>
  `Leave out ${list === "skipRows" ? "row" : "column"} ${number}`;
