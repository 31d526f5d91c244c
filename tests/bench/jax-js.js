// The GAN of tensorflow.js in jax-js, which takes ownership of an array unless it is given `.ref`.
import {
  blockUntilReady,
  defaultDevice,
  grad,
  init,
  jit,
  nn,
  numpy as np,
  random,
  tree,
} from "@jax-js/jax";
import { best } from "./support.js";

await init("wasm");
defaultDevice("wasm");

const weights = (sizes, seed) =>
  sizes
    .slice(1)
    .flatMap((outputs, k) => [
      random.normal(random.key(seed + k), [sizes[k], outputs]).mul(sizes[k] ** -0.5),
      np.zeros([outputs]),
    ]);

function network(params, input) {
  let x = input;
  for (let k = 0; k < params.length; k += 2) {
    x = np.matmul(x, params[k].ref).add(params[k + 1].ref);
    if (k + 2 < params.length) x = nn.relu(x);
  }
  return x;
}

const inner = (a, b) =>
  a.map((one, k) => one.mul(b[k].ref).sum()).reduce((sum, one) => sum.add(one));
const gradient = (loss, at) => grad(loss)(tree.ref(at));

function direction(d, g, z, real, adjusted) {
  const scores = (d, g) => network(d, network(g, z.ref));
  const cost = (margins) => nn.softplus(margins).mean();
  const xiD = gradient((d) => cost(network(d, real.ref).neg()).add(cost(scores(d, g))), d);
  const xiG = gradient((g) => cost(scores(d, g).neg()), g);
  if (!adjusted) return [...xiD, ...xiG];
  const difference = (d, g) => scores(d, g).mean();
  const turnG = gradient(
    (g) =>
      inner(
        gradient((d) => difference(d, g), d),
        xiD,
      ),
    g,
  );
  const turnD = gradient(
    (d) =>
      inner(
        gradient((g) => difference(d, g), g),
        xiG,
      ),
    d,
  );
  return [
    ...xiD.map((xi, k) => xi.sub(turnD[k].mul(0.5))),
    ...xiG.map((xi, k) => xi.add(turnG[k].mul(0.5))),
  ];
}

/** Steps in a second on the library's WebAssembly back end. */
export async function jaxJsRate({ layers, width, latent, batch, adjusted }) {
  const hidden = Array(layers).fill(width);
  const first = [...weights([2, ...hidden, 1], 0), ...weights([latent, ...hidden, 2], 100)];
  const step = jit(([params, squares, key]) => {
    const [next, a, b, c] = random.split(key, 4);
    const real = np
      .floor(random.uniform(a, [batch, 2]).mul(4))
      .add(random.normal(b, [batch, 2]).mul(0.02))
      .sub(1.5);
    const half = params.length / 2;
    const g = direction(
      params.slice(0, half),
      params.slice(half),
      random.normal(c, [batch, latent]),
      real,
      adjusted,
    );
    const means = squares.map((v, k) => v.mul(0.9).add(np.square(g[k].ref).mul(0.1)));
    return [
      params.map((p, k) => p.sub(g[k].div(np.sqrt(means[k].ref.add(1e-10))).mul(1e-4))),
      means,
      next,
    ];
  });
  let state = [first, first.map((one) => np.ones(one.shape)), random.key(1)];
  const steps = width > 100 ? 1 : 30;
  const time = await best(async () => {
    for (let k = 0; k < steps; k++) state = step(state);
    await blockUntilReady(state);
  });
  tree.dispose(state);
  return steps / time;
}
