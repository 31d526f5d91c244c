// Writes dist/: the page as one file, the engine as a module, and the command.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { constants, gzipSync, zstdCompressSync } from "node:zlib";
import { type BuildOptions, build, type OnLoadResult, type Plugin } from "esbuild";
import { notices } from "./notices.ts";

const read = (path: string) => readFileSync(path, "utf8");
const json = (value: unknown): OnLoadResult => ({
  contents: JSON.stringify(value),
  loader: "json",
});

function gallery(): Record<string, unknown> {
  const names = readdirSync("web/gallery").filter((name) => name !== "contents.json");
  return Object.fromEntries(
    names.map((name) => [name.slice(0, -5), JSON.parse(read(`web/gallery/${name}`))]),
  );
}

const wasm = readFileSync("build/wasm/saddle.wasm");
const binary = (contents: Uint8Array): OnLoadResult => ({ contents, loader: "binary" });
const TIGHTEST = { params: { [constants.ZSTD_c_compressionLevel]: 22 } };

const embedded: Record<string, () => OnLoadResult | Promise<OnLoadResult>> = {
  "embedded:wasm": () => binary(gzipSync(wasm)),
  "embedded:wasm.zst": () => binary(zstdCompressSync(wasm, TIGHTEST)),
  "embedded:worker": async () => ({
    contents: await bundle("web/api/worker.ts", { format: "iife" }),
    loader: "text",
  }),
  "embedded:gallery": () => json(gallery()),
  "embedded:notices": () => json(notices()),
};

const embedding: Plugin = {
  name: "embedded",
  setup(builder) {
    builder.onResolve({ filter: /^embedded:/ }, ({ path }) => ({ path, namespace: "embedded" }));
    builder.onLoad({ filter: /./, namespace: "embedded" }, ({ path }) => embedded[path]?.());
  },
};

/** pdf-lib does not say that its modules are free of side effects, and 95% of it is not used. */
const unusedPartsDropped: Plugin = {
  name: "unused-parts-dropped",
  setup: (builder) =>
    builder.onResolve({ filter: /./ }, async ({ path, importer, kind, resolveDir, pluginData }) =>
      pluginData || !importer.includes("pdf-lib")
        ? undefined
        : {
            ...(await builder.resolve(path, { kind, resolveDir, pluginData: true })),
            sideEffects: false,
          },
    ),
};

async function bundle(entry: string, options: BuildOptions = {}): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: "es2022",
    charset: "utf8",
    legalComments: "none",
    plugins: [embedding, unusedPartsDropped],
    define: {
      PUBLIC_ADDRESS: JSON.stringify(process.env.PUBLIC_ADDRESS ?? ""),
      "import.meta.url": '""',
    },
    ...options,
    write: false,
  });
  return outputFiles[0]?.text ?? "";
}

async function page(): Promise<string> {
  const script = await bundle("web/page/main.ts", { format: "iife" });
  const guard = await bundle("web/page/guard.ts", { format: "iife", target: "es2015" });
  const style = (
    await Promise.all(
      ["page", "dialog", "table", "formula", "export"].map((name) =>
        bundle(`web/page/${name}.css`, { loader: { ".woff2": "dataurl" } }),
      ),
    )
  ).join("");
  const hash = (text: string) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  const policy = [
    "default-src 'none'",
    `script-src ${hash(guard)} ${hash(script)} 'wasm-unsafe-eval'`,
    `style-src ${hash(style)}`,
    "worker-src blob:",
    "img-src blob: data:",
    "font-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
  const parts: Record<string, string> = { guard, script, style, policy };
  return read("index.html").replace(/\{\{(\w+)\}\}/g, (_, name: string) => parts[name] ?? "");
}

async function command(): Promise<string> {
  const engineBeside: Plugin = {
    name: "engine-beside",
    setup: (builder) =>
      builder.onResolve({ filter: /engine\.ts$/ }, () => ({ path: "./engine.js", external: true })),
  };
  const code = await bundle("web/api/command.ts", {
    format: "esm",
    platform: "node",
    minify: false,
    define: {},
    plugins: [engineBeside],
  });
  return `#!/usr/bin/env node\n${code}`;
}

/** The module's types: those of its entry, and of the files that it passes on. */
function writeTypes(): void {
  const emit = ["--noEmit", "false", "--declaration", "--emitDeclarationOnly", "--stripInternal"];
  execFileSync("tsc", [...emit, "--rootDir", ".", "--outDir", "build/types"], { stdio: "inherit" });
  for (const name of ["engine", "reading", "refusal", "types"]) {
    writeFileSync(
      `dist/${name}.d.ts`,
      read(`build/types/web/api/${name}.d.ts`).replaceAll('.ts";', '.js";'),
    );
  }
}

mkdirSync("dist", { recursive: true });
writeTypes();
writeFileSync("dist/index.html", await page());
// Node prints the whole line that an uncaught error comes from.
writeFileSync(
  "dist/engine.js",
  await bundle("web/api/engine.ts", { format: "esm", lineLimit: 120 }),
);
writeFileSync("dist/saddle.js", await command());
chmodSync("dist/saddle.js", 0o755);
