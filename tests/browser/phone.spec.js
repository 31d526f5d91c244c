import { expect } from "@playwright/test";
import { PNG } from "pngjs";
import { contents, entry } from "../module/support.js";
import { countColour, PHONE, RUN_COLOURS, test } from "./support.js";

test.use(PHONE);

const HOMEWORK = {
  notes: "For which v do half of the animals fight?",
  view: { hidden: ["game", "start", "runs", "figures", "analysis"] },
};
const tabsOf = async (user) =>
  Object.keys(await user.widgets()).filter((name) => name.startsWith("tab."));

test("fingers tap, type, drag, scroll and pinch", async ({ user, page }) => {
  await user.open("#g=bilinear");
  await user.tap("play");
  expect(await page.locator("#canvas").evaluate((canvas) => canvas.width)).toBe(780);

  await user.tap("tab.game");
  await page.touchscreen.tap(...(await user.point("player.0.loss")));
  await expect(user.control("player.0.loss")).toBeFocused();
  await page.keyboard.insertText(" + x^2");
  expect((await user.scenario()).game.players[0].loss).toBe("x*y + x^2");

  // A finger that scrolls across a slider does not move it.
  await user.tap("tab.learning");
  const { runs } = await user.scenario();
  const [x, y] = await user.point("run.2.rule");
  await user.touch([[x, y]], [[x, y - 40]], [[x, y - 90]]);
  expect((await user.point("run.2.rule"))[1]).toBeLessThan(y - 40);
  expect((await user.scenario()).runs).toEqual(runs);

  const [u, v] = await user.point("figure.0.start.0");
  await user.touch([[u, v]], [[u - 30, v]], [[u - 70, v]]);
  expect((await user.scenario()).start[0][0]).toBeLessThan(0.2);
  const [a, b] = await user.point("figure.0", 0.55, 0.7);
  await user.touch(
    [
      [a - 20, b],
      [a + 20, b],
    ],
    [
      [a - 30, b],
      [a + 30, b],
    ],
    [
      [a - 40, b],
      [a + 40, b],
    ],
  );
  expect((await user.scenario()).view.zoom).toBeCloseTo(2, 0);
  expect(countColour(await user.pixels("figure.0"), RUN_COLOURS[0])).toBeGreaterThan(50);
});

test("a tap does one thing, whatever it brings under the finger", async ({ user, page }) => {
  await user.open("#g=lesson-cycles");
  await page.evaluate(() => {
    window.clicks = 0;
    addEventListener("click", () => window.clicks++, true);
  });
  for (const [item, title] of Object.entries({
    lessons: "Lessons",
    gallery: "Gallery",
    about: "About Saddle",
    teach: "Teach",
    open: "Open",
  })) {
    await user.tap("more");
    await user.tap(`more.${item}`);
    await expect(page.getByRole("dialog", { name: title })).toBeVisible();
    await page.keyboard.press("Escape");
  }
  // The last item of the menu lies over the pane.
  await user.tap("more");
  await user.tap("more.theme");
  expect(await page.evaluate(() => window.clicks)).toBe(0);
  await expect(page).toHaveTitle(/^Why learning cycles/);
});

test("a tap that closes a dialog goes no further", async ({ user, page }) => {
  await user.open("#g=lesson-bloch");
  const box = await page.getByRole("button", { name: "Show me" }).boundingBox();
  await user.tap("more");
  await user.tap("more.open");
  const dialog = await page.getByRole("dialog").boundingBox();
  expect(box.y + 20).toBeGreaterThan(dialog.y + dialog.height);
  await page.touchscreen.tap(box.x + 20, box.y + 20);
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(page.locator(".answer")).toBeHidden();
});

for (const [device, width, height] of [
  ["an upright phone", 375, 600],
  ["a phone on its side", 750, 342],
  ["an embed", 800, 640],
  ["a tablet", 820, 1100],
]) {
  test(`homework shows its question and its slider at once on ${device}`, async ({
    user,
    page,
  }) => {
    await page.setViewportSize({ width, height });
    await user.openBare("hawk-dove", HOMEWORK);
    await expect(page.getByText(HOMEWORK.notes)).toBeInViewport({ ratio: 1 });
    const [slider, pane] = [
      (await user.widgets())["parameter.v"],
      await page.locator("#pane").boundingBox(),
    ];
    expect(slider.y).toBeGreaterThan(pane.y + pane.height);
    await user.tap("parameter.v");
    expect((await user.scenario()).parameters.v).not.toBe(entry("hawk-dove").parameters.v);
    expect(await tabsOf(user)).toEqual(
      Math.min(width, height) < 560 ? ["tab.charts", "tab.notes"] : [],
    );
  });
}

test("a tab is offered only if there is something in it", async ({ user }) => {
  for (const [id, hidden, tab] of [
    ["hawk-dove", ["runs", "figures"], "tab.game"],
    ["hawk-dove", ["game", "start"], "tab.learning"],
    ["gan-grid", ["game"], "tab.learning"],
  ]) {
    await user.openBare(id, { view: { hidden } });
    expect(await tabsOf(user)).toEqual(["tab.charts", tab, "tab.notes"]);
  }
});

test("each figure of a lesson's step can be seen beside its words", async ({ user, page }) => {
  await page.setViewportSize({ width: 390, height: 664 });
  for (const id of contents.Lessons) {
    await user.open(`#g=${id}`);
    for (const [index, { changes }] of entry(id).lesson.entries()) {
      if (index > 0) await user.press("Next");
      for (let slot = 1; slot < changes.view.figures.length; slot++) {
        if (slot > 1) await user.tap("figure.next");
        await expect
          .poll(async () => (await user.widgets())[`figure.${slot}`]?.height)
          .toBeGreaterThan(200);
        await expect(page.locator("#pane")).toBeVisible();
      }
    }
  }
});

test("an opaque element over the canvas blanks no other part of it", async ({ user, page }) => {
  await user.openBare("rock-paper-scissors", { view: { at: 20 } });
  await user.tap("tab.game");
  // A clipped screenshot is composited afresh, and would hide a blank canvas.
  const upperHalf = async () => {
    await user.settle();
    const { data } = PNG.sync.read(await page.screenshot());
    return data.subarray(0, data.length / 2);
  };
  const uncovered = await upperHalf();
  await user.tap("tab.notes");
  await page.locator("#pane").evaluate(({ style }) => style.setProperty("background", "white"));
  expect((await upperHalf()).equals(uncovered)).toBe(true);
});

test("no field has type so small that iOS zooms in on it", async ({ user, page }) => {
  await user.open("#g=lesson-sga");
  await user.tap("tab.game");
  await user.tap("more");
  await user.tap("more.teach");
  const sizes = await page
    .locator("input, textarea, select")
    .evaluateAll((fields) =>
      fields.map((field) => Number.parseFloat(getComputedStyle(field).fontSize)),
    );
  expect(sizes.length).toBeGreaterThan(20);
  expect(Math.min(...sizes)).toBe(16);
});
