// Small games run as code that is compiled while they run. No number may depend on that.
import { expect, test } from "@playwright/test";
import { loadEngine } from "../../dist/engine.js";
import { randomScenario } from "./random-scenarios.js";
import { engine, entry, randomFrom, smooth } from "./support.js";

const declining = await loadEngine();
const { Module } = WebAssembly;

/** Does some work while the host's compiler is replaced. */
function withCompiler(construct, work) {
  const before = WebAssembly.Module;
  WebAssembly.Module = new Proxy(Module, { construct });
  try {
    return work();
  } finally {
    WebAssembly.Module = before;
  }
}

/** As in a browser that will not compile on its main thread. */
const uncompiled = (work) =>
  withCompiler(
    () => {
      throw new RangeError("too large");
    },
    () => work(declining),
  );

function compilations(work) {
  let count = 0;
  const counting = (_, [bytes]) => {
    count++;
    return new Module(bytes);
  };
  withCompiler(counting, work);
  return count;
}

for (const kind of ["smooth", "matrix", "quantum"]) {
  test(`random rules on random ${kind} games give the same bits, compiled or not`, () => {
    let lasting = 0;
    const compiled = compilations(() => {
      for (let seed = 1; seed <= 100; seed++) {
        const scenario = randomScenario(randomFrom(seed), kind);
        const { runs } = engine.run(scenario);
        expect(runs, JSON.stringify(scenario)).toEqual(
          uncompiled((other) => other.run(scenario).runs),
        );
        if (runs[0].steps > 3000) lasting++;
      }
    });
    expect(lasting).toBeGreaterThan(60);
    expect(compiled).toBeGreaterThan(50);
  });
}

test("a run that diverges after it is compiled stops at its last finite step", () => {
  const scenario = { ...entry("bilinear"), runs: [{ rule: "simultaneous", step: 0.3 }] };
  scenario.stop = { steps: 20_000 };
  const [run] = engine.run(scenario).runs;
  expect(run.status).toBe("diverged");
  expect(run.steps).toBeGreaterThan(8000);
  expect(run).toEqual(uncompiled((other) => other.run(scenario).runs[0]));
});

for (const id of ["convergence-map", "additive-noise", "four-players"]) {
  test(`the lanes of ${id} draw the same figure, compiled or not`, () => {
    const scenario = entry(id);
    scenario.view = { ...scenario.view, paths: 101, sweep: { ...scenario.view.sweep, points: 19 } };
    expect(engine.figure(scenario)).toBe(uncompiled((other) => other.figure(scenario)));
  });
}

test("an ensemble counts the paths that leave the domain, and draws the rest", () => {
  const drawn = (amplitude) =>
    engine.figure({
      version: 1,
      game: smooth({ x: "x^2/2 - log(x)", y: "y^2/2" }),
      runs: [{ rule: "simultaneous", noise: { amplitude } }],
      stop: { steps: 2000 },
      view: { figures: ["ensemble"], paths: 100 },
    });
  expect(drawn(0.5)).not.toContain("diverged");
  expect(drawn(2.5).replace(/\s*(<[^>]*>\s*)+/g, " ")).toMatch(/, \d+ diverged and left out/);
  expect(drawn(50)).toContain("Every path has diverged");
});

test("moving a slider compiles nothing, and old code is let go", async () => {
  const fresh = await loadEngine();
  const runWith = (loss, lambda) =>
    fresh.run({
      version: 1,
      game: { kind: "smooth", players: [{ variables: ["x", "y"], loss }] },
      runs: [{ rule: "consensus", gamma: lambda, step: 1e-4 }],
      stop: { steps: 4000 },
    }).runs[0].state;
  const first = runWith("x^2*y^2", 0.3);
  expect(compilations(() => [0, 1, 2.5].map((lambda) => runWith("x^2*y^2", lambda)))).toBe(0);
  for (let k = 0; k < 80; k++) runWith(`x^${2 + (k % 10)}*y^${3 + Math.floor(k / 10)}`, 0.3);
  expect(compilations(() => expect(runWith("x^2*y^2", 0.3)).toEqual(first))).toBe(1);
});
