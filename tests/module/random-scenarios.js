// Seeded small games under seeded typed rules, which mostly stay finite.
const ENTRYWISE = ["tanh", "sin", "atan", "sigmoid", "sign", "relu", "abs", "softplus"];

const numberFrom = (random) => random.pick([1, -1, 2, 0.5, Number(random.uniform().toFixed(3))]);

function lossFrom(random, names, depth) {
  if (depth === 0) return random.below(4) ? random.pick(names) : `(${numberFrom(random)})`;
  const [a, b] = [0, 1].map(() => lossFrom(random, names, depth - 1));
  return random.pick([
    `(${a} + ${b})`,
    `(${a} - p*${b})`,
    `${a}*${b}`,
    `(${a}/(1 + (${b})^2))`,
    `${random.pick(["max", "min"])}(${a}, ${b})`,
    `${random.pick(ENTRYWISE)}(${a})`,
    `${random.pick(["log", "sqrt"])}(2 + cos(${a}))`,
    `exp(-(${a})^2)`,
  ]);
}

function vectorFrom(random, kind, depth) {
  if (depth === 0) return random.pick(["xi", "xi", "prev(xi)", "AT(xi)", "JT(xi)", "(w - w0)"]);
  const [a, b] = [0, 1].map(() => vectorFrom(random, kind, depth - 1));
  const anywhere = [
    `(${a} + p*${b})`,
    `(${a} - ${b}/t)`,
    `${random.pick(["J", "AT", "JT"])}(${a})`,
    `xi(w - eta*${a})`,
    `(${a}/(1 + norm(${b})))`,
    `(tanh(dot(${a}, ${b}))*${a})`,
  ];
  const inABasis = [`${random.pick(ENTRYWISE)}(${a})`, `max(${a}, ${b})`, `(${a}*tanh(${b}))`];
  return random.pick(kind === "quantum" ? anywhere : [...anywhere, ...inABasis]);
}

const GAMES = {
  smooth(random) {
    const names = [..."xyzv"].slice(0, 2 + random.below(3));
    const players = names.map((name) => ({
      variables: [name],
      loss: `${name}^2/2 + ${lossFrom(random, names, 3)}`,
    }));
    return {
      game: { kind: "smooth", players, ...(random.below(3) ? {} : { bounds: { x: [0.2, 2] } }) },
    };
  },
  matrix(random) {
    const counts = [0, 1].map(() => 2 + random.below(3));
    const tables = counts.map(() => random.table(...counts, () => numberFrom(random)));
    // The first share is 0, or else they are even.
    const shares = (count, tilt) =>
      Array.from({ length: count }, (_, k) => (tilt ? (2 * k) / (count - 1) : 1) / count);
    return {
      game: { kind: "matrix", payoffs: tables },
      start: counts.map((count) => shares(count, random.below(4) === 0)),
    };
  },
  quantum: () => ({
    game: { kind: "quantum", dims: [2, 2], observable: { random: "generic" } },
    start: ["random", "random"],
  }),
};

function runFrom(random, kind) {
  if (kind === "matrix" && random.below(4) === 0) {
    const fitness = `${random.pick(["tanh", "sin", "softmax", "exp"])}(p*u + x/(1 + t))`;
    return { rule: "typed", formula: `f = ${fitness}\ndx/dt = x*(f - sum(x*f))`, step: 0.05 };
  }
  const direction = `xi + 0.1*${vectorFrom(random, kind, 2)}`;
  // A flow has no memory and no step, and would crawl along a jump.
  if (random.below(2) && !/prev|eta|\/t|sign|max|relu|abs/.test(direction) && kind !== "smooth")
    return { rule: "typed", formula: `dw/dt = -(${direction})`, step: 0.02 };
  const optimizers = kind === "quantum" ? ["momentum"] : ["momentum", "adam", "rmsprop"];
  return {
    rule: "typed",
    formula: `next w = w - eta*(${direction})`,
    step: 0.002,
    optimizer: random.below(2) ? "plain" : random.pick(optimizers),
    ...(random.below(4) ? {} : { decay: 0.3 }),
    ...(random.below(4) || kind === "quantum" ? {} : { noise: { amplitude: 0.2 } }),
  };
}

export const randomScenario = (random, kind) => ({
  version: 1,
  seed: 1 + random.below(1000),
  parameters: { p: numberFrom(random) },
  ...GAMES[kind](random),
  runs: [runFrom(random, kind)],
  stop: { steps: 3500 },
});
