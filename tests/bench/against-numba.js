// Small games, where the strongest peer is a loop compiled by Numba.
import {
  best,
  engine,
  printHeading,
  printRow,
  python,
  random,
  seed,
  smoothOf,
  stepRate,
} from "./support.js";

const numba = (loop, input) => python("numba", { loop, ...input });
const between = (low, high) => Number((low + (high - low) * random.uniform()).toFixed(2));
const range = (count, at) => Array.from({ length: count }, (_, k) => at(k / (count - 1), k));
const logs = (shares) => shares.flat().map(Math.log);

/** Each game is given twice: as Saddle reads it, and as the peer's numbers and start. */
function coupled(coupling, cubic) {
  const names = [..."xyzv"].slice(0, coupling.length);
  const loss = (name, i) =>
    names
      .map((other, j) => `${coupling[i][j]}*${name}*${other}${i === j ? "/2" : ""}`)
      .join(" + ") + (cubic ? ` + ${name}^4/4` : "");
  return {
    name: `SGA, ${names.length} variables, ${cubic ? "quartic" : "quadratic"}`,
    ours: { game: smoothOf(Object.fromEntries(names.map((name, i) => [name, loss(name, i)]))) },
    theirs: { game: { kind: "smooth", coupling, cubic }, start: names.map(() => 1) },
    run: { rule: "sga" },
  };
}

/** Mostly rotation, about one fixed point at the origin. */
function rotating(size, cubic) {
  const turn = random.table(size, size, () => between(0.5, 2));
  const cell = (i, j) => (i === j ? turn[i][i] / 50 : i < j ? turn[i][j] : -turn[j][i]);
  return coupled(
    turn.map((row, i) => row.map((_, j) => cell(i, j))),
    cubic,
  );
}

function matrixGame(payoffs, start) {
  const cells = payoffs.map((table) => table.flat());
  return {
    name: `MWU, ${payoffs[0].length}×${payoffs[0].length}`,
    ours: { game: { kind: "matrix", payoffs }, start },
    theirs: { game: { kind: "matrix", payoffs }, start: logs(start) },
    run: { rule: "simultaneous" },
    width: Math.max(...cells.map((all) => Math.max(...all) - Math.min(...all))),
  };
}

/** Zero-sum, and near enough to rock-paper-scissors to have an equilibrium inside. */
function cycling() {
  const cell = (i, j) => [0, -1, 1][(j - i + 3) % 3] + between(-0.3, 0.3);
  const table = range(3, (_, i) => range(3, (_, j) => cell(i, j)));
  return matrixGame(
    [table, table.map((row) => row.map((one) => -one))],
    [
      [0.5, 0.3, 0.2],
      [0.2, 0.2, 0.6],
    ],
  );
}

function qubitGame() {
  const paulis = range(4, (_, i) =>
    range(4, (_, j) => between(-0.2, 0.2) + (i && i === j ? 1 : 0)),
  );
  const observable = paulis.flatMap((row, i) => row.map((c, j) => `${c}*${"IXYZ"[i]}${"IXYZ"[j]}`));
  const bloch = [
    [0.5, 0, 0],
    [0, 0, 0.5],
  ];
  return {
    name: "MMWU, 1 qubit",
    ours: {
      game: { kind: "quantum", dims: [2, 2], observable: observable.join(" + ") },
      start: bloch.map(([x, , z]) => ({
        re: [
          [(1 + z) / 2, x / 2],
          [x / 2, (1 - z) / 2],
        ],
      })),
    },
    theirs: { game: { kind: "qubits", paulis }, start: bloch.flat().map(Math.atanh) },
    run: { rule: "simultaneous" },
    width: 4,
  };
}

const smoothGames = () => [rotating(2, 0), rotating(2, 1), rotating(4, 0), rotating(4, 1)];

export async function oneRun() {
  printHeading(
    "One run of a small game, steps a second",
    "run",
    "Saddle",
    "Numba",
    "ratio",
    "target",
  );
  for (const { name, ours, theirs, run } of [...smoothGames(), cycling(), qubitGame()]) {
    const step = run.rule === "sga" ? 1e-7 : 1e-4;
    const rate = await stepRate({ ...ours, runs: [{ ...run, step }] }, 1);
    const peer = numba("one_run", { ...theirs, eta: step });
    printRow(name, rate, peer, rate / peer, run.rule === "sga" ? 0.6 : 1);
  }
}

