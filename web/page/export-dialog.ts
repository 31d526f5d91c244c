import { labelled, openDialog, row } from "./dialog.ts";
import { button, element, fill } from "./dom.ts";
import { ExportForm } from "./export-form.ts";
import { addressOf, fileName, save, saveExport } from "./files.ts";
import { type Printout, printed } from "./printing.ts";
import type { Stage } from "./stage.ts";
import { canEncode, type Video, videoOf } from "./video.ts";

const DRAFT_MILLISECONDS = 120;
const PREVIEWED_ROWS = 16;

/** The dialog that saves a figure, its numbers or a video. The page stands still behind it. */
export class ExportDialog {
  readonly #stage: Stage;
  readonly #form: ExportForm;
  readonly #preview = element("div", { className: "preview" });
  readonly #progress = element("progress", { ariaLabel: "Progress", hidden: true });
  readonly #status = element("p", { role: "status", className: "status" });
  readonly #save = button("Save", () => this.#run((signal) => this.#saveFile(signal)), "primary");
  readonly #cancel = button("Cancel", () => this.#refresh());
  #work = new AbortController();
  #finished = Promise.resolve();
  #address = "";

  constructor(stage: Stage, figure: string) {
    this.#stage = stage;
    stage.freeze(true);
    const choices = stage.ask("exportChoices");
    this.#form = new ExportForm(
      choices,
      figure,
      choices.runs.map((name, run) => this.#nameField(name, run)),
    );
    // A list acts on its change. A text field's comes as it is left, which may be after Save.
    const refreshFor = (lists: boolean) => (event: Event) =>
      event.target instanceof HTMLSelectElement === lists && this.#refresh();
    Object.assign(this.#form.node, { oninput: refreshFor(false), onchange: refreshFor(true) });
    const side = element(
      "div",
      {},
      this.#form.node,
      element("footer", {}, row(this.#save, this.#cancel, this.#progress), this.#status),
    );
    openDialog("Export", "wide export", this.#preview, side).addEventListener("close", () => {
      this.#work.abort();
      void this.#finished.then(() => stage.freeze(false));
    });
    this.#refresh();
  }

  /** A run's name is part of the scenario, so it stays after the export. */
  #nameField(name: string, run: number): HTMLElement {
    const value = `${this.#stage.ask("scenario").runs?.[run]?.label ?? ""}`;
    const field = element("input", { type: "text", value, placeholder: name, maxLength: 200 });
    field.oninput = () => {
      const scenario = this.#stage.ask("scenario");
      Object.assign(scenario.runs?.[run] ?? {}, { label: field.value.trim() || undefined });
      this.#stage.command("edit", scenario);
    };
    return labelled(`Name of run ${run + 1}`, field);
  }

  /** Does one piece of work at a time: a new one ends the last. */
  #run(work: (signal: AbortSignal) => Promise<void>): void {
    this.#work.abort();
    this.#work = new AbortController();
    const { signal } = this.#work;
    this.#finished = this.#finished.then(async () => {
      this.#say("");
      try {
        await work(signal);
      } catch (error) {
        if (!signal.aborted) this.#say((error as Error).message, true);
      }
      this.#progress.hidden = true;
      this.#setBusy(false);
    });
  }

  #say(text: string, wrong = false): void {
    this.#status.textContent = text.replace(/^./, (first) => first.toUpperCase());
    this.#status.classList.toggle("wrong", wrong);
  }

  #setBusy(busy: boolean): void {
    this.#form.node.disabled = this.#save.disabled = busy;
    this.#cancel.hidden = !busy;
  }

  #showProgress(share: number): void {
    Object.assign(this.#progress, { hidden: false, value: share });
  }

  #showPicture(svg: string): void {
    URL.revokeObjectURL(this.#address);
    this.#address = addressOf(svg, "svg");
    fill(this.#preview, element("img", { src: this.#address, alt: "Preview of the figure" }));
  }

  #refresh(): void {
    this.#run(async (signal) => {
      this.#setBusy(false);
      const { format, options } = this.#form;
      const meanwhile = async ({ text, progress }: Printout) => {
        if (progress < 1) this.#showPicture(text);
        if (progress < 1) this.#showProgress(progress);
        await new Promise((resolve) => setTimeout(resolve, DRAFT_MILLISECONDS));
      };
      const picture = await printed(this.#stage, { ...options, draft: true }, signal, meanwhile);
      this.#showPicture(picture.text);
      this.#form.offerTurn(picture.turns);
      if (format === "mp4" && !canEncode())
        throw new Error(
          "This browser cannot encode video. Chrome, Edge, Safari and Firefox on a computer can.",
        );
      if (format !== "csv") return;
      const rows = (await printed(this.#stage, { ...options, format }, signal)).text
        .trimEnd()
        .split("\n");
      fill(
        this.#preview,
        element("pre", { tabIndex: 0 }, rows.slice(0, PREVIEWED_ROWS).join("\n")),
      );
      this.#say(`${(rows.length - 1).toLocaleString("en")} rows.`);
    });
  }

  async #saveFile(signal: AbortSignal): Promise<void> {
    const { format, options } = this.#form;
    const name = fileName(this.#stage.ask("scenario").title, `-${options.figure}.${format}`);
    this.#setBusy(true);
    if (format === "mp4") {
      const { file, width, height } = await this.#film(signal);
      save(name, file);
      return this.#say(`Saved ${name}, of ${width} × ${height} pixels.`);
    }
    const meanwhile = ({ progress }: Printout) => {
      this.#showProgress(progress);
      return this.#stage.nextReply();
    };
    const written = format === "pdf" || format === "csv" ? format : "svg";
    const { text } = await printed(this.#stage, { ...options, format: written }, signal, meanwhile);
    this.#say(`Saved ${await saveExport(name, text)}.`);
  }

  async #film(signal: AbortSignal): Promise<Video> {
    const film = this.#form.film((text) => this.#stage.ask("number", text));
    const { options } = this.#form;
    const moment = this.#stage.ask("clock");
    const screen = element("canvas", { role: "img", ariaLabel: "The latest frame" });
    this.#showProgress(0);
    try {
      return await videoOf(this.#stage, options, film, signal, (share, picture) => {
        this.#showProgress(share);
        if (!screen.isConnected)
          fill(
            this.#preview,
            Object.assign(screen, { width: picture.width / 2, height: picture.height / 2 }),
          );
        screen.getContext("2d")?.drawImage(picture, 0, 0, screen.width, screen.height);
      });
    } finally {
      this.#stage.command("pauseAt", moment);
    }
  }
}
