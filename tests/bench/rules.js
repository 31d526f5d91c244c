import catalogue from "../module/catalogue.json" with { type: "json" };
import { timeEverywhere } from "./everywhere.js";
import {
  best,
  engine,
  ganOf,
  matrixOf,
  printHeading,
  printRow,
  quantumOf,
  ringOf,
  run,
  seed,
  smoothOf,
  stepRate,
  tableOf,
} from "./support.js";

const GAMES = {
  "3×3": matrixOf(3),
  "8×8": matrixOf(8),
  "population of 3": { kind: "population", payoffs: tableOf(3, 3) },
  "1 qubit": quantumOf(2),
  "3 qubits": quantumOf(8),
  "2 variables": smoothOf({ x: "x*y + x^4", y: "y^2 - x*y" }),
  "32 variables": ringOf(4, 8),
  "GAN 4×32": ganOf(4, 32, 16, 128),
};
const FLOWS = ["flow", "mutation", "logit", "smith", "bnn", "projection", "best-response"];

const formulaOf = (rule) =>
  rule === "typed" ? { formula: "next w = w - eta*(xi + 1*AT(xi))" } : {};

/** A flow is reported a thousand times, over about a hundred of the game's time scales. */
function scenarioOf(rule, game) {
  const start = game.kind === "quantum" ? { start: ["random", "random"] } : {};
  if (FLOWS.includes(rule)) {
    const step = "payoffs" in game && !["logit", "best-response"].includes(rule) ? 1e-3 : 0.1;
    return { game, ...start, runs: [{ rule, step }], stop: { steps: 1000 } };
  }
  if (rule === "moran") return { game, runs: [{ rule, mutation: 0.05 }], stop: { steps: 1e5 } };
  if (rule === "algorithm-1")
    return { game, runs: [{ rule, epsilon: 0.005 }], stop: { steps: 1e5 } };
  const policy = game.kind === "matrix" && ["lola", "sos"].includes(rule);
  const runs = [{ rule, ...formulaOf(rule), step: 1e-4, ...(policy && { field: "policy" }) }];
  return { game, ...start, runs, stop: { steps: game.kind === "gan" ? 200 : 1e5 } };
}

async function tabulate(title, rules, measure) {
  const suits = ({ kinds }, game) => kinds.includes(game.kind);
  const games = Object.entries(GAMES).filter(([, game]) => rules.some((rule) => suits(rule, game)));
  printHeading(title, "rule", ...games.map(([name]) => name));
  for (const rule of rules) {
    const cells = [];
    for (const [, game] of games)
      cells.push(suits(rule, game) ? await measure(scenarioOf(rule.rule, game)) : "");
    printRow(rule.rule, ...cells);
  }
}

export async function rules() {
  await tabulate(
    "Stepped rules in the module, thousands of steps a second",
    catalogue.rules.filter(({ rule }) => !FLOWS.includes(rule)),
    async (scenario) => (await stepRate(scenario, 0.15)) / 1000,
  );
  await tabulate(
    "Flows in the module, milliseconds for about 100 time scales",
    catalogue.rules.filter(({ rule }) => FLOWS.includes(rule)),
    async (scenario) =>
      1000 *
      ((await best(() => run(scenario), 6)) -
        (await best(() => run({ ...scenario, stop: { steps: 0 } }), 6))),
  );
  const tasks = catalogue.rules.map(({ rule, kinds }) => {
    const [name, game] = Object.entries(GAMES).find(([, game]) => kinds.includes(game.kind));
    const scenario = engine.check({ version: 1, seed, ...scenarioOf(rule, game) });
    return [`${rule}, ${name}, ${scenario.stop.steps} steps`, "run", JSON.stringify(scenario)];
  });
  await timeEverywhere("Every rule", tasks);
}

export async function typedRules() {
  printHeading(
    "SGA typed and built in, steps a second",
    "game",
    "typed",
    "built in",
    "ratio",
    "target",
  );
  const formula = "next w = w - eta*(xi + lambda*AT(xi))";
  for (const [name, game] of Object.entries({
    "4 variables": ringOf(4, 1),
    "256 variables": ringOf(16, 16),
    "3×3": matrixOf(3),
    "2 qubits a side": quantumOf(4, "generic"),
    "GAN, 4×32": ganOf(4, 32, 16, 128),
  })) {
    const rateOf = (run) =>
      stepRate({ game, parameters: { lambda: 0.5 }, runs: [{ ...run, step: 1e-5 }] }, 0.6);
    const typed = await rateOf({ rule: "typed", formula });
    const builtIn = await rateOf({ rule: "sga", lambda: 0.5 });
    printRow(name, typed, builtIn, typed / builtIn, 0.9);
  }
}
