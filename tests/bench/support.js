import { execFileSync } from "node:child_process";
import { loadEngine } from "../../dist/engine.js";
import { randomFrom } from "../module/random.js";

export const engine = await loadEngine();
/** Fresh each time, so that no input can be tuned to. Set SEED to repeat a run. */
export const seed = Number(process.env.SEED ?? Math.floor(Math.random() * 1e6));
export const random = randomFrom(seed);

export async function seconds(work) {
  const began = performance.now();
  await work();
  return (performance.now() - began) / 1000;
}

/** The least of a few timings, since noise only ever adds. */
export async function best(work, tries = 3) {
  const times = [];
  for (let k = 0; k < tries; k++) times.push(await seconds(work));
  return Math.min(...times);
}

export const run = (scenario) => engine.run({ version: 1, seed, ...scenario });

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[sorted.length >> 1] + sorted[(sorted.length - 1) >> 1]) / 2;
}

/** The measures at each sample of a GAN's one run. */
export function historyOf(scenario) {
  const [columns, ...rows] = engine
    .series(scenario)
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  return rows.map((row) => Object.fromEntries(row.map((cell, k) => [columns[k], Number(cell)])));
}

/** Steps in a second, with recording on. The time to read and analyse the game is taken off. */
export async function stepRate(scenario, duration = 0.4) {
  const timeOf = (steps, tries) => best(() => run({ ...scenario, stop: { steps } }), tries);
  const first = await timeOf(0, 1);
  const [setUp, tries] = first > 1 ? [first, 1] : [await timeOf(0, 2), 2];
  let steps = 4;
  // Where the analysis is long, so must the run be, and its length is guessed from the last size.
  if (tries === 1) steps = 20_000;
  else while ((await timeOf(steps, 1)) - setUp < Math.max(duration / 3, 2 * setUp)) steps *= 3;
  return steps / ((await timeOf(steps, tries)) - setUp);
}

/** Runs a task of peers.py on one core. */
export function python(task, input) {
  const env = {
    ...process.env,
    OPENBLAS_NUM_THREADS: "1",
    OMP_NUM_THREADS: "1",
    PYTHONDONTWRITEBYTECODE: "1",
  };
  const output = execFileSync(".toolchain/peers/bin/python", ["tests/bench/peers.py", task], {
    input: JSON.stringify(input),
    env,
    encoding: "utf8",
  });
  return JSON.parse(output);
}

export const short = (value) =>
  typeof value === "number"
    ? Number(value.toPrecision(3)).toLocaleString("en", { maximumSignificantDigits: 3 })
    : value;

export function printHeading(title, ...columns) {
  console.log(`\n### ${title}\n\n| ${columns.join(" | ")} |\n|${" --- |".repeat(columns.length)}`);
}

export const printRow = (...cells) => console.log(`| ${cells.map(short).join(" | ")} |`);

export const ganOf = (layers, width, latent, batch, more) => ({
  kind: "gan",
  generator: { layers, width },
  discriminator: { layers, width },
  latent,
  batch,
  ...more,
});
export const quantumOf = (n, kind = "planted") => ({
  kind: "quantum",
  dims: [n, n],
  observable: { random: kind },
});
export const tableOf = (rows, columns) => random.table(rows, columns, () => random.below(199) - 99);
export const smoothOf = (losses) => ({
  kind: "smooth",
  players: Object.entries(losses).map(([name, loss]) => ({ variables: [name], loss })),
});
export const matrixOf = (n) => ({ kind: "matrix", payoffs: [tableOf(n, n), tableOf(n, n)] });

/** A ring of players, each coupled to its neighbours. */
export function ringOf(count, each) {
  const names = (player) =>
    Array.from({ length: each }, (_, k) => `v${(player + count) % count}_${k}`);
  const loss = (i) =>
    names(i)
      .map(
        (name, k) =>
          `${name}^4/4 + ${random.uniform().toFixed(2)}*${name}*(${names(i + 1)[k]} - sin(${names(i - 1)[k]}))`,
      )
      .join(" + ");
  return {
    kind: "smooth",
    players: Array.from({ length: count }, (_, i) => ({ variables: names(i), loss: loss(i) })),
  };
}
