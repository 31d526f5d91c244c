import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { PHONE, test } from "./support.js";

const cell = (page, row, column) =>
  page.getByLabel(`Row ${row}, column ${column}`, { exact: true });
const table = (page) => page.locator("dialog.table");
const summary = (page) => table(page).getByRole("status");
const payoffs = async (user) => JSON.stringify((await user.scenario()).game.payoffs);

test.use({ reducedMotion: "reduce" });

test("a table is shown as it was read, and Enter accepts that", async ({ user, page }) => {
  await user.openBare("matching-pennies");
  const before = await user.scenario();
  await user.give("paste", "\tL\t\tR\t\nU\t3\t1\t0\t2\nD\t1\t4\t2\t0\n");
  await expect(page.getByLabel("Payoffs")).toHaveValue("columns");
  await expect(table(page)).toContainText("Each outcome may have two columns");
  const roles = await table(page)
    .locator("tr:nth-child(3) td")
    .evaluateAll((cells) => cells.map((td) => td.className));
  expect(roles).toEqual(["label", "first", "second", "first", "second"]);
  expect(await user.scenario()).toEqual(before);
  await page.keyboard.press("Enter");
  await expect(table(page)).toHaveCount(0);
  expect(await payoffs(user)).toBe("[[[3,0],[1,2]],[[1,2],[4,0]]]");
});

test("each choice reads the table again", async ({ user, page }) => {
  await user.openBare("matching-pennies");
  await user.give("drop", "Price,10,20\nLow,3,1\nHigh,2,4\nTotal,5,5", "prices.csv");
  await expect(summary(page)).toContainText("A 2 × 2 game. At Low and 20, the row player gets 1");
  await page.getByLabel("Leave out row 4").click();
  await expect(summary(page)).toContainText("A 3 × 2 game");
  await page.getByLabel("First row is labels").uncheck();
  await expect(summary(page)).toContainText("A 4 × 2 game");
  await page.getByLabel("Read as").selectOption("One population");
  await expect(table(page).getByRole("alert")).toContainText("needs a square table");
  await page.getByLabel("Read as").selectOption("Two players");
  await page.getByLabel("Payoffs").selectOption("rows");
  await page.getByLabel("Payoffs").press("Enter");
  expect(await payoffs(user)).toBe("[[[10,20],[2,4]],[[3,1],[5,5]]]");
});

test("bad cells are mended where they are, key by key, and names become sliders", async ({
  user,
  page,
}) => {
  await user.openBare("hawk-dove");
  await user.give("paste", "\tH\tD\nH\t1..5\t2\nD\t0");
  await expect(table(page).getByRole("alert")).toHaveText(
    'Row 2, column 2: "1..5" is not a number.',
  );
  await expect(cell(page, 2, 2)).toBeFocused();
  await page.keyboard.type("(V - C)/2");
  await expect(cell(page, 2, 2)).toHaveValue("(V - C)/2");
  await page.keyboard.press("Enter");
  await expect(cell(page, 3, 3)).toBeFocused();
  await page.keyboard.type("V/2");
  await expect(summary(page)).toContainText("Sliders: V = 1, C = 1");
  await page.keyboard.press("Enter");
  expect(await payoffs(user)).toBe('[["(V - C)/2",2],[0,"V/2"]]');
  await expect(user.control("parameter.V.value")).toBeAttached();
});

test("no text is lost to an error, in the Open dialog or in the table's", async ({
  user,
  page,
}) => {
  await user.openBare("matching-pennies");
  await user.click("open");
  const pasted = page.getByLabel("Pasted text");
  await pasted.fill('{"version": 1,');
  await user.press("Open this text");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("cannot be opened");
  await expect(pasted).toHaveValue('{"version": 1,');

  await pasted.fill("[[1, 2], [3, 4]");
  await user.press("Open this text");
  await expect(table(page).getByRole("alert")).toContainText("never closed");
  await page.keyboard.press("Escape");
  await expect(pasted).toHaveValue("[[1, 2], [3, 4]");
  await user.press("Open this text");
  await expect(page.getByLabel("Text of the table")).toBeFocused();
  await page.keyboard.press("End");
  await page.keyboard.type("]");
  await user.press("Open");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  expect(await payoffs(user)).toBe("[[[1,2],[3,4]],[[-1,-2],[-3,-4]]]");
});

