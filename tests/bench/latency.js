// From a real key or a real drag to what it changes on the screen.
import { User } from "../browser/support.js";
import { openPage } from "./page.js";
import {
  matrixOf,
  median,
  printHeading,
  printRow,
  quantumOf,
  random,
  seed,
  smoothOf,
} from "./support.js";

/** Notes when input comes, when the runs' numbers change, and each new picture of a map. */
function watchChanges() {
  const began = (event) => Object.assign(window, { inputAt: event.timeStamp, changes: [] });
  for (const type of ["keydown", "pointermove"]) addEventListener(type, began, true);
  const note = (change) => window.changes?.push({ after: performance.now() - inputAt, ...change });
  const standings = document.getElementById("standings");
  new MutationObserver(() => note({ text: standings.textContent })).observe(standings, {
    subtree: true,
    childList: true,
    characterData: true,
  });
  const { prototype } = WebGL2RenderingContext;
  const { texImage2D } = prototype;
  prototype.texImage2D = function (...given) {
    const [width, , , , , heap, offset] = given.slice(3);
    const warmth = Array.from({ length: width === 64 ? 4096 : 0 }, (_, k) =>
      Math.sign(heap[offset + 4 * k] - heap[offset + 4 * k + 2]),
    );
    if (width === 64) note({ warmth: warmth.every((one) => one === warmth[0]) ? warmth[0] : 0 });
    texImage2D.apply(this, given);
  };
}

async function opened(scenario) {
  const { page, close } = await openPage();
  await page.evaluate((scenario) => saddle.load(scenario), { version: 1, seed, ...scenario });
  await page.evaluate(watchChanges);
  const user = new User(page);
  await user.settle();
  const changes = async () => {
    await user.settle();
    await page.waitForTimeout(200);
    return page.evaluate(() => window.changes);
  };
  return { page, user, changes, close };
}

/** Each term gives the rule code that has not been compiled before. */
async function keystrokes(scenario) {
  const { page, user, changes, close } = await opened({
    ...scenario,
    runs: [{ rule: "typed", formula: "next w = w - eta*xi", step: 0.002 }],
    stop: { steps: 5000 },
    view: { at: 5000, particles: 0 },
  });
  await user.click("run.0.formula");
  await page.keyboard.press("ControlOrMeta+End");
  const times = [];
  for (const term of ["AT(xi)", "JT(xi)", "prev(xi)", "J(xi)", "S(xi)", "xi(w0)", "w"]) {
    await page.keyboard.type(` - eta*${term.slice(0, -1)}`);
    await changes();
    await page.keyboard.type(term.at(-1));
    const texts = (await changes()).filter(({ text }) => text);
    times.push(texts.find(({ text }) => text === texts.at(-1).text).after);
  }
  await close();
  return times;
}

/** The slider goes from end to end, which turns every cell from cool to warm, or back. */
async function drags(losses) {
  const x = { setting: "step", range: [0.01, 0.2], log: true };
  const { page, user, changes, close } = await opened({
    game: smoothOf(losses),
    parameters: { a: 1 },
    start: [[0.5], [0.5]],
    runs: [{ rule: "sga" }],
    stop: { steps: 0 },
    view: {
      figures: ["map"],
      sliders: { a: [-1, 1] },
      sweep: { x, y: { setting: "lambda", range: [0, 0.2] }, points: 64 },
    },
  });
  const ends = [await user.point("parameter.a", 0.02), await user.point("parameter.a", 0.98)];
  await page.mouse.move(...ends[1]);
  await page.mouse.down();
  await changes();
  const times = [];
  for (let k = 0; k < 9; k++) {
    await page.mouse.move(...ends[k % 2]);
    times.push((await changes()).find(({ warmth }) => warmth === (k % 2 ? -1 : 1)).after);
  }
  await close();
  return times;
}

export async function latency() {
  printHeading(
    "From input to the screen, in milliseconds",
    "change",
    "median",
    "slowest",
    "target",
  );
  const print = (name, times) => printRow(name, median(times), Math.max(...times), 50);
  const c = (0.5 + random.uniform()).toFixed(2);
  const losses = { x: `a*(x^2/2 + x^4/20) + ${c}*x*y`, y: `a*y^2/2 - ${c}*x*y` };
  for (const [name, scenario] of Object.entries({
    smooth: { game: smoothOf(losses), parameters: { a: 0.1 } },
    "3×3": { game: matrixOf(3) },
    qubit: { game: quantumOf(2, "generic"), start: ["random", "random"] },
  }))
    print(`a key in a rule, to its numbers at step 5000: ${name}`, await keystrokes(scenario));
  print("a slider's move, to a whole coarse map of 4096 runs", await drags(losses));
}
