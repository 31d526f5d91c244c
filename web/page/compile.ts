import packed from "embedded:wasm.zst";
import { decompress } from "fzstd";

/** The page is downloaded, so its engine is packed a fifth smaller than the module's. */
export const compileForPage = (): Promise<WebAssembly.Module> =>
  WebAssembly.compile(decompress(packed) as Uint8Array<ArrayBuffer>);