test("a long list of points shows a part of itself, with the cell at fault", async ({
  user,
  page,
}) => {
  await user.openBare("gan-grid");
  const { runs } = await user.scenario();
  const rows = Array.from(
    { length: 9000 },
    (_, k) => `p${k % 7},${k / 8},${k === 4000 ? "?" : -k}`,
  );
  await user.give("paste", rows.join("\n"));
  await expect(cell(page, 4001, 3)).toBeFocused();
  expect(await table(page).locator("tr").count()).toBeLessThan(25);
  await page.keyboard.type("12\n");
  const opened = await user.scenario();
  expect([opened.game.data.points.length, opened.game.data.points[4000], opened.runs]).toEqual([
    9000,
    [500, 12],
    runs,
  ]);
});

test("a Hermitian matrix becomes the quantum game's observable", async ({ user, page }) => {
  await user.openBare("bloch-orbits");
  const { start, runs } = await user.scenario();
  await user.give("paste", "[[1, 0, 0, -1j], [0, -1, 0, 0], [0, 0, -1, 0], [1j, 0, 0, 1]]");
  await expect(page.getByLabel("Read as")).toHaveValue("observable");
  await page.keyboard.press("Enter");
  const opened = await user.scenario();
  expect([opened.game.observable.im[3][0], opened.start, opened.runs]).toEqual([1, start, runs]);
});

test("what is exported opens again: a strategy named Total, and a GAN's samples", async ({
  user,
  page,
}) => {
  const strategies = [
    ["Part", "Total"],
    ["1", "2"],
  ];
  const game = {
    kind: "matrix",
    payoffs: [
      [
        [1, 2],
        [1, 2],
      ],
      [
        [0, "1/3"],
        [5, 4],
      ],
    ],
    strategies,
  };
  await user.openBare("matching-pennies", { game });
  const csv = `${await user.download(() => user.choose("export", "table"))}`;
  await user.openBare("gan-grid", {
    runs: Array(5).fill({ rule: "simultaneous" }),
    stop: { steps: 1 },
  });
  await user.settle();
  await user.give(
    "drop",
    `${await user.download(() => user.choose("export", "samples"))}`,
    "samples.csv",
  );
  await expect(summary(page)).toContainText("10000 points");
  await page.keyboard.press("Escape");
  await user.give("drop", csv, "game.csv");
  await user.press("Open");
  expect((await user.scenario()).game).toEqual(game);
});

test.describe("on a phone, in the dark theme", () => {
  test.use({ ...PHONE, colorScheme: "dark" });

  test("a wide table scrolls within the dialog, which has no fault of accessibility", async ({
    user,
    page,
  }) => {
    await user.openBare("matching-pennies");
    const row = (i) => `Move ${i}\t${Array.from({ length: 40 }, (_, j) => (i * j) % 7).join("\t")}`;
    await user.give("paste", `My game\n${Array.from({ length: 40 }, (_, i) => row(i)).join("\n")}`);
    for (const part of [table(page), page.getByLabel("Payoffs"), table(page).locator(".primary")])
      await expect(part).toBeInViewport({ ratio: 1 });
    await page.evaluate(readFileSync("node_modules/axe-core/axe.min.js", "utf8"));
    const { violations } = await page.evaluate(() => axe.run("dialog"));
    expect(violations.map(({ id, nodes }) => [id, nodes[0].html])).toEqual([]);
    await table(page).locator(".primary").tap();
    expect((await user.scenario()).title).toBe("My game");
  });
});
