import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { blockDifference, readPdf, svgPixels } from "./readers.js";
import { engine, entry, expectNear, saddle, smooth } from "./support.js";

const at = (id, moment, view) => ({
  ...entry(id),
  view: { ...entry(id).view, at: moment, ...view },
});
const rowsOf = (csv) =>
  csv
    .trimEnd()
    .split("\n")
    .map((line) => line.match(/("[^"]*"|[^,]*)(,|$)/g).map((cell) => cell.replace(/,$/, "")));

for (const [size, points] of [
  ["column", [240.94, 198.43]],
  ["two-columns", [504.57, 283.46]],
  ["slide", [1440, 810]],
  ["2 × 1.6 in", [144, 115.2]],
]) {
  test(`a PDF of size ${size} has its font, type of 7 pt, and no word outside it`, async () => {
    const pdf = readPdf(await engine.pdf(entry("rock-paper-scissors"), { size, figure: "gap" }));
    expectNear(pdf.points, points, 0.01);
    expect(pdf.fonts).toHaveLength(2);
    for (const font of pdf.fonts)
      expect(font).toMatch(/^SourceSans3.* CID TrueType +Identity-H +yes +\w+ +yes/);
    expect(pdf.text).toContain("time t");
    expect(pdf.images).toBe(0);
    expect(Math.min(...pdf.typeSizes)).toBeGreaterThanOrEqual(7);
    expect(pdf.words.filter(({ left, right }) => left < 0 || right > points[0])).toEqual([]);
  });
}

for (const [name, scenario, figure] of [
  ["spheres", entry("bloch-orbits")],
  ["basins", entry("zeeman")],
  ["a map", entry("convergence-map")],
  ["curves", entry("rock-paper-scissors"), "gap"],
  ["a GAN", at("gan-grid", 300), "density"],
]) {
  test(`Poppler draws the PDF of ${name} as librsvg draws the SVG`, async () => {
    const options = { figure, size: "800x560px", particles: false };
    const svg = svgPixels(engine.figure(scenario, options), 1600, 1120);
    const pdf = readPdf(await engine.pdf(scenario, options)).pixels(1600, 1120);
    const blank = { ...svg, data: Buffer.alloc(svg.data.length, 255) };
    expect(blockDifference(svg, blank, 40)).toBeGreaterThan(40);
    expect(blockDifference(svg, pdf, 40)).toBeLessThan(15);
  });
}

for (const size of ["column", "slide"]) {
  test(`a portrait without particles is under 100 kB, at the size of a ${size}`, async () => {
    const short = ["rock-paper-scissors", "zeeman", "shapley", "two-players", "bloch-orbits"];
    for (const id of [...short, "moran", "poincare", "quantum-chaos", "step-schedules"]) {
      const figure = id === "poincare" ? "portrait" : id.match(/quantum|step/) ? "bloch" : "";
      const options = { figure, size, particles: false };
      expect((await engine.pdf(entry(id), options)).length, id).toBeLessThan(100_000);
      expect(Buffer.byteLength(engine.figure(entry(id), options)), id).toBeLessThan(100_000);
    }
  });
}

/** A spiral from a radius of 1 inward, which takes 2π for each turn. */
const spiral = (damping, time) => ({
  version: 1,
  game: smooth({ x: `x*y + ${damping}*x^2/2`, y: `-x*y + ${damping}*y^2/2` }),
  start: [[1], [0]],
  runs: [{ rule: "flow", step: 0.25 }],
  stop: { time },
  view: { particles: 0 },
});

/** How blue the picture is round each of some circles about the origin, from 0 to 1. */
function inkAt(svg, radii) {
  const { data, width } = svgPixels(svg, 800, 560);
  const blue = (x, y) => {
    const at = 4 * (Math.round(y) * width + Math.round(x));
    return (data[at + 2] - data[at]) / 0xb2;
  };
  // The frame of the plane, which spans 4, is the widest grey line.
  const isFrame = (x, y) => data[4 * (y * width + x)] < 230 && Math.abs(blue(x, y)) < 0.1;
  const across = Array.from({ length: width }, (_, x) => x).filter((x) =>
    [60, 70, 80, 90, 470, 480].every((y) => isFrame(x, y)),
  );
  const down = Array.from({ length: 560 }, (_, y) => y).filter((y) =>
    [110, 130, 150, 500, 520].every((x) => isFrame(x, y)),
  );
  const [cx, cy] = [across, down].map((all) => (all[0] + all.at(-1)) / 2);
  const unit = (across.at(-1) - across[0]) / 4;
  return radii.map((radius) => {
    const ring = Array.from({ length: 360 }, (_, k) =>
      blue(cx + unit * radius * Math.cos(k), cy + unit * radius * Math.sin(k)),
    );
    return ring.reduce((a, b) => a + b) / ring.length;
  });
}

const from = (first, last) =>
  Array.from({ length: 40 }, (_, k) => first + ((last - first) * k) / 39);
const greatestRise = (values) => Math.max(...values.slice(1).map((value, k) => value - values[k]));

test("a trail that is too heavy is thinned evenly, from its start to its head", () => {
  const svg = engine.figure(spiral(0.0005, 2000));
  expect(Buffer.byteLength(svg)).toBeLessThan(100_000);
  const ink = inkAt(svg, from(Math.exp(-1) + 0.02, 0.97));
  expect(Math.min(...ink)).toBeGreaterThan(0.4);
  expect(greatestRise(ink)).toBeLessThan(0.15);
  expectNear(inkAt(svg, [0.3, 1.15]), [0, 0], 0.02);
});

test("a tight spiral darkens evenly toward its centre, and has no rings", () => {
  const ink = inkAt(engine.figure(spiral(0.004, 700)), from(0.12, 0.6));
  expect(greatestRise(ink)).toBeLessThan(0.05);
  expect(ink[0]).toBeGreaterThan(ink.at(-1) + 0.2);
});

test("a portrait's numbers have every share", () => {
  const [head, ...rows] = rowsOf(engine.numbers(entry("zeeman")));
  expect(head.slice(0, 4)).toEqual(["series", "A", "B", "C"]);
  expect(new Set(rows.map(([series]) => series)).size).toBeGreaterThan(2);
  const sums = rows.map(([, a, b, c]) => Number(a) + Number(b) + Number(c));
  expect(sums.filter((sum) => !(Math.abs(sum - 1) < 1e-6))).toEqual([]);
});

test("a long title stops short of the clock, and either can be left out", async () => {
  const scenario = { ...entry("bilinear"), title: "Wide ".repeat(39), view: { at: 12.345 } };
  const wordsOf = async (options) =>
    readPdf(await engine.pdf(scenario, { size: "column", particles: false, ...options })).words;
  const heading = (await wordsOf()).filter(({ top }) => top < 10);
  const clock = heading.find(({ text }) => ["t", "step"].includes(text));
  expect(heading.findLast(({ text }) => text.includes("…")).right).toBeLessThan(clock.left);
  expect(
    (await wordsOf({ title: false, clock: false })).filter(({ text }) => /Wide|12\.3/.test(text)),
  ).toEqual([]);
});

test("text that the font lacks is refused in a PDF, and kept in an SVG that stays valid", async () => {
  const scenario = { ...entry("bilinear"), title: "博弈 \ufffe", view: { particles: 0 } };
  await expect(engine.pdf(scenario)).rejects.toThrow(/font has no "博"/);
  expect(svgPixels(engine.figure(scenario), 80, 56).width).toBe(80);
  expect((await engine.read(engine.figure(scenario))).title).toBe(scenario.title);
});

test("a size that is none is refused", () => {
  for (const size of [
    "85x70",
    "85mm",
    "85mmx3in",
    "1x1mm",
    "1e9x5px",
    "9000x9000px",
    "x70mm",
    "1..2x3in",
  ])
    expect(() => engine.figure(entry("bilinear"), { size }), size).toThrow(/^size: /);
});

test("a figure's numbers are those that it draws", () => {
  const scenario = {
    ...entry("bilinear"),
    start: [[1], [0]],
    runs: [{ rule: "flow" }],
    stop: { time: 3 },
  };
  const [head, ...rows] = rowsOf(engine.numbers(scenario, { figure: "plane" }));
  expect(head.slice(0, 5)).toEqual(expect.arrayContaining(["series", "x", "y"]));
  const orbit = rows.filter(([series]) => series === "Gradient flow");
  expect(orbit).toHaveLength(301);
  const column = (name) => orbit.map((row) => Number(row[head.indexOf(name)]));
  expectNear(column("x"), column("time").map(Math.cos), 1e-6);

  const basins = rowsOf(engine.numbers(entry("zeeman"))).filter(([series]) => series === "basins");
  const share = basins.filter((row) => row.includes("to A")).length / basins.length;
  expectNear(share, 0.36, 0.015);
  const map = rowsOf(engine.numbers(entry("convergence-map")));
  expect(map).toHaveLength(64 * 64 + 1);
  expect(map[0]).toContain("spectral radius");
});

test("the command writes the format of the file's ending", async () => {
  const file = (ending) => test.info().outputPath(`figure.${ending}`);
  const write = (ending, ...flags) =>
    saddle(["figure", "#g=zeeman", "--output", file(ending), ...flags]);
  const options = { size: "85x70mm", title: false, particles: false };
  for (const ending of ["pdf", "svg", "csv"])
    expect(write(ending, "--size", "85x70mm", "--no-title", "--no-particles")).toMatchObject({
      status: 0,
      stdout: "",
      stderr: "",
    });
  const scenario = await engine.read("#g=zeeman");
  expect(readFileSync(file("pdf")).equals(await engine.pdf(scenario, options))).toBe(true);
  expect(readFileSync(file("svg"), "utf8") === engine.figure(scenario, options)).toBe(true);
  expect(readFileSync(file("csv"), "utf8") === engine.numbers(scenario)).toBe(true);
  expect(write("png")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(".svg, .pdf or .csv"),
  });
});

test("the command's numbers do not depend on its threads", () => {
  const gan = { ...entry("gan-cures"), stop: { steps: 200 } };
  for (const [scenario, ...args] of [
    [gan, "run", "--weights"],
    [gan, "run", "--csv"],
    [{ ...gan, view: { seeds: 3 } }, "figure", "--csv", "--figure", "seeds"],
    [entry("convergence-map"), "figure", "--csv"],
    [entry("limit-cycle"), "figure"],
    [entry("additive-noise"), "figure", "--csv", "--figure", "mean-square"],
  ]) {
    const [one, five] = ["1", "5"].map((threads) =>
      saddle([...args, "--threads", threads, "-"], JSON.stringify(scenario)),
    );
    expect(one.status).toBe(0);
    expect(one.stdout === five.stdout, `${args}`).toBe(true);
  }
});

test("long work shows its progress on a terminal, and nowhere else", () => {
  test.skip(process.platform !== "linux", "util-linux's script provides the terminal");
  const command = "node dist/saddle.js run '#g=gan-grid' > /dev/null";
  expect(`${spawnSync("script", ["-qec", command, "/dev/null"]).stdout}`).toMatch(/saddle: \d+%/);
  expect(`${spawnSync("sh", ["-c", command]).stderr}`).toBe("");
});

test("an uncaught refusal prints a few lines", () => {
  const program = `import { loadEngine } from "./dist/engine.js"; (await loadEngine()).run({ version: 1 });`;
  const { stderr } = spawnSync(process.execPath, ["--input-type=module", "-e", program], {
    encoding: "utf8",
  });
  expect(stderr).toContain("Refusal");
  expect(stderr.length).toBeLessThan(2000);
});
