import { expect } from "@playwright/test";
import { engine, entry } from "../module/support.js";
import { PHONE, test } from "./support.js";

const openStill = (user, id, changes) => user.openBare(id, { ...changes, view: { at: 0 } });
const payoffsOf = async (user) => (await user.scenario()).game.payoffs;

test("a count is typed or dragged without what it passes through", async ({ user, page }) => {
  await openStill(user, "zeeman");
  await user.click("game.size");
  await user.type("game.strategies.0.value", "10");
  const grown = await user.scenario();
  expect(grown.game.payoffs[1]).toEqual([-3, 0, 5, 0, 0, 0, 0, 0, 0, 0]);
  expect(grown.start[0].slice(0, 3)).toEqual([0.05, 0.35, 0.1]);

  const [x, y] = await user.point("game.strategies.0", 0.99);
  await page.mouse.move(x, y);
  await page.mouse.down();
  for (const [across, count] of [
    [20, 1],
    [x, 10],
    [20, 1],
  ]) {
    await page.mouse.move(across, y, { steps: 4 });
    await expect.poll(() => payoffsOf(user)).toHaveLength(count);
  }
  await page.keyboard.press("Escape");
  await page.mouse.up();
  await user.frames();
  expect(await user.scenario()).toEqual(grown);
});

test("a refused dimension or width leaves the game as it was", async ({ user }) => {
  await openStill(user, "bloch-orbits");
  const before = await user.scenario();
  await user.click("game.size");
  await user.type("game.dims.0.value", "40");
  await expect(user.control("game.dims.0.value.fault")).toHaveText("40 is not between 2 and 32");
  await user.type("game.dims.1.value", "2");
  expect(await user.scenario()).toEqual(before);

  await openStill(user, "gan-grid");
  await user.click("game.networks");
  await user.type("generator.width.value", "600");
  expect(await user.wrongFields()).toEqual(["generator.width.value"]);
  expect((await user.scenario()).game.generator.width).toBe(32);
});

test("each cell is one step of undo, a slip plays nothing, and Escape cancels", async ({
  user,
  page,
}) => {
  await openStill(user, "zeeman");
  await user.type("payoff.0.0.0", "11", "Tab");
  for (const text of ["2,5", "13", "14"]) await user.keys(text, "Tab");
  await expect(user.control("payoff.0.0.1.fault")).toContainText("Payoff at A, B:");
  await user.keys("99", "Escape");
  expect((await payoffsOf(user)).slice(0, 2)).toEqual([
    [11, 6, 13],
    [14, 0, 5],
  ]);

  await user.click("payoff.0.2.2");
  await page.keyboard.press("ControlOrMeta+z");
  expect((await payoffsOf(user))[1]).toEqual([-3, 0, 5]);
  expect(await user.wrongFields()).toEqual([]);
});

test("Zero-sum is never ticked by typing", async ({ user }) => {
  await openStill(user, "prisoners-dilemma");
  await user.click("payoff.0.0.0");
  for (const text of "1 -1 -1 1 -1 1 1 -10".split(" ")) await user.keys(text, "Tab");
  expect(await payoffsOf(user)).toEqual([
    [
      [1, -1],
      [-1, 1],
    ],
    [
      [-1, 1],
      [1, -10],
    ],
  ]);
  await expect(user.control("game.zeroSum")).not.toBeChecked();
});

test("losses and their variables are typed in any order", async ({ user }) => {
  await openStill(user, "bilinear");
  await user.click("game.new");
  await user.type("player.0.loss", "p*q + p^2");
  await user.type("player.1.loss", "-p*q");
  await user.type("player.0.variables", "p");
  await user.type("player.1.variables", "q");
  expect(await user.wrongFields()).toEqual([]);
  expect((await user.scenario()).game.players).toEqual([
    { variables: ["p"], loss: "p*q + p^2" },
    { variables: ["q"], loss: "-p*q" },
  ]);
});

test("wrong text moves with its player, and goes when the start is dragged", async ({ user }) => {
  await openStill(user, "bilinear");
  await user.click("player.add");
  await user.type("player.2.loss", "z^");
  await user.click("player.1.remove");
  await expect(user.notice()).toHaveText("Other losses use y, so it is now a slider.");
  expect(await user.wrongFields()).toEqual(["player.1.loss"]);
  await user.type("start.0", "1, 2");
  await user.drag(await user.point("figure.0.start.0"), [40, 0]);
  expect(await user.wrongFields()).toEqual(["player.1.loss"]);
});

test("a middle strategy and a middle player go, and any strategy is named", async ({ user }) => {
  await openStill(user, "zeeman");
  await user.click("game.size");
  await user.click("strategy.0.1.remove");
  expect(await payoffsOf(user)).toEqual([
    [0, -4],
    [-1, 0],
  ]);
  await user.press("Undo");
  expect(await payoffsOf(user)).toEqual(entry("zeeman").game.payoffs);

  await user.choose("game.players", "3");
  await user.type("game.name.2", "Nature");
  await user.type("strategy.2.1", "Rain");
  await user.click("game.name.1.remove");
  expect((await user.scenario()).game).toMatchObject({
    players: ["Alice", "Nature"],
    strategies: [
      ["A", "B", "C"],
      ["A", "Rain"],
    ],
  });
});

