import { expect } from "@playwright/test";
import { engine, entry, expectNear } from "../module/support.js";
import { test } from "./support.js";

/** Opens an entry paused, so that the page is quiet between gestures. */
async function openPaused(user, id) {
  await user.open(`#g=${id}`);
  await user.click("play");
}

test("a quantum game is typed with a slider, pasted from NumPy, or chosen as a recipe", async ({
  user,
  page,
}) => {
  await openPaused(user, "bloch-orbits");
  await user.type("observable", "XX + YY + ZZ + k*ZI");
  await expect(user.control("observable.fault")).toHaveText('the name "k" is not defined');
  await user.click("observable.define");
  await user.type("parameter.k.value", "2");
  await expect(page.locator("#findings")).toContainText("conservation and recurrence do not apply");

  const rows = Array.from({ length: 6 }, (_, i) =>
    Array.from({ length: 6 }, (_, j) =>
      i === j ? ` ${i}. +0.j ` : i < j ? " 0.5-0.5j" : " 0.5+0.5j",
    ),
  );
  await user.paste("observable", `[${rows.map((row) => `[${row.join(" ")}]`).join("\n ")}]`);
  const { game } = await user.scenario();
  expect([game.dims, game.observable.im[0][1], game.observable.re[5][5]]).toEqual([
    [2, 3],
    -0.5,
    5,
  ]);

  for (const form of ["measurement", "classical", "random"]) {
    await user.choose("observable.form", form);
    expect((await user.scenario()).game.observable).toHaveProperty(form);
  }
  await user.choose("run.0.rule", "algorithm-1");
  await user.result();
  await expect(page.locator("#standings")).toContainText(/11,468 of 11,468 steps.*as certified/);
});

test("the clock jumps to the next return", async ({ user }) => {
  await openPaused(user, "rosette");
  await user.click("view.nextReturn");
  await expect.poll(() => user.clock()).toMatch(/^t = 103\.[89]$/);
});

test("the payoff table locks zero-sum, grows, saves, and goes to the quantum lab", async ({
  user,
}) => {
  await openPaused(user, "matching-pennies");
  await user.type("payoff.0.0.0", "1/3 + 2");
  await user.type("strategy.row.0", "=Up");
  expect((await user.scenario()).game.payoffs.map((table) => table[0][0])).toEqual([
    "1/3 + 2",
    "-(1/3 + 2)",
  ]);
  await user.click("game.size");
  await user.type("game.strategies.1.value", "3");
  const { analysis } = await user.result();
  for (const format of ["nfg", "table"]) {
    const saved = await engine.read(`${await user.download(() => user.choose("export", format))}`);
    expect(saved.game.strategies[0]).toEqual(["=Up", "Tails"]);
    expect(engine.run(saved).analysis.equilibria).toEqual(analysis.equilibria);
  }
  await user.click("game.quantum");
  const quantum = await user.result();
  expect(quantum.scenario.game.dims).toEqual([2, 3]);
  expectNear(quantum.analysis.value, analysis.value, 1e-8);
});

test("a dropped file opens, a bad one loses nothing, and a click adds an orbit", async ({
  user,
  page,
}) => {
  await openPaused(user, "bloch-orbits");
  await user.give("drop", 'NFG 1 R "Dropped" { "a" "b" } { 2 2 } 2 1 0 0 0 0 1 2', "game.nfg");
  await expect(page.locator("#findings")).toContainText("2/3 A + 1/3 B; 1/3 A + 2/3 B");
  await user.give("drop", 'NFG 1 R "Short" { "a" "b" } { 2 2 } 2 1', "bad.nfg");
  await expect(page.getByRole("alert")).toContainText(/bad.nfg cannot be opened.*8 payoffs/);
  await user.click("figure.0", 0.3, 0.75);
  expect(await user.scenario()).toMatchObject({
    title: "Dropped",
    view: { orbits: [[expect.any(Array), expect.any(Array)]] },
  });
});

test("a long enumeration shows progress, can be cancelled, and says that it is partial", async ({
  user,
  page,
}) => {
  await openPaused(user, "zeeman");
  const table = (shift) =>
    Array.from({ length: 40 }, (_, i) =>
      Array.from({ length: 40 }, (_, j) => Math.round(1e6 * Math.sin(i * i + j * j * j + shift))),
    );
  // The click is made from within the page, so that it cannot come after the end.
  await page.evaluate(
    async (payoffs) => {
      await saddle.load({ version: 1, game: { kind: "matrix", payoffs }, view: { at: 0 } });
      while (document.getElementById("analysing").hidden) await new Promise(requestAnimationFrame);
      document.getElementById("hold").click();
    },
    [table(0), table(1)],
  );
  await expect(page.locator("#hold")).toHaveText("Go on");
  await page.locator("#hold").click();
  await expect(page.locator("#findings")).toContainText(
    "This list is partial: the game is too large",
  );
});

test("a mistake in a loss is marked while the last good game stays", async ({ user, page }) => {
  await openPaused(user, "bilinear");
  await user.type("player.0.loss", "x*y + (x^2");
  await expect(user.control("player.0.loss.fault")).toHaveText("this bracket is never closed");
  expect((await user.scenario()).game.players[0].loss).toBe("x*y");
  await user.type("player.0.loss", "x*y + x^2");
  await expect(page.locator("#findings")).toContainText("A mixed game");
  await user.click("player.add");
  await user.type("player.2.variables", "z, u");
  expect((await user.scenario()).start).toEqual([[1], [0.5], [1, 1]]);
});

test("a click on the map opens that run, which diverges and says so", async ({ user, page }) => {
  await openPaused(user, "convergence-map");
  await user.settle();
  await user.click("figure.0", 0.95, 0.15);
  const [run] = (await user.scenario()).runs;
  expect([run.step > 0.2, run.lambda > 1.2]).toEqual([true, true]);
  await user.click("timeline", 1);
  await user.click("play");
  await expect(page.locator("#standings")).toContainText(/Diverged at step \d+/);
});

test("a GAN's points are drawn or pasted, and its samples and weights export", async ({ user }) => {
  await openPaused(user, "gan-grid");
  await user.choose("data.shape", "points");
  await user.drag(await user.point("figure.0", 0.2, 0.4), [90, 60]);
  expect((await user.scenario()).game.data.points).toHaveLength(3);
  await user.give("paste", "x\ty\n10\t20\n30\t25\n20\t40");
  await user.press("Open");
  await expect
    .poll(async () => (await user.scenario()).game.data.points)
    .toEqual([
      [10, 20],
      [30, 25],
      [20, 40],
    ]);
  expect((await user.scenario()).runs).toEqual(engine.check(entry("gan-grid")).runs);
  await user.click("play");
  await user.settle();
  expect(
    `${await user.download(() => user.choose("export", "samples"))}`.trim().split("\n"),
  ).toHaveLength(5001);
  const weights = JSON.parse(await user.download(() => user.choose("export", "weights")));
  expect(weights[1][0][4].weights[0]).toHaveLength(32);
});
