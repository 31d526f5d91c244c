import { compileEngine } from "../api/compile.ts";
import { type Engine, engineOn, Refusal } from "../api/engine.ts";
import { readLink } from "../api/link.ts";
import type { Result, Scenario } from "../api/types.ts";
import { instantiate } from "../api/wasm.ts";
import { openAbout } from "./about.ts";
import { Address } from "./address.ts";
import { clearAlert, part, showAlert } from "./dom.ts";
import { fileName, pngOf, save } from "./files.ts";
import { listenToKeys, listenToPointer } from "./input.ts";
import { Mirror } from "./mirror.ts";
import { connectPane } from "./pane.ts";
import { openShare } from "./share.ts";
import { Stage } from "./stage.ts";

const FIRST_ENTRY = "#g=bloch-orbits";

/** The page, once the engine has loaded. */
class Page {
  readonly stage: Stage;
  readonly mirror: Mirror;
  readonly #engine: Engine;
  readonly #address: Address;

  constructor(stage: Stage, engine: Engine, fonts: Uint8Array[]) {
    this.stage = stage;
    this.#engine = engine;
    this.mirror = new Mirror(stage);
    this.#address = new Address(stage, engine);
    listenToPointer(stage);
    listenToKeys(stage);
    connectPane(stage);
    stage.command("still", matchMedia("(prefers-reduced-motion: reduce)").matches);
    stage.on("alert", showAlert);
    stage.on("entry", async (id) => this.open(await engine.read(`#g=${id}`)));
    stage.on("dialog", (name) => this.#openDialog(name));
    stage.on("download", async ({ title, ending, text }) => {
      save(
        fileName(title || undefined, ending),
        ending.endsWith(".png") ? await pngOf(text, fonts) : text,
      );
    });
    stage.on("look", ({ zoom, cursor, colours }) => {
      const { style } = document.documentElement;
      stage.canvas.style.cursor = cursor;
      style.colorScheme = stage.dark ? "dark" : "light";
      for (const [name, value] of Object.entries({ ...colours, zoom }))
        style.setProperty(`--${name}`, `${value}`);
    });
    addEventListener("hashchange", () => void this.followAddress(false));
  }

  open(scenario: Scenario): void {
    this.stage.command("open", scenario);
    clearAlert();
  }

  /** Opens what the address names. A bad link leaves a working page, and says what is wrong. */
  async followAddress(first: boolean): Promise<void> {
    const own = part("scenario").textContent || FIRST_ENTRY;
    try {
      this.open(
        await this.#engine.read(location.hash.length > 1 ? await readLink(location.hash) : own),
      );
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
      this.stage.on("result", resolve, waiting.signal);
      this.stage.on("failure", (cause) => reject(new Refusal("", cause)), waiting.signal);
      this.stage.command("result");
    }).finally(() => waiting.abort());
  }

  #openDialog(name: string): void {
    if (name === "theme") this.stage.switchTheme();
    if (name === "about") openAbout();
    if (name === "share") void openShare(this.stage.ask("shared"), this.#engine);
  }
}

async function start(): Promise<Page> {
  const compiled = await compileEngine();
  const wasm = await instantiate(compiled);
  if (!wasm.connectCanvas("#canvas")) {
    throw new Error("it needs WebGL 2, which this browser does not offer or has switched off.");
  }
  const fonts: Uint8Array<ArrayBuffer>[] = [wasm.fontFile(false), wasm.fontFile(true)];
  for (const [strong, bytes] of fonts.entries()) {
    document.fonts.add(new FontFace("Saddle Sans", bytes, { weight: strong ? "600" : "400" }));
  }
  const made = new Page(new Stage(wasm, compiled), engineOn(wasm), fonts);
  await made.followAddress(true);
  return made;
}

let page: Page | undefined;
const started = start().then((made) => {
  page = made;
  return made;
});

Object.assign(window, {
  saddle: {
    ready: started
      .then(
        (made) => made.shown(),
        (error) => showAlert(error, "Saddle cannot start: "),
      )
      .finally(() => part("loading").remove()),
    async load(scenario: Scenario) {
      const made = page ?? (await started);
      try {
        made.open(scenario);
      } catch (error) {
        showAlert(error);
        throw error;
      }
      await made.shown();
    },
    scenario: () => page?.stage.ask("scenario"),
    result: async () => (await started).result(),
    settled: () => page?.stage.ask("settled") ?? false,
    widgets: () => page?.mirror.rectangles() ?? {},
    frames: () => page?.stage.frames ?? 0,
  },
});