test("a block that is pasted into a cell fills the table from there", async ({ user }) => {
  await openStill(user, "zeeman");
  await user.type("payoff.0.2.1", "2,5");
  await user.paste("payoff.0.1.1", "1\t2\t3\r\n4\tc\t6\r\n");
  expect(await user.scenario()).toMatchObject({
    game: {
      payoffs: [
        [0, 6, -4, 0],
        [-3, 1, 2, 3],
        [-1, 4, "c", 6],
        [0, 0, 0, 0],
      ],
    },
    parameters: { c: 1 },
  });
  expect(await user.wrongFields()).toEqual([]);
  await user.click("undo");
  expect(await payoffsOf(user)).toEqual(entry("zeeman").game.payoffs);
});

test("a Pauli sum becomes its matrix, whose entries are typed with their conjugates", async ({
  user,
}) => {
  await openStill(user, "bloch-orbits");
  await user.type("observable", "ZZ + 2*IX");
  await user.choose("observable.form", "re");
  await user.type("observable.0.3", "1-0.5i");
  const { re, im } = (await user.scenario()).game.observable;
  expect([re[0], re[3], im[0][3], im[3][0]]).toEqual([[1, 2, 0, 1], [1, 0, 2, 1], -0.5, 0.5]);
});

test("a table has room, and the keyboard scrolls it under its headings", async ({ user }) => {
  const table = (n) => Array.from({ length: n }, () => Array(n).fill(-3.125));
  const open = (n) =>
    openStill(user, "zeeman", {
      game: { kind: "matrix", payoffs: [table(n), table(n)] },
      start: undefined,
    });
  await open(3);
  await user.frames();
  const small = await user.widgets();
  expect(small["payoff.1.2.2"].width).toBeGreaterThanOrEqual(small["payoff.0.0.0"].width - 1);
  expect(small["payoff.1.2.2"].width).toBeGreaterThan(42);

  await open(12);
  await user.click("payoff.0.8.0");
  for (let k = 0; k < 47; k++) await user.keys("", "Tab");
  await expect(user.control("payoff.1.9.11")).toBeFocused();
  expect(Object.keys(await user.widgets())).toEqual(
    expect.arrayContaining(["payoff.1.9.11", "strategy.row.9", "strategy.column.11"]),
  );
  await user.click("payoffs.enlarge");
  expect(Object.keys(await user.widgets())).toEqual(
    expect.arrayContaining(["payoff.0.0.5", "payoff.0.11.5"]),
  );
});

test("the gallery's words go with its game, and a teacher's stay", async ({ user, page }) => {
  await openStill(user, "zeeman");
  await user.type("payoff.0.0.0", "1");
  await expect(page.locator("#pane")).not.toContainText(/Zeeman|centre attracts/);
  await openStill(user, "zeeman", { notes: "Homework 3" });
  await user.type("payoff.0.0.0", "1");
  expect(await user.scenario()).toMatchObject({ notes: "Homework 3" });
});

test("Back returns to the work on the last scenario, and a reload to the paused moment", async ({
  user,
  page,
}) => {
  await openStill(user, "zeeman");
  await user.type("payoff.0.0.0", "17");
  const edited = await user.scenario();
  await user.click("lab.gradient");
  await expect(page).toHaveURL(/#g=two-players$/);
  await user.click("timeline", 0.5);
  await expect.poll(() => page.evaluate(() => history.state.moment)).toBe(60);
  await page.reload();
  await page.evaluate(() => saddle.ready);
  expect(await user.clock()).toBe("step 60");
  await page.goBack();
  await expect.poll(() => user.scenario()).toEqual(edited);
});

test("each lab has a blank game, which runs", async ({ user }) => {
  for (const id of ["bloch-orbits", "zeeman", "bilinear", "gan-grid"]) {
    await openStill(user, id);
    await user.click("game.new");
    const blank = await user.scenario();
    expect(blank).not.toHaveProperty("title");
    expect(engine.run({ ...blank, stop: { steps: 3 } }).runs).toHaveLength(1);
  }
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a tapped cell is typed in, and a tap elsewhere keeps it", async ({ user }) => {
    await openStill(user, "zeeman");
    await user.tap("tab.game");
    await user.tap("payoff.0.0.1");
    await user.keys("12");
    await user.tap("payoff.0.1.0");
    await user.keys("34");
    await user.tap("undo");
    expect((await payoffsOf(user)).slice(0, 2)).toEqual([
      [0, 12, -4],
      [-3, 0, 5],
    ]);
  });
});
