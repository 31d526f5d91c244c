import { expect } from "@playwright/test";
import { PNG } from "pngjs";
import { blockDifference, readPdf, readVideo, svgPixels } from "../module/readers.js";
import { engine } from "../module/support.js";
import { test } from "./support.js";

async function openExport(user, id, view, format) {
  await user.openBare(id, { view });
  await user.choose("export", "figure");
  await user.page.getByLabel("Format").selectOption(format);
  await expect(user.page.getByAltText("Preview of the figure")).toBeVisible();
}

async function fillIn(page, fields) {
  for (const [label, text] of Object.entries(fields)) {
    await page.getByLabel(label).clear();
    await page.getByLabel(label).pressSequentially(text);
  }
}

const saved = (user) => user.download(() => user.press("Save"));

test("a named run goes into a PDF, a PNG and a CSV, as the module writes them", async ({
  user,
  page,
}) => {
  await openExport(user, "rock-paper-scissors", { at: 20 }, "pdf");
  await fillIn(page, { "Name of run 2": "Ours, η = 0.1" });
  await page.getByLabel("Title").uncheck();
  const bytes = await saved(user);
  expect(readPdf(bytes).text).toContain("Ours, η = 0.1");
  const scenario = await user.scenario();
  scenario.view.at = 20;
  expect(bytes.equals(await engine.pdf(scenario, { size: "column", title: false }))).toBe(true);

  await page.getByLabel("Format").selectOption("png");
  await fillIn(page, { "Width × height": "900x60" });
  await expect(page.locator("dialog .status")).toContainText("is not a size");
  await page.keyboard.type("0px");
  expect(PNG.sync.read(await saved(user))).toMatchObject({ width: 900, height: 600 });

  await page.getByLabel("Format").selectOption("csv");
  await page.getByRole("combobox", { name: "Figure", exact: true }).selectOption("bifurcation");
  expect(`${await saved(user)}` === engine.numbers(scenario, { figure: "bifurcation" })).toBe(true);
  await user.press("Close");
  await user.settle();
  expect(await user.clock()).toMatch(/^t = 20\.0/);
});

test("a video has each frame of its stretch, and turns the camera", async ({ user, page }) => {
  await openExport(user, "bloch-orbits", { at: 5 }, "mp4");
  await fillIn(page, {
    "Width × height": "641x480px",
    "From time": "2",
    "To time": "31",
    "Length in seconds": "1",
    "Turn in degrees": "58",
  });
  const video = readVideo(await saved(user));
  expect(video).toMatchObject({
    codec_name: "h264",
    width: 640,
    height: 480,
    nb_read_frames: "30",
  });
  expect(video.seconds).toBeCloseTo(1, 2);
  const scenario = await user.scenario();
  const drawn = (at, turn) =>
    svgPixels(engine.figure({ ...scenario, view: { at, turn } }, { size: "641x480px" }), 640, 480);
  // The last frame is at t = 31 and 25° + 58°. The clock's digits may differ.
  const last = video.frame(29);
  expect(blockDifference(last, drawn(31, 83), 32)).toBeLessThan(8);
  expect(blockDifference(last, drawn(31, 25), 32)).toBeGreaterThan(16);
  await user.press("Close");
  await user.settle();
  expect(await user.clock()).toMatch(/^t = 5\.0/);
});

test("a video of all the figures can be cancelled, and made again", async ({ user, page }) => {
  await openExport(user, "gan-step", { at: 0 }, "mp4");
  await page.getByRole("combobox", { name: "Figure", exact: true }).selectOption("all");
  await fillIn(page, { "Length in seconds": "200" });
  await user.press("Save");
  await expect
    .poll(() => page.getByRole("progressbar").evaluate((bar) => bar.value))
    .toBeGreaterThan(0);
  await user.press("Cancel");
  await fillIn(page, { "Length in seconds": "0.2" });
  expect(readVideo(await saved(user))).toMatchObject({
    width: 1920,
    height: 1080,
    nb_read_frames: "6",
  });
});

test("a video's fields read numbers as the page does, and a flat figure has no turn", async ({
  user,
  page,
}) => {
  await openExport(user, "bilinear", { at: 1, particles: 0 }, "mp4");
  await expect(page.getByLabel("Turn in degrees")).toBeHidden();
  await fillIn(page, { "Width × height": "321x240px", "Length in seconds": "0,125" });
  await user.press("Save");
  await expect(page.locator("dialog .status")).toContainText(/^Length in seconds: .*(point|comma)/);
  await fillIn(page, { "Length in seconds": "1/5" });
  expect(readVideo(await saved(user)).nb_read_frames).toBe("6");
  await expect(page.locator("dialog .status")).toContainText("320 × 240 pixels");
});

test("a browser that cannot encode video says so", async ({ user, page }) => {
  await page.addInitScript(() => delete window.VideoEncoder);
  await openExport(user, "bilinear", { at: 1 }, "mp4");
  await expect(page.locator("dialog .status")).toContainText("cannot encode video");
});
