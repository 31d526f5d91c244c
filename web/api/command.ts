import { once } from "node:events";
import { createReadStream, existsSync, readFileSync, writeFileSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { availableParallelism } from "node:os";
import { dirname, extname } from "node:path";
import { parseArgs } from "node:util";
import { parentPort, workerData } from "node:worker_threads";
import { gunzipSync } from "node:zlib";
import {
  engineOn,
  gzippedEngine,
  instantiate,
  MAX_FILE_BYTES,
  pdfOf,
  type Reading,
  Refusal,
  textOf,
} from "./engine.ts";
import { Pool, serveOrders } from "./pool.ts";

const USAGE = `Usage:
  saddle run INPUT [--weights]                 the result as JSON
  saddle run INPUT --csv [--every N]           the time series: thinned, or at every Nth step
  saddle link INPUT [--base ADDRESS]           a link that opens it
  saddle figure INPUT [--figure ID]            a figure as SVG, or as PDF with --output FILE.pdf
  saddle figure INPUT [--figure ID] --csv      the numbers behind it
  saddle serve [--port N]                      the page, on this machine alone

  --output FILE                                where to write; a figure's format is its ending
  --size 85x70mm                               in mm, cm, in or px; or column, two-columns or slide
  --dark, --no-title, --no-clock, --no-particles
  --threads N                                  how many cores to use; all of them by default

INPUT is a scenario file, a link, an exported SVG, a Gambit .nfg file, a table, or - for standard
input. A table that can be read in two ways is refused, until one of these chooses:

  --as players|population|points|observable    a game of two players, unless it says otherwise
  --layout single|pairs|columns|rows|stacked|beside
                                               where an outcome's two payoffs are; single is zero-sum
  --column-labels yes|no                       whether the first row holds labels
  --row-labels yes|no                          whether the first column does
  --skip-rows 1,5|none, --skip-columns 4|none  what to leave out, such as totals
  --comma decimal|thousands                    what a comma in a number marks
  --sliders yes|no                             whether names in cells become parameters
  --separator tab|comma|semicolon|bar|space    what sets cells apart`;

const TEXT = { type: "string" } as const;

/** The flags that say how to read a table. The engine checks their values. */
const TABLE_FLAGS = {
  as: TEXT,
  layout: TEXT,
  "column-labels": TEXT,
  "row-labels": TEXT,
  "skip-rows": TEXT,
  "skip-columns": TEXT,
  comma: TEXT,
  sliders: TEXT,
  separator: TEXT,
};

const OPTIONS = {
  ...TABLE_FLAGS,
  csv: { type: "boolean" },
  every: TEXT,
  weights: { type: "boolean" },
  base: { type: "string" },
  figure: { type: "string" },
  dark: { type: "boolean" },
  size: TEXT,
  output: TEXT,
  threads: TEXT,
  title: { type: "boolean" },
  clock: { type: "boolean" },
  particles: { type: "boolean" },
  port: { type: "string" },
  help: { type: "boolean", short: "h" },
} as const;

/** Runs a step of plumbing, and blames its failure on a place in the input. */
async function at<T>(place: string, step: () => T | Promise<T>): Promise<T> {
  try {
    return await step();
  } catch (error) {
    throw new Refusal(place, (error as Error).message);
  }
}

async function readBytes(path: string): Promise<Buffer<ArrayBuffer>> {
  const parts: Buffer[] = [];
  let size = 0;
  for await (const part of path === "-" ? process.stdin : createReadStream(path)) {
    size += part.length;
    if (size > MAX_FILE_BYTES) throw new Error("it is larger than 64 MiB");
    parts.push(part);
  }
  return Buffer.concat(parts);
}

function readingOf(values: Record<string, unknown>): Reading {
  const numbers = (list: string) => (list === "none" ? [] : list.split(",").map(Number));
  return Object.fromEntries(
    Object.entries(values)
      .filter(([flag]) => flag in TABLE_FLAGS)
      .map(([flag, value]) => [
        flag.replace(/-(.)/, (_, letter) => letter.toUpperCase()),
        flag.startsWith("skip-") ? numbers(`${value}`) : value,
      ]),
  );
}

async function serve(port: string | undefined): Promise<string> {
  // Loaded here, since it would add a tenth to the time of every other command.
  const { createServer } = await import("node:http");
  const server = createServer((request, response) => {
    if (!/^\/(index\.html)?(\?|$)/.test(request.url ?? ""))
      return void response.writeHead(404).end();
    response.writeHead(200, { "content-type": "text/html; charset=utf-8" });
    response.end(readFileSync(new URL("index.html", import.meta.url)));
  });
  await at("--port", () => once(server.listen(Number(port ?? 0), "127.0.0.1"), "listening"));
  return `Saddle is at http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}

const parse = () => parseArgs({ options: OPTIONS, allowPositionals: true, allowNegative: true });
type Flags = ReturnType<typeof parse>["values"];

/** The ending of the output's name, or else what standard output gets. */
const formatOf = ({ output, csv }: Flags): string =>
  output === undefined ? (csv ? "csv" : "svg") : extname(output).slice(1).toLowerCase();

function figureFormatOf(flags: Flags): string {
  const format = formatOf(flags);
  if (flags.csv && ["svg", "pdf"].includes(format))
    throw new Refusal("--csv", `it cannot go into a .${format} file`);
  if (!flags.csv && !["svg", "pdf", "csv"].includes(format))
    throw new Refusal(
      "--output",
      "a figure's file ends in .svg, .pdf or .csv; the page makes PNG and MP4",
    );
  return flags.csv ? "csv" : format;
}

/** The engine's task for a command, and its options. */
function taskOf(
  verb: string,
  flags: Flags,
): [string, { format?: string; [option: string]: unknown }] {
  const { figure, size, dark, title, clock, particles, weights, every } = flags;
  const csv = flags.csv || formatOf(flags) === "csv";
  if (every !== undefined && (!csv || verb !== "run"))
    throw new Refusal("--every", "it needs run --csv");
  if (verb === "figure")
    return [verb, { format: figureFormatOf(flags), figure, size, dark, title, clock, particles }];
  if (size !== undefined) throw new Refusal("--size", "it is for a figure");
  return csv
    ? ["series", { every: every === undefined ? undefined : Number(every) }]
    : [verb, { weights }];
}

async function perform(verb: string, input: string, flags: Flags): Promise<string | Uint8Array> {
  const [task, options] = taskOf(verb, flags);
  const threads = Number(flags.threads ?? availableParallelism());
  if (!(Number.isInteger(threads) && threads >= 1 && threads <= 1024))
    throw new Refusal("--threads", "it is a whole number from 1 to 1024");
  const text = /#[sg]=/.test(input) ? input : textOf(await at(input, () => readBytes(input)));
  // The module's own way, through web streams, takes twice as long.
  const compiled = new WebAssembly.Module(gunzipSync(gzippedEngine));
  const wasm = await instantiate(compiled);
  const engine = engineOn(wasm);
  const scenario = await engine.read(text, readingOf(flags));
  if (verb === "link") return engine.link(scenario, flags.base);
  // With several parts for each thread, one that starts late or draws hard ones holds up no other.
  const parts = threads > 1 ? 8 * threads : 1;
  const batch = new wasm.Batch(JSON.stringify(scenario), task, JSON.stringify(options), parts);
  const made = await new Pool(wasm, compiled, batch, threads).finish();
  if (options.format === "pdf") return pdfOf(made);
  return task === "run" ? JSON.stringify(JSON.parse(made)) : made.trimEnd();
}

async function main(): Promise<void> {
  const { values, positionals } = await at("arguments", parse);
  const [verb = "", input] = positionals;
  if (values.help) return console.log(USAGE);
  if (verb === "serve" && !input) return console.log(await serve(values.port));
  if (!["run", "link", "figure"].includes(verb) || !input || positionals.length > 2) {
    throw new Refusal("arguments", `one command and one input are expected\n\n${USAGE}`);
  }
  const { output } = values;
  if (output === undefined) return console.log(await perform(verb, input, values));
  if (!existsSync(dirname(output)))
    throw new Refusal("--output", `there is no folder ${dirname(output)}`);
  const made = await perform(verb, input, values);
  await at("--output", () => writeFileSync(output, typeof made === "string" ? `${made}\n` : made));
}

// A reader such as `head` may stop early, which is no fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

try {
  await (parentPort ? serveOrders(parentPort, workerData) : main());
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  console.error(`saddle: ${error.message}`);
  process.exit(2);
}
