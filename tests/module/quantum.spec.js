import { expect, test } from "@playwright/test";
import { analyse, entry, expectNear, mapTable, randomFrom, run, seriesOf } from "./support.js";

const SIZES = [
  [2, 2],
  [2, 3],
  [3, 2],
  [4, 3],
  [2, 8],
  [5, 6],
];
const planted = (dims, seed) => ({
  game: { kind: "quantum", dims, observable: { random: "planted" } },
  start: ["random", "random"],
  seed,
});
const pauli = (observable) => ({ kind: "quantum", dims: [2, 2], observable });
const PAIR = [
  [0.5, 0, 0.3],
  [0, 0.6, 0.3],
];

// These states come from a separate integration of the matrix equations.
test("the flow agrees with independent values, with no transpose", () => {
  const at = (observable) =>
    run({ game: pauli(observable), start: PAIR, stop: { time: 10 } }).runs[0].state;
  expectNear(
    at("XX + 0.7*YY + 0.4*ZZ"),
    [
      [-0.213715151276, -0.333724250182, -0.372561498941],
      [-0.447706292765, 0.476219120746, -0.239291969969],
    ],
    1e-6,
  );
  expectNear(
    at("(II + XX + YY + ZZ)/2"),
    [
      [-0.171314571935, -0.541976243059, -0.37377686469],
      [0.446110888453, -0.340215024564, 0.0975590207896],
    ],
    1e-6,
  );
  expectNear(
    run({
      game: pauli("YY"),
      start: [
        [0, 0.9, 0],
        [0, 0.5, 0],
      ],
      stop: { steps: 0 },
    }).runs[0].measures.payoffs,
    [0.45, -0.45],
    1e-12,
  );
});

test("the gallery's periods are the known ones", () => {
  for (const [id, period] of [
    ["classical-pennies", 7.004],
    ["coherent-pennies", 7.518],
    ["quantum-gan-2", 31.34],
  ]) {
    expect(seriesOf({ ...entry(id), stop: { time: period } }).distance.at(-1), id).toBeLessThan(
      2e-3,
    );
  }
  expectNear(
    seriesOf({ ...entry("rosette"), stop: { time: 103.85 } }).distance.at(-1),
    0.011,
    5e-4,
  );
});

for (const [seed, dims] of SIZES.entries()) {
  test(`the theorems hold on a random ${dims.join("×")} game`, () => {
    const scenario = planted(dims, seed);
    expect(analyse(scenario.game, { seed }).fullyMixed).toBe(true);

    const { relativeEntropy } = seriesOf({ ...scenario, stop: { time: 1000 } });
    expect(Math.max(...relativeEntropy) - Math.min(...relativeEntropy), "Theorem 4.2").toBeLessThan(
      1e-6,
    );

    const stepped = (step, stop) => ({ ...scenario, runs: [{ rule: "simultaneous", step }], stop });
    const series = seriesOf(stepped(0.2, { steps: 100 }));
    for (let k = 1; k <= 100; k++) {
      expectNear(
        series.change[k],
        series.relativeEntropy[k] - series.relativeEntropy[k - 1],
        1e-12,
      );
      expectNear(series.change[k], series.changeIdentity[k], 1e-9);
      expect(series.change[k]).toBeGreaterThan(Math.max(0, series.changeLower[k]));
      expect(series.change[k]).toBeLessThan(series.changeUpper[k]);
    }

    // Halving the step halves the distance from the flow (Observation 4.1) and ΔH/μ (Theorem 3.5).
    const flow = run({ ...scenario, stop: { time: 4 } }).runs[0];
    const [coarse, fine] = [0.002, 0.001].map(
      (step) => run(stepped(step, { time: 4 })).runs[0].measures,
    );
    const excess = (measures, name) => measures[name] - flow.measures[name];
    expectNear(excess(coarse, "gap") / excess(fine, "gap"), 2, 0.05);
    expectNear(excess(coarse, "relativeEntropy") / excess(fine, "relativeEntropy"), 2, 0.05);

    const certified = run({ ...scenario, runs: [{ rule: "algorithm-1", epsilon: 0.2 }] }).runs[0];
    expect(certified.steps).toBe(Math.ceil((64 * Math.log(dims[0] * dims[1])) / 0.04));
    expect(certified.measures.certificate.scaledGap).toBeLessThan(0.2);
  });
}

