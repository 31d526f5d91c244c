import createModule, { type MainModule, type Outcome } from "../../build/wasm/saddle.mjs";
import { Refusal } from "./refusal.ts";

export type { App, Batch, MainModule } from "../../build/wasm/saddle.mjs";

export function instantiate(compiled: WebAssembly.Module): Promise<MainModule> {
  return new Promise((resolve, reject) => {
    const instantiateWasm = (
      imports: WebAssembly.Imports,
      done: (instance: WebAssembly.Instance) => void,
    ) => void WebAssembly.instantiate(compiled, imports).then(done, reject);
    createModule({ instantiateWasm, locateFile: () => "" }).then(resolve, reject);
  });
}

/** The text of an answer. Throws the refusal if there is none. */
export function unwrap(outcome: Outcome): string {
  if (outcome.refused) throw new Refusal(String(outcome.place), String(outcome.cause));
  return String(outcome.text);
}
