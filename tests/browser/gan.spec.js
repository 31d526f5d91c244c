import { expect } from "@playwright/test";
import { engine } from "../module/support.js";
import { PAGE, test } from "./support.js";

const network = { layers: 2, width: 16 };
const SMALL = {
  version: 1,
  game: {
    kind: "gan",
    data: { shape: "ring" },
    generator: network,
    discriminator: network,
    batch: 32,
  },
  runs: [{ rule: "simultaneous", optimizer: "rmsprop" }],
  stop: { steps: 3000 },
};

const stepOf = async (user) => Number((await user.clock()).replace(/\D/g, ""));
const exported = async (user, what) => `${await user.download(() => user.choose("export", what))}`;
const rowsOf = (csv) =>
  csv
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split(",").map(Number));

async function train(user, scenario = SMALL) {
  await user.open(new URL(await engine.link(scenario, PAGE)).hash);
  await expect.poll(() => stepOf(user), { timeout: 120_000 }).toBe(scenario.stop.steps);
  await user.settle();
}

/** The computing time of training goes on the chart by seconds, so training again would show there. */
async function chartBySeconds(user) {
  await user.settle();
  return (await user.pixels("figure.1")).data;
}

test("after scrubbing and stepping, the clock, picture, link and exports are one moment", async ({
  user,
  page,
}) => {
  await train(user);
  await user.click("timeline", 0.49);
  await user.settle();
  const scrubbed = await user.pixels("figure.0");
  await user.click("step");
  await user.settle();
  const step = await stepOf(user);
  expect(step % 100).not.toBe(0);
  const picture = await user.pixels("figure.0");
  expect(picture.data.equals(scrubbed.data)).toBe(false);
  const samples = await exported(user, "samples");
  expect(rowsOf(samples)[0][2]).toBe(step);
  expect((await exported(user, "series")).trim()).toBe(
    engine.series({ ...SMALL, stop: { steps: step } }).trim(),
  );
  const standing = await page.locator("#standings").textContent();

  await user.open(new URL(await user.share()).hash);
  await user.settle();
  expect(await stepOf(user)).toBe(step);
  await expect(page.locator("#standings")).toHaveText(standing);
  expect(await exported(user, "samples")).toBe(samples);
});

test("a drawing is stored as it was drawn, with no other point", async ({ user, page }) => {
  await train(user);
  await user.choose("data.shape", "points");
  expect((await user.scenario()).game.data.points).toEqual([]);
  const [x, y] = await user.point("figure.0", 0.55, 0.5);
  await page.mouse.move(x + 2, y);
  await page.mouse.down();
  for (let k = 1; k <= 40; k++) {
    await page.mouse.move(x + (2 + 3 * k) * Math.cos(k / 4), y + (2 + 3 * k) * Math.sin(k / 4));
    await user.frames(2);
  }
  await page.mouse.up();
  await user.frames();
  const { points, scale } = (await user.scenario()).game.data;
  expect(scale).toEqual({ origin: [0, 0], unit: [1, 1] });
  expect(points).toHaveLength(40);
  // Each point lies where the pen was, on the scale that the first and the last one give.
  const pen = (k) => [(2 + 3 * k) * Math.cos(k / 4), -(2 + 3 * k) * Math.sin(k / 4)];
  const unit = (points[39][0] - points[0][0]) / (pen(40)[0] - pen(1)[0]);
  expect(unit * 122).toBeGreaterThan(0.6);
  for (const [k, point] of points.entries()) {
    for (const axis of [0, 1])
      expect(
        Math.abs(point[axis] - points[0][axis] - unit * (pen(k + 1)[axis] - pen(1)[axis])),
      ).toBeLessThan(0.04);
  }
  await user.click("data.clear");
  expect((await user.scenario()).game.data.points).toEqual([]);
});

