"""The peers, as their own users would write them well. Each task reads JSON and prints JSON."""

import json
import sys
import time

import numpy as np


def rate(step, duration=1.0):
    """Calls in a second, at the best of three tries."""
    step()
    best = 0
    for _ in range(3):
        began, count = time.perf_counter(), 0
        while time.perf_counter() - began < duration / 3:
            for _ in range(1 + count // 8):
                step()
            count += 1 + count // 8
        best = max(best, count / (time.perf_counter() - began))
    return best


def mmwu(n, seed):
    rng = np.random.default_rng(seed)
    r = rng.normal(size=(n * n, n * n)) + 1j * rng.normal(size=(n * n, n * n))
    # Realigned once, so that each partial trace is one matrix-vector product.
    m = ((r + r.conj().T) / (2 * n)).reshape(n, n, n, n).transpose(0, 2, 3, 1).reshape(n * n, n * n).copy()
    a, b = np.zeros((n, n), complex), np.zeros((n, n), complex)

    def gibbs(scores):
        values, vectors = np.linalg.eigh(scores)
        weights = np.exp(values - values[-1])
        return (vectors * (weights / weights.sum())) @ vectors.conj().T

    def step():
        nonlocal a, b
        rho, sigma = gibbs(a), gibbs(b)
        a += 0.1 * (m @ sigma.ravel()).reshape(n, n)
        b -= 0.1 * (rho.T.ravel() @ m).reshape(n, n).T

    return rate(step)


def orbit(payoffs, start, times, ours):
    """DOP853 at the loosest tolerance at which it ends as near the true state as Saddle did."""
    from scipy.integrate import solve_ivp

    a = np.array(payoffs, float)

    def replicator(_, x):
        u = a @ x
        return x * (u - x @ u / x.sum())

    def solve(tolerance):
        return solve_ivp(replicator, (0, 100), start, "DOP853", np.linspace(0, 100, times), rtol=tolerance, atol=tolerance / 100).y[:, -1]

    truth = solve(3e-14)
    error = np.abs(ours - truth).max()
    tolerance = next((t for t in 10.0 ** -np.arange(6, 13, 0.5) if np.abs(solve(t) - truth).max() <= error), 1e-13)
    return {"rate": rate(lambda: solve(tolerance)), "error": error}


def numba(loop, **setup):
    import numba_loops

    return getattr(numba_loops, loop)(**setup)


def jax_gan(**setup):
    from jax_gans import training

    steps, train = training(**setup)
    return steps * rate(train)


print(json.dumps(globals()[sys.argv[1]](**json.load(sys.stdin))))
