// Finite populations against Numba, and what regularisers, unequal players and chaos cost.
import { timeEverywhere } from "./everywhere.js";
import {
  engine,
  matrixOf,
  printHeading,
  printRow,
  python,
  quantumOf,
  random,
  seed,
  stepRate,
} from "./support.js";

const populationOf = (n) => ({
  kind: "population",
  payoffs: random.table(n, n, () => Number(random.uniform().toFixed(2))),
});

export async function moran() {
  printHeading(
    "The Moran process, births a second",
    "population",
    "Saddle",
    "Numba",
    "ratio",
    "target",
  );
  for (const [n, size] of [
    [2, 100],
    [3, 300],
    [3, 999_999],
    [8, 10_000],
  ]) {
    const game = populationOf(n);
    const keys = { size, intensity: 1, mutation: 0.05 };
    const ours = await stepRate({ game, runs: [{ rule: "moran", ...keys }] }, 1.5);
    const theirs = python("numba", { loop: "moran", payoffs: game.payoffs, ...keys, steps: 5e6 });
    printRow(`${n} strategies, N = ${size.toLocaleString("en")}`, ours, theirs, ours / theirs, 1);
  }
}

export async function learners() {
  const games = {
    "3×3": matrixOf(3),
    "6×6": matrixOf(6),
    "1 qubit": quantumOf(2),
    "2 qubits": quantumOf(4),
  };
  printHeading("Variants of MWU, thousands of steps a second", "run", ...Object.keys(games));
  for (const [name, keys] of Object.entries({
    entropy: {},
    Euclidean: { regularizer: "euclidean" },
    "Tsallis, q = 0.5": { regularizer: "tsallis" },
    "Tsallis, q = 1.5": { regularizer: "tsallis", q: 1.5 },
    exploration: { exploration: 0.1 },
    "unequal rates": { players: [{}, { rate: 2 }] },
    "against SGA": { players: [{}, { rule: "sga" }] },
    "with its Lyapunov exponent": { measure: ["lyapunov"] },
  })) {
    const rates = [];
    for (const game of Object.values(games)) {
      const start = game.kind === "quantum" ? { start: ["random", "random"] } : {};
      rates.push(
        (await stepRate(
          { game, ...start, runs: [{ rule: "simultaneous", step: 1e-5, ...keys }] },
          0.3,
        )) / 1000,
      );
    }
    printRow(name, ...rates);
  }
  const tasks = [];
  for (const [id, figure] of [
    ["quantal-response", "bifurcation"],
    ["poincare", "section"],
    ["poincare", "lyapunov"],
    ["poincare", "lyapunov-map"],
    ["joint-play", "joint-play"],
    ["reinforce-paths", "spread"],
    ["random-games", "seeds"],
    ["classical-cloud", "cloud"],
    ["fixation", "fixation"],
    ["fixation", "stationary"],
  ]) {
    const scenario = { ...(await engine.read(`#g=${id}`)), seed };
    scenario.view.figures = [figure];
    tasks.push([`${figure}, of ${id}`, "figure", JSON.stringify(scenario)]);
  }
  await timeEverywhere("Figures of those", tasks);
}
