"""GANs in JAX, on one core: a peer for speed."""

import os

os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})

import jax
import jax.numpy as jnp

GRID = jnp.array([(i - 1.5, j - 1.5) for i in range(4) for j in range(4)])


def start(key, layers, width, latent):
    """The weights of the discriminator and the generator, and RMSProp's memory of each."""

    def weights(key, sizes):
        keys = jax.random.split(key, len(sizes))
        return [(jax.random.truncated_normal(k, -2, 2, (i, o)) / i**0.5, jnp.zeros(o)) for k, i, o in zip(keys, sizes, sizes[1:])]

    first, second = jax.random.split(key)
    params = weights(first, [2] + [width] * layers + [1]), weights(second, [latent] + [width] * layers + [2])
    return params, jax.tree.map(jnp.ones_like, params)


def network(params, x):
    for w, b in params[:-1]:
        x = jax.nn.relu(x @ w + b)
    return x @ params[-1][0] + params[-1][1]


def draw(key, centres, batch, latent):
    keys = jax.random.split(key, 3)
    real = jax.random.choice(keys[0], centres, (batch,)) + 0.02 * jax.random.normal(keys[1], (batch, 2))
    return jax.random.normal(keys[2], (batch, latent)), real


def loss_d(d, g, z, real):
    return jax.nn.softplus(-network(d, real)).mean() + jax.nn.softplus(network(d, network(g, z))).mean()


def loss_g(g, d, z):
    return jax.nn.softplus(-network(d, network(g, z))).mean()


def rmsprop(params, squares, g, step):
    squares = jax.tree.map(lambda v, x: 0.9 * v + 0.1 * x * x, squares, g)
    return jax.tree.map(lambda p, x, v: p - step * x / jnp.sqrt(v + 1e-10), params, g, squares), squares


def training(layers, width, latent, batch, adjusted):
    """A count of steps on the grid, and a function that takes them."""

    def step(state, key):
        z, real = draw(key, GRID, batch, latent)
        field = lambda p: (jax.grad(loss_d)(p[0], p[1], z, real), jax.grad(loss_g)(p[1], p[0], z))
        if not adjusted:
            return rmsprop(*state, field(state[0]), 1e-4), None
        xi, forward = jax.linearize(field, state[0])
        (backward,) = jax.linear_transpose(forward, state[0])(xi)
        return rmsprop(*state, jax.tree.map(lambda x, t, f: x + (t - f) / 2, xi, backward, forward(xi)), 1e-4), None

    key = jax.random.key(0)
    state = start(key, layers, width, latent)
    steps = 200 if width < 100 else 3
    train = jax.jit(lambda state: jax.lax.scan(step, state, jax.random.split(key, steps))[0])
    return steps, lambda: jax.block_until_ready(train(state))
