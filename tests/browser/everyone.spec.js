import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { engine } from "../module/support.js";
import { firefoxPath } from "./programs.js";
import { PAGE, test } from "./support.js";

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

test("Space pauses after Show me, Next or a slider", async ({ user, page }) => {
  await user.open("#g=lesson-sga");
  const toggles = async () => {
    const before = await user.control("play").getAttribute("aria-label");
    await page.keyboard.press("Space");
    await expect(user.control("play")).not.toHaveAttribute("aria-label", before);
  };
  await user.choose("speed", "0.1×");
  for (const name of ["Show me", "Reveal the analysis", "Next"]) {
    await user.press(name);
    expect(await page.evaluate(() => document.activeElement.localName), name).not.toBe("body");
    await toggles();
  }
  await user.control("parameter.a").focus();
  await toggles();
});

test("an arrow key moves a slider from the value that it shows", async ({ user, page }) => {
  await user.openBare("hawk-dove", {
    parameters: { v: 1000.5, c: 4 },
    view: { sliders: { v: [1000, 1001] } },
  });
  await user.control("parameter.v").focus();
  for (const key of ["End", "ControlOrMeta+z", "ArrowRight", "ArrowRight", "ArrowRight"])
    await page.keyboard.press(key);
  expect((await user.scenario()).parameters.v).toBe(1000.53);

  await user.openBare("hawk-dove");
  await user.control("parameter.v").focus();
  for (const key of ["ArrowRight", "ArrowLeft", "ArrowDown", "ArrowUp"])
    await page.keyboard.press(key);
  expect((await user.scenario()).parameters.v).toBe(2);
});

test("arrows move through a menu, and the focus is never dropped", async ({ user, page }) => {
  await user.openBare("rock-paper-scissors");
  const expectAfter = async (key, name) => {
    await page.keyboard.press(key);
    await expect(user.control(name)).toBeFocused();
  };
  await user.click("export");
  await expectAfter("ArrowDown", "export.figure");
  await expectAfter("ArrowDown", "export.svg");
  await expectAfter("End", "export.table");
  await expectAfter("ArrowDown", "export.figure");
  await expectAfter("ArrowUp", "export.table");
  await expectAfter("Escape", "export");
  await expectAfter("Tab", "more");
  await expectAfter("Enter", "more.present");
  await expectAfter("End", "more.about");
  await page.keyboard.press("Enter");
  await expectAfter("Escape", "more");

  await user.control("run.2.remove").focus();
  await page.keyboard.press("Enter");
  await expect(user.control("run.2.remove")).toHaveCount(0);
  await expect(page.locator("#controls > :focus")).toHaveCount(1);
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

test("an older browser is told which versions work", async ({ page }) => {
  const versions = /too old.*Safari 16\.4.*Chrome or Edge 103.*Firefox 113/;
  await page.addInitScript(() => delete window.DecompressionStream);
  await page.goto(PAGE);
  await expect(page.getByRole("alert")).toHaveText(versions);

  // A still older browser cannot parse the main script, and so runs none of it.
  const html = readFileSync("dist/index.html", "utf8");
  await page.goto("about:blank");
  await page.setContent(html.slice(0, html.indexOf("<script>", html.indexOf("<script>") + 1)));
  await expect(page.getByRole("alert")).toHaveText(versions);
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

test("a link gives identical numbers in Firefox, Chromium and Node", async ({ user }) => {
  // Playwright drives only its own builds of Firefox.
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: firefoxPath,
    extraPrefsFirefox: { "webgl.force-enabled": true },
  });
  try {
    for (const id of ["random-quantum", "chaotic-rps", "additive-noise", "gan-grid", "anchored"]) {
      const scenario = await engine.read(`#g=${id}`);
      if (id === "gan-grid") scenario.stop.steps = 1000;
      // Long enough to be compiled.
      if (["additive-noise", "anchored"].includes(id)) scenario.stop = { steps: 20_000 };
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
