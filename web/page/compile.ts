import packed from "embedded:wasm.xz";
import { XzReadableStream } from "xz-decompress";
import { bytesOf } from "../api/streams.ts";

/** The page is downloaded, so its engine is packed a quarter smaller than the module's. */
export async function compileForPage(): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await bytesOf(new XzReadableStream(new Blob([packed]).stream())));
}
