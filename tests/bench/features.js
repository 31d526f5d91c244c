import { readFileSync } from "node:fs";
import { memoryOf } from "./against-peers.js";
import { timeEverywhere } from "./everywhere.js";
import {
  best,
  ganOf,
  matrixOf,
  printHeading,
  printRow,
  quantumOf,
  ringOf,
  run,
  seed,
  tableOf,
} from "./support.js";

const populationOf = (n) => ({ kind: "population", payoffs: tableOf(n, n) });

const csvOf = (table) => table.map((row) => row.join(",")).join("\n");
const nfgOf = (...counts) =>
  `NFG 1 R "" { ${counts.map(() => '""').join(" ")} } { ${counts.join(" ")} }\n${tableOf(
    counts.reduce((a, b) => a * b),
    counts.length,
  )
    .flat()
    .join(" ")}`;
const textOf = (scenario) => JSON.stringify({ version: 1, seed, stop: { steps: 0 }, ...scenario });
const entry = (id, view) =>
  JSON.stringify({
    ...JSON.parse(readFileSync(`web/gallery/${id}.json`, "utf8")),
    seed,
    ...(view && { view }),
  });

/** Each is a name, the verb of the command, and its input. */
function tasks() {
  return [
    ["equilibria, 8×8", "run", textOf({ game: matrixOf(8) })],
    ["equilibria, 12×12", "run", textOf({ game: matrixOf(12) })],
    ["equilibria, 100×100, partial", "run", textOf({ game: matrixOf(100) })],
    ["rest points, 4 strategies", "run", textOf({ game: populationOf(4) })],
    ["rest points, 12 strategies", "run", textOf({ game: populationOf(12) })],
    ["equilibria, 3×3×3", "run", nfgOf(3, 3, 3)],
    ["quantum value, 1 qubit", "run", textOf({ game: quantumOf(2, "generic") })],
    ["quantum value, 4 qubits", "run", textOf({ game: quantumOf(16, "generic") })],
    ["quantum value, 5 qubits", "run", textOf({ game: quantumOf(32, "generic") })],
    ["fixed points, 4 variables", "run", textOf({ game: ringOf(4, 1) })],
    ["fixed points, 256 variables", "run", textOf({ game: ringOf(16, 16) })],
    [
      "a million steps of MMWU",
      "run",
      textOf({
        game: quantumOf(2),
        start: ["random", "random"],
        runs: [{ rule: "simultaneous" }],
        stop: { steps: 1e6 },
      }),
    ],
    ["import a 3×3 table", "link", csvOf(tableOf(3, 3))],
    ["import a 100×100 table", "link", csvOf(tableOf(100, 100))],
    ["import an .nfg of 100,000 outcomes", "link", nfgOf(10, 10, 10, 10, 10)],
    ["SVG, Bloch spheres", "figure", entry("bloch-orbits")],
    ["SVG, 20,000 particles", "figure", entry("rock-paper-scissors")],
    ["SVG, basins", "figure", entry("zeeman")],
    ["SVG, sweep of 288 runs", "figure", entry("four-players")],
    ["SVG, map of 4096 runs", "figure", entry("convergence-map")],
    ["SVG, bifurcation", "figure", entry("limit-cycle")],
    ["SVG, 2000 noisy paths", "figure", entry("additive-noise")],
    ["CSV, three runs", "run --csv", entry("rock-paper-scissors")],
  ];
}

export const features = () => timeEverywhere("Analyses, sweeps, imports and exports", tasks());

export async function scaling() {
  printHeading(
    "Ten times the steps",
    "run",
    "steps",
    "time, times",
    "memory, MB",
    "memory at ten times, MB",
  );
  for (const [name, scenario, steps] of [
    [
      "MMWU, 1 qubit",
      {
        game: quantumOf(2),
        start: ["random", "random"],
        runs: [{ rule: "simultaneous", step: 0.01 }],
      },
      2e6,
    ],
    [
      "GAN, SGA",
      { game: ganOf(4, 32, 16, 128), runs: [{ rule: "sga", optimizer: "rmsprop" }] },
      1000,
    ],
  ]) {
    const [few, many] = [steps, 10 * steps].map((steps) => ({ ...scenario, stop: { steps } }));
    const base = await best(() => run(few));
    printRow(name, steps, (await best(() => run(many), 2)) / base, memoryOf(few), memoryOf(many));
  }
}
