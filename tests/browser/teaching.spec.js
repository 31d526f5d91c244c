import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import jsQR from "jsqr";
import { PNG } from "pngjs";
import { engine } from "../module/support.js";
import { countColour, RUN_COLOURS, test, User } from "./support.js";

const sharedLink = (page) => page.getByLabel("Link", { exact: true }).inputValue();

test("a paused comparison reaches the class by QR code", async ({ user, page, context }) => {
  await user.open("#g=rock-paper-scissors");
  await user.click("timeline", 0.4);
  await user.settle();
  const [moment, standings] = [await user.clock(), await page.locator("#standings").textContent()];
  await user.click("share");
  await page.getByLabel("Public address").fill("https://example.org/saddle/");
  const link = await sharedLink(page);
  expect(link).toMatch(/^https:\/\/example\.org\/saddle\/#s=/);
  await page.getByRole("button", { name: "Show a QR code" }).click();
  const { data, width, height } = PNG.sync.read(await page.screenshot());
  expect(jsQR(data, width, height).data).toBe(link);

  const student = new User(await context.newPage());
  await student.open(new URL(link).hash);
  await student.settle();
  expect(await student.clock()).toBe(moment);
  await expect(student.page.locator("#standings")).toHaveText(standings);
});

test("Zeeman's game goes from a spreadsheet to a figure for a paper", async ({ user, page }) => {
  await user.open();
  await user.give("paste", "0\t6\t-4\r\n-3\t0\t5\r\n-1\t3\t0\r\n");
  await page.getByRole("button", { name: /One population/ }).click();
  await user.choose("view.shading", "basins");
  await user.click("timeline", 0.8);
  await user.settle();
  const svg = `${await user.download(() => user.choose("export", "svg"))}`;
  expect(svg).toContain("36% to A</text>");
  expect(engine.figure(await engine.read(svg)) === svg, "the command writes the same figure").toBe(
    true,
  );

  const png = PNG.sync.read(await user.download(() => user.choose("export", "png")));
  expect(png.width).toBe(3200);
  expect(countColour(png, RUN_COLOURS[0])).toBeGreaterThan(2000);
  const series = `${await user.download(() => user.choose("export", "series"))}`;
  expect(series).toBe(
    engine.series({
      ...(await user.scenario()),
      stop: { time: Number((await user.clock()).slice(4)) },
    }),
  );

  await user.open();
  await user.give("drop", svg, "figure.svg");
  await expect(page.locator("#findings")).toContainText("4/5 A + 1/5 C");
});

test("homework has a slider, a locked game and a hidden answer, as a link and as one file", async ({
  user,
  page,
  context,
}, info) => {
  const notes = 'Find <b>v</b> </script><img src=x onerror="document.title=1">';
  await user.open("#g=hawk-dove");
  await user.click("teach");
  await page.getByLabel("Notes", { exact: true }).fill(notes);
  await page.getByRole("dialog").getByLabel("Game").selectOption("locked");
  await page.getByRole("dialog").getByLabel("Learning").selectOption("hidden");
  await page.getByLabel("Analysis").selectOption("hidden");
  await page.keyboard.press("Escape");
  await user.click("share");
  writeFileSync(
    info.outputPath("homework.html"),
    await user.download(() => page.getByText("Save the page with this scenario").click()),
  );
  expect(await engine.read(readFileSync(info.outputPath("homework.html"), "utf8"))).toMatchObject({
    notes,
    game: (await user.scenario()).game,
  });

  for (const address of [
    await sharedLink(page),
    pathToFileURL(info.outputPath("homework.html")).href,
  ]) {
    const student = new User(await context.newPage());
    await student.page.goto(address);
    await student.page.evaluate(() => saddle.ready);
    await expect(student.page.locator("#words p")).toHaveText(notes);
    await expect(student.control("payoff.0.0.0")).toBeDisabled();
    await expect(student.control("run.add")).toHaveCount(0);
    await student.type("parameter.v.value", "3");
    await expect(student.page.locator("#findings")).toBeEmpty();
    await student.page.getByRole("button", { name: "Reveal the analysis" }).click();
    await expect(student.page.locator("#findings")).toContainText("3/4 Hawk + 1/4 Dove");
    await student.page.close();
  }
});

test("a teacher builds a lesson from scenes, without code", async ({ user, page }) => {
  await user.open("#g=hawk-dove");
  for (const [prize, heading] of [
    ["1", "Cheap"],
    ["5", "Dear"],
  ]) {
    await user.type("parameter.v.value", prize);
    await user.click("teach");
    await page.getByText("Add the present scene as a new step").click();
    await page.getByLabel("Heading").fill(heading);
    await page.getByLabel(/^Words/).fill("The prize is $v$ = {v}.");
    await page.keyboard.press("Escape");
  }
  await page.getByRole("button", { name: "Back" }).click();
  await expect(page.locator(".lesson")).toContainText(/Cheap.*The prize is v = 1\./);
  await page.getByRole("button", { name: "Next" }).click();
  await expect(page.locator(".lesson")).toContainText(/Dear.*The prize is v = 5\./);
});

test("presentation mode enlarges the page, and its controls still work", async ({ user }) => {
  await user.open("#g=lesson-bloch");
  const { height } = await user.find("share");
  await user.choose("more", "present");
  expect((await user.find("share")).height / height).toBeGreaterThan(1.3);
  await user.click("lab.matrix");
  await expect.poll(async () => (await user.scenario()).game.kind).toBe("population");
  expect((await user.find("share")).height / height).toBeGreaterThan(1.3);
});

test("the snippet works in a sandboxed course page", async ({ user, page }) => {
  let course = "";
  const server = createServer((request, response) => {
    response.setHeader("content-type", "text/html");
    response.end(request.url === "/saddle" ? readFileSync("dist/index.html") : course);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    const host = `http://127.0.0.1:${server.address().port}`;
    await user.open("#g=zeeman");
    await user.click("share");
    await page.getByLabel("Public address").fill(`${host}/saddle`);
    course = await page.getByLabel("Course page snippet").inputValue();
    await page.goto(host);
    await expect(page.getByRole("link", { name: "Open in its own tab" })).toHaveAttribute(
      "href",
      `${host}/saddle#g=zeeman`,
    );
    const frame = page.frames()[1];
    const result = await frame.evaluate(() => saddle.result());
    expect(result).toEqual(engine.run(await engine.read("#g=zeeman")));
    await frame.evaluate(() => saddle.load({ ...saddle.scenario(), seed: 7 }));
    await expect.poll(() => frame.evaluate(() => location.hash)).toMatch(/^#s=/);
  } finally {
    server.close();
    server.closeAllConnections();
  }
});
