import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { loadEngine } from "../../dist/engine.js";

export const engine = await loadEngine();

export const run = (scenario) => engine.run({ version: 1, ...scenario });
export const analyse = (game, more) => run({ game, stop: { steps: 0 }, ...more }).analysis;
export const entry = (id) => JSON.parse(readFileSync(`web/gallery/${id}.json`, "utf8"));
export const contents = JSON.parse(readFileSync("web/gallery/contents.json", "utf8"));

/** Runs the built command. */
export function saddle(args, input) {
  return spawnSync(process.execPath, ["dist/saddle.js", ...args], {
    input,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
}

/** The columns of a run's series, by name. */
export function seriesOf(scenario, runNumber = 1) {
  const [head, ...rows] = engine
    .series({ version: 1, ...scenario })
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  const own = rows.filter((row) => Number(row[0]) === runNumber);
  return Object.fromEntries(
    head.map((name, k) => [name, own.map((row) => (row[k] === "" ? Number.NaN : Number(row[k])))]),
  );
}

export { randomFrom } from "./random.js";

/** Every number in a nested value, in order. */
export const numbersIn = (value) =>
  typeof value === "object" ? Object.values(value).flatMap(numbersIn) : [value];

export function expectNear(actual, expected, within) {
  const [got, wanted] = [numbersIn(actual), numbersIn(expected)];
  expect(got).toHaveLength(wanted.length);
  expect(
    Math.max(...got.map((value, k) => Math.abs(value - wanted[k]))),
    `${got} against ${wanted}`,
  ).toBeLessThanOrEqual(within);
}

export const mapTable = (table, change) =>
  table.map((row, i) => row.map((cell, j) => change(cell, i, j)));
export const smooth = (losses) => ({
  kind: "smooth",
  players: Object.entries(losses).map(([name, loss]) => ({ variables: [name], loss })),
});
