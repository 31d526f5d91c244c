// Seeded gestures in every lab, with three properties checked after each.
import { expect } from "@playwright/test";
import { randomFrom } from "../module/support.js";
import { test } from "./support.js";

const GESTURES = 30;
const SLIPS = ["2,5", "1e", "(3", "", "7*)", "-", "40000000000000000"];

const numbersOf = (text) => text.replaceAll("−", "-").split(/[, ]+/).map(Number);
const at = (value, indices) => indices.reduce((part, index) => part?.[index], value);
const observableOf = ({ game }, indices) =>
  game.observable ? [game.observable, indices] : [game.observables[indices[0]], indices.slice(1)];

/**
 * The kinds of field. `holds` finds a field's value in the scenario, given the numbers in its name.
 * `good` makes text from a number that has not been used, by which the text can be found again.
 */
const FIELDS = [
  {
    name: /^payoff\./,
    good: (n) => `${n}`,
    holds: ({ game }, indices) =>
      at(game.payoffs, game.kind === "matrix" ? indices : indices.slice(1)),
  },
  {
    name: /^strategy\.\d/,
    good: (n) => `S${n}`,
    holds: ({ game }, indices) => at(game.strategies, indices),
  },
  {
    name: /^game\.name/,
    good: (n) => `P${n}`,
    holds: ({ game }, indices) => at(game.players, indices),
  },
  {
    name: /^game\.strategies/,
    good: (n) => `${1 + (n % 4)}`,
    holds: ({ start }, [player]) => start[player].length,
  },
  {
    name: /^game\.dims/,
    good: (n) => `${2 + (n % 3)}`,
    holds: ({ game }, [player]) => game.dims[player],
  },
  {
    name: /^observable(\.\d)?$/,
    good: (n) => `${n}*XZ + YY`,
    holds: (scenario, indices) =>
      [observableOf(scenario, indices)[0]].find((sum) => typeof sum === "string"),
  },
  {
    name: /^observable(\.\d+){2,}$/,
    good: (n) => `${n}`,
    holds(scenario, indices) {
      const [{ classical, re, im }, cell] = observableOf(scenario, indices);
      return at(im, cell) ? undefined : at(classical ?? re, cell);
    },
  },
  {
    name: /\.loss$/,
    good: (n) => `${n} + x^2`,
    holds: ({ game }, [player]) => game.players[player].loss,
  },
  {
    name: /\.variables$/,
    good: (n) => (n % 2 ? `v${n}` : `x, v${n}`),
    holds: ({ game }, [player]) => game.players[player].variables.join(", "),
  },
  {
    name: /^start\.\d$/,
    good: (n) => [`0.${n}`, "0.5, 0.5", `0.${n}, 0, 0`][n % 3],
    holds: ({ start }, [player]) => [start[player]].find(Array.isArray),
  },
  { name: /^run\.\d\.step/, good: (n) => `0.0${n}`, holds: ({ runs }, [run]) => runs[run].step },
  { name: /^scenario\.seed/, good: (n) => `${n}`, holds: ({ seed }) => seed },
  { name: /^stop\./, good: (n) => `${n}`, holds: ({ stop }) => stop.time ?? stop.steps },
  { name: /^data\.spread/, good: (n) => `0.0${n}`, holds: ({ game }) => game.data.spread },
  {
    name: /^generator\.width/,
    good: (n) => `${n % 700}`,
    holds: ({ game }) => game.generator.width,
  },
];
const SLIDERS = /^(game\.(strategies|dims)\.\d|run\.\d\.step|data\.spread|generator\.width)$/;
const SELECTS = /^(game\.players|observable\.form|data\.shape|run\.0\.rule)$/;
const BUTTONS =
  /^(player\.add|run\.add|game\.zeroSum|(strategy|game\.name|player|run)\.[\d.]+remove)$/;

