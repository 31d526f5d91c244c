import packed from "embedded:wasm";
import { bytesOf, piped } from "./streams.ts";

export async function compileEngine(): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await bytesOf(piped(packed, new DecompressionStream("gzip"))));
}
