import { readdirSync } from "node:fs";
import { expect } from "@playwright/test";
import { contents, entry } from "../module/support.js";
import { countColour, PHONE, test } from "./support.js";

const { Lessons: lessons, ...labs } = contents;

async function expectDrawn(user, id) {
  await expect(user.page.getByRole("alert")).toHaveCount(0);
  const inked = async () => {
    const picture = await user.pixels("figure.0");
    return 1 - countColour(picture, [255, 255, 255]) / (picture.width * picture.height);
  };
  // A figure of many runs fills in as they report.
  await expect.poll(inked, { message: id, timeout: 90_000 }).toBeGreaterThan(0.01);
}

test("the contents list every entry once", () => {
  const files = readdirSync("web/gallery").map((name) => name.replace(".json", ""));
  expect(["contents", ...Object.values(contents).flat()].sort()).toEqual(files.sort());
});

test("the gallery draws its pictures, and opens an entry", async ({ user, page }) => {
  await user.open("#g=lesson-cycles");
  await user.click("gallery");
  const card = page.getByRole("button", { name: "Coherent pennies" });
  await expect.poll(() => card.locator("img").evaluate((image) => image.naturalWidth)).toBe(288);
  await card.click();
  await expect(page).toHaveURL(/#g=coherent-pennies$/);
});

for (const [device, options] of [
  ["a laptop", {}],
  ["a phone", { ...PHONE, deviceScaleFactor: 1 }],
]) {
  test.describe(`on ${device}`, () => {
    test.use(options);

    for (const [lab, ids] of Object.entries(labs)) {
      test(`every ${lab} entry opens and draws`, async ({ user, page }) => {
        await user.open("#g=lesson-bloch");
        for (const id of ids) {
          await page.evaluate((hash) => Object.assign(location, { hash }) && null, `#g=${id}`);
          await expect(page).toHaveTitle(`${entry(id).title} · Saddle`);
          await user.click("play");
          // A GAN is seen as it starts; any other run, a third of the way on.
          await user.click(lab === "GAN" ? "restart" : "timeline", 0.33);
          await user.settle();
          await expectDrawn(user, id);
        }
      });
    }

    for (const id of lessons) {
      test(`${id} asks, and then shows, at each step`, async ({ user, page }) => {
        await user.open(`#g=${id}`);
        const steps = entry(id).lesson;
        for (const [index, step] of steps.entries()) {
          await expect(page.locator("#step-title")).toHaveText(step.title);
          await expect(page.locator(".answer")).toBeHidden();
          expect(await user.clock()).toMatch(/ 0(\.0+)?$/);
          await page.getByRole("button", { name: "Show me" }).click();
          await expect(page.locator(".answer")).toBeVisible();
          await expect.poll(() => user.clock()).not.toMatch(/ 0(\.0+)?$/);
          // Every formula is typeset, and every live number filled in.
          await expect(page.locator(".lesson")).not.toContainText(/[${}\\]/);
          await expectDrawn(user, `${id} ${index}`);
          if (index + 1 < steps.length)
            await page.getByRole("button", { name: "Next", exact: true }).click();
        }
      });
    }
  });
}
