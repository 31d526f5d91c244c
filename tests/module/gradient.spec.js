import { expect, test } from "@playwright/test";
import { engine, entry, expectNear, run, smooth } from "./support.js";

const edges = (scenario) =>
  [...engine.figure(scenario, { figure: "convergence" }).matchAll(/, stable below ([\d.]+)</g)].map(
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

test("LOLA, SOS, alignment and consensus end where they are known to", () => {
  const total = ({ state }) => state[0][0] + state[1][0];
  expectNear(run({ ...entry("tandem"), stop: { steps: 500 } }).runs.map(total), [4 / 3, 1], 1e-6);
  const size = ({ state }) => Math.hypot(...state.flat());
  const [plain, aligned] = run(entry("alignment")).runs.map(size);
  expect([plain < 0.1, aligned > 100]).toEqual([true, true]);
  expect(size(run(entry("consensus-maximum")).runs[0])).toBeLessThan(0.01);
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
