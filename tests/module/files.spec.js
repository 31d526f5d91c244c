import { expect, test } from "@playwright/test";
import { engine, entry, saddle } from "./support.js";

const gameOf = async (text, as) => (await engine.read(text, { as })).game;
const TABLE = [
  [1.5, -2],
  [0, 3],
];
const PAIRS = [
  [
    [3, 0],
    [5, 1],
  ],
  [
    [3, 5],
    [0, -1],
  ],
];

for (const [name, text] of Object.entries({
  clean: "1.5,-2\n0,3\n",
  "a byte-order mark, CRLF and empty rows": "\ufeff1.5,-2\r\n\r\n0,3\r\n,\r\n",
  "semicolons and decimal commas": "1,5;-2\n0;3",
  "decimal commas padded with zeros": "1,50;-2,00\n0,00;3,00",
  "quoted decimal commas": '"1,5",-2\n0,3',
  "a stated delimiter": "sep=|\n1.5|-2\n0|3",
  "tabs, a fraction and a typographic minus": "3/2\t−2\n0\t3",
  spaces: " 1.5  -2\n 0     3\n",
  "spaces and a note": "1.5 -2\n0 3\nSource: my notes\n",
  "spaces after commas": "1.5, -2\n0, 3",
  "an empty first column and a footnote": ",1.5,-2,\n,0,3,\n,Source: week 3,,",
  "currency, a percentage and an accountant's minus": "$1.50,(2)\n0%,300%",
  "a numbered heading and index": ",0,1\n0,1.5,-2\n1,0,3",
})) {
  test(`a table with ${name} is the same game`, async () => {
    const [first] = (await gameOf(text)).payoffs;
    expect(first.map((row) => row.map((cell) => (cell === "3/2" ? 1.5 : cell)))).toEqual(TABLE);
  });
}

test("a Markdown fence round a table or a scenario is no part of it", async () => {
  for (const text of ["1,2\n3,4", JSON.stringify(entry("zeeman"))])
    expect(await engine.read(`\`\`\`text\n${text}\n\`\`\`\n`)).toEqual(await engine.read(text));
});

test("titles and labels are kept, repeated or empty", async () => {
  const scenario = await engine.read("Week 3,,\n,Left,Left\nUp,1.5,-2\n,0,3\n");
  expect(scenario).toMatchObject({
    title: "Week 3",
    game: {
      payoffs: [
        TABLE,
        [
          [-1.5, 2],
          [0, -3],
        ],
      ],
      strategies: [
        ["Up", ""],
        ["Left", "Left"],
      ],
    },
  });
  expect((await gameOf("L R\nU 1 2\nD 3 4")).strategies).toEqual([
    ["U", "D"],
    ["L", "R"],
  ]);
  expect(await gameOf(",Hawk,Dove\nHawk,-1,2\nDove,0,1", "population")).toEqual({
    kind: "population",
    payoffs: [
      [-1, 2],
      [0, 1],
    ],
    strategies: [["Hawk", "Dove"]],
  });
  expect((await gameOf("1,2,3")).payoffs[0]).toEqual([[1, 2, 3]]);
});

test("pairs make a bimatrix game, however they are written", async () => {
  for (const text of [
    '"(3, 3)","(0, 5)"\n"(5, 0)","(1, -1)"',
    "(3, 3),(0, 5)\n(5, 0),(1, -1)",
    "(3,3) (0,5)\n(5,0) (1,-1)",
    "3, 3\t0, 5\n5, 0\t1, -1",
    "3,3;0,5\n5,0;1,-1",
  ]) {
    expect((await gameOf(text)).payoffs, text).toEqual(PAIRS);
  }
});

test("a newly entered game starts off centre", async () => {
  const { start } = await engine.read("0,-1,1\n1,0,-1\n-1,1,0", { as: "population" });
  expect(Math.max(...start[0])).toBeGreaterThan(0.4);
});

test("a row of units is not taken for the labels", async () => {
  expect(await gameOf(",L,R\n,€,€\nU,1,2\nD,3,4")).toEqual(await gameOf(",L,R\nU,1,2\nD,3,4"));
});

test("points follow their headings, whichever comes first", async () => {
  expect(await gameOf("Y,X\n2,1\n4,3", "points")).toEqual(await gameOf("1,2\n3,4", "points"));
});

test("a comment above a scenario is blamed as JSON, not as a table", async () => {
  await expect(engine.read(`// week 3\n${JSON.stringify(entry("zeeman"))}`)).rejects.toThrow(
    /JSON: .*line 1, column 1/,
  );
});

test("two columns are a GAN's points, and travel in its link", async () => {
  const scenario = await engine.read("x;y\n1,5;2,5\n-3,25;4,5", { as: "points" });
  expect(scenario.game.data.points).toEqual([
    [1.5, 2.5],
    [-3.25, 4.5],
  ]);
  expect(await engine.read(await engine.link(scenario))).toEqual(scenario);
});

