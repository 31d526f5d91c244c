import { expect } from "@playwright/test";
import { saddle as command, entry, expectNear } from "../module/support.js";
import { countColour, PAGE, RUN_COLOURS, test, User } from "./support.js";

const [BLUE, ORANGE, GREEN] = RUN_COLOURS;
const printed = (input) => JSON.parse(command(["run", input]).stdout);

test("the Bloch spheres play at once, turn under the mouse, and take a dragged start", async ({
  user,
}) => {
  await user.open();
  expect(await user.clock()).toBe("playing");
  const { runs } = await user.result();
  expectNear(runs[0].measures.relativeEntropy, 0.5068, 1e-3);
  expect(runs[1].measures.relativeEntropy).toBeGreaterThan(3);
  await user.settle();
  const before = await user.pixels("figure.0");
  for (const half of [
    [0, 0.5],
    [0.5, 1],
  ]) {
    expect(
      Math.min(countColour(before, BLUE, half), countColour(before, ORANGE, half)),
    ).toBeGreaterThan(200);
  }

  await user.drag(await user.point("figure.0", 0.5, 0.8), [-100, 25]);
  expect((await user.scenario()).view).toMatchObject({ turn: 65, tilt: 28 });
  expect((await user.pixels("figure.0")).data.equals(before.data)).toBe(false);

  await user.drag(await user.point("figure.0.start.0"), [0, -40]);
  const { start } = await user.scenario();
  expect(start[0][2]).toBeGreaterThan(0.45);
  expect(start[1]).toEqual([0, 0.6, 0.3]);
});

test("rock-paper-scissors flows, and its three runs follow a dragged start", async ({
  user,
  page,
}) => {
  await user.open("#g=rock-paper-scissors");
  const corner = async () => {
    const [x, y] = await user.point("figure.0", 0.2, 0.86);
    return page.screenshot({ clip: { x, y, width: 20, height: 20 } });
  };
  const particles = await corner();
  await expect.poll(async () => (await corner()).equals(particles)).toBe(false);

  await user.drag(await user.point("figure.0.start.0"), [10, -70]);
  const { scenario, runs } = await user.result();
  const product = (shares) => shares[0] * shares[1] * shares[2];
  expect(scenario.start[0][2]).toBeGreaterThan(0.3);
  expectNear(product(runs[0].state[0]), product(scenario.start[0]), 1e-8);
  expect(product(runs[1].state[0])).toBeLessThan(product(scenario.start[0]));
  expect(product(runs[2].state[0])).toBeGreaterThan(product(scenario.start[0]));
  await user.settle();
  const picture = await user.pixels("figure.0");
  for (const colour of [BLUE, ORANGE, GREEN])
    expect(countColour(picture, colour)).toBeGreaterThan(150);
});

test("two GANs train side by side, scrub, and give the command's numbers", async ({
  user,
  page,
}) => {
  await user.open("#g=gan-grid");
  await expect.poll(() => user.clock(), { timeout: 120_000 }).toBe("step 12,000");
  await user.settle();
  const picture = await user.pixels("figure.0");
  expect(countColour(picture, ORANGE, [0.5, 1])).toBeGreaterThan(
    countColour(picture, BLUE, [0, 0.5]),
  );
  expect(countColour(picture, BLUE, [0, 0.5])).toBeGreaterThan(100);

  await user.click("timeline", 0.1);
  await user.settle();
  await expect(page.locator("#standings")).not.toContainText("modes 16");
  const result = await user.result();
  expect(result).toEqual(printed("#g=gan-grid"));
  expect(result.runs[1].measures.modes).toBeGreaterThan(result.runs[0].measures.modes + 4);
});