const kindOf = (name) => FIELDS.find((kind) => kind.name.test(name));
const heldBy = (scenario, name) => kindOf(name)?.holds(scenario, name.match(/\d+/g) ?? []);
/** All that a field stands for, as text. */
const textOf = (scenario, name) =>
  JSON.stringify(
    name.startsWith("observable")
      ? observableOf(scenario, name.match(/\d+/g) ?? [])[0]
      : heldBy(scenario, name),
  );

function expectFieldsToPlay({ scenario, fields }) {
  for (const [name, { text, wrong }] of Object.entries(fields)) {
    const value = wrong ? undefined : heldBy(scenario, name);
    if (typeof value === "string") expect(text, name).toBe(value);
    else if (value !== undefined)
      expect(numbersOf(text), name).toEqual([value].flat().map((x) => expect.closeTo(x, 5)));
  }
}

class Monkey {
  #fresh = 7001;
  /** The digits of each text that was entered. */
  #entered = [];
  /** Each scenario that a gesture has left. */
  history = [];

  constructor(user, seed) {
    this.user = user;
    this.page = user.page;
    this.random = randomFrom(seed);
  }

  pick = (list) => this.random.pick(list);

  async look() {
    await this.user.frames();
    const names = await this.page.$$eval("#controls > *", (nodes) =>
      nodes.map(({ dataset }) => dataset.name),
    );
    const notices = await this.user.notice().count();
    return {
      scenario: await this.user.scenario(),
      fields: await this.user.fields(),
      names,
      notices,
    };
  }

  // Each gesture returns `replaces`, the text that the user has chosen to lose, or `cancelled`.
  async type({ scenario, fields }) {
    const names = Object.keys(fields).filter(kindOf);
    const kind = this.pick([...new Set(names.map(kindOf))]);
    const name = this.pick(names.filter((name) => kindOf(name) === kind));
    this.#fresh += 1 + this.random.below(3);
    const text = this.random.below(4) ? kind.good(this.#fresh) : this.pick(SLIPS);
    const ending = this.pick(["ControlOrMeta+Enter", "Tab", "Tab", "Escape"]);
    await this.user.control(name).focus();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.press("Backspace");
    await this.user.keys(text, ending);
    await this.page.evaluate(() => document.activeElement.blur());
    if (ending === "Escape") return { name, cancelled: true };
    this.#entered.push(`${this.#fresh}`);
    return { name, typed: text, replaces: fields[name].text + textOf(scenario, name) };
  }

  async drag({ scenario, names }) {
    const name = this.pick(names.filter((name) => SLIDERS.test(name)));
    if (!name) return { cancelled: true };
    await this.user.control(name).focus();
    await this.user.frames();
    const { x, y, width } = (await this.user.widgets())[name];
    const reach = name.includes("dims") ? 0.12 : 0.4;
    await this.page.mouse.move(x + 8, y + 9);
    await this.page.mouse.down();
    for (let k = 0; k < 3; k++) {
      await this.page.mouse.move(x + (width * reach * this.random.below(100)) / 100, y + 9);
      await this.user.frames(2);
    }
    const cancelled = this.random.below(3) === 0;
    if (cancelled) await this.page.keyboard.press("Escape");
    await this.page.mouse.up();
    return { name, cancelled, replaces: textOf(scenario, name) };
  }

  async choose({ scenario, names }) {
    const name = this.pick(names.filter((name) => SELECTS.test(name)));
    const options = await this.user
      .control(name)
      .evaluate(({ options }) => [...options].map(({ value }) => value));
    await this.user.control(name).selectOption(this.pick(options.slice(0, 4)));
    // Another form holds the same R in other numbers, and a flow has no use for a step.
    const rewritten = { "observable.form": "observable", "run.0.rule": "run.0.step" }[name];
    return { name, replaces: rewritten && textOf(scenario, rewritten) };
  }

  async press({ scenario, names }) {
    const name = this.pick(names.filter((name) => BUTTONS.test(name)));
    await this.user.control(name).press("Space");
    await this.page.evaluate(() => document.activeElement.blur());
    const [kind, index] = name.split(".");
    const removed = { run: scenario.runs[index], player: scenario.game.players?.[index] }[kind];
    return { name, replaces: JSON.stringify([removed, heldBy(scenario, name)]) };
  }

  /** Undoes wrong text, or else one step. */
  async undo(before) {
    await this.page.keyboard.press("ControlOrMeta+z");
    const { scenario } = await this.look();
    if (JSON.stringify(scenario) === JSON.stringify(before.scenario)) return;
    this.history.pop();
    expect(scenario).toEqual(this.history.at(-1));
  }

  expectTextsToStay(before, after, { name, typed }) {
    const own = typed?.match(/7\d{3}/)?.[0];
    if (after.fields[name]?.wrong) expect(after.fields[name].text).toBe(typed);
    else if (own) expect(JSON.stringify(after.scenario), `${name} lost ${typed}`).toContain(own);
    // Other wrong text stays until it plays, or its thing changes or moves.
    if (name.endsWith("remove")) return;
    for (const [field, shown] of Object.entries(before.fields)) {
      if (!shown.wrong || field.startsWith(name) || !after.fields[field]) continue;
      if (textOf(before.scenario, field) === textOf(after.scenario, field))
        expect(after.fields[field].text, field).toBe(shown.text);
    }
  }

  expectNothingLost(before, after, { name, replaces = "" }) {
    const [was, now] = [before, after].map(({ scenario }) => JSON.stringify(scenario));
    // A start of another size is scaled to fit.
    const sizes = ({ scenario }) => `${scenario.start?.map((own) => own.length)}`;
    const chosen =
      replaces + (sizes(before) === sizes(after) ? "" : JSON.stringify(before.scenario.start));
    const lost = this.#entered.filter(
      (digits) => holdsDigits(was, digits) && !holdsDigits(now, digits) && !chosen.includes(digits),
    );
    if (after.notices === 0)
      expect(lost, `${name} lost them without a word, from ${was}`).toEqual([]);
  }

