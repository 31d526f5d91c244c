import { test as base, expect } from "@playwright/test";
import { PNG } from "pngjs";
import { randomScenario } from "../module/random-scenarios.js";
import { blockDifference, svgPixels } from "../module/readers.js";
import { contents, engine, entry, randomFrom } from "../module/support.js";
import { webKitDriverPath } from "./programs.js";
import { countColour, PAGE, RUN_COLOURS, test as withUser } from "./support.js";
import { WebKit } from "./webkit.js";

base.skip(webKitDriverPath === "none", "WEBKIT=none");

/** `user` has Chromium, with a window of the same size. */
const test = withUser.extend({
  webKit: async ({ page }, use) => {
    const browser = await WebKit.launch();
    await browser.resize(1280, 840);
    await page.setViewportSize(
      await browser.evaluate(() => ({ width: innerWidth, height: innerHeight })),
    );
    await use(browser);
    browser.close();
  },
});

const ACCENT = [0x0b, 0x63, 0xa5];
const INK = [0x1d, 0x21, 0x29];
const CONTROL = "\uE009";

async function open(webKit, fragment) {
  await webKit.goto(PAGE + fragment);
  await webKit.evaluate(() => saddle.ready);
}

async function widget(webKit, name) {
  const find = () => webKit.evaluate((id) => saddle.widgets()[id], name);
  await expect.poll(find).not.toBeNull();
  return find();
}

/** Where an element of the DOM is, once it has been scrolled to. */
const boxOf = (webKit, selector) =>
  webKit.evaluate((query) => {
    const node = document.querySelector(query);
    node.scrollIntoView({ block: "nearest" });
    return node.getBoundingClientRect();
  }, selector);

const textOf = (webKit, selector) =>
  webKit.evaluate((query) => document.querySelector(query)?.textContent, selector);

const painted = async (webKit, selector, colour) =>
  countColour(await webKit.screenshot(await boxOf(webKit, selector)), colour);

for (const id of contents.Lessons) {
  test(`WebKit paints the words of ${id}, and goes through it`, async ({ webKit }) => {
    await open(webKit, `#g=${id}`);
    for (const [index, { title }] of entry(id).lesson.entries()) {
      if (index > 0) await webKit.click(await boxOf(webKit, "nav button:last-child"));
      await expect.poll(() => textOf(webKit, "#step-title")).toBe(title);
      await expect.poll(() => painted(webKit, "#step-title", INK)).toBeGreaterThan(100);
      await expect.poll(() => painted(webKit, ".primary", ACCENT)).toBeGreaterThan(1500);
      await webKit.click(await boxOf(webKit, ".primary"));
      await expect.poll(() => painted(webKit, ".answer", INK)).toBeGreaterThan(100);
      // A live number is filled in when its run first reports.
      await expect.poll(() => textOf(webKit, ".lesson")).not.toMatch(/[${}\\]/);
    }
  });
}

for (const [id, steps] of [["bloch-orbits"], ["rock-paper-scissors"], ["gan-grid", 600]]) {
  test(`WebKit has Chromium's numbers and picture for ${id}`, async ({ webKit, user }) => {
    const scenario = await engine.read(`#g=${id}`);
    if (steps) scenario.stop = { steps };
    scenario.view = { ...scenario.view, particles: 0, at: Object.values(scenario.stop)[0] };
    const { hash } = new URL(await engine.link(scenario, PAGE));
    await open(webKit, hash);
    const result = await webKit.evaluate(() => saddle.result());
    await user.open(hash);
    expect(result).toEqual(await user.result());

    await user.settle();
    const expected = await user.pixels("figure.0");
    expect(countColour(expected, RUN_COLOURS[0])).toBeGreaterThan(200);
    const unlike = async () => {
      const { data } = await webKit.screenshot(await widget(webKit, "figure.0"));
      return data.filter((level, at) => Math.abs(level - expected.data[at]) > 40).length;
    };
    await expect.poll(unlike).toBeLessThan(100);
  });
}

test("in WebKit compiled rules have Node's numbers", async ({ webKit }) => {
  await open(webKit, "#g=lesson-bloch");
  for (const kind of ["smooth", "matrix", "quantum"]) {
    for (const seed of [1, 2, 3, 4]) {
      const scenario = { ...randomScenario(randomFrom(seed), kind), view: { particles: 0 } };
      const result = await webKit.evaluate(async (text) => {
        await saddle.load(JSON.parse(text));
        return JSON.stringify((await saddle.result()).runs);
      }, JSON.stringify(scenario));
      expect(JSON.parse(result)).toEqual(engine.run(scenario).runs);
    }
  }
});