const drawing = (scenario, figure) =>
  best(() => engine.figure({ version: 1, seed, ...scenario }, { figure }), 4);

async function mapRow({ name, ours, theirs, run, width = 1 }) {
  const smooth = run.rule === "sga";
  const [points, cutoff, low, high] = [64, 5000, 0.002, 0.5];
  const y = smooth
    ? { setting: "lambda", range: [0, 1.5] }
    : { setting: "momentum", range: [-0.6, 0.6] };
  const sweep = { x: { setting: "step", range: [low, high], log: true }, y, points, cutoff };
  const runs = [smooth ? run : { ...run, optimizer: "momentum" }];
  const time = await drawing({ ...ours, runs, stop: { steps: 0 }, view: { sweep } }, "map");
  const peer = numba("convergence_map", {
    ...theirs,
    etas: range(points, (share) => low * (high / low) ** share),
    values: range(points, (share) => y.range[0] + share * (y.range[1] - y.range[0])),
    cutoff,
    width,
  });
  return [`map of 4096 runs: ${name}`, time, peer.seconds];
}

const lattice = (at) => range(257, (x) => range(257, (y) => at(x, y))).flat();

/** The time that shading a portrait by its basins adds. */
async function shading(scenario, figure) {
  const timeWith = (shading) =>
    drawing({ ...scenario, stop: { steps: 0 }, view: { particles: 0, zoom: 1, shading } }, figure);
  return (await timeWith("basins")) - (await timeWith("none"));
}

async function wellsRow() {
  const [depth, tie, eta] = [between(0.5, 1), between(0.1, 0.2), 0.01];
  const hessian = [
    [-depth, tie],
    [tie, 1],
  ];
  const scenario = { ...coupled(hessian, 1).ours, runs: [{ rule: "simultaneous", step: eta }] };
  const end = engine.run({ version: 1, ...scenario, stop: { steps: 1e5 } }).runs[0].state.flat();
  const peer = numba("basins", {
    game: { kind: "descent", hessian, wells: true },
    starts: lattice((x, y) => [4 * x - 2.001, 4 * y - 2.002]),
    ends: [end, end.map((one) => -one)],
    eta,
    within: 0.08,
  });
  return ["basins: descent, two wells", await shading(scenario, "plane"), peer];
}

async function coordinationRow() {
  const diagonal = () => [
    [between(1, 2), 0],
    [0, between(1, 2)],
  ];
  const shares = (...firsts) => firsts.map((first) => [first, 1 - first]);
  const { ours, theirs } = matrixGame([diagonal(), diagonal()], shares(0.4, 0.5));
  const eta = 0.02;
  const peer = numba("basins", {
    game: theirs.game,
    starts: lattice((x, y) => logs(shares(0.001 + 0.998 * x, 0.001 + 0.998 * y))),
    ends: [shares(0, 0).flat(), shares(1, 1).flat()],
    eta,
    within: 0.02,
  });
  const scenario = { ...ours, runs: [{ rule: "simultaneous", step: eta }] };
  return ["basins: MWU, 2×2", await shading(scenario, "portrait"), peer];
}

async function ensembleRow({ name, ours, theirs, run }) {
  const [paths, steps, eta, amplitude] = [2000, 5000, 0.02, 0.5];
  const runs = [{ ...run, step: eta, noise: { amplitude } }];
  const time = await drawing({ ...ours, runs, stop: { steps }, view: { paths } }, "mean-square");
  return [
    `2000 noisy paths: ${name}`,
    time,
    numba("ensemble", { ...theirs, eta, amplitude, paths, steps }),
  ];
}

export async function manyRuns() {
  printHeading(
    "Many runs of a small game, in milliseconds",
    "figure",
    "Saddle",
    "Numba",
    "times as fast",
    "target",
  );
  const print = ([name, ours, theirs]) =>
    printRow(name, 1000 * ours, 1000 * theirs, theirs / ours, 3);
  for (const game of [...smoothGames(), cycling(), qubitGame()]) print(await mapRow(game));
  print(await wellsRow());
  print(await coordinationRow());
  for (const game of [rotating(2, 1), rotating(4, 1)]) print(await ensembleRow(game));
}
