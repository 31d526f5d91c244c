import { expect, test } from "@playwright/test";
import {
  engine,
  entry,
  expectNear,
  mapTable,
  randomFrom,
  run,
  seriesOf,
  smooth,
} from "./support.js";

const RPS = {
  kind: "population",
  payoffs: [
    [0, -1, 1],
    [1, 0, -1],
    [-1, 1, 0],
  ],
};
const MATRIX = {
  kind: "matrix",
  payoffs: [
    [
      [1, -2, 0.5],
      [0, 1, -1],
    ],
    [
      [-1, 1, 0],
      [0.5, -1, 2],
    ],
  ],
};
const QUBITS = { kind: "quantum", dims: [2, 2], observable: "XX + 0.7*YY + 0.4*ZZ - 0.3*XI" };
const STARTS = {
  population: [[0.8, 0.15, 0.05]],
  matrix: [
    [0.7, 0.3],
    [0.2, 0.3, 0.5],
  ],
  quantum: [
    [0.5, 0, 0.3],
    [0, 0.6, 0.3],
  ],
};
const REGULARIZERS = [
  { regularizer: "entropy" },
  { regularizer: "euclidean" },
  ...[0.2, 0.5, 1.5].map((q) => ({ regularizer: "tsallis", q })),
];

const end = (game, one, stop, more) =>
  run({ game, start: STARTS[game.kind], runs: [one], stop, ...more }).runs[0];

test("each regulariser, and exploration, lead where independent integrations do", () => {
  for (const [game, keys, flow, steps] of [
    [
      RPS,
      { regularizer: "euclidean" },
      [0.536721069046, 0, 0.463278930954],
      [0, 0.5035029, 0.4964971],
    ],
    [
      RPS,
      { regularizer: "tsallis" },
      [0.104459936873, 0.834520090203, 0.0610199729244],
      [0.104045815066, 0.836424884616, 0.0595293003185],
    ],
    [
      MATRIX,
      { exploration: 0.3 },
      [0.679576357995, 0.320423642005, 0.0190240965296, 0.286055988396, 0.694919915075],
      [0.677598698879, 0.322401301121, 0.0188283848006, 0.287397970575, 0.693773644624],
    ],
    [
      QUBITS,
      { regularizer: "euclidean" },
      [
        -0.442863292324, -0.59889127674, 0.331842914214, 0.662702742445, 0.0815028573268,
        0.277282577745,
      ],
      [
        0.914219776759, -0.364467769604, 0.013001280093, -0.436235114038, -0.771262129923,
        0.463523087047,
      ],
    ],
    [
      QUBITS,
      { exploration: 0.3 },
      [
        -0.0815824799714, -0.0562892330286, -0.0268360240843, 0.209255249188, 0.0337886195032,
        -0.0366136139296,
      ],
      [
        -0.0951582003435, -0.0598157004243, -0.0302044798546, 0.184379896404, 0.0463468895174,
        -0.0355477780649,
      ],
    ],
  ]) {
    expectNear(end(game, { rule: "flow", ...keys }, { time: 8 }).state, flow, 1e-6);
    expectNear(end(game, { rule: "simultaneous", ...keys }, { time: 8 }).state, steps, 1e-8);
  }
});

/** A zero-sum table in which two random, fully mixed, strategies are in equilibrium. */
function plantedTable(random, rows, columns) {
  const mixed = (count) => {
    const weights = Array.from({ length: count }, () => 0.3 + random.uniform());
    return weights.map((one) => one / weights.reduce((a, b) => a + b));
  };
  const [x, y] = [mixed(rows), mixed(columns)];
  const raw = random.table(rows, columns, () => 4 * random.uniform() - 2);
  const table = mapTable(
    raw,
    (cell, i, j) =>
      cell -
      raw[i].reduce((sum, one, k) => sum + one * y[k], 0) -
      raw.reduce((sum, row, k) => sum + row[j] * x[k], 0),
  );
  return {
    game: { kind: "matrix", payoffs: [table, mapTable(table, (cell) => -cell)] },
    start: [mixed(rows), mixed(columns)],
  };
}

for (const keys of REGULARIZERS) {
  test(`a zero-sum flow holds its coupling on random games: ${Object.values(keys).join(" ")}`, () => {
    const random = randomFrom(17);
    for (let seed = 1; seed <= 12; seed++) {
      const [rows, columns] = [2 + random.below(3), 2 + random.below(3)];
      const quantum = {
        game: { kind: "quantum", dims: [rows, 2], observable: { random: "planted" } },
        start: ["random", "random"],
      };
      const scenario = {
        ...(seed % 2 ? plantedTable(random, rows, columns) : quantum),
        seed,
        runs: [{ rule: "flow", step: 1, ...keys }],
      };
      const [first, last] = [0, 200].map(
        (time) => run({ ...scenario, stop: { time } }).runs[0].measures.coupling,
      );
      expect(first).toBeGreaterThan(1e-4);
      expect(Math.abs(last - first), `seed ${seed}`).toBeLessThan(1e-6);
    }
  });
}

