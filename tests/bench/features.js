import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { RULES } from "../module/rules.js";
import { memoryOf } from "./against-peers.js";
import {
  best,
  engine,
  ganOf,
  printHeading,
  printRow,
  quantumOf,
  random,
  run,
  seconds,
  seed,
  smoothOf,
  stepRate,
  tableOf,
} from "./support.js";

const matrixOf = (n) => ({ kind: "matrix", payoffs: [tableOf(n, n), tableOf(n, n)] });
const populationOf = (n) => ({ kind: "population", payoffs: tableOf(n, n) });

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

export async function rules() {
  const games = {
    "3×3": matrixOf(3),
    "8×8": matrixOf(8),
    "1 qubit": quantumOf(2),
    "3 qubits": quantumOf(8),
    "2 variables": smoothOf({ x: "x*y + x^4", y: "y^2 - x*y" }),
    "32 variables": ringOf(4, 8),
    "GAN 4×32": ganOf(4, 32, 16, 128),
  };
  printHeading(
    "Every rule through the module, thousands of steps a second",
    "rule",
    ...Object.keys(games),
  );
  for (const { rule } of RULES.filter(({ rule }) => rule !== "algorithm-1")) {
    const rates = [];
    for (const game of Object.values(games)) {
      const policy = game.kind === "matrix" && ["lola", "sos"].includes(rule);
      const scenario = { game, runs: [{ rule, step: 1e-4, ...(policy && { field: "policy" }) }] };
      try {
        rates.push((await stepRate(scenario, 0.15)) / 1000);
      } catch (error) {
        if (error.name !== "Refusal") throw error;
        rates.push("");
      }
    }
    printRow(rule, ...rates);
  }
}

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
export function tasks() {
  return [
    ["equilibria, 8×8", "run", textOf({ game: matrixOf(8) })],
    ["equilibria, 12×12", "run", textOf({ game: matrixOf(12) })],
    ["equilibria, 100×100, partial", "run", textOf({ game: matrixOf(100) })],
    ["rest points, 4 strategies", "run", textOf({ game: populationOf(4) })],
    ["rest points, 12 strategies", "run", textOf({ game: populationOf(12) })],
    ["equilibria, 3×3×3", "run", nfgOf(3, 3, 3)],
    ["quantum value, 1 qubit", "run", textOf({ game: quantumOf(2, "generic") })],
    ["quantum value, 4 qubits", "run", textOf({ game: quantumOf(16, "generic") })],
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

export async function features() {
  const { openPage } = await import("./page.js");
  const { page, close } = await openPage();
  printHeading(
    "Analyses, sweeps, imports and exports, in milliseconds",
    "work",
    "module",
    "command",
    "page",
  );
  const verbs = {
    run: engine.run,
    link: engine.link,
    figure: engine.figure,
    "run --csv": engine.series,
  };
  for (const [name, verb, text] of tasks()) {
    const once = async () => verbs[verb](await engine.read(text));
    const first = await seconds(once);
    const command = await seconds(() =>
      spawnSync(process.execPath, ["dist/saddle.js", ...verb.split(" "), "-"], {
        input: text,
        maxBuffer: 1 << 28,
      }),
    );
    // On the page: until the run is at its end and, but for an import, every figure on show is complete.
    const scenario = await engine.read(text);
    const onPage = await seconds(() =>
      page.evaluate(
        async ([scenario, verb]) => {
          await saddle.load({
            ...scenario,
            view: { ...scenario.view, at: Object.values(scenario.stop ?? [0])[0] },
          });
          while (verb !== "link" && !saddle.settled())
            await new Promise((resolve) => setTimeout(resolve, 2));
        },
        [scenario, verb],
      ),
    );
    printRow(name, 1000 * (first > 1 ? first : await best(once)), 1000 * command, 1000 * onPage);
  }
  await close();
}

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
