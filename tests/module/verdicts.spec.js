// Seeded properties of every label: it is the same when payoffs are scaled or shifted, or the game is
// relabelled, and it agrees with where runs really go.
import { expect, test } from "@playwright/test";
import { analyse, engine, numbersIn, randomFrom, run } from "./support.js";

const range = (count) => [...Array(count).keys()];
const table = (size, cell) => range(size).map((i) => range(size).map((j) => cell(i, j)));
const distance = (a, b) => Math.hypot(...a.map((x, k) => x - b[k]));

/** Each is a run that takes the same course when payoffs are `size` times as large. */
const RUNS = [
  () => ({ rule: "flow" }),
  (size) => ({ rule: "simultaneous", step: 0.3 / size }),
  (size) => ({ rule: "optimistic", step: 0.1 / size }),
  (size) => ({ rule: "extragradient", step: 0.2 / size }),
  (size) => ({ rule: "logit", temperature: 0.4 * size }),
  () => ({ rule: "smith" }),
  () => ({ rule: "best-response" }),
];

function restsOf(game, rule, start) {
  const runs = [{ ...rule, measure: ["restPoints"] }];
  const { restPoints } = run({ game, runs, start, stop: { steps: 0 } }).runs[0].measures;
  return restPoints.map(({ point, stability }) => ({ x: numbersIn(point), stability }));
}

function expectSameRests(found, wanted, place) {
  expect(found.length, place).toBe(wanted.length);
  for (const { x, stability } of wanted)
    expect(found.find((other) => distance(other.x, x) < 1e-5)?.stability, place).toBe(stability);
}

/** Payoffs without ties, so that every rest point is isolated. */
const randomPayoffs = (random, size) => table(size, () => (random.below(1001) - 500) / 100);

test("a rule's rest points keep their labels under scaling, shifting and relabelling", () => {
  const random = randomFrom(1);
  for (const turn of range(42)) {
    const rule = RUNS[turn % RUNS.length];
    const payoffs = randomPayoffs(random, 3);
    const order = random.shuffled(3);
    const [size, shift] = [random.pick([0.001, 0.1, 1000]), random.pick([0, -50, 1000])];
    const changed = table(3, (i, j) => size * (payoffs[order[i]][order[j]] + shift));
    const wanted = restsOf({ kind: "population", payoffs }, rule(1)).map(({ x, stability }) => ({
      x: order.map((k) => x[k]),
      stability,
    }));
    expectSameRests(
      restsOf({ kind: "population", payoffs: changed }, rule(size)),
      wanted,
      JSON.stringify([rule(1), payoffs, size, shift]),
    );
  }
});

test("runs stay by what attracts, and come to rest only at what is listed", () => {
  const random = randomFrom(2);
  let settled = 0;
  for (const turn of range(42)) {
    const rule = RUNS[turn % RUNS.length](1);
    const game =
      turn % 2
        ? { kind: "population", payoffs: randomPayoffs(random, 3) }
        : { kind: "matrix", payoffs: [randomPayoffs(random, 2), randomPayoffs(random, 2)] };
    const place = JSON.stringify([rule, game]);
    const inside = turn % 2 ? [0.5, 0.3, 0.2] : [0.6, 0.4, 0.3, 0.7];
    const endFrom = (x, time) =>
      numbersIn(
        run({
          game,
          runs: [rule],
          start: turn % 2 ? [x] : [x.slice(0, 2), x.slice(2)],
          stop: { time },
        }).runs[0].state,
      );
    const rests = restsOf(game, rule);
    for (const { x, stability } of rests) {
      const near = x.map((share, k) => 0.9999 * share + 0.0001 * inside[k]);
      if (stability === "attracting")
        expect(distance(endFrom(near, 500), x), place).toBeLessThan(1e-4);
    }
    const end = endFrom(inside, 500);
    const lingers = !rests.some(({ stability }) => stability === "attracting");
    if (lingers || distance(end, endFrom(inside, 1000)) > 1e-7) continue;
    settled += 1;
    expect(rests.find(({ x }) => distance(x, end) < 1e-5)?.stability, place).toBe("attracting");
  }
  expect(settled).toBeGreaterThan(20);
});

test("best responses close a zero-sum gap to rounding", () => {
  const game = {
    kind: "population",
    payoffs: [
      [0, -1, 1],
      [1, 0, -1],
      [-1, 1, 0],
    ],
  };
  const { runs } = run({
    game,
    start: [[0.5, 0.3, 0.2]],
    runs: [{ rule: "best-response" }],
    stop: { time: 40 },
  });
  expect(runs[0].measures.gap).toBeLessThan(1e-9);
});

