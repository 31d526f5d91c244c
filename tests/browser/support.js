import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { test as base, expect } from "@playwright/test";
import { PNG } from "pngjs";
import { engine, entry } from "../module/support.js";

export const PAGE = pathToFileURL("dist/index.html").href;
export const PHONE = {
  viewport: { width: 390, height: 780 },
  hasTouch: true,
  deviceScaleFactor: 2,
};
export const RUN_COLOURS = [
  [0x00, 0x72, 0xb2],
  [0xd5, 0x5e, 0x00],
  [0x00, 0x9e, 0x73],
];

/** Uses the page as a person does: with real input, on the rectangles that it reports. */
export class User {
  constructor(page) {
    this.page = page;
  }

  async open(fragment = "") {
    await this.page.goto("about:blank");
    await this.page.goto(PAGE + fragment);
    await this.page.evaluate(() => saddle.ready);
  }

  /** Opens a gallery entry without its particles, which are slow to draw with no GPU. */
  async openBare(id, { view, ...changes } = {}) {
    const scenario = entry(id);
    const bare = { ...scenario, ...changes, view: { ...scenario.view, particles: 0, ...view } };
    await this.open(new URL(await engine.link(bare, PAGE)).hash);
  }

  scenario = () => this.page.evaluate(() => saddle.scenario());
  result = () => this.page.evaluate(() => saddle.result());
  widgets = () => this.page.evaluate(() => saddle.widgets());
  control = (name) => this.page.locator(`[data-name="${name}"]`);
  clock = () => this.control("timeline").getAttribute("aria-valuetext");

  async frames(count = 3) {
    for (let k = 0; k < count; k++)
      await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  async settle() {
    await this.frames();
    await this.page.waitForFunction(() => saddle.settled());
    await this.frames();
  }

  /** Where a control is, once the panel has been scrolled to it. */
  async find(name) {
    await expect(this.control(name)).toBeAttached();
    for (let turns = 0; ; turns++) {
      const widgets = await this.widgets();
      if (widgets[name]?.height > 15 || turns === 40) return widgets[name];
      const { x, y, height } = Object.entries(widgets).find(([id]) => id.startsWith("panel."))[1];
      await this.page.mouse.move(x + 5, y + height / 2);
      await this.page.mouse.wheel(0, turns < 15 ? 200 : -200);
      await this.frames();
    }
  }

  async point(name, across = 0.5, down = 0.5) {
    const { x, y, width, height } = await this.find(name);
    return [x + across * width, y + down * height];
  }

  async click(name, across, down) {
    await this.page.mouse.click(...(await this.point(name, across, down)));
    await this.frames();
  }

  /** A real tap, which the browser follows with a click on whatever is under the finger by then. */
  async tap(name) {
    await this.page.touchscreen.tap(...(await this.point(name)));
    await this.frames();
  }

  /** The text of every field, by name, and whether it is marked as wrong. */
  fields = () =>
    this.page.evaluate(() =>
      Object.fromEntries(
        [...document.querySelectorAll("#controls [data-text]")].map((field) => [
          field.dataset.name,
          { text: field.value, wrong: field.ariaInvalid === "true" },
        ]),
      ),
    );
  wrongFields = async () =>
    Object.entries(await this.fields()).flatMap(([name, { wrong }]) => (wrong ? [name] : []));
  notice = () => this.page.locator("#alerts [role=status] p");

  /** Puts fingers down at the first points, moves them through the rest, and lifts them. */
  async touch(...moments) {
    const session = await this.page.context().newCDPSession(this.page);
    for (const [k, points] of [...moments, []].entries()) {
      const type = k === 0 ? "touchStart" : points.length ? "touchMove" : "touchEnd";
      await session.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: points.map(([x, y], id) => ({ x, y, id })),
      });
      await this.frames();
    }
  }

  /** Presses a button of the pane, a notice or a dialog, and never its namesake on the canvas. */
  async press(name) {
    const parts = this.page.locator("#pane, #alerts, dialog");
    await parts.getByRole("button", { name, exact: true }).last().click();
    await this.frames();
  }

  /** The link that Share gives. */
  async share() {
    await this.click("share");
    const link = await this.page.getByLabel("Link", { exact: true }).inputValue();
    await this.page.keyboard.press("Escape");
    return link;
  }

  async choose(name, option) {
    await this.click(name);
    await this.click(`${name}.${option}`);
  }

  /** Types over a field's text key by key, and ends with the `last` key, if there is one. */
  async type(name, text, last = "ControlOrMeta+Enter") {
    await this.click(name);
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.keys(text, last);
  }

  async keys(text, last) {
    for (const key of text) {
      if (key === "\n") await this.page.keyboard.press("Shift+Enter");
      else await this.page.keyboard.type(key);
    }
    if (last) await this.page.keyboard.press(last);
    await this.frames();
  }

  /** Pastes over a field's text, from the real clipboard. */
  async paste(name, text) {
    await this.page.context().grantPermissions(["clipboard-write"]);
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.click(name);
    for (const key of ["a", "v", "Enter"]) await this.page.keyboard.press(`ControlOrMeta+${key}`);
    await this.frames();
  }

  async drag([x, y], [right, down]) {
    await this.page.mouse.move(x, y);
    await this.page.mouse.down();
    for (const share of [0, 0.3, 0.6, 1]) {
      await this.page.mouse.move(x + share * right, y + share * down);
      await this.frames(2);
    }
    await this.page.mouse.up();
    await this.frames();
  }

  /** Pastes or drops text, or a file of that name, on the page. */
  async give(type, text, name) {
    const fire = ([type, text, name]) => {
      const data = new DataTransfer();
      if (name) data.items.add(new File([text], name));
      else data.setData("text/plain", text);
      const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
      document.body.dispatchEvent(
        type === "paste" ? new ClipboardEvent(type, options) : new DragEvent(type, options),
      );
    };
    await this.page.evaluate(fire, [type, text, name]);
  }

  async download(act) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    return readFileSync(await download.path());
  }

  async pixels(name) {
    return PNG.sync.read(await this.page.screenshot({ clip: await this.find(name) }));
  }
}

/** How many pixels are near a colour, within part of the width. */
export function countColour({ data, width }, colour, [from, to] = [0, 1]) {
  let count = 0;
  for (let at = 0; at < data.length; at += 4) {
    const across = ((at / 4) % width) / width;
    if (
      across >= from &&
      across < to &&
      colour.every((level, k) => Math.abs(data[at + k] - level) < 40)
    )
      count++;
  }
  return count;
}

/** Every test fails on an uncaught error, a logged one, or a request to the network. */
export const test = base.extend({
  user: async ({ page }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(`${error.message} ${error.stack}`));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on(
      "request",
      (request) =>
        /^(file|blob|data|about):|^http:\/\/127\.0\.0\.1/.test(request.url()) ||
        faults.push(request.url()),
    );
    await use(new User(page));
    expect(faults).toEqual([]);
  },
});
