// The fair tables of docs/gan.md. Each method has its paper's loss and optimiser, and its own best
// rates from one grid, chosen on seeds that are not reported.
import { ganOf, historyOf, median, printHeading, printRow } from "./support.js";

const RATES = [3e-4, 1e-3, 3e-3];
const TUNING_SEEDS = [11, 12];
const STEPS = 10_000;

const RMSPROP = { optimizer: "rmsprop" };
const ADAM = { optimizer: "adam", momentum: 0.5 };
const METHODS = {
  plain: { rule: "simultaneous", ...RMSPROP },
  SGA: { rule: "sga", ...RMSPROP },
  consensus: { rule: "consensus", ...RMSPROP },
  R1: { rule: "simultaneous", penalty: { kind: "r1" }, ...RMSPROP },
  "WGAN-GP": { rule: "simultaneous", loss: "wasserstein", penalty: { kind: "gradient" }, ...ADAM },
  unrolled: { rule: "unrolled", loss: "minimax", ...ADAM },
  "plain, minimax": { rule: "simultaneous", loss: "minimax", ...ADAM },
};

function train(data, method, [discriminator, generator], seed) {
  const runs = [{ ...method, step: generator, players: [{ rate: discriminator / generator }, {}] }];
  const game = ganOf(3, 32, 16, 128, { data });
  const began = process.threadCpuUsage();
  const history = historyOf({ version: 1, game, runs, stop: { steps: STEPS }, seed });
  return { history, pace: process.threadCpuUsage(began).user / 1e6 / history.at(-1).step };
}

/** The mean divergence over the last quarter of training. A run that diverged has the worst. */
function score({ history }) {
  const late = history.filter(({ step }) => step > 0.75 * STEPS);
  return late.length ? late.reduce((sum, row) => sum + row.divergence, 0) / late.length : 1;
}

function bestRates(data, method) {
  const pairs = RATES.flatMap((first) => RATES.map((second) => [first, second]));
  const scores = pairs.map((rates) =>
    TUNING_SEEDS.reduce((sum, seed) => sum + score(train(data, method, rates, seed)), 0),
  );
  return pairs[scores.indexOf(Math.min(...scores))];
}

function compare(title, data) {
  printHeading(
    title,
    "method",
    "rates of D, G",
    "modes, seeds 1 to 10",
    "quality",
    "divergence",
    "steps to all modes",
    "seconds to them",
    "modes in plain's time",
  );
  let budget;
  for (const [name, method] of Object.entries(METHODS)) {
    const rates = bestRates(data, method);
    const trials = Array.from({ length: 10 }, (_, k) => train(data, method, rates, k + 1));
    const pace = median(trials.map((trial) => trial.pace));
    budget ??= pace * STEPS;
    const each = (value) => trials.map(({ history }) => value(history));
    const covered = median(
      each((history) => history.find(({ modes }) => modes === data.modes)?.step ?? Infinity),
    );
    printRow(
      name,
      rates.join(", "),
      each((history) => history.at(-1).modes).join(" "),
      median(each((history) => history.at(-1).quality)),
      median(each((history) => history.at(-1).divergence)),
      ...(covered < Infinity ? [covered, covered * pace] : ["", ""]),
      median(each((history) => history.findLast(({ step }) => step * pace <= budget).modes)),
    );
  }
}

export const fairGans = {
  ring: () => compare("The ring", { shape: "ring", modes: 8 }),
  grid: () => compare("The grid", { shape: "grid", modes: 16 }),
};