test("pasted ages and incomes keep their units, and a stray click adds nothing", async ({
  user,
}) => {
  await train(user);
  const people = Array.from(
    { length: 150 },
    (_, k) => `${20 + (k % 50)}\t${20_000 + 900 * (k % 50) + 370 * k}`,
  );
  await user.give("paste", `age\tincome\n${people.join("\n")}`);
  await user.press("Open");
  const expectPlausibleSamples = async () => {
    await expect.poll(() => stepOf(user), { timeout: 120_000 }).toBe(3000);
    const samples = rowsOf(await exported(user, "samples"));
    const plausible = samples.filter(
      ([, , , age, income]) => age > 5 && age < 85 && income > 0 && income < 150_000,
    );
    expect(plausible.length).toBeGreaterThan(0.97 * samples.length);
  };
  await expect.poll(async () => (await user.scenario()).game.data.points?.length).toBe(150);
  await expectPlausibleSamples();
  const before = await user.scenario();
  expect(before.game.data.axes).toEqual(["age", "income"]);
  await user.click("figure.0");
  expect(await user.scenario()).toEqual(before);
  expect(await stepOf(user)).toBe(3000);
  await user.choose("data.shape", "mixture");
  expect((await user.scenario()).game.data.scale.unit[0]).toBeCloseTo(49 / 3);
  await expectPlausibleSamples();
});

test("training outlasts another lab and a raised stop", async ({ user, page }) => {
  await train(user, { ...SMALL, view: { figures: ["samples", "divergence"], seconds: true } });
  const chart = await chartBySeconds(user);
  await user.click("lab.matrix");
  await user.click("lab.gan");
  expect(await stepOf(user)).toBe(3000);
  expect((await chartBySeconds(user)).equals(chart)).toBe(true);

  await user.click("stop.fold");
  await user.type("stop.steps.value", "4000", "Enter");
  await expect.poll(() => stepOf(user)).toBe(4000);
  await user.click("timeline", 0.5);
  await user.type("stop.steps.value", "5000", "Enter");
  expect(await stepOf(user)).toBeGreaterThan(1900);
  await expect(page.locator("#alerts")).toBeEmpty();
});

test("a change applies from the clock on, and its link replays it", async ({ user }) => {
  await train(user);
  await user.click("timeline", 0.5);
  await user.settle();
  const at = await stepOf(user);
  const samples = await exported(user, "samples");
  await user.choose("run.0.rule", "consensus");
  await user.choose("run.0.penalty.kind", "r1");
  await expect(user.page.locator("#alerts")).toContainText("third derivatives");
  await user.choose("run.0.rule", "sga");
  await user.type("run.0.step.value", "0.002", "Enter");
  await user.choose("run.0.penalty.kind", "r1");
  const scenario = await user.scenario();
  expect(scenario.runs[0]).toMatchObject({
    rule: "simultaneous",
    step: 0.001,
    changes: [{ at, rule: "sga", step: 0.002, penalty: { kind: "r1" } }],
  });
  expect(await stepOf(user)).toBe(at);
  expect(await exported(user, "samples")).toBe(samples);
  expect((await user.result()).runs).toEqual(
    engine.run(await engine.read(await user.share())).runs,
  );

  await user.click("run.0.changes.0.remove");
  expect((await user.scenario()).runs[0].changes).toBeUndefined();
});

test("a stepped run of another lab can change from now on", async ({ user }) => {
  await user.openBare("bilinear", {
    runs: [{ rule: "simultaneous" }],
    stop: { steps: 300 },
    view: { at: 50 },
  });
  await user.choose("run.timing", "now");
  await user.choose("run.0.rule", "sga");
  expect((await user.scenario()).runs[0].changes).toMatchObject([{ at: 50, rule: "sga" }]);
  expect(await stepOf(user)).toBe(50);
  expect((await user.result()).runs[0].measures.fieldNorm).toBeLessThan(1e-6);
});

test("each network can be stepped by hand", async ({ user }) => {
  await train(user, { ...SMALL, stop: { steps: 200 }, view: { figures: ["one-step"] } });
  const weights = async () => JSON.parse(await exported(user, "weights"))[0];
  const first = await weights();
  await user.click("figure.0.discriminator");
  const second = await weights();
  expect(second[0]).not.toEqual(first[0]);
  expect(second[1]).toEqual(first[1]);
  await user.click("figure.0.generator");
  const third = await weights();
  expect(third[0]).toEqual(second[0]);
  expect(third[1]).not.toEqual(second[1]);
  expect(await stepOf(user)).toBe(202);
});
