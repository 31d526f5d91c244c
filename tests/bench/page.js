import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { chromiumLaunch, skipRasterising } from "../browser/programs.js";
import { engine, printHeading, printRow, seconds } from "./support.js";

/** Times each frame's script, notes long tasks, and sets the count of cores. */
function instrument({ cores }) {
  if (cores) Object.defineProperty(navigator, "hardwareConcurrency", { value: cores });
  window.timings = { frames: [], longest: 0, replies: 0 };
  const timed = (work, note) => (event) => {
    const began = performance.now();
    work(event);
    note(performance.now() - began);
  };
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (draw) =>
    request(
      timed(draw, (time) => {
        timings.frames.push(time + timings.replies);
        timings.replies = 0;
      }),
    );
  const { set } = Object.getOwnPropertyDescriptor(Worker.prototype, "onmessage");
  Object.defineProperty(Worker.prototype, "onmessage", {
    set(listener) {
      set.call(
        this,
        timed(listener, (time) => {
          timings.replies += time;
        }),
      );
    },
  });
  new PerformanceObserver((list) => {
    timings.longest = Math.max(
      timings.longest,
      ...list.getEntries().map(({ duration }) => duration),
    );
  }).observe({ type: "longtask" });
}

export async function openPage(fragment = "#g=lesson-bloch", options = { blind: true }) {
  const browser = await chromium.launch(chromiumLaunch);
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.addInitScript(instrument, options);
  if (options.blind) await page.addInitScript(skipRasterising);
  await page.goto(pathToFileURL("dist/index.html").href + fragment);
  const ready = await page.evaluate(() => saddle.ready.then(() => performance.now()));
  return { page, ready, close: () => browser.close() };
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const load = (page, scenario) => page.evaluate((scenario) => saddle.load(scenario), scenario);

export async function frames() {
  printHeading(
    "The main thread while playing, in milliseconds",
    "scene",
    "first figure",
    "median script a frame",
    "longest task over 50",
  );
  const million = {
    ...(await engine.read("#g=step-schedules")),
    stop: { steps: 2e6 },
    view: { figures: ["bloch", "relative-entropy", "gap", "eigenvalues"], at: 1e6, speed: 0.01 },
  };
  for (const [name, id, scenario] of [
    ["Bloch spheres", "bloch-orbits"],
    ["20,000 particles", "rock-paper-scissors"],
    ["two GANs", "gan-grid"],
    ["six trails at step 1,000,000", "step-schedules", million],
  ]) {
    const drawn = await openPage(`#g=${id}`, {});
    await drawn.close();
    const { page, close } = await openPage(`#g=${id}`);
    if (scenario) {
      await load(page, scenario);
      await page.waitForFunction(() => saddle.settled(), null, { polling: 100 });
      await page.keyboard.press("Space");
    }
    await page.waitForTimeout(1000);
    await page.evaluate(() => Object.assign(timings, { frames: [], longest: 0 }));
    await page.waitForTimeout(2500);
    const timings = await page.evaluate(() => window.timings);
    printRow(name, drawn.ready, median(timings.frames), timings.longest || "none");
    await close();
  }
}

export async function edits() {
  const { Lessons: _, ...labs } = JSON.parse(readFileSync("web/gallery/contents.json", "utf8"));
  const { page, close } = await openPage();
  printHeading(
    "From an edit to the first frame with new numbers, in milliseconds",
    "lab",
    "median entry",
    "slowest",
    "which is",
  );
  for (const [lab, ids] of Object.entries(labs)) {
    const times = [];
    for (const id of ids.filter((id) => id !== "gan-paper")) {
      const scenario = await engine.read(`#g=${id}`);
      await load(page, scenario);
      // Another seed starts the analysis and every run again, as the largest edit does.
      const edit = async (seed) => {
        await page.waitForTimeout(150);
        return page.evaluate(
          async (edited) => {
            const began = performance.now();
            await saddle.load(edited);
            return performance.now() - began;
          },
          { ...scenario, seed },
        );
      };
      times.push([median([await edit(2), await edit(3), await edit(4)]), id]);
    }
    times.sort(([a], [b]) => a - b);
    printRow(lab, times[times.length >> 1][0], ...times.at(-1));
  }
  await close();
}

export async function workers() {
  printHeading("Two workers against one, in seconds", "work", "one", "two", "ratio", "target");
  for (const [name, id, changes] of [
    [
      "a map of 14,400 runs",
      "convergence-map",
      ({ view }) => ({
        view: { figures: ["map"], at: 0, sweep: { ...view.sweep, points: 120, cutoff: 20_000 } },
      }),
    ],
    [
      "10,000 paths of 4000 steps",
      "additive-noise",
      () => ({ stop: { steps: 4000 }, view: { figures: ["ensemble"], at: 4000, paths: 10_000 } }),
    ],
  ]) {
    const times = [];
    for (const cores of [1, 2]) {
      const scenario = await engine.read(`#g=${id}`);
      const { page, close } = await openPage(undefined, { cores, blind: true });
      times.push(
        await seconds(async () => {
          await load(page, { ...scenario, ...changes(scenario) });
          await page.waitForFunction(() => saddle.settled(), null, { polling: 20, timeout: 0 });
        }),
      );
      await close();
    }
    printRow(name, ...times, times[0] / times[1], 1.8);
  }
}

export async function watching() {
  printHeading(
    "gan-grid on the page, from opening the link",
    "seed",
    "seconds to 14 modes",
    "SGA's 12,000 steps, seconds",
    "in the module",
    "cost of drawing",
  );
  for (const seed of [1, 2, 3, 4, 5]) {
    const scenario = { ...(await engine.read("#g=gan-grid")), seed };
    const { hash } = new URL(await engine.link(scenario, "file:///"));
    const reach = async (options, test) => {
      const { page, ready, close } = await openPage(hash, options);
      const time = await page.waitForFunction(test, null, { polling: 50, timeout: 20_000 }).then(
        (handle) => handle.jsonValue(),
        () => Number.NaN,
      );
      await close();
      return [time / 1000, ready / 1000];
    };
    const [found] = await reach(
      {},
      () =>
        /modes 1[4-6]/.test(document.getElementById("standings").textContent) && performance.now(),
    );
    const [end, ready] = await reach(
      { blind: true },
      () =>
        document.querySelector("[data-name=play]").ariaLabel === "Play" &&
        saddle.settled() &&
        performance.now(),
    );
    const alone = await seconds(() => engine.run({ ...scenario, runs: [scenario.runs[1]] }));
    printRow(
      seed,
      Number.isNaN(found) ? "never" : found,
      end - ready,
      alone,
      `${(100 * ((end - ready) / alone - 1)).toFixed(0)}%`,
    );
  }
}
