// What tools/bundle.ts puts into the bundles.

declare module "embedded:wasm" {
  /** The engine, gzipped. */
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "embedded:wasm.zst" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "embedded:worker" {
  const source: string;
  export default source;
}

declare module "embedded:gallery" {
  /** Each file of web/gallery/, by its name without the ending. */
  const files: Record<string, import("./types.ts").Scenario>;
  export default files;
}

declare module "embedded:notices" {
  const notices: { name: string; text: string }[];
  export default notices;
}

/** The public address of the page, or "" if the build was given none. */
declare const PUBLIC_ADDRESS: string;
