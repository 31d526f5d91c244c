import gallery from "embedded:gallery";
import { type Engine, isTable, MAX_FILE_BYTES, Refusal, textOf } from "../api/engine.ts";
import { readLink } from "../api/link.ts";
import type { Result, Scenario } from "../api/types.ts";
import { openAbout } from "./about.ts";
import { Address } from "./address.ts";
import { closeDialogs } from "./dialog.ts";
import { button, part, showAlert, showMessage } from "./dom.ts";
import { ExportDialog } from "./export-dialog.ts";
import { fileName, saveExport } from "./files.ts";
import { openGallery } from "./gallery.ts";
import { listenToKeys } from "./keys.ts";
import { Mirror } from "./mirror.ts";
import { listenForFiles, openOpener } from "./opening.ts";
import { connectPane } from "./pane.ts";
import { listenToPointer } from "./pointer.ts";
import { Share } from "./share.ts";
import type { Stage } from "./stage.ts";
import { TableDialog } from "./table-dialog.ts";
import { Teach } from "./teach.ts";

const FIRST_ENTRY = "#g=bloch-orbits";

/** A scenario's words, which only its author changes. */
const wordsOf = ({ notes, lesson }: Scenario) =>
  JSON.stringify([notes, lesson?.map(({ changes: _, ...words }) => words)]);

/** The page, once the engine has loaded. */
export class Page {
  readonly stage: Stage;
  readonly mirror: Mirror;
  readonly #engine: Engine;
  readonly #address: Address;
  #wordsReceived = "";

  constructor(stage: Stage, engine: Engine) {
    this.stage = stage;
    this.#engine = engine;
    this.mirror = new Mirror(stage);
    this.#address = new Address(stage, engine);
    listenToPointer(stage);
    listenToKeys(stage);
    connectPane(stage);
    stage.command("still", matchMedia("(prefers-reduced-motion: reduce)").matches);
    stage.command(
      "gallery",
      Object.values(gallery).filter(({ lesson }) => !lesson),
    );
    stage.on("alert", ({ text }) => showMessage("alert", text));
    stage.on("notice", ({ text }) =>
      showMessage(
        "status",
        text,
        button("Undo", () => stage.command("undo")),
      ),
    );
    stage.on("entry", ({ id }) => this.#openSource(`#g=${id}`));
    listenForFiles((source) => this.#openSource(source));
    stage.on("dialog", ({ name, figure }) => this.#openDialog(name, figure));
    stage.on("download", ({ title, ending, text }) =>
      saveExport(fileName(title || undefined, ending), text).catch(showAlert),
    );
    stage.on("look", ({ zoom, cursor, colours }) => {
      const { style } = document.documentElement;
      stage.canvas.style.cursor = cursor;
      style.colorScheme = stage.dark ? "dark" : "light";
      for (const [name, value] of Object.entries({ ...colours, zoom }))
        style.setProperty(`--${name}`, `${value}`);
    });
    addEventListener("popstate", () => void this.followAddress(false));
  }

  open(scenario: Scenario): void {
    this.stage.command("open", scenario);
    this.#wordsReceived = wordsOf(scenario);
    closeDialogs();
  }

  /** Opens what the address names. A bad link leaves a working page, and says what is wrong. */
  async followAddress(first: boolean): Promise<void> {
    const { scenario, moment } = this.#address.leave();
    const own = scenario ?? (part("scenario").textContent || FIRST_ENTRY);
    try {
      this.open(
        await this.#engine.read(location.hash.length > 1 ? await readLink(location.hash) : own),
      );
      if (moment != null) this.stage.command("pauseAt", moment);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (first) this.open(await this.#engine.read(FIRST_ENTRY));
      showAlert(error, "This link cannot be opened. ");
    }
    this.#address.received();
  }

  /** Resolves when every run has its first numbers on the screen. */
  shown(): Promise<void> {
    return new Promise((resolve) => {
      const look = () =>
        this.stage.ask("reported") ? resolve(this.stage.draw()) : setTimeout(look, 10);
      look();
    });
  }

  result(): Promise<Result> {
    const waiting = new AbortController();
    return new Promise<Result>((resolve, reject) => {
      this.stage.on("result", ({ result }) => resolve(result as Result), waiting.signal);
      this.stage.on("failure", ({ cause }) => reject(new Refusal("", cause)), waiting.signal);
      this.stage.command("result");
    }).finally(() => waiting.abort());
  }

  /**
   * Opens a file, a link or pasted text. A table is first shown as it was read. What cannot be opened
   * leaves the page as it is.
   */
  async #openSource(source: File | string, complain: (message: string) => void = showAlert) {
    const name = typeof source === "string" ? undefined : source.name;
    try {
      if (typeof source !== "string" && source.size > MAX_FILE_BYTES)
        throw new Refusal("", "It is larger than 64 MiB.");
      const text = typeof source === "string" ? source : textOf(await source.arrayBuffer());
      if (!isTable(text)) return this.open(await this.#engine.read(text));
      new TableDialog(this.#engine, this.stage.ask("scenario"), text, name, (scenario) =>
        this.open(scenario),
      );
    } catch (error) {
      complain(`${name ?? "This text"} cannot be opened. ${(error as Error).message}`);
    }
  }

  #openDialog(name: string, figure: string): void {
    if (name === "export") new ExportDialog(this.stage, figure);
    if (name === "open") openOpener((source, complain) => this.#openSource(source, complain));
    if (name === "teach") new Teach(this.stage, this.#engine);
    if (name === "gallery" || name === "lessons") {
      openGallery(name === "lessons", this.stage.compiled, this.stage.dark, (id) =>
        this.#openSource(`#g=${id}`),
      );
    }
    if (name === "theme") this.stage.switchTheme();
    if (name === "about") openAbout();
    if (name === "share") {
      const written = wordsOf(this.stage.ask("scenario")) !== this.#wordsReceived;
      new Share(this.stage, this.#engine, written);
    }
  }
}
