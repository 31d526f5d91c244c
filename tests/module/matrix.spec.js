import { expect, test } from "@playwright/test";
import {
  analyse,
  engine,
  entry,
  expectNear,
  mapTable,
  randomFrom,
  run,
  seriesOf,
} from "./support.js";

const bimatrix = (a, b) => ({ kind: "matrix", payoffs: [a, b] });
const population = (payoffs) => ({ kind: "population", payoffs });
const RPS = [
  [0, -1, 1],
  [1, 0, -1],
  [-1, 1, 0],
];
const value = (fraction) => fraction.split("/").reduce((top, bottom) => top / bottom) * 1;
const dot = (a, b) => a.reduce((sum, entry, k) => sum + entry * b[k], 0);
const asSet = (list) => list.map((item) => JSON.stringify(item)).sort();
const labelsAt = (payoffs, fractions) => {
  const { nash, ess, stability } = analyse(population(payoffs)).restPoints.find(
    (rest) => `${rest.fractions}` === fractions,
  );
  return [nash, ess, stability];
};

test("a degenerate game's extreme equilibria come in their components", () => {
  const found = analyse(
    bimatrix(
      [
        [3, 3],
        [2, 5],
        [0, 6],
      ],
      [
        [3, 3],
        [2, 6],
        [3, 1],
      ],
    ),
  );
  expect(found.equilibria).toEqual([
    [
      ["1", "0", "0"],
      ["1", "0"],
    ],
    [
      ["1", "0", "0"],
      ["2/3", "1/3"],
    ],
    [
      ["0", "1/3", "2/3"],
      ["1/3", "2/3"],
    ],
  ]);
  expect(found).toMatchObject({ components: [[0, 1], [2]], complete: true, exact: true });
});

test("coordination on n strategies has 2ⁿ − 1 equilibria", () => {
  const identity = randomFrom(0)
    .table(8, 8, () => 0)
    .map((row, i) => row.with(i, 1));
  expect(analyse(bimatrix(identity, identity)).equilibria).toHaveLength(255);
});

test("decimals and formulas are exact, and irrational payoffs are said to be rounded", () => {
  const table = [
    ["0.1 + 0.2", 0],
    [0, "a^2"],
  ];
  const game = bimatrix(
    table,
    mapTable(table, (cell) => `-(${cell})`),
  );
  expect(analyse(game, { parameters: { a: "1/3" } })).toMatchObject({
    equilibria: [
      [
        ["10/37", "27/37"],
        ["10/37", "27/37"],
      ],
    ],
    exactValue: "3/37",
    exact: true,
  });
  expect(analyse(game, { parameters: { a: "sqrt(2)" } }).exact).toBe(false);
});

test("equilibria are equilibria, odd in number without ties, and invariant under shift, scale and relabelling", () => {
  for (let seed = 0; seed < 120; seed++) {
    const random = randomFrom(seed);
    const [m, n, spread] = [1 + random.below(6), 1 + random.below(6), seed % 2 ? 3 : 1e6];
    const [a, b] = [0, 1].map(() => random.table(m, n, () => random.below(spread)));
    const { equilibria } = analyse(bimatrix(a, b));
    for (const [x, y] of equilibria.map((pair) => pair.map((shares) => shares.map(value)))) {
      const rows = a.map((row) => dot(row, y));
      const columns = b[0].map((_, j) =>
        dot(
          b.map((row) => row[j]),
          x,
        ),
      );
      expectNear([Math.max(...rows), Math.max(...columns)], [dot(rows, x), dot(columns, y)], 1e-6);
    }
    expect(equilibria.length % 2 === 1 || (spread === 3 && equilibria.length > 0)).toBe(true);

    const [rows, columns] = [random.shuffled(m), random.shuffled(n)];
    const changed = (table, scale, shift) =>
      mapTable(table, (_, i, j) => `${table[rows[i]][columns[j]]}*${scale} + ${shift}`);
    const relabelled = equilibria.map(([x, y]) => [
      rows.map((i) => x[i]),
      columns.map((j) => y[j]),
    ]);
    expect(
      asSet(analyse(bimatrix(changed(a, "1/7", -5.5), changed(b, 1000, "1/3"))).equilibria),
    ).toEqual(asSet(relabelled));
  }
});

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

