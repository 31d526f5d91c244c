import { engineOn } from "../api/engine.ts";
import type { Scenario } from "../api/types.ts";
import { instantiate } from "../api/wasm.ts";
import { browserFault } from "./browser.ts";
import { compileForPage } from "./compile.ts";
import { part, showAlert } from "./dom.ts";
import { Page } from "./page.ts";
import { Stage } from "./stage.ts";
import { Workers } from "./workers.ts";

async function start(): Promise<Page> {
  const fault = browserFault();
  if (fault) throw new Error(fault);
  const workers = new Workers();
  const compiled = await compileForPage();
  const wasm = await instantiate(compiled);
  if (!wasm.connectCanvas("#canvas")) {
    throw new Error("it needs WebGL 2, which this browser does not offer or has switched off.");
  }
  const fonts: Uint8Array<ArrayBuffer>[] = [wasm.fontFile(false), wasm.fontFile(true)];
  for (const [strong, bytes] of fonts.entries()) {
    document.fonts.add(new FontFace("Saddle Sans", bytes, { weight: strong ? "600" : "400" }));
  }
  await workers.listening;
  const made = new Page(new Stage(wasm, compiled, workers), engineOn(wasm));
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
