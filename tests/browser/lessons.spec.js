import { expect } from "@playwright/test";
import { test } from "./support.js";

const ADD = "Add the present scene as a new step";
const prize = async (user) => (await user.scenario()).parameters.v;
const headings = async (user) => (await user.scenario()).lesson.map(({ title }) => title);

async function addStep(user, heading) {
  await user.click("teach");
  await user.press(ADD);
  await user.page.keyboard.type(heading);
}

test("a teacher builds a lesson without code, and its link opens at the first step", async ({
  user,
  page,
}) => {
  await user.openBare("hawk-dove");
  await user.result();
  for (const [value, heading] of [
    ["1", "Cheap"],
    ["5", "Dear"],
  ]) {
    await addStep(user, heading);
    await page.getByLabel("Words").fill("The prize is {v}.");
    await page.getByLabel("Ask for a prediction").fill("Who wins?");
    await page.keyboard.press("Escape");
    expect(await user.clock()).toMatch(/ 0(\.0+)?$/);
    await user.type("parameter.v.value", value);
  }
  await user.open(new URL(await user.share()).hash);
  await expect(page.locator(".lesson")).toContainText(/Step 1 of 2.*Cheap.*The prize is 1\./);
  await user.press("Next");
  await expect(page.locator(".lesson")).toContainText(/Dear.*The prize is 5\./);
  expect(await user.clock()).toMatch(/ 0(\.0+)?$/);

  // A student's link opens where the student is.
  await user.open(new URL(await user.share()).hash);
  await expect(page.locator("#step-title")).toHaveText("Dear");
});

test("changes made before a step is added can be kept out of the last one", async ({
  user,
  page,
}) => {
  await user.openBare("hawk-dove", { parameters: { v: 1, c: 4 }, lesson: [{ title: "Cheap" }] });
  await user.type("parameter.v.value", "5");
  await addStep(user, "Dear");
  await user.press("Keep them in the new step only");
  await page.keyboard.press("Escape");
  expect([await prize(user), await headings(user)]).toEqual([5, ["Cheap", "Dear"]]);
  await user.press("Back");
  expect(await prize(user)).toBe(1);
});

test("what is changed on a step stays in that step, through a link, Next and Back", async ({
  user,
  page,
}) => {
  await user.openBare("hawk-dove", { parameters: { v: 1, c: 4 }, lesson: [{}, {}] });
  await user.type("parameter.v.value", "3");
  await user.click("teach");
  await page.getByRole("dialog").getByLabel("Game").selectOption("locked");
  await page.getByRole("dialog").getByLabel("Analysis").selectOption("hidden");
  await page.keyboard.press("Escape");
  await user.open(new URL(await user.share()).hash);

  const limited = { locked: ["game"], hidden: ["analysis"] };
  await user.press("Next");
  expect(await prize(user)).toBe(1);
  await expect(user.control("payoff.0.0.0")).toBeEnabled();
  await user.press("Back");
  expect(await user.scenario()).toMatchObject({ parameters: { v: 3 }, view: limited });

  await user.click("teach");
  await expect(page.getByRole("dialog")).toContainText("One other step has different ones.");
  await user.press("Use these in every step");
  await expect(page.getByRole("dialog")).toContainText("Every step has these.");
  await page.keyboard.press("Escape");
  await user.press("Next");
  expect(await user.scenario()).toMatchObject({ parameters: { v: 1 }, view: limited });
});

test("steps are reordered, and removed one at a time", async ({ user, page }) => {
  const lesson = ["A", "B", "C", "D"].map((title, v) => ({
    title,
    changes: { parameters: { v, c: 4 } },
  }));
  await user.openBare("hawk-dove", { lesson });
  await user.click("teach");
  await page.getByRole("button", { name: "Move later" }).dblclick();
  expect([await prize(user), await headings(user)]).toEqual([0, ["B", "C", "A", "D"]]);
  await user.press("2. C");
  expect(await prize(user)).toBe(2);
  await page.getByRole("dialog").getByRole("button", { name: "Remove" }).dblclick();
  expect(await headings(user)).toEqual(["B", "A", "D"]);
  await user.press("Put it back");
  expect([await prize(user), await headings(user)]).toEqual([2, ["B", "C", "A", "D"]]);
});

test("an answer stays open through edits, and closes when the lesson is chosen again", async ({
  user,
  page,
}) => {
  await page.setViewportSize({ width: 1280, height: 560 });
  await user.open("#g=lesson-sga");
  await user.press("Show me");
  await user.press("Reveal the analysis");
  await user.click("parameter.a", 0.3);
  await expect(page.locator(".answer")).toBeVisible();
  await page.locator("#pane").evaluate((pane) => pane.scrollTo(0, 60));

  await user.click("lessons");
  await page.getByRole("button", { name: "Rotation and SGA" }).click();
  await expect(page.locator(".answer")).toBeHidden();
  await expect(page.locator("#pane")).toHaveJSProperty("scrollTop", 0);
  await expect(page.locator("#findings")).toBeEmpty();
});

test("formulas and live numbers are typeset, and prices are not", async ({ user, page }) => {
  const cases = [
    ["It costs $5, or $10 with tax.", []],
    ["Pay 5$ or 6$, or $5-$10.", []],
    ["Win $5 (if $x$ wins), or $5/$y$.", ["x", "y"]],
    ["A sign, \\$x\\$, is text.", []],
    ["$$v = {v}$$ and \\(2c\\) and $2x$", ["v=−2", "2c", "2x"]],
    [`It is $\{c} now, and $2\\cdot{c}$ later.`, ["2⋅4"]],
    ["$\\frac{v}{c} = \\frac{{v}}{{c}}$", ["vc=−24"]],
    ["$1 + {v}^2 + 3 {c} \\approx {c}$", ["1+(−2)2+3(4)≈4"]],
  ];
  const notes = cases.map(([text]) => text).join("\n\n");
  await user.openBare("hawk-dove", { notes, parameters: { v: -2, c: 4 } });
  for (const [k, [text, formulas]] of cases.entries()) {
    const paragraph = page.locator("#words > p").nth(k);
    await expect(paragraph.locator("math"), text).toHaveText(formulas);
    if (formulas.length === 0) await expect(paragraph).toHaveText(text.replaceAll("\\", ""));
  }
  await user.type("parameter.v.value", "3");
  await expect(page.locator("math.tml-display")).toHaveText("v=3");
});

test("brackets stretch, and a bar is drawn over its letter", async ({ user, page }) => {
  await user.openBare("hawk-dove", {
    notes: "$u$ $\\overline{u}$ $(x)$ $$\\left(\\frac{a}{b}\\right)$$",
  });
  await page.evaluate(() => document.fonts.ready);
  const height = async (k) =>
    (await page.locator("math").nth(k).locator("mo").first().boundingBox()).height;
  expect((await height(3)) / (await height(2))).toBeGreaterThan(1.5);
  await expect(page.locator(".tml-overline")).toHaveCSS("border-top-style", "solid");
});
