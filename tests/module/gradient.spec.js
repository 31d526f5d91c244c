import { expect, test } from "@playwright/test";
import { analyse, engine, entry, expectNear, run, smooth } from "./support.js";

const radius = (game, settings) =>
  run({ game, runs: [settings], stop: { steps: 0 } }).runs[0].measures.spectralRadius;
const origin = (game) =>
  analyse(game).fixedPoints.find(({ point }) => point.flat().every((value) => value === 0));
const edges = (scenario) =>
  [...engine.figure(scenario, { figure: "convergence" }).matchAll(/>stable below ([\d.]+)</g)].map(
    (match) => Number(match[1]),
  );

test("the sweep finds the known limits of stability", () => {
  expectNear(edges(entry("four-players")), [0.003431, 0.2397, 0.2934], 1e-9);
  const view = { sweep: { x: { setting: "step", range: [0.004, 1.4], log: true }, cutoff: 10 } };
  const sga = (lambda) => ({ rule: "sga", lambda });
  expectNear(
    edges({ ...entry("two-players"), runs: [{ rule: "simultaneous" }, sga(1), sga(0.1)], view }),
    [2 / 101, 2 / 101, 11 / 101],
    5e-5,
  );
  expectNear(
    edges({ ...entry("bilinear"), runs: [{ rule: "optimistic" }, sga(1)], view }),
    [1 / Math.sqrt(3), 1],
    5e-5,
  );
});

test("spectral radii are those of the rules' closed forms on the bilinear game", () => {
  const game = smooth({ x: "x*y", y: "-x*y" });
  const step = 0.3;
  expectNear(radius(game, { rule: "simultaneous", step }), Math.hypot(1, step), 1e-12);
  expectNear(radius(game, { rule: "alternating", step }), 1, 1e-12);
  expectNear(radius(game, { rule: "extragradient", step }), Math.hypot(1 - step ** 2, step), 1e-12);
  expectNear(radius(game, { rule: "cgd", step }), 1 / Math.hypot(1, step), 1e-12);
  expectNear(radius(game, { rule: "lola", step }), Math.hypot(1 - 2 * step ** 2, step), 1e-12);
  expect(
    radius(game, { rule: "alternating", step, optimizer: "momentum", momentum: -0.4 }),
  ).toBeLessThan(1);
  expect(radius(game, { rule: "sga", optimizer: "adam" })).toBeUndefined();
});

test("stable, attracting and local Nash are three labels", () => {
  expect(origin(smooth({ x: "x^3 + x*y", y: "-x*y" }))).toMatchObject({
    stable: true,
    localNash: false,
  });
  expect(origin(smooth({ x: "x*y", y: "x*y" }))).toMatchObject({
    stable: false,
    attracting: false,
    localNash: true,
  });
  expect(origin(smooth({ x: "x*y", y: "-x*y" }))).toMatchObject({
    stable: true,
    attracting: false,
    localNash: true,
  });
  expect(origin(smooth({ x: "-x^2/2 + 3*x*y", y: "y^2 - 3*x*y" }))).toMatchObject({
    stable: false,
    attracting: true,
    localNash: false,
  });
  expect(analyse(entry("dirac-gan").game).fixedPoints).toHaveLength(1);
  const wells = analyse(smooth({ x: "(x^2 - 1)^2", y: "(y - x)^2" })).fixedPoints;
  expect(wells.map(({ point, localNash }) => `${point} ${localNash}`).sort()).toEqual([
    "-1,-1 true",
    "0,0 false",
    "1,1 true",
  ]);
});

test("games are told apart by their mechanics", () => {
  const mechanics = (x, y) => analyse(smooth({ x, y })).mechanics;
  expect([
    mechanics("sin(x*y)", "sin(x*y) + y"),
    mechanics("x*y", "-x*y"),
    mechanics("x^2 + x*y", "-x*y"),
  ]).toEqual(["potential", "Hamiltonian", "mixed"]);
});

test("LOLA, SOS, alignment and consensus end where they are known to", () => {
  const total = ({ state }) => state[0][0] + state[1][0];
  expectNear(run({ ...entry("tandem"), stop: { steps: 500 } }).runs.map(total), [4 / 3, 1], 1e-6);
  const size = ({ state }) => Math.hypot(...state.flat());
  const [plain, aligned] = run(entry("alignment")).runs.map(size);
  expect([plain < 0.1, aligned > 100]).toEqual([true, true]);
  expect(size(run(entry("consensus-maximum")).runs[0])).toBeLessThan(0.01);
});

