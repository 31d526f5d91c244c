import { expect, test } from "@playwright/test";
import { analyse, entry, expectNear, mapTable, randomFrom, run, seriesOf } from "./support.js";

const bimatrix = (a, b) => ({ kind: "matrix", payoffs: [a, b] });
const population = (payoffs) => ({ kind: "population", payoffs });
const RPS = [
  [0, -1, 1],
  [1, 0, -1],
  [-1, 1, 0],
];
const dot = (a, b) => a.reduce((sum, entry, k) => sum + entry * b[k], 0);

// This size is too slow under sanitisers. zero_sum_test.cpp has a smaller game.
test("a game too large to enumerate gets a partial list, and its value", () => {
  const random = randomFrom(3);
  const table = random.table(100, 100, () => random.below(21) - 10);
  const found = analyse(
    bimatrix(
      table,
      mapTable(table, (cell) => -cell),
    ),
  );
  const [x, y] = found.equilibrium;
  expect(found.complete).toBe(false);
  expectNear(
    [
      Math.max(...table.map((row) => dot(row, y))),
      Math.min(
        ...table[0].map((_, j) =>
          dot(
            table.map((row) => row[j]),
            x,
          ),
        ),
      ),
    ],
    [found.value, found.value],
    1e-8,
  );
});

test("orbits are invariant under shift and relabelling, and scale with time", () => {
  const random = randomFrom(4);
  const table = random.table(4, 4, () => random.below(9) - 4);
  const start = [0.1, 0.2, 0.3, 0.4];
  const order = [2, 0, 3, 1];
  const arrange = (shares) => order.map((k) => shares[k]);
  for (const rule of [
    "flow",
    "smith",
    "bnn",
    "projection",
    "simultaneous",
    "optimistic",
    "extragradient",
  ]) {
    const state = (payoffs, shares, scale) =>
      run({
        game: population(payoffs),
        start: [shares],
        runs: [{ rule, step: 0.02 / scale }],
        stop: { time: 2 / scale },
      }).runs[0].state[0];
    const changed = mapTable(table, (_, i, j) => 8 * table[order[i]][order[j]] - 50);
    expectNear(state(changed, arrange(start), 8), arrange(state(table, start, 1)), 1e-8);
  }
});

test("rock-paper-scissors has its period, and keeps the product of its shares", () => {
  const scenario = { game: population(RPS), start: [[0.5, 0.3, 0.2]] };
  expectNear(run({ ...scenario, stop: { time: 11.39826 } }).runs[0].state, scenario.start, 1e-6);
  const [[x, y, z]] = run({ ...scenario, stop: { time: 10_000 } }).runs[0].state;
  expectNear(Math.log((x * y * z) / 0.03) / 3, 0, 1e-6);
  expectNear(
    run({ ...scenario, stop: { time: 11.39826 } }).runs[0].average,
    [[1 / 3, 1 / 3, 1 / 3]],
    1e-6,
  );
});

test("the discontinuous dynamics follow their closed forms to a thousandth", () => {
  const state = (rule, payoffs, time) =>
    run({ game: population(payoffs), start: [[0.5, 0.3, 0.2]], runs: [{ rule }], stop: { time } })
      .runs[0].state[0];
  const dominant = [
    [0, 0, 0],
    [0, 0, 0],
    [1, 1, 1],
  ];
  expectNear(
    state("best-response", dominant, 2),
    [0.5 * Math.exp(-2), 0.3 * Math.exp(-2), 1 - 0.8 * Math.exp(-2)],
    1e-3,
  );
  // Both fall at 1/3 until the second is gone, at t = 0.9; then the first falls at 1/2.
  expectNear(state("projection", dominant, 1.1), [0.1, 0, 0.9], 1e-3);
});

test("SGA takes softmax policies to within 0.01 of uniform in about 990 steps", () => {
  const series = seriesOf(entry("softmax-policies"), 2);
  const names = [1, 2].flatMap((player) =>
    [1, 2, 3].map((strategy) => `share.${player}.${strategy}`),
  );
  const far = series.step.findLast(
    (_, k) => Math.hypot(...names.map((name) => series[name][k] - 1 / 3)) > 0.01,
  );
  expectNear(far, 990, 20);
});

test("fictitious play and regret matching close the gap of a zero-sum game", () => {
  const { runs } = run({
    game: bimatrix(
      RPS,
      mapTable(RPS, (cell) => -cell),
    ),
    start: [
      [0.6, 0.3, 0.1],
      [0.2, 0.1, 0.7],
    ],
    runs: [{ rule: "fictitious-play" }, { rule: "regret-matching" }],
    stop: { steps: 40_000 },
  });
  expect(runs[0].measures.gap).toBeLessThan(0.02);
  expect(runs[1].measures.averageGap).toBeLessThan(0.02);
  expectNear(
    runs[1].measures.regrets[0] + runs[1].measures.regrets[1],
    runs[1].measures.averageGap,
    1e-9,
  );
});

test("a time average is right where the scores move in a straight line", () => {
  // The second strategy always earns 2 more, so its share is logistic in time.
  const [{ average }] = run({
    game: {
      kind: "population",
      payoffs: [
        [3, 0],
        [5, 2],
      ],
    },
    start: [[0.99, 0.01]],
    runs: [{ rule: "flow" }],
    stop: { time: 10 },
  }).runs;
  expectNear(average[0][1], Math.log(0.99 + 0.01 * Math.exp(20)) / 20, 1e-9);
});