test("rest point, Nash, ESS and attracting are four labels", () => {
  const zeeman = entry("zeeman").game.payoffs;
  expect(analyse(population(zeeman)).restPoints).toHaveLength(6);
  expect(labelsAt(zeeman, "1/3,1/3,1/3")).toEqual([true, false, "attracting"]);
  expect(labelsAt(zeeman, "1,0,0")).toEqual([true, true, "attracting"]);
  expect(labelsAt(zeeman, "4/5,0,1/5")).toEqual([true, false, "unstable"]);
  expect(labelsAt(zeeman, "0,1,0")).toEqual([false, false, "unstable"]);
  expect(labelsAt(RPS, "1/3,1/3,1/3")).toEqual([true, false, "neutral"]);
  // A tie at a corner: the second condition of an ESS decides one way, and nothing decides the other.
  expect(
    labelsAt(
      [
        [1, 1],
        [1, 0],
      ],
      "1,0",
    ),
  ).toEqual([true, true, "attracting"]);
  expect(
    labelsAt(
      [
        [1, 0],
        [1, 1],
      ],
      "1,0",
    ),
  ).toEqual([true, false, "undecided"]);
  // Each mutant alone is repelled, but the two together are not.
  expect(
    labelsAt(
      [
        [1, 1, 1],
        [1, 0, 3],
        [1, 3, 0],
      ],
      "1,0,0",
    )[1],
  ).toBe(false);
  expect(
    labelsAt(
      [
        [1, 1, 1],
        [1, 0, -3],
        [1, -3, 0],
      ],
      "1,0,0",
    )[1],
  ).toBe(true);
});

test("the centre's eigenvalues have real part (l − w)/6", () => {
  const centre = analyse(entry("rock-paper-scissors").game, {
    parameters: { w: 1, l: 2.5 },
  }).restPoints.at(-1);
  expectNear(
    centre.eigenvalues.map(([real]) => real),
    [0.25, 0.25],
    1e-12,
  );
});

test("continua of rest points are found, with their Nash parts", () => {
  const { continua } = analyse(
    population([
      [0, 0, 0],
      [0, 0, 0],
      [1, -3, 0],
    ]),
  );
  expect(continua).toContainEqual({
    corners: [
      [1, 0, 0],
      [0, 1, 0],
    ],
    nash: "part",
    nashCorners: [
      [0.75, 0.25, 0],
      [0, 1, 0],
    ],
  });
  expect(analyse(entry("four-cycle").game).continua).toContainEqual(
    expect.objectContaining({
      corners: [
        [0.5, 0, 0.5, 0],
        [0, 0.5, 0, 0.5],
      ],
      nash: "all",
    }),
  );
  expect(analyse(population(mapTable(RPS, () => 7))).continua).toHaveLength(1);
});

test("a population's labels are invariant under shift, scale and relabelling", () => {
  for (let seed = 0; seed < 150; seed++) {
    const random = randomFrom(seed);
    const n = 2 + random.below(4);
    const table = random.table(n, n, () => random.below(seed % 2 ? 3 : 19));
    const order = random.shuffled(n);
    const labels = (payoffs, arrange) => {
      const { restPoints, continua } = analyse(population(payoffs));
      const points = restPoints.map(({ fractions, nash, ess, stability }) => [
        arrange(fractions),
        nash,
        ess,
        stability,
      ]);
      return asSet([
        ...points,
        ...continua.map(({ corners, nash }) => [asSet(corners.map(arrange)), nash]),
      ]);
    };
    const changed = mapTable(table, (_, i, j) => `${table[order[i]][order[j]]}/10000 - 5`);
    expect(
      labels(changed, (shares) => shares),
      `seed ${seed}`,
    ).toEqual(labels(table, (shares) => order.map((k) => shares[k])));
  }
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

test("three players get every pure equilibrium, and mixed ones numerically", () => {
  const found = analyse(entry("three-pennies").game);
  expect(found.pureEquilibria).toEqual([]);
  expectNear(found.mixedEquilibria, Array(6).fill(0.5), 1e-9);
  const agree = [
    [
      [1, 0],
      [0, 0],
    ],
    [
      [0, 0],
      [0, 4],
    ],
  ];
  const unanimity = analyse({ kind: "matrix", payoffs: [agree, agree, agree] });
  expect(unanimity.pureEquilibria).toHaveLength(2);
  expectNear(unanimity.mixedEquilibria, Array(3).fill([2 / 3, 1 / 3]), 1e-9);
});

test("basins have the shares that symmetry gives them", () => {
  const svg = engine.figure({
    version: 1,
    game: population([
      [1, 0, 0],
      [0, 1, 0],
      [0, 0, 1],
    ]),
    view: { shading: "basins", particles: 0 },
  });
  expect(
    [...svg.matchAll(/>(\d+)% to ([ABC])</g)].map((match) => match[1] + match[2]).sort(),
  ).toEqual(["33A", "33B", "33C"]);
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

test("a symmetric game's basins are equal, however small the step", () => {
  const svg = engine.figure({
    version: 1,
    game: {
      kind: "population",
      payoffs: [
        [1, 0],
        [0, 1],
      ],
    },
    runs: [{ rule: "simultaneous", step: 1e-5 }],
    view: { shading: "basins" },
  });
  expect(svg.match(/\d+% [^<]+/g).toSorted()).toEqual(["50% to A", "50% to B"]);
});
