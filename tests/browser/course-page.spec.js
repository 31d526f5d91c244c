import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { expect } from "@playwright/test";
import { engine } from "../module/support.js";
import { test as base, PHONE } from "./support.js";

/** `embed(fragment)` puts Share's snippet at the top of a long course page, and gives its frame. */
const test = base.extend({
  embed: async ({ user, page }, use) => {
    let course = "";
    const server = createServer((request, response) => {
      response.setHeader("content-type", "text/html");
      response.end(request.url === "/saddle" ? readFileSync("dist/index.html") : course);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    const host = `http://127.0.0.1:${server.address().port}`;
    await use(async (fragment) => {
      await user.open(fragment);
      await user.click("share");
      await page.getByLabel("Public address").fill(`${host}/saddle`);
      const snippet = await page.getByLabel("Course page snippet").inputValue();
      course = `<meta name="viewport" content="width=device-width"><body style="margin:0;height:4000px">${snippet}`;
      await page.goto(host);
      const frame = page.frames()[1];
      await frame.evaluate(() => saddle.ready);
      const point = async (name, across = 0.5, down = 0.5) => {
        const { x, y, width, height } = await frame.evaluate((id) => saddle.widgets()[id], name);
        return [x + across * width, y + down * height];
      };
      return Object.assign(frame, {
        point,
        scenario: () => frame.evaluate(() => saddle.scenario()),
      });
    });
    server.close();
    server.closeAllConnections();
  },
});

const scrolled = (page) => page.evaluate(() => scrollY);

test("the snippet works in a sandboxed course page", async ({ embed, page }) => {
  const frame = await embed("#g=zeeman");
  await expect(page.getByRole("link", { name: "Open in its own tab" })).toHaveAttribute(
    "href",
    `${page.url()}saddle#g=zeeman`,
  );
  const result = await frame.evaluate(() => saddle.result());
  expect(result).toEqual(engine.run(await engine.read("#g=zeeman")));
  await frame.evaluate(() => saddle.load({ ...saddle.scenario(), seed: 7 }));
  await expect.poll(() => frame.evaluate(() => location.hash)).toMatch(/^#s=/);
});

test("the wheel scrolls the course page, but for a panel with room, and zooms with Ctrl", async ({
  embed,
  user,
  page,
}) => {
  const frame = await embed("#g=lesson-sga");
  await page.mouse.move(...(await frame.point("figure.0", 0.4)));
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -100);
  await page.keyboard.up("Control");
  await expect.poll(async () => (await frame.scenario()).view.zoom).toBeCloseTo(1.15);

  const [, top] = await frame.point("player.0.loss");
  await page.mouse.move(...(await frame.point("panel.controls", 0.02)));
  await page.mouse.wheel(0, 30);
  await expect.poll(async () => (await frame.point("player.0.loss"))[1]).toBeLessThan(top);
  expect(await scrolled(page)).toBe(0);

  await page.mouse.move(...(await frame.point("figure.0", 0.4)));
  await page.mouse.wheel(0, 120);
  await expect.poll(() => scrolled(page)).toBeGreaterThan(100);
  await user.frames();
  expect((await frame.scenario()).view.zoom).toBeCloseTo(1.15);
});

test.describe("on a phone", () => {
  test.use({ ...PHONE, deviceScaleFactor: 1 });

  test("a finger scrolls the course page, unless it lands on a start", async ({
    embed,
    user,
    page,
  }) => {
    const frame = await embed("#g=lesson-cycles");
    const slideUp = ([x, y]) => user.touch(...[0, 20, 40, 60].map((rise) => [[x, y - rise]]));
    const { start } = await frame.scenario();
    await slideUp(await frame.point("figure.0.start.0"));
    const moved = await frame.scenario();
    expect(moved.start[0][2]).toBeGreaterThan(start[0][2] + 0.2);
    expect(await scrolled(page)).toBe(0);

    await slideUp(await frame.point("figure.0", 0.5, 0.9));
    await expect.poll(() => scrolled(page)).toBeGreaterThan(20);
    expect(await frame.scenario()).toEqual(moved);
  });
});