for (const [text, message] of [
  ["1,2\n3,\n", "row 2, column 2: the cell is empty"],
  ["1,2\n\n3,x\n", 'row 3, column 2: "x" is not a number'],
  ["1,2,3\n4,5\n", "row 2, column 3"],
  ["1,2\n3,1/0\n", "row 2, column 2: this is not a finite number"],
  ["1,2\n3,2024-01-02\n", "is not a number"],
  ["3,3;0,5\n5,0;1,1", "may be a pair of payoffs or one number"],
  ["1,234\t5\n6\t7", "decimal comma or a thousands comma"],
  ['"(1, 2)",3', "some cells hold a pair"],
  ["a,1,2\nTotal,1,2", "totals"],
  ['1,"2\n3,4', "row 1"],
  ["1\0,\x002\0", "not UTF-8"],
  ["words alone", "no numbers"],
  [
    'NFG 1 R "t" { "a" "b" } { 2 2 } 1 2 3 4 5 6 7',
    "8 payoffs are needed, but the file ends after 7",
  ],
  ['NFG 1 R "t" { "a" "b" }\n{ 1 1 }\n1 2 3', "line 3: 2 payoffs are needed, but there are more"],
  ['NFG 1 R "t" { "a" "b" } { 1 1 } { { "" 1 2 } } 2', "an outcome's number, up to 1"],
  ['NFG 1 R "t', "never closed"],
  ['EFG 2 R "t"', "game tree"],
]) {
  test(`${JSON.stringify(text)} is refused, with the place and the cause`, async () => {
    await expect(engine.read(text)).rejects.toThrow(message);
  });
}

test("the command and the module take the same choices, and name them when they must", async () => {
  const text = "Price,10,20\nLow,3,0\nHigh,1,2\n\nLow,1,2\nHigh,4,0\nSum,9,4";
  const flags = [];
  for (const choice of [
    ["--column-labels", "yes"],
    ["--skip-rows", "7"],
    ["--layout", "stacked"],
  ]) {
    const { status, stderr } = saddle(["link", "-", ...flags], text);
    expect([status, stderr]).toEqual([2, expect.stringContaining(choice.join(" "))]);
    flags.push(...choice);
  }
  const scenario = await engine.read(saddle(["link", "-", ...flags], text).stdout.trim());
  expect(JSON.stringify(scenario.game.payoffs)).toBe("[[[3,0],[1,2]],[[1,2],[4,0]]]");
  expect(await engine.read(text, { columnLabels: true, skipRows: [7], layout: "stacked" })).toEqual(
    scenario,
  );
});

test("Mathematica's braces are a table, and JSON's are not", async () => {
  expect((await gameOf("{{1.5, -2}, {0, 3}}")).payoffs[0]).toEqual(TABLE);
  await expect(engine.read("{version: 1}")).rejects.toThrow("JSON");
});

test("a result opens as its scenario, and a series says that it holds none", async () => {
  const scenario = engine.check(entry("hawk-dove"));
  const result = engine.run(scenario);
  expect(await engine.read(JSON.stringify(result))).toEqual(engine.check(result.scenario));
  await expect(engine.read(engine.series(scenario))).rejects.toThrow("the series of a run");
});

test("in an .nfg file the first player's strategy changes fastest", async () => {
  expect(
    (await gameOf('NFG 1 R "t" { "a" "b" } { 3 2 }\n\n1 -1 2 0 3 2 4 7 5 8 6 1/3')).payoffs,
  ).toEqual([
    [
      [1, 4],
      [2, 5],
      [3, 6],
    ],
    [
      [-1, 7],
      [0, 8],
      [2, "1/3"],
    ],
  ]);
  const outcomes = await engine.read(
    'NFG 1 D "a \\"b\\"" { "p" "q" }\r\n{ { "u" "d" } { "l" } }\r\n"two\r\nlines"\r\n{ { "" 1e1, -.5 } }\r\n0 1',
  );
  expect(outcomes).toMatchObject({
    title: 'a "b"',
    notes: "two\nlines",
    game: {
      payoffs: [
        [[0], [10]],
        [[0], [-0.5]],
      ],
      players: ["p", "q"],
    },
  });
});

test("an exported figure reopens as its scenario, paused at its moment", async () => {
  const scenario = engine.check({
    ...entry("zeeman"),
    title: "a < b & \u2028 ]]>",
    view: { at: 3, particles: 0 },
  });
  expect(await engine.read(engine.figure(scenario))).toEqual(scenario);
});

test("a first row that may be labels or payoffs is refused, as is another encoding", async () => {
  await expect(engine.read("x,1,2\nA,1,2\nB,3,4")).rejects.toThrow(/row 1: .* labels/);
  const { status, stderr } = saddle(["run", "-"], Buffer.from("Grün,1,2\nRot,3,4", "latin1"));
  expect([status, stderr]).toEqual([2, expect.stringContaining("not UTF-8")]);
});
