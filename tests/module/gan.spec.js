import { expect, test } from "@playwright/test";
import { engine, entry, expectNear, run } from "./support.js";

const small = {
  kind: "gan",
  generator: { layers: 2, width: 6 },
  discriminator: { layers: 1, width: 5, activation: "tanh" },
  latent: 3,
  batch: 10,
};

test("over ten seeds the median is 16 modes under SGA, and at most 9 without", () => {
  const modes = Array.from({ length: 10 }, (_, k) =>
    run({ ...entry("gan-grid"), seed: k + 1 }).runs.map(({ measures }) => measures.modes),
  );
  const median = (rule) => {
    const sorted = modes.map((pair) => pair[rule]).sort((a, b) => a - b);
    return (sorted[4] + sorted[5]) / 2;
  };
  expect(median(0)).toBeLessThanOrEqual(9);
  expect(median(1)).toBe(16);
});

const modesOverSeeds = (id, index) => {
  const scenario = entry(id);
  return Array.from(
    { length: 10 },
    (_, k) =>
      run({ ...scenario, runs: [scenario.runs[index]], seed: k + 1 }).runs[0].measures.modes,
  ).sort((a, b) => a - b);
};

for (const [index, name] of [
  [1, "R1"],
  [2, "WGAN-GP"],
]) {
  test(`${name} covers the ring on at least 8 of 10 seeds`, () => {
    expect(modesOverSeeds("gan-cures", index)[2]).toBe(8);
  });
}

test("SGA rescues a collapsed GAN to a median of at least 15 modes", () => {
  const modes = modesOverSeeds("gan-rescue", 1);
  expect((modes[4] + modes[5]) / 2).toBeGreaterThanOrEqual(15);
});

test("compared runs share their weights and batches", () => {
  const runs = [
    { rule: "simultaneous" },
    { rule: "sga", lambda: 0 },
    { rule: "consensus", gamma: 0 },
    { rule: "sga" },
  ];
  const [plain, ...others] = engine
    .run({ version: 1, game: small, runs, stop: { steps: 250 } }, { weights: true })
    .runs.map(({ state }) => state);
  expect(others[0]).toEqual(plain);
  expect(others[1]).toEqual(plain);
  expect(others[2]).not.toEqual(plain);
});

test("weights are left out unless asked for, and start as stated", () => {
  const scenario = { ...entry("gan-grid"), stop: { steps: 0 } };
  expect(engine.run(scenario).runs[0].state).toEqual([]);
  const [discriminator, generator] = engine.run(scenario, { weights: true }).runs[0].state;
  expect(generator.map(({ weights }) => [weights.length, weights[0].length])).toEqual([
    [32, 16],
    [32, 32],
    [32, 32],
    [32, 32],
    [2, 32],
  ]);
  const hidden = discriminator
    .slice(1, 4)
    .flatMap(({ weights }) => weights.flat())
    .map((weight) => weight * Math.sqrt(32));
  expect(Math.max(...hidden.map(Math.abs))).toBeLessThanOrEqual(2);
  // The deviation of a normal that is cut at two deviations.
  expectNear(
    Math.sqrt(hidden.reduce((sum, weight) => sum + weight ** 2, 0) / hidden.length),
    0.8796,
    0.03,
  );
});

test("points in any units train alike", () => {
  const quality = (scale, shift) => {
    const points = [
      [-1.5, 0],
      [1.5, 0],
      [0, 1],
      [0, -1],
    ].map(([x, y]) => [scale * x + shift, scale * y]);
    return run({ game: { ...small, data: { shape: "points", points } }, stop: { steps: 200 } })
      .runs[0].measures;
  };
  expect(quality(1024, 8192)).toEqual(quality(1, 0));
  expect(quality(1, 0).modes).toBeUndefined();
});
