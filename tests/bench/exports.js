import { spawnSync } from "node:child_process";
import { openPage } from "./page.js";
import { best, engine, ganOf, printHeading, printRow, seconds, seed, stepRate } from "./support.js";

const entry = async (id, view) => {
  const scenario = await engine.read(`#g=${id}`);
  return { ...scenario, view: { ...scenario.view, ...view } };
};

export async function penalties() {
  printHeading(
    "A penalised step of a GAN, against a plain one",
    "networks",
    "R1",
    "WGAN-GP",
    "target",
  );
  for (const size of [
    [4, 32, 16, 128],
    [6, 384, 64, 256],
  ]) {
    const rateOf = (more) =>
      stepRate(
        {
          game: ganOf(...size),
          runs: [{ rule: "simultaneous", optimizer: "rmsprop", step: 1e-4, ...more }],
        },
        1.5,
      );
    const plain = await rateOf();
    printRow(
      `${size[0]}×${size[1]}`,
      plain / (await rateOf({ penalty: { kind: "r1" } })),
      plain / (await rateOf({ loss: "wasserstein", penalty: { kind: "gradient" } })),
      2,
    );
  }
}

export async function threads() {
  printHeading(
    "The command on two cores against one, in seconds",
    "work",
    "one",
    "two",
    "ratio",
    "target",
  );
  const runs = [1e-3, 5e-4, 2e-4, 1e-4].map((step) => ({
    rule: "simultaneous",
    optimizer: "rmsprop",
    step,
  }));
  const gan = { ...(await entry("gan-grid")), runs, stop: { steps: 8000 }, seed };
  for (const [name, scenario, ...args] of [
    ["four GANs", gan, "run"],
    [
      "a GAN over four seeds",
      { ...gan, runs: runs.slice(0, 1), view: { seeds: 4, at: 0 } },
      "figure",
      "--figure",
      "seeds",
    ],
    ["a Lyapunov map", await entry("poincare", { at: 0 }), "figure", "--figure", "lyapunov-map"],
  ]) {
    const timeOn = (count) =>
      best(
        () =>
          spawnSync(process.execPath, ["dist/saddle.js", ...args, "--threads", count, "-"], {
            input: JSON.stringify(scenario),
            maxBuffer: 1 << 28,
          }),
        2,
      );
    const [one, two] = [await timeOn("1"), await timeOn("2")];
    printRow(name, one, two, one / two, 1.8);
  }
}

async function printFiles() {
  printHeading(
    "Files of one column in the module, in milliseconds and kB",
    "figure",
    "PDF",
    "kB",
    "SVG",
    "kB",
    "CSV",
  );
  for (const [id, particles] of [
    ["rock-paper-scissors", false],
    ["rock-paper-scissors", true],
    ["zeeman", false],
    ["bloch-orbits", false],
  ]) {
    const [scenario, options] = [await entry(id), { size: "column", particles }];
    printRow(
      particles ? `${id}, with particles` : id,
      1000 * (await best(() => engine.pdf(scenario, options))),
      (await engine.pdf(scenario, options)).length / 1000,
      1000 * (await best(() => engine.figure(scenario, options))),
      Buffer.byteLength(engine.figure(scenario, options)) / 1000,
      1000 * (await best(() => engine.numbers(scenario))),
    );
  }
}

export async function files() {
  await printFiles();
  printHeading("Seconds to make a slide's video", "figure", "of 1 second", "of 4 seconds");
  const { page, close } = await openPage();
  for (const id of ["bloch-orbits", "rock-paper-scissors"]) {
    await page.evaluate((scenario) => saddle.load(scenario), await entry(id, { at: 0 }));
    for (const name of ["export", "export.figure"])
      await page.locator(`[data-name="${name}"]`).press("Enter");
    await page.getByLabel("Format").selectOption("mp4");
    const times = [];
    for (const length of ["1", "4"]) {
      await page.getByLabel("Length in seconds").fill(length);
      const save = () => page.getByRole("button", { name: "Save", exact: true }).click();
      times.push(
        await seconds(() => Promise.all([page.waitForEvent("download", { timeout: 0 }), save()])),
      );
    }
    printRow(id, ...times);
    await page.keyboard.press("Escape");
  }
  await close();
}
