import { execFileSync } from "node:child_process";
import {
  best,
  engine,
  ganOf,
  printHeading,
  printRow,
  python,
  quantumOf,
  random,
  run,
  seed,
  stepRate,
} from "./support.js";

export async function quantum() {
  printHeading(
    "MMWU on a dense observable, steps a second",
    "qubits a side",
    "Saddle",
    "NumPy",
    "ratio",
    "target",
  );
  for (const [k, target] of [200, 8, 3, 2, 1.5].entries()) {
    const n = 2 << k;
    const ours = await stepRate(
      { game: quantumOf(n, "generic"), runs: [{ rule: "simultaneous", step: 0.1 }] },
      1.5,
    );
    const theirs = python("mmwu", { n, seed });
    printRow(k + 1, ours, theirs, ours / theirs, target);
  }
}

export async function orbits() {
  printHeading(
    "Replicator orbits to t = 100, a second",
    "reported every",
    "error",
    "Saddle",
    "SciPy",
    "ratio",
    "target",
    "ratio with reading and analysis",
  );
  const [a, b, c] = [0, 1, 2].map(() => 0.5 + random.uniform());
  const payoffs = [
    [0, -a, b],
    [a, 0, -c],
    [-b, c, 0],
  ].map((row) => row.map((cell) => Number(cell.toFixed(2))));
  const start = [0.5, 0.3, 0.2];
  for (const step of [0.01, 1]) {
    const orbit = (time) =>
      run({
        game: { kind: "population", payoffs },
        start: [start],
        runs: [{ rule: "flow", step }],
        stop: { time },
      });
    const timeOf = async (time) =>
      (await best(() => Array.from({ length: 100 }, () => orbit(time)), 6)) / 100;
    const whole = await timeOf(100);
    const ours = 1 / (whole - (await timeOf(0)));
    const theirs = python("orbit", {
      payoffs,
      start,
      times: 100 / step + 1,
      ours: orbit(100).runs[0].state[0],
    });
    printRow(
      step,
      theirs.error.toExponential(0),
      ours,
      theirs.rate,
      ours / theirs.rate,
      50,
      1 / whole / theirs.rate,
    );
  }
}

/** The growth of a process's memory, in MB, while it runs a scenario. */
export function memoryOf(scenario) {
  const program = `import { loadEngine } from "./dist/engine.js";
    const engine = await loadEngine();
    const before = process.memoryUsage.rss();
    engine.run(JSON.parse(process.argv[1]));
    console.log((process.memoryUsage.rss() - before) / 2 ** 20);`;
  return Number(
    execFileSync(process.execPath, [
      "--input-type=module",
      "-e",
      program,
      JSON.stringify({ version: 1, ...scenario }),
    ]),
  );
}

export async function gans() {
  const { tensorflowRate } = await import("./tensorflow.js");
  const { jaxJsRate } = await import("./jax-js.js");
  printHeading(
    "GANs, steps a second",
    "networks",
    "rule",
    "Saddle",
    "TensorFlow.js",
    "jax-js",
    "ratio to the faster",
    "target",
    "native JAX",
    "ratio",
    "memory, MB",
  );
  const sizes = [
    [4, 32, 16, 128, [20, 40]],
    [6, 384, 64, 256, [10, 25]],
  ];
  const scenarioOf = (size, rule) => ({
    game: ganOf(...size),
    runs: [{ rule, optimizer: "rmsprop", step: 1e-4 }],
  });
  for (const [layers, width, latent, batch, targets] of sizes) {
    for (const [k, rule] of ["simultaneous", "sga"].entries()) {
      const scenario = scenarioOf([layers, width, latent, batch], rule);
      const ours = await stepRate(scenario, 2);
      const setup = { layers, width, latent, batch, adjusted: rule === "sga" };
      // The pure JavaScript back end takes minutes at the full size, and is never the faster there.
      const theirs = Math.max(
        await tensorflowRate("wasm", setup),
        width < 100 ? await tensorflowRate("cpu", setup) : 0,
      );
      const jaxJs = await jaxJsRate(setup);
      const jax = python("jax_gan", setup);
      printRow(
        `${layers}×${width}`,
        rule,
        ours,
        theirs,
        jaxJs,
        ours / Math.max(theirs, jaxJs),
        targets[k],
        jax,
        ours / jax,
        memoryOf({ ...scenario, stop: { steps: 3 } }),
      );
    }
  }

  printHeading(
    "Odd widths and batches, plain steps",
    "width",
    "batch",
    "GFLOP/s",
    "share of 32 and 128",
  );
  let usual;
  for (const [width, batch] of [
    [32, 128],
    [50, 100],
    [50, 50],
    [100, 50],
    [33, 101],
  ]) {
    const [discriminator, generator] = engine
      .run({ version: 1, game: ganOf(4, width, 16, batch), stop: { steps: 0 } }, { weights: true })
      .runs[0].state.map((layers) => layers.flatMap(({ weights }) => weights.flat()).length);
    // Three products for each layer of the generator, and six for the discriminator's.
    const flops =
      2 *
      batch *
      (3 * generator + 6 * discriminator) *
      (await stepRate(scenarioOf([4, width, 16, batch], "simultaneous"), 1));
    usual ??= flops;
    printRow(width, batch, flops / 1e9, flops / usual);
  }
}
