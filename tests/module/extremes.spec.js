import { expect, test } from "@playwright/test";
import catalogue from "./catalogue.json" with { type: "json" };
import { engine, mapTable, smooth } from "./support.js";

const TABLE = [
  [0, 6, -4],
  [-3, 0, 5],
  [-1, 3, 0],
];
const scaled = (table, scale) => mapTable(table, (cell) => cell * scale);

/** Each kind of game at a scale of payoffs, with starts on the edge of what it allows. */
const KINDS = {
  population: (scale) => ({
    game: { kind: "population", payoffs: scaled(TABLE, scale) },
    starts: [[[1, 0, 0]], [[0.5, 0.5, 0]], [[1e-300, 0.5, 0.5]]],
  }),
  matrix: (scale) => ({
    game: { kind: "matrix", payoffs: [scaled(TABLE, scale), scaled(TABLE, -scale)] },
    starts: [
      [
        [0, 1, 0],
        [0.3, 0, 0.7],
      ],
      [
        [1e-300, 1, 1e-9],
        [0.2, 0.3, 0.5],
      ],
    ],
  }),
  quantum: (scale) => ({
    game: { kind: "quantum", dims: [2, 4], observable: `${scale}*(XYZ + 0.5*ZII + YYX)` },
    starts: [
      [
        [0, 0, 1],
        {
          re: [
            [1, 0, 0, 0],
            [0, 0, 0, 0],
            [0, 0, 0, 0],
            [0, 0, 0, 0],
          ],
        },
      ],
    ],
  }),
  smooth: (scale) => ({
    game: smooth({ x: `${scale}*(x*y + log(1 + x^2))`, y: `${scale}*(exp(y) - x*y + sqrt(y^2))` }),
    starts: [
      [[0], [0]],
      [[1e15], [-700]],
      [[1], [800]],
    ],
  }),
  gan: (scale) => ({
    game: {
      kind: "gan",
      data: {
        shape: "points",
        points: [
          [0, 0],
          [scale, -scale],
        ],
      },
      generator: { layers: 1, width: 4 },
      discriminator: { layers: 2, width: 4 },
      latent: 1,
      batch: 1,
    },
    starts: [undefined],
  }),
};

/** The rules that have no step. */
const OWN_SCALES = {
  "algorithm-1": [{}],
  moran: [
    { size: 2, intensity: 0 },
    { size: 1e5, intensity: 1e6, mutation: 1 },
    { size: 3, fitness: "linear" },
  ],
};

const LEARNERS = [
  { regularizer: "euclidean", measure: ["lyapunov"] },
  { regularizer: "tsallis", q: 0.01, exploration: 1e12 },
  { players: [{ rate: 1e6 }, { rate: 0 }] },
  { players: [{ rule: "sga" }, { optimizer: "momentum" }] },
  { measure: ["lyapunov"] },
  { measure: ["jointPlay"] },
];
/** Those keys are tried with one rule of each way of moving. */
const STAND_INS = ["flow", "typed", "smith", "regret-matching"];

function variantsOf(rule, kind) {
  const steps = OWN_SCALES[rule] ?? [1e-30, 0.1, 1e30].map((step) => ({ step }));
  const extras = [
    {},
    { optimizer: "adam" },
    { field: "policy" },
    ...(STAND_INS.includes(rule) ? LEARNERS : []),
    { noise: kind === "gan" ? { relative: 1e6 } : { amplitude: 1e6 } },
  ];
  const own =
    rule === "typed" ? { formula: "m = prev(m, 0)/2 + AT(xi); next w = w - eta*(xi + m)" } : {};
  return steps.flatMap((step) => extras.map((extra) => ({ rule, ...own, ...step, ...extra })));
}

for (const [kind, gameAt] of Object.entries(KINDS)) {
  test(`every rule on ${kind} games at the extremes ends finite, diverged or refused`, () => {
    const finished = new Set();
    for (const { game, starts } of [0, 1e-300, 1, 1e14].map(gameAt)) {
      for (const [start, run] of starts.flatMap((start) =>
        catalogue.rules.flatMap(({ rule }) => variantsOf(rule, kind).map((run) => [start, run])),
      )) {
        const scenario = { version: 1, game, start, runs: [run], stop: { steps: 3 } };
        let result;
        try {
          result = engine.run(scenario);
        } catch (error) {
          expect(error.name, `${error} in ${JSON.stringify(scenario)}`).toBe("Refusal");
          continue;
        }
        // JSON writes NaN and infinity as null.
        expect(JSON.stringify(result), JSON.stringify(scenario)).not.toContain("null");
        if (result.runs[0].status === "finished") finished.add(run.rule);
      }
    }
    const offered = catalogue.rules
      .filter(({ kinds }) => kinds.includes(kind))
      .map(({ rule }) => rule);
    expect(offered.length).toBeGreaterThan(5);
    expect([...finished].sort()).toEqual(offered.sort());
  });
}
