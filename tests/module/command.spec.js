import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { deflateRawSync, gzipSync, inflateRawSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { engine, entry, saddle } from "./support.js";

const FILE = "web/gallery/rock-paper-scissors.json";
const linkOf = (text) => `index.html#s=${deflateRawSync(text).toString("base64url")}`;

test("run prints the result, the same from a file, a link and standard input", () => {
  const printed = saddle(["run", FILE]).stdout;
  expect(JSON.parse(printed)).toEqual(engine.run(entry("rock-paper-scissors")));
  for (const input of [
    saddle(["link", FILE]).stdout.trim(),
    linkOf(readFileSync(FILE)),
    "index.html#g=rock-paper-scissors",
  ]) {
    expect(saddle(["run", input]).stdout).toBe(printed);
  }
  expect(saddle(["run", "-"], readFileSync(FILE)).stdout).toBe(printed);
});

test("a link is base64url of deflate-raw, with every default spelled out", () => {
  const [base, packed] = saddle(["link", FILE, "--base", "https://example.org/s/"])
    .stdout.trim()
    .split("#s=");
  expect(base).toBe("https://example.org/s/");
  expect(JSON.parse(inflateRawSync(Buffer.from(packed, "base64url"))).runs[1]).toEqual({
    rule: "simultaneous",
    step: 0.1,
    field: "payoff",
    decay: 0,
    optimizer: "plain",
  });
});

test("no link ends in punctuation, which Markdown would take off", async () => {
  const scenario = await engine.read("#g=hawk-dove");
  let padded = 0;
  for (let seed = 0; seed < 1500; seed++) {
    const link = await engine.link({ ...scenario, seed, title: `Week ${seed ** 3}` });
    expect(link).toMatch(/#s=[\w-]*[A-Za-z\d]$/);
    const text = `${inflateRawSync(Buffer.from(link.split("#s=")[1], "base64url"))}`;
    expect(JSON.parse(text).seed).toBe(seed);
    if (text.endsWith(" ")) padded++;
  }
  expect(padded, "some would have").toBeGreaterThan(0);
});

test("a gallery link sets parameters, and --as reads a population", () => {
  expect(
    JSON.parse(saddle(["run", "#g=rock-paper-scissors&w=2"]).stdout).scenario.parameters,
  ).toEqual({ w: 2, l: 1 });
  expect(
    JSON.parse(saddle(["run", "-", "--as", "population"], "0 1\n2 0").stdout).analysis.restPoints[2]
      .fractions,
  ).toEqual(["1/3", "2/3"]);
});

test("--csv prints the series, and figure an SVG", () => {
  const lines = saddle(["run", FILE, "--csv"]).stdout.trim().split("\n");
  expect(lines[0]).toMatch(/^run,rule,step,time,share\.1\.1,.*relativeEntropy/);
  expect(lines.at(-1)).toMatch(/^3,optimistic,1000,100,/);
  expect(saddle(["figure", FILE, "--figure", "gap"]).stdout).toMatch(
    /^<svg .*<title>Rock, paper, scissors: Gap<\/title>.*<\/svg>\n$/s,
  );
});

const whole = linkOf(readFileSync(FILE));
for (const [name, args, input, message] of [
  ["a cut-off link", ["run", whole.slice(0, -25)], "", "link: it is cut off or damaged"],
  ["a stray character", ["run", `${whole}).`], "", 'link: ")"'],
  ["an unknown entry", ["run", "#g=constructor"], "", 'no entry "constructor"'],
  ["an unknown parameter", ["run", "#g=rock-paper-scissors&q=1"], "", 'no parameter "q"'],
  [
    "a link that unpacks to too much",
    ["run", "-"],
    linkOf(" ".repeat(1 << 27)),
    "unpacks to more than 16 MiB",
  ],
  ["a missing file", ["run", "no-such-file.json"], "", "no-such-file.json: ENOENT"],
  ["a later format", ["run", "-"], '{"version": 2}', "version: format 2 needs a later release"],
  ["broken JSON", ["run", "-"], '{"version": 1,\n "game"}', "line 2, column 8"],
  ["deep JSON", ["run", "-"], `{"a":${"[".repeat(1e6)}`, "nested over 32 deep"],
  ["too many values", ["run", "-"], `{"a":[${"0,".repeat(5e6)}0]}`, "more than 4000000 values"],
  ["too large a file", ["run", "-"], " ".repeat(65 << 20), "larger than 64 MiB"],
  ["too many strategies", ["run", "-"], "1,".repeat(101).slice(0, -1), "1 to 100 strategies"],
  [
    "too many outcomes",
    ["run", "-"],
    'NFG 1 R "" { "" "" "" "" "" } { 99 99 99 99 99 }',
    "at most 100000 outcomes",
  ],
  [
    "an unknown figure",
    ["figure", FILE, "--figure", "bloch"],
    "",
    'figure: "bloch" is none of: portrait',
  ],
  [
    "an unknown use of a table",
    ["run", "-", "--as", "game"],
    "1,2",
    '--as: "game" is none of: players',
  ],
  [
    "a row that has no number",
    ["run", "-", "--skip-rows", "last"],
    "1,2",
    "--skip-rows: a list of whole numbers",
  ],
  [
    "too many points",
    ["run", "-", "--as", "points"],
    "1,2\n".repeat(10_001),
    "at most 10000 points",
  ],
  ["too many rows", ["run", "-"], "1 2\n".repeat(1e6), "at most 20000 rows"],
  ["an unknown option", ["run", FILE, "--fast"], "", "--fast"],
  ["no input", ["run"], "", "Usage"],
]) {
  test(`${name} ends with status 2 and one message`, () => {
    const { status, stdout, stderr } = saddle(args, input);
    expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
    expect(stderr).toMatch(/^saddle: /);
    expect(stderr).toContain(message);
  });
}

test("the page is at most 1.5 MB gzipped", () => {
  expect(gzipSync(readFileSync("dist/index.html")).length).toBeLessThanOrEqual(1_500_000);
});

test("the packed package, installed elsewhere, serves the page, runs a scenario and is typed", async () => {
  const folder = mkdtempSync(join(tmpdir(), "saddle-"));
  const inFolder = (program, ...args) =>
    execFileSync(program, args, { cwd: folder, encoding: "utf8" });
  // Packing the checkout itself would build it again, under the other tests' feet.
  const { scripts: _, ...manifest } = JSON.parse(readFileSync("package.json", "utf8"));
  cpSync("dist", join(folder, "source/dist"), { recursive: true });
  writeFileSync(join(folder, "source/package.json"), JSON.stringify(manifest));
  const archive = inFolder("npm", "pack", "--silent", "./source").trim();
  writeFileSync(join(folder, "package.json"), '{"type": "module"}');
  inFolder("npm", "install", "--offline", "--silent", "--no-audit", `./${archive}`);
  const command = join(folder, "node_modules/.bin/saddle");
  expect(JSON.parse(inFolder(command, "run", "#g=zeeman")).analysis.restPoints).toHaveLength(6);

  const program = `import { loadEngine } from "saddle-playground";
    const engine = await loadEngine();
    console.log(String(engine.run(await engine.read("#g=bilinear")).runs[0]?.time));`;
  for (const name of ["use.js", "use.ts"]) writeFileSync(join(folder, name), program);
  expect(inFolder(process.execPath, "use.js")).toBe("25\n");
  inFolder(
    join(process.cwd(), "node_modules/.bin/tsc"),
    "--strict",
    "--noEmit",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "use.ts",
  );

  const server = spawn(command, ["serve"]);
  try {
    const [address] = /http:\/\/127\.0\.0\.1:\d+\//.exec(await once(server.stdout, "data"));
    expect(await (await fetch(address)).text()).toBe(readFileSync("dist/index.html", "utf8"));
    expect((await fetch(`${address}engine.js`)).status).toBe(404);
  } finally {
    server.kill();
    rmSync(folder, { recursive: true });
  }
});

test("a reader that stops early, as head does, gets no complaint", async () => {
  const child = spawn(process.execPath, ["dist/saddle.js", "figure", "#g=zeeman", "--csv"]);
  child.stdout.once("data", () => child.stdout.destroy());
  const complaints = child.stderr.toArray();
  expect(await once(child, "exit")).toEqual([0, null]);
  expect(await complaints).toEqual([]);
});