test("the Euclidean coupling is half the squared distance, and H is infinite on an edge", () => {
  const series = seriesOf({
    game: RPS,
    start: STARTS.population,
    runs: [{ rule: "flow", regularizer: "euclidean" }],
    stop: { time: 8 },
  });
  const start = STARTS.population[0];
  expectNear(
    series.coupling.at(-1),
    start.reduce((sum, x) => sum + (x - 1 / 3) ** 2 / 2, 0),
    1e-8,
  );
  expectNear(
    series.relativeEntropy[0],
    start.reduce((sum, x) => sum - Math.log(3 * x) / 3, 0),
    1e-8,
  );
  expect(
    end(RPS, { rule: "flow", regularizer: "euclidean" }, { time: 8 }).measures,
  ).not.toHaveProperty("relativeEntropy");
});

test("exploration is Boltzmann Q-learning, and rests at the quantal responses", () => {
  const formula = "dx/dt = x*(u - sum(x*u)) - 0.3*x*(log(x) - sum(x*log(x)))";
  expectNear(
    end(MATRIX, { rule: "typed", formula }, { time: 8 }).state,
    end(MATRIX, { rule: "flow", exploration: 0.3 }, { time: 8 }).state,
    1e-8,
  );
  const rests = (exploration) => {
    const runs = [{ rule: "flow", exploration, measure: ["restPoints"] }];
    const { restPoints } = run({ game: entry("quantal-response").game, runs }).runs[0].measures;
    return restPoints.toSorted((a, b) => b.point[0][0] - a.point[0][0]);
  };
  expectNear(rests(0.2)[0].point[0][0], 0.99252, 1e-5);
  for (const exploration of [0.001, 0.2])
    expect(rests(exploration).map(({ stability }) => stability)).toEqual([
      "attracting",
      "unstable",
      "attracting",
    ]);
  expect(rests(0.33)).toHaveLength(1);
});

test("a compiled run of unequal, exploring, players agrees with one that cannot be compiled", () => {
  const players = [
    { rule: "optimistic", rate: 2 },
    { rule: "sga", optimizer: "momentum", momentum: -0.2 },
  ];
  for (const game of [MATRIX, QUBITS]) {
    const scenario = {
      version: 1,
      game,
      start: STARTS[game.kind],
      runs: [{ rule: "extragradient", step: 0.001, exploration: 0.01, players }],
      stop: { steps: 4000 },
    };
    const compiled = engine.run(scenario).runs[0].state;
    const uncompiled = {
      ...scenario,
      runs: [{ ...scenario.runs[0], regularizer: "tsallis", q: 1 + 1e-12 }],
    };
    expectNear(compiled, engine.run(uncompiled).runs[0].state, 1e-9);
  }
});

test("each of a GAN's networks has its own rate and optimiser", () => {
  const network = { layers: 1, width: 4 };
  const weights = (one, steps) =>
    engine.run(
      {
        version: 1,
        game: { kind: "gan", generator: network, discriminator: network, latent: 2 },
        runs: [{ rule: "simultaneous", ...one }],
        stop: { steps },
      },
      { weights: true },
    ).runs[0].state;
  const mixed = weights({ players: [{ rate: 2 }, { optimizer: "adam" }] }, 1);
  expect(mixed[0]).toEqual(weights({ step: 0.002 }, 1)[0]);
  expect(mixed[1]).toEqual(weights({ optimizer: "adam" }, 1)[1]);
  expect(mixed[1]).not.toEqual(weights({}, 1)[1]);
});

test("regret matching+ forgets negative regret", () => {
  const { state } = end(MATRIX, { rule: "regret-matching", plus: true }, { steps: 40 });
  expectNear(state, [0.83705396285, 0.16294603715, 0, 0, 1], 1e-7);
});

test("joint play has the averages for margins, and its gap is the best deviation", () => {
  for (const rule of ["regret-matching", "fictitious-play", "flow", "simultaneous"]) {
    const { game, start } = entry("shapley");
    const { average, measures } = end(
      game,
      { rule, measure: ["jointPlay"] },
      { steps: 5000 },
      { start },
    );
    const { distribution, coarseGap } = measures.jointPlay;
    const total = (value) =>
      distribution
        .flatMap((row, i) => row.map((share, j) => share * value(i, j)))
        .reduce((a, b) => a + b);
    const [a, b] = game.payoffs;
    expectNear(
      [0, 1, 2].map((k) => [total((i) => i === k), total((_, j) => j === k)]),
      [0, 1, 2].map((k) => [average[0][k], average[1][k]]),
      1e-9,
    );
    const gains = [0, 1, 2].flatMap((k) => [
      total((i, j) => a[k][j] - a[i][j]),
      total((i, j) => b[i][k] - b[i][j]),
    ]);
    expectNear(coarseGap, Math.max(0, ...gains), 1e-9);
  }
});

const exponent = (game, one, stop, more) =>
  end(game, { ...one, measure: ["lyapunov"] }, stop, more).measures.lyapunov;