const TERMS = ["x^2", "y^2", "x*y", "x", "y", "x^2*y", "x*y^2", "sin(x)", "tanh(y)*x"];

function randomLosses(random) {
  const terms = () =>
    range(4)
      .map(() => `${(random.below(41) - 20) / 10}*${random.pick(TERMS)}`)
      .join(" + ");
  return [`x^4/4 + ${terms()}`, `y^4/4 + ${terms()}`];
}

const smoothGame = (losses, order = [0, 1]) => ({
  kind: "smooth",
  players: order.map((k) => ({ variables: ["xy"[k]], loss: losses[k] })),
});

test("fixed points keep their labels when losses are scaled and shifted, and players swapped", () => {
  const random = randomFrom(3);
  for (const _ of range(30)) {
    const losses = randomLosses(random);
    const [size, shift] = [random.pick([1e-4, 0.1, 1e4]), random.pick([0, -7, 1e6])];
    const labelled = (game, arrange) =>
      analyse(game).fixedPoints.map(({ point, stable, attracting, localNash }) => ({
        x: arrange(numbersIn(point)),
        stability: `${[stable, attracting, localNash]}`,
      }));
    const changed = smoothGame(
      losses.map((loss) => `${size}*(${loss} + ${shift})`),
      [1, 0],
    );
    expectSameRests(
      labelled(changed, (x) => x.reverse()),
      labelled(smoothGame(losses), (x) => x),
      JSON.stringify([losses, size, shift]),
    );
  }
});

test("where descent converges there is a listed point, which attracts", () => {
  const random = randomFrom(4);
  let settled = 0;
  for (const _ of range(30)) {
    const game = smoothGame(randomLosses(random));
    const start = range(2).map(() => [(random.below(400) - 199.5) / 100]);
    const rule = { rule: "simultaneous", step: 0.02 };
    const { state, measures } = run({ game, start, runs: [rule], stop: { steps: 20_000 } }).runs[0];
    if (!(measures.fieldNorm < 1e-10)) continue;
    settled += 1;
    const reached = restsOf(game, rule, start).find(
      ({ x }) => distance(x, numbersIn(state)) < 1e-3,
    );
    expect(reached?.stability, JSON.stringify([game, start])).toBe("attracting");
  }
  expect(settled).toBeGreaterThan(15);
});

function basinsOf(payoffs, kind = "population") {
  const view = { shading: "basins", particles: 0 };
  const svg = engine.figure({
    version: 1,
    game: { kind, payoffs },
    runs: [{ rule: "flow" }],
    stop: { steps: 1 },
    view,
  });
  return [...svg.matchAll(/>(\d+% [^<]*)</g)].map(([, text]) => text).sort();
}

test("basins do not depend on the size of the payoffs, or on patience", () => {
  const chicken = [
    [
      [0, -1],
      [1, -1000],
    ],
    [
      [0, 1],
      [-1, -1000],
    ],
  ];
  expect(basinsOf(chicken, "matrix")).toEqual(["50% to A; B", "50% to B; A"]);
  const cycle = (win) => [
    [0, -1, win],
    [win, 0, -1],
    [-1, win, 0],
  ];
  expect(basinsOf(cycle(1.05))).toEqual([expect.stringMatching(/^100% to 0.33 A/)]);
  expect(basinsOf(cycle(1))).toEqual(["100% never rests"]);
  const random = randomFrom(5);
  for (const size of [1e-3, 0.1, 1e3, 1e6]) {
    const payoffs = table(3, (i, j) => random.below(5) + (i === j ? 5 : 0));
    expect(basinsOf(table(3, (i, j) => size * (payoffs[i][j] + 100)))).toEqual(basinsOf(payoffs));
  }
});

test("the equilibrium of greatest entropy does not depend on the order of the basis", () => {
  const random = randomFrom(6);
  for (const turn of range(40)) {
    const n = 3 + (turn % 2);
    const [u, v] = range(2).map(() => range(n * n).map(() => (random.below(2001) - 1000) / 500));
    const entropies = range(3).map(() => {
      const [alice, bob] = [random.shuffled(n), random.shuffled(n)];
      const at = (k) => n * alice[Math.floor(k / n)] + bob[k % n];
      const re = table(n * n, (i, j) => u[at(i)] * u[at(j)] - v[at(i)] * v[at(j)]);
      return run({
        game: { kind: "quantum", dims: [n, n], observable: { re } },
        stop: { steps: 0 },
      }).runs[0].measures.relativeEntropy;
    });
    expect(Math.max(...entropies) - Math.min(...entropies), `turn ${turn}`).toBeLessThan(1e-5);
  }
});