test("random one-qubit games return to within a fifth of their start", () => {
  for (let seed = 1; seed <= 5; seed++) {
    const { distance, time } = seriesOf({
      ...planted([2, 2], seed),
      runs: [{ rule: "flow", step: 0.25 }],
      stop: { time: 4000 },
    });
    const later = distance.filter((_, k) => time[k] > 20);
    expect(Math.min(...later)).toBeLessThan(0.2 * Math.max(...later));
  }
});

test("relative entropy is still held at t = 10,000", () => {
  const scenario = {
    game: pauli("XX + 0.7*YY + 0.4*ZZ - 0.3*XI - 0.28*YI - 0.2*ZI"),
    stop: { time: 10_000 },
  };
  expectNear(run(scenario).runs[0].measures.relativeEntropy, 0.27665165, 1e-6);
});

test("decaying steps gain the known relative entropy in a million steps", () => {
  const { runs } = run({ ...entry("step-schedules"), stop: { steps: 1e6 } });
  const start = run({ ...entry("step-schedules"), stop: { steps: 0 } }).runs[0].measures
    .relativeEntropy;
  for (const [k, gain] of [705.8, 30.0, 10.6, 0.92, 0.139, 0.054].entries()) {
    expectNear((runs[k].measures.relativeEntropy - start) / gain, 1, 0.01);
  }
});

// So many games are too slow under sanitisers. zero_sum_test.cpp tries a few.
test("any zero-sum game is solved to a gap of 1e-8", () => {
  const random = randomFrom(1);
  for (let seed = 0; seed < 150; seed++) {
    const dims = [2 + random.below(6), 2 + random.below(6)];
    const ties = {
      classical: random.table(dims[0], dims[1], () => random.below(3) - 1),
      bases: ["random", "fourier"],
    };
    const game = {
      kind: "quantum",
      dims,
      observable: [{ random: "generic" }, { random: "planted" }, ties][seed % 3],
    };
    const { equilibrium, value } = analyse(game, { seed });
    // The gap is measured afresh, by a run that starts there. A start is kept a millionth inside.
    const { measures } = run({ game, seed, start: equilibrium, stop: { steps: 0 } }).runs[0];
    expect(analyse(game, { seed }).gap, `seed ${seed}`).toBeLessThan(1e-8);
    expect(measures.gap).toBeLessThan(1e-4);
    expectNear(measures.payoffs[0], value, 1e-4);
  }
});

test("a diagonal quantum game matches its classical twin under every rule that both take", () => {
  const random = randomFrom(2);
  const table = random.table(3, 4, () => random.uniform() - 0.5);
  const shares = [
    [0.5, 0.3, 0.2],
    [0.1, 0.2, 0.3, 0.4],
  ];
  const runs = [
    "flow",
    "simultaneous",
    "alternating",
    "optimistic",
    "extragradient",
    "sga",
    "consensus",
    "cgd",
  ].map((rule) => ({ rule }));
  const diagonal = (values) => ({
    re: values.map((value, i) => values.map((_, j) => (i === j ? value : 0))),
  });
  const classical = run({
    game: { kind: "matrix", payoffs: [table, mapTable(table, (cell) => -cell)] },
    start: shares,
    runs,
    stop: { time: 10 },
  });
  const quantum = run({
    game: { kind: "quantum", dims: [3, 4], observable: { classical: table } },
    start: shares.map(diagonal),
    runs,
    stop: { time: 10 },
  });
  expectNear(quantum.analysis.value, classical.analysis.value, 1e-9);
  for (const [k, { state, measures }] of quantum.runs.entries()) {
    expectNear(
      state.map(({ re }) => re),
      classical.runs[k].state.map((values) => diagonal(values).re),
      1e-9,
    );
    expectNear(measures.averageGap, classical.runs[k].measures.averageGap, 1e-9);
  }
});

test("a measurement is the observable that its payoffs make", () => {
  const { game, start } = entry("referee");
  const state = (played) => run({ game: played, start, stop: { time: 3 } }).runs[0].state;
  expectNear(state(game), state(pauli("1.5*XX + YY + 0.5*ZZ")), 1e-9);
});

test("a zero-sum network conserves relative entropy, and a common-interest game climbs", () => {
  const { relativeEntropy } = seriesOf(entry("quantum-network"));
  expect(Math.max(...relativeEntropy) - Math.min(...relativeEntropy)).toBeLessThan(1e-7);
  const payoffs = seriesOf(entry("common-interest"))["payoff.1"];
  expect(payoffs.every((payoff, k) => k === 0 || payoff > payoffs[k - 1])).toBe(true);
  expect(
    analyse({ kind: "quantum", dims: [2, 2, 2], observables: ["XXX", "-XXX", "0"] }).equilibrium,
  ).toBeUndefined();
});