test("the Lyapunov exponent of a linear system is its leading rate", () => {
  const bilinear = smooth({ x: "x*y", y: "-x*y" });
  expectNear(
    exponent(bilinear, { rule: "simultaneous" }, { steps: 2000 }),
    Math.log(1.01) / 0.2,
    1e-6,
  );
  // The roots of z² − (1 + 2iη)z + iη have |z|² = (1 + √(1 − 4η²))/2.
  expectNear(
    exponent(bilinear, { rule: "optimistic" }, { steps: 1e5 }),
    Math.log((1 + Math.sqrt(0.96)) / 2) / 0.2,
    1e-4,
  );
  const bowl = smooth({ x: "x^2", y: "50*y^2" });
  expectNear(exponent(bowl, { rule: "flow" }, { time: 300 }), -2, 0.02);
  expectNear(
    exponent(bowl, { rule: "simultaneous", step: 0.001, noise: { amplitude: 1 } }, { time: 300 }),
    -2,
    0.02,
  );
  // Exploration draws scores in at the rate T, and logit at the rate 1, in a zero-sum game.
  expectNear(exponent(QUBITS, { rule: "flow", exploration: 0.3 }, { time: 500 }), -0.3, 0.01);
  expectNear(exponent(RPS, { rule: "logit", temperature: 1 }, { time: 500 }), -1, 0.01);
});

test("the Lyapunov exponents of the logistic map and of Lorenz's flow are the known ones", () => {
  const logistic = { rule: "typed", formula: "next w = 4w(1 - w)", step: 1 };
  expectNear(
    exponent(smooth({ x: "x" }), logistic, { steps: 1e5 }, { start: [[0.3]] }),
    Math.LN2,
    0.01,
  );
  const lorenz = smooth({ x: "5x^2 - 10x*y", y: "y^2/2 - x*(28 - z)*y", z: "4/3*z^2 - x*y*z" });
  expectNear(exponent(lorenz, { rule: "flow" }, { time: 3000 }), 0.9056, 0.03);
});

test("the exponent tells chaos from order in Sato's game, for a typed replicator too", () => {
  const { game, start } = entry("chaotic-rps");
  for (const one of [{ rule: "flow" }, { rule: "typed", formula: "dx/dt = x*(u - sum(x*u))" }]) {
    const at = (e) =>
      exponent(game, { ...one, step: 1 }, { time: 10_000 }, { start, parameters: { e } });
    expect(at(0.5)).toBeGreaterThan(0.02);
    expect(Math.abs(at(0))).toBeLessThan(0.003);
  }
});

test("no run that settles, and no periodic one, is given a positive exponent", () => {
  const pennies = entry("matching-pennies").game;
  const start = [
    [0.8, 0.2],
    [0.3, 0.7],
  ];
  expect(exponent(pennies, { rule: "best-response" }, { time: 30 }, { start })).toBeUndefined();
  const dilemma = {
    kind: "population",
    payoffs: [
      [3, 0],
      [5, 1],
    ],
  };
  const at = { start: [[0.3, 0.7]] };
  const typed = { rule: "typed", formula: "dx/dt = x*(u - sum(x*u))" };
  expectNear(
    exponent(dilemma, typed, { time: 200 }, at),
    exponent(dilemma, { rule: "flow" }, { time: 200 }, at),
    1e-4,
  );
  expectNear(exponent(dilemma, { rule: "best-response" }, { time: 200 }, at), -1, 0.01);
  const shifted = {
    kind: "population",
    payoffs: mapTable(
      [
        [-1, 2],
        [0, 1],
      ],
      (cell) => cell + 1e8,
    ),
  };
  expectNear(exponent(shifted, { rule: "flow" }, { time: 200 }, at), -0.5, 0.01);
});

test("a million individuals follow the flow of an infinite population", () => {
  const moran = end(
    RPS,
    { rule: "moran", size: 1e6, intensity: 0.4, fitness: "linear" },
    { time: 3 },
  );
  // Linear fitness, where the mean payoff is 0, gives the replicator at the speed β/(1 − β).
  expectNear(moran.state, end(RPS, { rule: "flow" }, { time: 2 }).state, 0.005);
  expect(moran.steps).toBe(3e6);
});

test("what means nothing is refused by name", () => {
  for (const [game, one, words] of [
    [MATRIX, { rule: "moran" }, /"moran" is for population games/],
    [MATRIX, { rule: "logit", regularizer: "euclidean" }, /regularizer/],
    [
      MATRIX,
      { rule: "sga", field: "policy", regularizer: "euclidean" },
      /regularizer: the policy field/,
    ],
    [
      MATRIX,
      { rule: "best-response", players: [{ rate: 2 }, {}] },
      /"best-response".*cannot differ/,
    ],
    [MATRIX, { rule: "regret-matching", measure: ["lyapunov"] }, /"regret-matching".*no Lyapunov/],
    [RPS, { rule: "flow", measure: ["jointPlay"] }, /two players/],
    [smooth({ x: "x^2" }), { rule: "flow", exploration: 1 }, /exploration/],
  ])
    expect(() => end(game, one, { steps: 1 })).toThrow(words);
});
