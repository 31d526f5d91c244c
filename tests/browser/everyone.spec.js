import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { engine } from "../module/support.js";
import { firefoxPath } from "./programs.js";
import { countColour, PAGE, PHONE, RUN_COLOURS, test } from "./support.js";

const frameCount = (page) => page.evaluate(() => saddle.frames());

test("everything can be done by keyboard", async ({ user, page }) => {
  await user.openBare("rock-paper-scissors");
  const tabTo = async (name) => {
    for (
      let presses = 0;
      !(await user.control(name).evaluate((node) => node === document.activeElement));
      presses++
    ) {
      expect(presses).toBeLessThan(120);
      await page.keyboard.press("Tab");
    }
  };
  const pressOn = async (name, ...keys) => {
    await tabTo(name);
    for (const key of keys) {
      await page.keyboard.press(key);
      await user.frames();
    }
  };
  await pressOn("more", "Enter", "Tab", "Enter");
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  await pressOn("play", "Space");
  await pressOn("figure.0.start.0", "ArrowUp", "ArrowUp");
  await pressOn("payoff.0.0.0", "ControlOrMeta+a", "7");
  await pressOn("parameter.w", "End");
  await pressOn("run.2.rule", "ArrowDown");
  await pressOn("view.streamlines", "Space");
  expect(await user.widgets()).toHaveProperty(["view.streamlines"]);
  const { start, game, parameters, runs, view } = await user.scenario();
  expect(start[0][2]).toBeGreaterThan(0.22);
  expect([game.payoffs[0][0], parameters.w, runs[2].rule, view.streamlines]).toEqual([
    7,
    3,
    "extragradient",
    true,
  ]);
  await expect(page.locator("#summary")).toContainText("Extragradient MWU: gap");
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing serious in the ${colorScheme} theme`, async ({ user, page }) => {
    await page.emulateMedia({ colorScheme });
    await user.open("#g=lesson-cycles");
    await page.evaluate(readFileSync("node_modules/axe-core/axe.min.js", "utf8"));
    for (const dialog of ["", "share", "teach", "open", "lessons"]) {
      if (dialog) await user.click(dialog);
      const { violations } = await page.evaluate(() => axe.run());
      const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
      expect(serious.map(({ id, nodes }) => `${dialog} ${id} ${nodes[0].html}`)).toEqual([]);
      await page.keyboard.press("Escape");
    }
    const card = await user.pixels("figure.0");
    expect(card.data[0] > 128).toBe(colorScheme === "light");
  });
}

test("under reduced motion the page opens still, and draws no frame while nothing changes", async ({
  user,
  page,
}) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await user.open("#g=rock-paper-scissors");
  await user.settle();
  expect(await user.clock()).toBe("t = 100.0");
  const before = await frameCount(page);
  await user.frames(40);
  expect(await frameCount(page)).toBe(before);
});

test("the view survives the loss of its WebGL context", async ({ user, page }) => {
  await user.open("#g=zeeman");
  await user.result();
  await user.settle();
  const before = await page.screenshot();
  await page.evaluate(async () => {
    const canvas = document.querySelector("canvas");
    const control = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    const event = (type) =>
      new Promise((resolve) => canvas.addEventListener(type, () => setTimeout(resolve)));
    await Promise.all([event("webglcontextlost"), control.loseContext()]);
    await Promise.all([event("webglcontextrestored"), control.restoreContext()]);
  });
  await user.settle();
  expect((await page.screenshot()).equals(before)).toBe(true);
});

test("without WebGL 2 the page says so", async ({ page }) => {
  await page.addInitScript(() =>
    Object.assign(HTMLCanvasElement.prototype, { getContext: () => null }),
  );
  await page.goto(PAGE);
  await expect(page.getByRole("alert")).toContainText("needs WebGL 2");
});

test("the policy forbids every request", async ({ page }) => {
  await page.goto(PAGE);
  const violated = page.evaluate(
    () =>
      new Promise((resolve) => {
        addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
        fetch("data:,").catch(() => {});
      }),
  );
  expect(await violated).toBe("connect-src");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  async function touch(page, user, ...moments) {
    const session = await page.context().newCDPSession(page);
    for (const [k, points] of [...moments, []].entries()) {
      const type = k === 0 ? "touchStart" : points.length ? "touchMove" : "touchEnd";
      await session.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: points.map(([x, y], id) => ({ x, y, id })),
      });
      await user.frames();
    }
  }

  test("fingers tap, type, drag, scroll and pinch", async ({ user, page }) => {
    await user.open("#g=bilinear");
    const tap = async (name) => touch(page, user, [await user.point(name)]);
    await tap("play");
    expect(await page.locator("#canvas").evaluate((canvas) => canvas.width)).toBe(780);

    await tap("tab.game");
    await page.touchscreen.tap(...(await user.point("player.0.loss")));
    await expect(user.control("player.0.loss")).toBeFocused();
    await page.keyboard.insertText(" + x^2");
    expect((await user.scenario()).game.players[0].loss).toBe("x*y + x^2");

    // A finger that scrolls across a slider does not move it.
    await tap("tab.learning");
    const { runs } = await user.scenario();
    const [x, y] = await user.point("run.2.rule");
    await touch(page, user, [[x, y]], [[x, y - 40]], [[x, y - 90]]);
    expect((await user.point("run.2.rule"))[1]).toBeLessThan(y - 40);
    expect((await user.scenario()).runs).toEqual(runs);

    const [u, v] = await user.point("figure.0.start.0");
    await touch(page, user, [[u, v]], [[u - 30, v]], [[u - 70, v]]);
    expect((await user.scenario()).start[0][0]).toBeLessThan(0.2);
    const [a, b] = await user.point("figure.0", 0.55, 0.7);
    await touch(
      page,
      user,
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
});

test("a link gives identical numbers in Firefox, Chromium and Node", async ({ user }) => {
  // Playwright drives only its own builds of Firefox.
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: firefoxPath,
    extraPrefsFirefox: { "webgl.force-enabled": true },
  });
  try {
    for (const id of ["random-quantum", "chaotic-rps", "additive-noise", "gan-grid"]) {
      const scenario = await engine.read(`#g=${id}`);
      if (id === "gan-grid") scenario.stop.steps = 1000;
      const { hash } = new URL(await engine.link(scenario, PAGE));
      const tab = await browser.newPage();
      await tab.goto(PAGE + hash);
      const inFirefox = JSON.parse(
        await tab.evaluate(async () => JSON.stringify(await saddle.result())),
      );
      await tab.close();
      await user.open(hash);
      expect(inFirefox).toEqual(await user.result());
      expect(inFirefox).toEqual(engine.run(scenario));
    }
  } finally {
    await browser.close();
  }
});