test("in WebKit a worker goes on while the page is busy", async ({ webKit }) => {
  await open(webKit, "#g=lesson-bloch");
  await webKit.evaluate(
    async (gan) => {
      globalThis.reports = 0;
      const { postMessage } = Worker.prototype;
      const counted = () => globalThis.reports++;
      Worker.prototype.postMessage = function (order) {
        this.addEventListener("message", counted);
        postMessage.call(this, order);
      };
      await saddle.load({ ...gan, stop: { steps: 1e6 }, view: { at: 1e6 } });
    },
    { version: 1, game: entry("lesson-collapse").game },
  );
  const reportsWhileBusy = async (milliseconds) => {
    for (const end = performance.now() + milliseconds; performance.now() < end;);
    // Whatever was sent meanwhile is waiting, and no more work is needed to receive it.
    const before = globalThis.reports;
    await new Promise((resolve) => setTimeout(resolve, 30));
    return globalThis.reports - before;
  };
  // A worker that waits for the page sends no more in a longer time, while a slow one does.
  let reports = 0;
  for (let time = 2000; reports <= 5 && time <= 16_000; time *= 2)
    reports = await webKit.evaluate(reportsWhileBusy, time);
  expect(reports).toBeGreaterThan(5);
});

test("in WebKit Share copies the link", async ({ webKit }) => {
  const scenario = { ...entry("hawk-dove"), seed: 7, view: { particles: 0 } };
  await open(webKit, new URL(await engine.link(scenario, PAGE)).hash);
  await webKit.click(await widget(webKit, "share"));
  await expect.poll(() => textOf(webKit, "dialog .status")).toBe("Link copied.");
  const link = await webKit.evaluate(() => document.querySelector("[readonly]").value);
  await webKit.click(await boxOf(webKit, "[type=url]"));
  await webKit.press(CONTROL, "v");
  await expect
    .poll(() => webKit.evaluate(() => document.querySelector("[type=url]").value))
    .toBe(link);
});

// Video is left out, since Debian's WebKitGTK crashes when any page asks about an encoder.
test("in WebKit the export dialog saves a PNG of the module's figure", async ({ webKit }) => {
  const scenario = { ...entry("moran"), view: { at: 100, particles: 0 } };
  await open(webKit, new URL(await engine.link(scenario, PAGE)).hash);
  await webKit.click(await widget(webKit, "export"));
  await webKit.click(await widget(webKit, "export.figure"));
  await expect.poll(() => textOf(webKit, "dialog h2")).toBe("Export");
  await webKit.evaluate(() => {
    const { createObjectURL } = URL;
    URL.createObjectURL = (blob) => {
      if (blob.type !== "image/svg+xml") window.saved = blob;
      return createObjectURL(blob);
    };
    HTMLAnchorElement.prototype.click = () => {};
    const fields = { Format: "png", "Width × height": "640x480px" };
    for (const { firstChild, control } of document.querySelectorAll("dialog label")) {
      if (!fields[firstChild.textContent]) continue;
      control.value = fields[firstChild.textContent];
      for (const type of ["input", "change"])
        control.dispatchEvent(new Event(type, { bubbles: true }));
    }
  });
  await webKit.click(await boxOf(webKit, "dialog .primary"));
  await expect.poll(() => textOf(webKit, "dialog .status")).toMatch(/^Saved/);
  const bytes = await webKit.evaluate(async () => [...new Uint8Array(await saved.arrayBuffer())]);
  const png = PNG.sync.read(Buffer.from(bytes));
  const drawn = (at) =>
    svgPixels(
      engine.figure({ ...scenario, view: { at, particles: 0 } }, { size: "640x480px" }),
      640,
      480,
    );
  expect(blockDifference(png, drawn(100), 32)).toBeLessThan(8);
  expect(blockDifference(png, drawn(1), 32)).toBeGreaterThan(16);
});

test("in WebKit presentation mode enlarges lines with their type, and menus show through the pane", async ({
  webKit,
}) => {
  await open(webKit, "#g=lesson-bloch");
  const before = await boxOf(webKit, ".lesson .muted");
  await webKit.click(await widget(webKit, "more"));
  const item = await widget(webKit, "more.present");
  await expect
    .poll(() => webKit.evaluate(({ x, y }) => document.elementFromPoint(x + 9, y + 9).id, item))
    .toBe("canvas");
  const { height } = await widget(webKit, "share");
  await webKit.click(item);
  const zoom = async () => (await widget(webKit, "share")).height / height;
  await expect.poll(zoom).toBeGreaterThan(1.3);
  expect((await boxOf(webKit, ".lesson .muted")).height / before.height).toBeCloseTo(await zoom());
});
