import { expect } from "@playwright/test";
import { PHONE, test } from "./support.js";

const firstRun = async (user) => (await user.scenario()).runs[0];

test("new settings stay folded away, and change the run once they are used", async ({ user }) => {
  await user.openBare("matching-pennies", { runs: [{ rule: "simultaneous" }], view: { focus: 0 } });
  for (const name of ["run.0.regularizer", "run.0.exploration", "run.players"])
    await expect(user.control(name)).toHaveCount(0);
  await user.click("run.more");
  await user.choose("run.0.regularizer", "tsallis");
  await user.type("run.0.q.value", "1.5", "Enter");
  await user.click("run.players");
  await user.choose("run.0.players.1.rule", "sga");
  await user.type("run.0.players.1.lambda.value", "2", "Enter");
  await user.type("run.0.players.0.rate.value", "3", "Enter");
  expect(await firstRun(user)).toMatchObject({
    regularizer: "tsallis",
    q: 1.5,
    players: [{ rate: 3 }, { rule: "sga", lambda: 2 }],
  });
  await expect(user.page.locator("#standings")).toContainText("FTRL against SGA (Tsallis)");

  await user.choose("run.0.rule", "flow");
  await expect(user.notice()).toContainText("cannot keep all");
  expect((await firstRun(user)).players).toEqual([{ rate: 3 }, {}]);
});

test("a player's typed rule shows its mistake, and the last good one plays on", async ({
  user,
}) => {
  await user.openBare("lola-against-naive");
  await user.click("run.players");
  await user.choose("run.0.players.1.rule", "typed");
  await user.type("run.0.players.1.formula", "next w = w - 2 eta xi");
  const { players } = await firstRun(user);
  expect(players[1].formula).toBe("next w = w - 2 eta xi");
  await user.type("run.0.players.1.formula", "next w = w - (xi");
  expect(await user.wrongFields()).toEqual(["run.0.players.1.formula"]);
  expect((await firstRun(user)).players).toEqual(players);
});

test("figures are listed by question, and only those that fit", async ({ user }) => {
  await user.openBare("hawk-dove");
  const listed = () =>
    user
      .control("figure.0.choice")
      .locator("option")
      .evaluateAll((options) => options.map((one) => `${one.parentElement.label} ${one.value}`));
  expect(await listed()).toContain("Is it regular? lyapunov");
  expect((await listed()).join()).not.toMatch(/chance|section|coupling|joint-play/);
  await user.choose("run.0.rule", "moran");
  expect(await listed()).toContain("What does chance do? fixation");
  expect((await listed()).join()).not.toMatch(/lyapunov|bifurcation/);
});

test("a section's plane is typed, and a slip in it is pointed at", async ({ user }) => {
  await user.openBare("chaotic-rps", { view: { figures: ["section"], crossings: 100 } });
  await user.type("view.section.plane", "x2 = y9", "Enter");
  await expect(user.control("view.section.plane.fault")).toContainText("y9");
  await user.type("view.section.plane", "x2 = y2", "Enter");
  await user.choose("view.section.axes.0", "x3");
  expect((await user.scenario()).view.section).toEqual({ plane: "x2 = y2", axes: ["x3", "y2"] });
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a tap on the map of the exponent opens that start", async ({ user }) => {
    const sweep = {
      x: { setting: "start.0.0", range: [0, 0.4] },
      y: { setting: "start.1.0", range: [0, 0.4] },
      points: 3,
      cutoff: 50,
    };
    await user.openBare("chaotic-rps", { view: { figures: ["lyapunov-map"], sweep } });
    await user.settle();
    await user.tap("figure.0");
    expect((await user.scenario()).start).toEqual([
      [0.2, 0.01, 0.79],
      [0.2, 0.25, 0.55],
    ]);
  });
});