test("play, pause, step, restart, scrub and speed move the clock and change no number", async ({
  user,
  page,
}) => {
  await user.open("#g=rock-paper-scissors");
  await user.click("play");
  await user.click("restart");
  expect(await user.clock()).toBe("t = 0.0");
  await user.click("step");
  await user.click("step");
  expect(await user.clock()).toBe("t = 0.2");
  await user.click("timeline", 0.5);
  expect(await user.clock()).toMatch(/^t = (49|50)\.\d$/);
  await user.choose("speed", "100×");
  await page.keyboard.press("Space");
  await expect.poll(() => user.clock()).toBe("t = 100.0");
  await user.click("play");
  await user.click("play");
  expect(Number((await user.clock()).slice(4))).toBeGreaterThan(100);
  expect((await user.result()).runs).toEqual(printed("#g=rock-paper-scissors").runs);
});

test("runs and payoffs are edited, undone and redone, and the address follows", async ({
  user,
  page,
  context,
}) => {
  await user.open("#g=rock-paper-scissors");
  await user.click("play");
  await user.type("payoff.0.0.1", "-1/2");
  await user.click("run.0.remove");
  await user.click("run.add");
  await user.choose("run.2.rule", "smith");
  const edited = await user.scenario();
  expect(edited.game.payoffs[0]).toEqual([0, "-1/2", "w"]);
  expect(edited.runs.map(({ rule }) => rule)).toEqual(["simultaneous", "optimistic", "smith"]);

  for (let k = 0; k < 4; k++) await user.click("undo");
  expect((await user.scenario()).game).toEqual(entry("rock-paper-scissors").game);
  for (let k = 0; k < 4; k++) await page.keyboard.press("ControlOrMeta+Shift+z");
  expect(await user.scenario()).toEqual(edited);

  await expect
    .poll(() => page.url().includes("#s=") && printed(page.url()).scenario)
    .toEqual(edited);
  const other = new User(await context.newPage());
  await other.open(new URL(page.url()).hash);
  expect(await other.result()).toEqual(printed(page.url()));
  await page.goBack();
  await expect.poll(async () => (await user.scenario()).runs[0].rule).toBe("flow");
});

test("a slider takes effect at once, and keeps a gallery link short", async ({ user, page }) => {
  await user.open("#g=rock-paper-scissors");
  await user.drag(await user.point("parameter.w", 0.34), [200, 0]);
  await expect(page.locator("#findings")).toContainText("Nash, ESS, attracting");
  await expect(page).toHaveURL(`${PAGE}#g=rock-paper-scissors&w=3`);
});

test("Share copies the link", async ({ user, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await user.open("#g=bloch-orbits");
  await user.click("share");
  await expect(page.getByText("Link copied.")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(`${PAGE}#g=bloch-orbits`);
});

for (const [fragment, cause] of [
  ["#s=q1YqSy0qzszPU7Iy", "cut off"],
  ["#g=nothing", 'no entry "nothing"'],
  ["#g=rock-paper-scissors&w=two", "parameters.w"],
]) {
  test(`the bad link ${fragment} is named over a page that works`, async ({ user, page }) => {
    await user.open(fragment);
    await expect(page.getByRole("alert")).toContainText(cause);
    expect((await user.result()).runs[0].status).toBe("finished");
  });
}

test("a scenario too long for a link is said to be, and offered as a file", async ({
  user,
  page,
}) => {
  await user.open();
  const payoffs = Array.from({ length: 60 }, (_, i) =>
    Array.from({ length: 60 }, (_, j) => Math.sin(i * 60 + j)),
  );
  await page.evaluate((game) => saddle.load({ version: 1, game }), { kind: "population", payoffs });
  await expect(page.getByRole("alert")).toContainText("the address no longer holds it");
  await user.click("share");
  await expect(page.getByRole("dialog")).toContainText("too long for a safe link");
  const saved = await user.download(() => page.getByText("Save the scenario alone").click());
  expect(JSON.parse(saved).game.payoffs).toEqual(payoffs);
});

test("the dependencies' notices are in the page", async ({ user, page }) => {
  await user.open();
  await user.choose("more", "about");
  for (const words of ["Omar Cornut", "Mozilla Public License", "SIL Open Font License"])
    await expect(page.getByRole("dialog")).toContainText(words);
});
