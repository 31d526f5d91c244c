import "@tensorflow/tfjs-backend-wasm";
import * as tf from "@tensorflow/tfjs";
import { best } from "./support.js";

tf.enableProdMode();

function weights(sizes) {
  return sizes
    .slice(1)
    .flatMap((outputs, k) => [
      tf.truncatedNormal([sizes[k], outputs], 0, sizes[k] ** -0.5),
      tf.zeros([outputs]),
    ]);
}

// The library cannot differentiate relu's or softplus's gradient again, so a masked product stands in for both.
const rectify = (x) =>
  tf.mul(x, tf.customGrad((y) => ({ value: tf.step(y), gradFunc: () => tf.zerosLike(y) }))(x));

function network(params, input, activation) {
  let x = input;
  for (let k = 0; k < params.length; k += 2) {
    x = tf.add(tf.matMul(x, params[k]), params[k + 1]);
    if (k + 2 < params.length) x = activation(x);
  }
  return x;
}

const inner = (a, b) => tf.addN(a.map((tensor, k) => tf.sum(tf.mul(tensor, b[k]))));

/** ξ, or with `adjusted` ξ + Aᵀξ, from the two mixed derivatives that it needs. */
function direction(d, g, z, real, adjusted) {
  const scores = (d, g, activation = tf.relu) => network(d, network(g, z, activation), activation);
  const xiD = tf.grads((...d) =>
    tf.add(
      tf.mean(tf.softplus(tf.neg(network(d, real, tf.relu)))),
      tf.mean(tf.softplus(scores(d, g))),
    ),
  )(d);
  const xiG = tf.grads((...g) => tf.mean(tf.softplus(tf.neg(scores(d, g)))))(g);
  if (!adjusted) return [...xiD, ...xiG];
  // Under the non-saturating loss, ℓ_D − ℓ_G is the mean score, plus a term without the generator.
  const difference = (d, g) => tf.mean(scores(d, g, rectify));
  const turnG = tf.grads((...g) => inner(tf.grads((...d) => difference(d, g))(d), xiD))(g);
  // The library refuses a variable that the result ignores, as it does the last bias.
  const turnD = tf.grads((...d) =>
    tf.add(inner(tf.grads((...g) => difference(d, g))(g), xiG), tf.sum(tf.mul(d.at(-1), 0))),
  )(d);
  return [
    ...xiD.map((xi, k) => tf.sub(xi, tf.mul(turnD[k], 0.5))),
    ...xiG.map((xi, k) => tf.add(xi, tf.mul(turnG[k], 0.5))),
  ];
}

/** Steps in a second on one of the library's CPU back ends. */
export async function tensorflowRate(backend, { layers, width, latent, batch, adjusted }) {
  await tf.setBackend(backend);
  const hidden = Array(layers).fill(width);
  let params = [...weights([2, ...hidden, 1]), ...weights([latent, ...hidden, 2])];
  let squares = params.map((tensor) => tf.onesLike(tensor));
  const step = () => {
    const before = [params, squares];
    [params, squares] = tf.tidy(() => {
      const real = tf.add(
        tf.floor(tf.randomUniform([batch, 2], 0, 4)),
        tf.randomNormal([batch, 2], -1.5, 0.02),
      );
      const g = direction(
        params.slice(0, params.length / 2),
        params.slice(params.length / 2),
        tf.randomNormal([batch, latent]),
        real,
        adjusted,
      );
      const next = squares.map((v, k) => tf.add(tf.mul(v, 0.9), tf.mul(tf.square(g[k]), 0.1)));
      return [
        params.map((p, k) =>
          tf.sub(p, tf.mul(tf.mul(g[k], tf.rsqrt(tf.add(next[k], 1e-10))), 1e-4)),
        ),
        next,
      ];
    });
    tf.dispose(before);
  };
  const steps = width > 100 ? 1 : 30;
  const time = await best(() => Array.from({ length: steps }, step), width > 100 ? 2 : 4);
  tf.dispose([params, squares]);
  return steps / time;
}
