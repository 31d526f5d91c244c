import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { deflateRawSync } from "node:zlib";
import { expect } from "@playwright/test";
import jsQR from "jsqr";
import { PNG } from "pngjs";
import { engine, entry } from "../module/support.js";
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
  await page.getByLabel("Read as").selectOption("One population");
  await user.press("Open");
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

test("presentation mode enlarges the page, and its controls still work", async ({ user }) => {
  await user.open("#g=lesson-bloch");
  const { height } = await user.find("share");
  await user.choose("more", "present");
  expect((await user.find("share")).height / height).toBeGreaterThan(1.3);
  await user.click("lab.matrix");
  await expect.poll(async () => (await user.scenario()).game.kind).toBe("population");
  expect((await user.find("share")).height / height).toBeGreaterThan(1.3);
});

test("presentation mode stays on its device", async ({ user }) => {
  await user.open("#g=lesson-bloch");
  const { height } = await user.find("share");
  await user.choose("more", "present");
  expect(await user.share()).toMatch(/#g=lesson-bloch$/);

  const old = { ...entry("hawk-dove"), view: { presenting: true } };
  await user.open(`#s=${deflateRawSync(JSON.stringify(old)).toString("base64url")}`);
  expect((await user.scenario()).title).toBe(old.title);
  expect((await user.find("share")).height).toBe(height);
});

test("a public address goes into the link, the code and the clipboard", async ({
  user,
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  const code = page.getByRole("button", { name: "Show a QR code" });
  await user.open("#g=zeeman");
  await user.click("share");
  await expect.poll(clipboard).toMatch(/^file:.*#g=zeeman$/);
  await expect(code).toHaveCount(0);

  const field = page.getByLabel("Public address");
  await field.pressSequentially("maths.example.org/saddle/");
  expect(await sharedLink(page)).toBe("https://maths.example.org/saddle/#g=zeeman");
  await expect.poll(clipboard).toBe("https://maths.example.org/saddle/#g=zeeman");
  await expect(code).toBeVisible();
  for (const slip of [
    "my page",
    "htps://example.org",
    "me@example.org",
    "C:\\saddle.html",
    "https://",
  ]) {
    await field.fill(slip);
    await expect(page.getByRole("dialog"), slip).toContainText("not yet a web address");
    await expect(code).toHaveCount(0);
  }
});

test("Share says when mail may break a link", async ({ user, page }) => {
  await user.open("#g=zeeman");
  await user.click("share");
  await page.getByLabel("Public address").fill("example.org");
  await expect(page.getByRole("dialog")).not.toContainText("mail");
  await user.openBare("zeeman");
  await user.click("share");
  await expect(page.getByRole("dialog")).toContainText("mail program");
});

test("a teacher sets a slider's range, and students cannot remove it", async ({ user, page }) => {
  await user.openBare("hawk-dove");
  await expect(user.control("parameter.v.remove")).toBeAttached();
  await user.click("teach");
  const type = async (label, text) => {
    await page.getByLabel(label).selectText();
    await page.keyboard.type(text);
  };
  await type("Slider v goes from", "100");
  await expect(page.getByRole("dialog")).toContainText("must go from low to high");
  await type("Slider v goes to", "250.5");
  await expect(page.getByRole("dialog")).not.toContainText("must go");
  await page.getByRole("dialog").getByLabel("Game").selectOption("locked");
  await page.keyboard.press("Escape");
  await expect(user.control("parameter.v.remove")).toHaveCount(0);
  await user.control("parameter.v").press("End");
  expect((await user.scenario()).parameters.v).toBe(250.5);
});

test("Back closes Teach, and Forward brings back what was typed", async ({ user, page }) => {
  await user.open("#g=hawk-dove");
  await user.click("teach");
  await page.getByLabel("Title").fill("Неделя 3");
  await expect(page).toHaveURL(/#s=/);
  await page.goBack();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await page.goForward();
  await expect(page).toHaveTitle(/^Неделя 3/);
});

test("a figure saved after Reveal opens as it looked", async ({ user }) => {
  await user.openBare("zeeman", { view: { hidden: ["analysis"], at: 1 } });
  await user.press("Reveal the analysis");
  await user.settle();
  const svg = `${await user.download(() => user.choose("export", "svg"))}`;
  expect(svg).toContain("36% to A</text>");
  expect(engine.figure(await engine.read(svg)) === svg).toBe(true);
  expect((await engine.read(await user.share())).view.hidden).toEqual(["analysis"]);
});

test("homework that ran to its end while it was being set opens from the start", async ({
  user,
  page,
}) => {
  await user.openBare("hawk-dove", { view: { hidden: ["analysis"] } });
  await user.result();
  await user.click("share");
  expect((await engine.read(await sharedLink(page))).view.at).toBeUndefined();
  await page.getByLabel("Where it opens").selectOption("now");
  await expect.poll(async () => (await engine.read(await sharedLink(page))).view.at).toBe(20);
});

test("a field of Teach is one step of undo, and text with a mistake is kept", async ({
  user,
  page,
}) => {
  await user.openBare("hawk-dove", { title: "", notes: "" });
  await user.click("teach");
  await page.getByLabel("Title").pressSequentially("Week 3", { delay: 40 });
  await page.getByLabel("Notes", { exact: true }).pressSequentially("Find v.", { delay: 40 });
  await page.getByRole("button", { name: "Close" }).press("ControlOrMeta+z");
  expect(await user.scenario()).toMatchObject({ title: "Week 3", notes: "" });

  const source = page.getByLabel("The scenario as JSON");
  await page.getByText("The whole scenario, as text").click();
  await source.fill('{"my long draft');
  await page.getByLabel("Title").fill("Week 4");
  await page.keyboard.press("Escape");
  await user.click("teach");
  await expect(source).toHaveValue('{"my long draft');
  await user.press("Discard this text");
  await expect(source).toHaveValue(/"Week 4"/);
});