test("the stationary covariance solves the Lyapunov equation", () => {
  const noise = {
    covariance: [
      [5, 1],
      [1, 5],
    ],
  };
  const { measures } = run({
    game: entry("additive-noise").game,
    runs: [{ rule: "simultaneous", step: 1, noise }],
    stop: { steps: 10 },
  }).runs[0];
  expectNear(
    measures.predictedCovariance,
    [
      [7.017814, -0.124896],
      [-0.124896, 5.959536],
    ],
    1e-6,
  );
});

for (const settings of [
  { rule: "simultaneous", optimizer: "momentum", momentum: -0.3 },
  { rule: "alternating" },
  { rule: "optimistic" },
  { rule: "extragradient" },
  { rule: "sga", lambda: 0.5 },
  { rule: "consensus", gamma: 0.3 },
  { rule: "lola" },
  { rule: "cgd" },
]) {
  test(`measured and predicted covariance agree under ${settings.rule}`, () => {
    const game = smooth({
      x: "x^2/2 + x*y + 0.3*x*z",
      y: "0.7*y^2 - 1.2*x*y",
      z: "z^2/2 + 0.5*y*z",
    });
    const noise = {
      covariance: [
        [2, 0.5, 0],
        [0.5, 1, -0.3],
        [0, -0.3, 1],
      ],
    };
    const { measures } = run({
      game,
      runs: [{ ...settings, step: 0.25, noise }],
      stop: { steps: 1e6 },
    }).runs[0];
    expectNear(
      measures.covariance,
      measures.predictedCovariance,
      0.02 * measures.predictedCovariance[0][0],
    );
  });
}

test("relative noise has its three regimes", () => {
  const limits = [
    ...engine.figure(entry("relative-noise")).matchAll(/: up to (?:about )?([\d.]+)</g),
  ].map((match) => Number(match[1]));
  expectNear([limits[0], limits[2]], [1, 2], 0.005);
  expectNear(limits[1], 1.731, 0.03);
});

test("sixteen players with 256 variables follow SGA as theory says", () => {
  const names = (player) => Array.from({ length: 16 }, (_, k) => `v${(player + 16) % 16}_${k}`);
  const players = Array.from({ length: 16 }, (_, i) => ({
    variables: names(i),
    loss: names(i)
      .map((name, k) => `${name}^2/2 + ${name}*(${names(i + 1)[k]} - ${names(i - 1)[k]})`)
      .join(" + "),
  }));
  // On the wave iᵖ round the players J = 1 + 2i, so a step multiplies by 1 − η(1 − 2i)(1 + 2i).
  const wave = (size) => players.map((_, p) => Array(16).fill(size * [1, 0, -1, 0][p % 4]));
  const { state } = run({
    game: { kind: "smooth", players },
    start: wave(1),
    runs: [{ rule: "sga" }],
    stop: { steps: 5 },
  }).runs[0];
  expectNear(state, wave(0.5 ** 5), 1e-12);
});

test("a flow that blows up diverges, and one that crawls is refused", () => {
  const blown = run({ game: smooth({ x: "-x^3/3" }), stop: { time: 5 } }).runs[0];
  expect(blown.status).toBe("diverged");
  expectNear(blown.time, 1, 1e-6);
  expect(() => run({ game: smooth({ x: "abs(x)" }), stop: { time: 5 } })).toThrow(
    /near t = 1 .* kink/,
  );
});

test("a fixed point is judged alike however its variables are scaled", () => {
  const pointOf = (losses) =>
    run({ game: smooth(losses), stop: { steps: 0 } }).analysis.fixedPoints[0];
  const sound = { stable: true, singular: false, localNash: true };
  expect(pointOf({ x: "1e4*x^2", y: "1e-4*y^2" })).toMatchObject(sound);
  expect(pointOf({ x: "1e-12*(x - 1)^2" })).toMatchObject(sound);
  expect(pointOf({ x: "1e4*x^2", y: "-1e-5*y^2" })).toMatchObject({
    stable: false,
    localNash: false,
  });
  expect(pointOf({ x: "(x - 1/3)^4" })).toMatchObject({ singular: true });
});

test("no covariance is predicted for a step that decays", () => {
  const predicted = (decay) =>
    run({
      game: smooth({ x: "x^2/2" }),
      runs: [{ rule: "simultaneous", decay, noise: { amplitude: 1 } }],
    }).runs[0].measures.predictedCovariance;
  expectNear(predicted(0), 0.1 / 1.9, 1e-12);
  expect(predicted(1)).toBeUndefined();
});
