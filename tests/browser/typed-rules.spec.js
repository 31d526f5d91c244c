import { expect } from "@playwright/test";
import { test } from "./support.js";

const reading = (page, field) => page.locator(`.reading[data-name="${field}.read.0"]`);
const stateOf = async (user) => (await user.result()).runs[0].state;

test("a built-in rule becomes a formula with the same numbers, which can be changed", async ({
  user,
  page,
}) => {
  await user.openBare("bilinear", {
    runs: [{ rule: "sga", lambda: 0.5 }],
    stop: { steps: 20 },
    view: { focus: 0 },
  });
  const before = await stateOf(user);
  await user.click("run.0.edit");
  expect((await user.scenario()).parameters.lambda).toBe(0.5);
  expect(await stateOf(user)).toEqual(before);

  await user.type("run.0.formula", "m = k prev(m, 0) + ξ\nnext w = w - ηm");
  await expect(user.control("run.0.formula.fault")).toContainText('line 1: the name "k"');
  expect(await stateOf(user)).toEqual(before);
  await user.click("run.0.formula.define");
  await expect(reading(page, "run.0.formula")).toContainText("prev");
  expect(await user.wrongFields()).toEqual([]);
  expect(await stateOf(user)).not.toEqual(before);
});

test("a loss is typeset as it was read, and takes definitions and bounds", async ({
  user,
  page,
}) => {
  await user.openBare("bilinear", { stop: { steps: 0 }, start: [[2], [3]] });
  const [[x], [y]] = (await user.scenario()).game.players.map(({ variables }) => variables);
  await user.click("definitions.fold");
  await user.type("definitions", `r = ${x}${y}²`);
  await user.type("player.0.loss", "\\frac{r}{2}");
  await expect(reading(page, "player.0.loss").locator("mfrac")).toHaveText("r2");
  await user.click("bounds.fold");
  await user.type(`bounds.${x}.high`, "1");
  expect((await user.result()).runs[0].measures.losses[0]).toBe(4.5);
});
