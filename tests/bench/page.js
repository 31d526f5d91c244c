import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { chromiumLaunch, skipRasterising } from "../browser/programs.js";
import { best, engine, median, printHeading, printRow, seconds } from "./support.js";

/** Notes long tasks, and sets the count of cores. */
function instrument({ cores }) {
  if (cores) Object.defineProperty(navigator, "hardwareConcurrency", { value: cores });
  window.longestTask = 0;
  new PerformanceObserver((list) => {
    longestTask = Math.max(longestTask, ...list.getEntries().map(({ duration }) => duration));
  }).observe({ type: "longtask" });
}

export async function openPage(fragment = "#g=lesson-bloch", options = { blind: true }) {
  const browser = await chromium.launch(chromiumLaunch);
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.addInitScript(instrument, options);
  if (options.blind) await page.addInitScript(skipRasterising);
  // A browser that has just been launched is still busy with itself.
  await page.waitForTimeout(1000);
  await page.goto(pathToFileURL("dist/index.html").href + fragment);
  const ready = await page.evaluate(() => saddle.ready.then(() => performance.now()));
  return { page, ready, close: () => browser.close() };
}

const load = (page, scenario) => page.evaluate((scenario) => saddle.load(scenario), scenario);

/** The main thread's own time in script, in milliseconds a frame: workers may share its core. */
async function scriptPerFrame(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const look = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    const script = metrics.find(({ name }) => name === "ScriptDuration").value;
    return [1000 * script, await page.evaluate(() => saddle.frames())];
  };
  const before = await look();
  await page.waitForTimeout(3000);
  const after = await look();
  return (after[0] - before[0]) / (after[1] - before[1]);
}

export async function frames() {
  printHeading(
    "The main thread while playing, in milliseconds",
    "scene",
    "first figure",
    "script a frame",
    "longest task over 50",
  );
  for (const [name, id, changes] of [
    ["Bloch spheres", "bloch-orbits"],
    ["20,000 particles", "rock-paper-scissors"],
    ["two GANs", "gan-grid"],
    [
      "two trails at step 1,000,000",
      "bloch-orbits",
      {
        runs: [
          { rule: "flow", step: 0.05 },
          { rule: "alternating", step: 0.05 },
        ],
      },
    ],
    ["six trails at step 1,000,000", "step-schedules", {}],
  ]) {
    const drawn = await openPage(`#g=${id}`, {});
    await drawn.close();
    const { page, close } = await openPage(`#g=${id}`);
    if (changes) {
      const view = {
        figures: ["bloch", "relative-entropy", "gap", "eigenvalues"],
        at: 1e6,
        speed: 0.01,
      };
      await load(page, {
        ...(await engine.read(`#g=${id}`)),
        ...changes,
        stop: { steps: 2e6 },
        view,
      });
      await page.waitForFunction(() => saddle.settled(), null, { polling: 100 });
      await page.keyboard.press("Space");
    }
    await page.waitForTimeout(500);
    await page.evaluate(() => Object.assign(window, { longestTask: 0 }));
    const script = await scriptPerFrame(page);
    printRow(
      name,
      changes ? "" : drawn.ready,
      script,
      (await page.evaluate(() => longestTask)) || "none",
    );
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
      "a map of 40,000 runs",
      "convergence-map",
      ({ view }) => ({
        view: { figures: ["map"], at: 0, sweep: { ...view.sweep, points: 200, cutoff: 20_000 } },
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
      // Each try has a seed of its own, since the page reuses the results of a scenario.
      let seed = 0;
      times.push(
        await best(async () => {
          await load(page, { ...scenario, ...changes(scenario), seed: ++seed });
          await page.waitForFunction(() => saddle.settled(), null, { polling: 20, timeout: 0 });
        }),
      );
      await close();
    }
    printRow(name, ...times, times[0] / times[1], 1.8);
  }
}

async function secondsToModes(scenario) {
  const { hash } = new URL(await engine.link(scenario, "file:///"));
  const { page, close } = await openPage(hash, {});
  const hasModes = () =>
    /modes 1[4-6]/.test(document.getElementById("standings").textContent) && performance.now();
  const time = await page.waitForFunction(hasModes, null, { polling: 50, timeout: 30_000 }).then(
    async (handle) => (await handle.jsonValue()) / 1000,
    () => "never",
  );
  await close();
  return time;
}

async function watch(page, scenario) {
  await load(page, scenario);
  const hasEnded = () =>
    document.querySelector("[data-name=play]").ariaLabel === "Play" && saddle.settled();
  await page.waitForFunction(hasEnded, null, { polling: 20, timeout: 0 });
}

export async function watching() {
  printHeading(
    "GANs on the page, in seconds",
    "networks",
    "from the link to 14 modes",
    "SGA in the module",
    "on the page",
    "cost",
    "beside the plain run",
    "cost",
  );
  const grid = await engine.read("#g=gan-grid");
  const paper = { ...(await engine.read("#g=gan-paper")), stop: { steps: 200 } };
  for (const both of [...[1, 2, 3, 4, 5].map((seed) => ({ ...grid, seed })), paper]) {
    const single = { ...both, runs: [both.runs[1]] };
    const found = both === paper ? "" : await secondsToModes(both);
    const { page, close } = await openPage();
    // Each try has a seed of its own, since the page's workers keep their training.
    let seed = 100 * both.seed;
    const anew = (scenario) => ({ ...scenario, seed: ++seed });
    const works = [
      () => engine.run(anew(single)),
      () => watch(page, anew(single)),
      () => watch(page, anew(both)),
    ];
    const times = works.map(() => Number.POSITIVE_INFINITY);
    for (const k of [0, 1, 2, 0, 1, 2]) times[k] = Math.min(times[k], await seconds(works[k]));
    await close();
    const [unwatched, ...watched] = times;
    printRow(
      both === paper ? "6×384, 200 steps" : `4×32, seed ${both.seed}`,
      found,
      unwatched,
      ...watched.flatMap((time) => [time, `${(100 * (time / unwatched - 1)).toFixed(0)}%`]),
    );
  }
}
