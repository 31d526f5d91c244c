import { choice, labelled, row } from "./dialog.ts";
import { element } from "./dom.ts";
import type { ExportChoices, PrintOptions } from "./printing.ts";
import type { Film } from "./video.ts";

const FORMATS = { pdf: "PDF", svg: "SVG", png: "PNG", mp4: "Video, MP4", csv: "Numbers, CSV" };
const SWITCHES = { title: "Title", clock: "Clock", particles: "Particles", dark: "Dark" };
const LONGEST_SECONDS = 300;

/** What was last chosen, which the next export starts from. */
const last = {
  format: "pdf",
  size: undefined as string | undefined,
  title: true,
  clock: true,
  particles: true,
  dark: false,
};

const textField = (value: string | number) =>
  element("input", { type: "text", value: `${value}`, spellcheck: false });

/** The fields of the export dialog. Their input and change events bubble to `node`. */
export class ExportForm {
  readonly node: HTMLFieldSetElement;
  readonly #figure: HTMLSelectElement;
  readonly #size = textField("");
  readonly #preset: HTMLSelectElement;
  readonly #film: Record<keyof Film, HTMLInputElement>;
  readonly #turnField: HTMLElement;
  readonly #pictureFields: HTMLElement;
  readonly #filmFields: HTMLElement;

  constructor({ figures, sizes, end, inSteps }: ExportChoices, figure: string, names: Node[]) {
    const presets = Object.fromEntries(
      Object.values(sizes).map(({ label, size }) => [size, label]),
    );
    this.#preset = choice(
      { ...presets, "": "Your own" },
      "",
      (size) => size && this.#setSize(size),
    );
    // One column has no room for the labels of several figures.
    this.#figure = choice({ ...figures, all: "All that are on show" }, figure, (chosen) => {
      if (chosen === "all" && last.size === sizes.column.size)
        this.#setSize(sizes["two-columns"].size);
    });
    const format = choice(FORMATS, last.format, (chosen) => {
      last.format = chosen;
      this.#setSize(chosen === "mp4" ? sizes.slide.size : this.#size.value);
    });
    this.#size.oninput = () => this.#setSize(this.#size.value);
    const switches = (Object.keys(SWITCHES) as (keyof typeof SWITCHES)[]).map((key) => {
      const box = element("input", { type: "checkbox", checked: last[key] });
      box.oninput = () => Object.assign(last, { [key]: box.checked });
      return element("label", { className: "switch" }, box, SWITCHES[key]);
    });
    this.#film = {
      from: textField(0),
      to: textField(end),
      seconds: textField(10),
      turn: textField(0),
    };
    this.#turnField = labelled("Turn in degrees", this.#film.turn);
    const unit = inSteps ? "step" : "time";
    this.#pictureFields = element(
      "div",
      {},
      row(labelled("Size", this.#preset), labelled("Width × height", this.#size)),
      row(...switches),
    );
    this.#filmFields = element(
      "div",
      {},
      row(labelled(`From ${unit}`, this.#film.from), labelled(`To ${unit}`, this.#film.to)),
      row(labelled("Length in seconds", this.#film.seconds), this.#turnField),
    );
    this.node = element(
      "fieldset",
      {},
      row(labelled("Figure", this.#figure), labelled("Format", format)),
      this.#pictureFields,
      this.#filmFields,
      ...names,
    );
    this.#setSize(last.size ?? sizes.column.size);
  }

  get format(): string {
    return last.format;
  }

  get options(): PrintOptions {
    const { format, size, ...switches } = last;
    return { figure: this.#figure.value, ...switches, ...(format !== "csv" && { size }) };
  }

  /** Only a figure in three dimensions has a camera. */
  offerTurn(offered: boolean): void {
    this.#turnField.hidden = !offered;
    if (!offered) this.#film.turn.value = "0";
  }

  /** Throws an Error that says which field is wrong. */
  film(numberIn: (text: string) => number): Film {
    const [from = 0, to = 0, seconds = 0, turn = 0] = Object.values(this.#film).map((field) => {
      try {
        return numberIn(field.value);
      } catch (error) {
        throw new Error(`${field.labels?.[0]?.textContent}: ${(error as Error).message}`);
      }
    });
    if (from < 0 || to < from || to > 1e15)
      throw new Error("The stretch must run forward, from 0 or later.");
    if (seconds < 0.1 || seconds > LONGEST_SECONDS)
      throw new Error(`A video lasts from 0.1 to ${LONGEST_SECONDS} seconds.`);
    return { from, to, seconds, turn };
  }

  #setSize(size: string): void {
    if (this.#size.value !== size) this.#size.value = size;
    last.size = size;
    this.#preset.value = [...this.#preset.options].some(({ value }) => value === size) ? size : "";
    this.#pictureFields.hidden = last.format === "csv";
    this.#filmFields.hidden = last.format !== "mp4";
  }
}
