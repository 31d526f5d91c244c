import { expect } from "@playwright/test";
import { engine, entry, randomFrom } from "../module/support.js";
import { skipRasterising } from "./programs.js";
import { test } from "./support.js";

test("a worker that dies is reported and restarted, and nothing is lost", async ({
  user,
  page,
}) => {
  await user.open("#g=rock-paper-scissors");
  await user.type("parameter.w.value", "2");
  const scenario = await user.scenario();
  const victims = page.workers();
  for (const worker of victims)
    await worker.evaluate(() => void setTimeout(() => reportError(new Error("on purpose"))));
  await expect(page.getByRole("alert")).toContainText("A worker stopped");
  await expect.poll(() => page.workers().some((worker) => victims.includes(worker))).toBe(false);
  expect(await user.result()).toEqual(engine.run(scenario));
});

test("a link that asks for endless work leaves the page responsive and stoppable", async ({
  user,
}) => {
  const endless = { ...entry("bloch-orbits"), stop: { time: 1e12 }, view: { at: 1e12 } };
  await user.open(new URL(await engine.link(endless, "file:///")).hash);
  await user.click("restart");
  await user.settle();
  expect(await user.clock()).toBe("t = 0");
  await user.click("lab.gradient");
  await expect.poll(async () => (await user.scenario()).game.kind).toBe("smooth");
});

for (const cores of [1, 5]) {
  test(`the result and a sweep's figure are the same on ${cores} cores`, async ({ user, page }) => {
    await page.addInitScript(
      (value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }),
      cores,
    );
    await user.open("#g=four-players");
    expect(await user.result()).toEqual(engine.run(entry("four-players")));
    await user.settle();
    const svg = `${await user.download(() => user.choose("export", "svg"))}`;
    expect(svg === engine.figure(await engine.read("#g=four-players"))).toBe(true);
  });
}

const TYPED = [
  "0",
  "1",
  "3",
  "-1",
  "1e15",
  "1e-30",
  "1/0",
  "",
  "x",
  "x*y",
  "0.2, 0.8",
  "0, 0, 1",
  "XZ",
  "[1 2; 2 1]",
  "((",
  "<b>",
  "9^9^9",
];
/** These leave the page, or the lab under test. */
const AVOIDED = /^(share|export|more|gallery|lessons|teach|open|lab\.|panel\.)|\.menu$/;

for (const [seed, id] of [
  "quantum-pennies",
  "stag-hunt",
  "rock-paper-scissors",
  "additive-noise",
  "gan-warp",
].entries()) {
  test(`random clicks and typing never break ${id}`, async ({ user, page }) => {
    const random = randomFrom(Number(process.env.SEED ?? 0) + seed);
    await page.addInitScript(skipRasterising);
    await user.openBare(id);
    await user.click("play");
    for (let turn = 0; turn < 70; turn++) {
      const widgets = await user.widgets();
      const inMenu = Object.keys(widgets).filter(
        (name) =>
          widgets[name.replace(/\.[^.]*$/, "")] &&
          /\.(choice|rule|form|shape|players|x|y)\.[^.]*$/.test(name),
      );
      const { x, y, width, height } =
        widgets[
          random.pick(
            inMenu.length ? inMenu : Object.keys(widgets).filter((name) => !AVOIDED.test(name)),
          )
        ];
      await page.mouse.click(x + random.uniform() * width, y + random.uniform() * height);
      if (await page.evaluate(() => document.activeElement.matches("[type=text], textarea"))) {
        await page.keyboard.press("ControlOrMeta+a");
        await page.keyboard.insertText(random.pick(TYPED));
      }
      if (turn % 6 === 5) {
        await page.mouse.move(12, 400);
        await page.mouse.wheel(0, random.pick([-400, 400]));
      }
      await user.frames(2);
      await expect(page.getByRole("alert").filter({ hasText: "worker" })).toHaveCount(0);
    }
    const scenario = await user.scenario();
    expect(engine.check(scenario)).toEqual(scenario);
  });
}

test("an edit to a constant-sum game changes one payoff, and no more", async ({ user }) => {
  const payoffs = [
    [
      [60, 40],
      [30, 70],
    ],
    [
      [40, 60],
      [70, 30],
    ],
  ];
  const scenario = { version: 1, game: { kind: "matrix", payoffs }, view: { particles: 0 } };
  await user.open(new URL(await engine.link(scenario, "file:///")).hash);
  await user.type("payoff.0.0.0", "61");
  payoffs[0][0][0] = 61;
  expect((await user.scenario()).game.payoffs).toEqual(payoffs);
});

test("two portraits of one game each get their own particles", async ({ user, page }) => {
  const scenario = {
    ...entry("four-players"),
    view: { figures: ["plane", "space"], particles: 200, at: 1 },
  };
  await user.open(new URL(await engine.link(scenario, "file:///")).hash);
  await user.settle();
  await user.frames(10);
  const drawn = await page.evaluate(() => saddle.frames());
  await user.frames(10);
  expect(await page.evaluate(() => saddle.frames())).toBe(drawn);
});

test("a misspelt figure is named, and the scenario still opens", async ({ user, page }) => {
  const scenario = { ...entry("bilinear"), view: { figures: ["bloch", "plain"], particles: 0 } };
  expect(() => engine.figure(scenario)).toThrow(/view\.figures\[1\]: .plain. is none of: .*plane/);
  await user.open(new URL(await engine.link(scenario, "file:///")).hash);
  await expect(page.getByRole("alert")).toContainText(/The figures: .plain. is none of: .*plane/);
  expect((await user.scenario()).game).toEqual(engine.check(scenario).game);
});

test("a figure that is exported in the middle of a sweep is saved whole", async ({ user }) => {
  // Steps this small go to the cut-off, so the sweep lasts some seconds.
  const x = { setting: "step", range: [1e-7, 0.3], log: true };
  const sweep = { ...entry("convergence-map").view.sweep, x, points: 80, cutoff: 200_000 };
  await user.openBare("convergence-map", { view: { figures: ["map"], sweep, at: 0 } });
  await user.control("figure.0.cancel").press("Space");
  const saved = await user.download(() => user.choose("export", "svg"));
  expect(`${saved}`).toBe(engine.figure(await user.scenario()));
});

test("Export gives every step of a long run", async ({ user }) => {
  const runs = [{ rule: "simultaneous", step: 5 }];
  await user.openBare("hawk-dove", {
    runs,
    stop: { steps: 3000 },
    view: { at: 3000, shading: "none" },
  });
  const saved = await user.download(() => user.choose("export", "steps"));
  expect(`${saved}`).toBe(engine.series(await user.scenario(), { every: 1 }));
});

test("workers that are deep in an unwanted step are replaced, without a word", async ({
  user,
  page,
}) => {
  const network = { layers: 8, width: 512 };
  const game = {
    ...entry("gan-grid").game,
    generator: network,
    discriminator: network,
    batch: 1024,
  };
  await user.openBare("hawk-dove");
  await page.evaluate((scenario) => void saddle.load(scenario), {
    version: 1,
    game,
    runs: [{ rule: "unrolled", depth: 20 }],
  });
  await page.waitForTimeout(1500);
  const ended = Promise.any(page.workers().map((worker) => worker.waitForEvent("close")));
  await page.evaluate((scenario) => saddle.load(scenario), entry("hawk-dove"));
  await ended;
  expect(await user.result()).toEqual(engine.run(entry("hawk-dove")));
  await expect(page.getByRole("alert")).toHaveCount(0);
});