  async gesture() {
    const before = await this.look();
    const act = this.pick([
      ...Array(6).fill("type"),
      "drag",
      "drag",
      "choose",
      "press",
      "press",
      "undo",
    ]);
    const done = await this[act](before);
    const after = await this.look();
    expectFieldsToPlay(after);
    if (act === "undo") return;
    if (done.cancelled) return expect(after.scenario).toEqual(before.scenario);
    this.expectTextsToStay(before, after, done);
    this.expectNothingLost(before, after, done);
    if (JSON.stringify(after.scenario) !== JSON.stringify(before.scenario))
      this.history.push(after.scenario);
  }
}

const holdsDigits = (text, digits) => new RegExp(`(?<![1-9]\\d*)${digits}(?!\\d)`).test(text);

const LABS = {
  "bloch-orbits": "game.size",
  "prisoners-dilemma": "game.size",
  bilinear: "run.more",
  "gan-grid": "game.networks",
};
const SEEDS = (process.env.SEEDS ?? "1").split(",").map(Number);

for (const [id, fold] of Object.entries(LABS)) {
  for (const seed of SEEDS) {
    test(`random edits of ${id} lose nothing, and are undone exactly (seed ${seed})`, async ({
      user,
    }) => {
      test.slow();
      await user.openBare(id, { view: { at: 0 } });
      for (const name of ["stop.fold", fold]) await user.click(name);
      // The monkey checks fields against a run's first settings, and cannot hold the clock still.
      if (id === "gan-grid") await user.choose("run.timing", "start");
      const monkey = new Monkey(user, seed);
      monkey.history.push(await user.scenario());
      for (let k = 0; k < GESTURES; k++) await monkey.gesture();

      expect(monkey.history.length).toBeGreaterThan(1);
      while (await user.control("undo").isEnabled()) await monkey.undo(await monkey.look());
      expect(monkey.history).toHaveLength(1);
    });
  }
}
