// The experiments behind the tables of docs/gan.md. They measure outcomes, not speed.
import { engine, printHeading, printRow, python } from "./support.js";

function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[sorted.length >> 1] + sorted[(sorted.length - 1) >> 1]) / 2;
}

/** The step, modes and quality at each sample of a scenario's one run. */
function historyOf(scenario) {
  const rows = engine
    .series(scenario)
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split(",").map(Number));
  return rows.map(([, , step, , modes, quality]) => ({ step, modes, quality }));
}

async function compare(title, id, rules, all) {
  const scenario = await engine.read(`#g=${id}`);
  printHeading(
    title,
    "rule",
    "modes, seeds 1 to 10",
    "median",
    "median quality",
    `seeds that reached ${all}`,
    "their median steps to it",
  );
  for (const [name, settings] of Object.entries(rules)) {
    const runs = [{ step: 0.001, optimizer: "rmsprop", ...settings }];
    const histories = Array.from({ length: 10 }, (_, k) =>
      historyOf({ ...scenario, runs, seed: k + 1 }),
    );
    const modes = histories.map((history) => history.at(-1).modes);
    const firsts = histories.flatMap(
      (history) => history.find((row) => row.modes === all)?.step ?? [],
    );
    printRow(
      name,
      modes.join(" "),
      median(modes),
      median(histories.map((history) => history.at(-1).quality)),
      firsts.length,
      firsts.length ? median(firsts) : "",
    );
  }
}

const PAIR = { simultaneous: { rule: "simultaneous" }, "SGA, λ = 1": { rule: "sga" } };
const UNROLLED = { "unrolled, K = 5": { rule: "unrolled" } };

export const studies = {
  grid: () =>
    compare(
      "The grid, non-saturating, 12,000 steps",
      "gan-grid",
      {
        ...PAIR,
        "consensus, γ = 1": { rule: "consensus" },
        optimistic: { rule: "optimistic" },
        ...UNROLLED,
      },
      16,
    ),
  minimax: () => compare("The grid, minimax, 12,000 steps", "gan-minimax", PAIR, 16),
  async ring() {
    await compare("The ring, non-saturating, 6000 steps", "gan-ring", { ...PAIR, ...UNROLLED }, 8);
    const ends = python("jax_unrolled", { seeds: 10, steps: 6000 });
    const modes = ends.map((end) => end.modes);
    printRow(
      "unrolled, in JAX",
      modes.join(" "),
      median(modes),
      median(ends.map((end) => end.quality)),
      "",
      "",
    );
  },
  async paper() {
    const scenario = await engine.read("#g=gan-paper");
    printHeading("The paper's size: modes (quality)", "rule", "step 2000", "4000", "6000");
    for (const run of [{ ...scenario.runs[1], align: true }, ...scenario.runs]) {
      const marks = historyOf({ ...scenario, runs: [run], stop: { steps: 6000 } }).filter(
        ({ step }) => step > 0 && step % 2000 === 0,
      );
      printRow(
        run.align ? "sga, aligned" : run.rule,
        ...marks.map(({ modes, quality }) => `${modes} (${quality.toFixed(2)})`),
      );
    }
  },
};
