import { once } from "node:events";
import { createReadStream, readFileSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { parseArgs } from "node:util";
import { loadEngine, MAX_FILE_BYTES, type Reading, Refusal, textOf } from "./engine.ts";

const USAGE = `Usage:
  saddle run INPUT [--weights]                 the result as JSON
  saddle run INPUT --csv [--every N]           the time series: thinned, or at every Nth step
  saddle link INPUT [--base ADDRESS]           a link that opens it
  saddle figure INPUT [--figure ID] [--dark]   a figure as SVG
  saddle serve [--port N]                      the page, on this machine alone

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

async function main(): Promise<string> {
  const { values, positionals } = await at("arguments", () =>
    parseArgs({ options: OPTIONS, allowPositionals: true }),
  );
  const [verb = "", input] = positionals;
  if (values.help) return USAGE;
  if (verb === "serve" && !input) return serve(values.port);
  if (!["run", "link", "figure"].includes(verb) || !input || positionals.length > 2) {
    throw new Refusal("arguments", `one command and one input are expected\n\n${USAGE}`);
  }
  if (values.every !== undefined && !values.csv) throw new Refusal("--every", "it needs --csv");
  const text = /#[sg]=/.test(input) ? input : textOf(await at(input, () => readBytes(input)));
  const engine = await loadEngine();
  const scenario = await engine.read(text, readingOf(values));
  if (verb === "link") return engine.link(scenario, values.base);
  if (verb === "figure") return engine.figure(scenario, values).trimEnd();
  const every = values.every === undefined ? undefined : Number(values.every);
  return values.csv
    ? engine.series(scenario, { every }).trimEnd()
    : JSON.stringify(engine.run(scenario, values));
}

try {
  console.log(await main());
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  console.error(`saddle: ${error.message}`);
  process.exitCode = 2;
}
