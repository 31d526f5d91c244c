"""Numba loops for small games, in scalars and with their derivatives worked out by hand.

Each game is written out as source, as its researcher would type it: `field` computes the field at
the state, `step` moves it, and `residual` says how far it is from a solution.
"""

import math
import time

import numba
import numpy as np


def dot(row, names):
    return " + ".join(f"{float(cell)!r}*{name}" for cell, name in zip(row, names))


def smooth(coupling, cubic):
    """SGA on ξ = Cw + cw³, where A is the antisymmetric part of C. The losses are 0 at the origin."""
    c = np.array(coupling)
    n = len(c)
    w, xi = [f"w{i}" for i in range(n)], [f"xi{i}" for i in range(n)]
    others = [[j for j in range(n) if j != i] for i in range(n)]
    turn = (c.T - c) / 2
    cube = (lambda i: f" + w{i}*w{i}*w{i}") if cubic else (lambda i: "")
    return {
        "state": w,
        "field": [f"xi{i} = {dot(c[i], w)}{cube(i)}" for i in range(n)],
        "step": [f"w{i} -= eta*(xi{i} + p*({dot(turn[i, others[i]], [xi[j] for j in others[i]])}))" for i in range(n)],
        "jacobian": c + 0j,
        "turned": turn @ c + 0j,
        "residual": f"math.sqrt({' + '.join(f'{x}*{x}' for x in xi)})",
        "losses": " + ".join(f"abs(w{i}*(xi{i} - {c[i, i] / 2}*w{i}{f' - 0.75*w{i}*w{i}*w{i}' if cubic else ''}))" for i in range(n)),
    }


def descent(hessian, wells=False):
    """Descent on ξ = Hw, plus w³ where there are `wells`."""
    game = smooth(hessian, wells)
    return {**game, "step": [f"{w} -= eta*xi{i}" for i, w in enumerate(game["state"])], "shown": game["state"]}


def matrix(payoffs):
    """MWU, with the sum of the strategies that a time average needs. Momentum is p."""
    a, b = np.array(payoffs, float)
    n = len(a)
    field, x, y = [], [f"x{i}" for i in range(n)], [f"y{i}" for i in range(n)]
    for score, share in ("ax", "by"):
        field.append(f"top = max({', '.join(f'{score}{i}' for i in range(n))})")
        field += [f"{share}{i} = math.exp({score}{i} - top)" for i in range(n)]
        field.append(f"scale = 1/({' + '.join(f'{share}{i}' for i in range(n))})")
        field += [f"{share}{i} *= scale" for i in range(n)]
    field += [f"u{i} = {dot(a[i], y)}" for i in range(n)] + [f"v{i} = {dot(b[:, i], x)}" for i in range(n)]
    regret = lambda u, x: f"max({', '.join(f'{u}{i}' for i in range(n))}) - ({' + '.join(f'{u}{i}*{x}{i}' for i in range(n))})"
    return strategic([f"{s}{i}" for s in "ab" for i in range(n)], [f"{s}{i}" for s in "uv" for i in range(n)], x + y, field, f"{regret('u', 'x')} + {regret('v', 'y')}")


def qubits(paulis):
    """MMWU in Bloch vectors. The observable's coefficient of σᵢ⊗σⱼ is `paulis[i][j]`, with σ₀ = I."""
    r = np.array(paulis)
    field, x, y = [], [f"x{i}" for i in range(3)], [f"y{i}" for i in range(3)]
    norm = lambda s: f"math.sqrt({' + '.join(f'{s}{i}*{s}{i}' for i in range(3))})"
    for score, bloch in ("ax", "by"):
        field += [f"length = {norm(score)} + 1e-300", "decay = math.exp(-2*length)", "scale = (1 - decay)/((1 + decay)*length)"]
        field += [f"{bloch}{i} = scale*{score}{i}" for i in range(3)]
    field += [f"u{i} = {dot(r[i + 1], ['1'] + y)}" for i in range(3)] + [f"v{i} = {dot(-r[:, i + 1], ['1'] + x)}" for i in range(3)]
    regret = lambda u, x: f"{norm(u)} - ({' + '.join(f'{u}{i}*{x}{i}' for i in range(3))})"
    return strategic([f"{s}{i}" for s in "ab" for i in range(3)], [f"{s}{i}" for s in "uv" for i in range(3)], x + y, field, f"{regret('u', 'x')} + {regret('v', 'y')}")


def strategic(scores, gains, shown, field, gap):
    return {
        "state": scores,
        "field": field,
        "step": [f"{s} += eta*{u}" for s, u in zip(scores, gains)],
        "with_momentum": [line for s, u in zip(scores, gains) for line in (f"m_{s} = p*m_{s} + {u}", f"{s} += eta*m_{s}")],
        "residual": gap,
        "shown": shown,
        "tally": [f"sum_{x} += {x}" for x in shown],
    }


def game_of(kind, **numbers):
    return {"smooth": smooth, "descent": descent, "matrix": matrix, "qubits": qubits}[kind](**numbers)


def compiled(source, game):
    """A line of the source that is `@part` stands for that part of the game."""
    parts = {
        "begin": [f"{name} = start[{i}]; m_{name} = 0.0" for i, name in enumerate(game["state"])] + [f"sum_{x} = 0.0" for x in game.get("shown", [])],
        "tally": [],
        **game,
    }
    lines = []
    for line in source.splitlines():
        indent, _, part = line.partition("@")
        lines += [indent + one for one in parts[part]] if part else [line]
    names = {"math": math, "np": np, **game}
    exec("\n".join(lines), names)
    return numba.njit(error_model="numpy")(names["loop"])


def least_seconds(loop, *arguments):
    """Without the first call, which compiles."""
    times = []
    for _ in range(4):
        began = time.perf_counter()
        result = loop(*arguments)
        times.append(time.perf_counter() - began)
    return min(times[1:]), result


def one_run(game, start, eta):
    game = game_of(**game)
    kept = game["state"] + [f"sum_{x}" for x in game.get("shown", [])]
    loop = compiled(
        f"""
def loop(start, eta, p, steps):
    @begin
    for _ in range(steps):
        @field
        @tally
        @step
    return {" + ".join(kept)}
""",
        game,
    )
    return 3e6 / least_seconds(loop, np.array(start, float), eta, 1.0, 3_000_000)[0]


def convergence_map(game, start, etas, values, cutoff, width):
    """The criterion of the map, and in a smooth game its predicted edge, with the fixed point known."""
    game = game_of(**game)
    game["edge"] = ["radii[i, j] = np.abs(1 - eta*np.linalg.eigvals(jacobian + p*turned)).max()"] * ("losses" in game)
    near = "far < 0.05*first_far" if "losses" in game else f"total < {0.05 * width}"
    loop = compiled(
        f"""
def loop(start, etas, values, cutoff):
    ends, window, taken = np.zeros((len(etas), len(values))), np.zeros((2, 10)), 0
    radii = np.zeros_like(ends)
    for i, eta in enumerate(etas):
        for j, p in enumerate(values):
            @begin
            window[:] = 0
            t = met = place = 0
            total = far = first = first_far = 0.0
            while t <= (2*met if met else cutoff):
                @field
                residual = {game["residual"]}
                if not residual < 1e154:
                    met = -1
                    break
                distance = {game.get("losses", "0.0")}
                if t == 0:
                    first, first_far = residual, distance
                total += residual - window[0, place]
                far += distance - window[1, place]
                window[0, place], window[1, place] = residual, distance
                place = place + 1 if place < 9 else 0
                if t >= 9 and (total <= 1e-3*first or (total <= 2.5*first and {near})):
                    met = met if met else t
                elif total > 5*first:
                    met = 0
                @{"with_momentum" if "with_momentum" in game else "step"}
                t += 1
            ends[i, j] = met
            taken += t
            @edge
    return ends, taken, radii
""",
        game,
    )
    seconds, (ends, taken, _) = least_seconds(loop, np.array(start, float), np.array(etas), np.array(values, float), cutoff)
    return {"seconds": seconds, "steps": taken, "converged": float((ends > 0).mean())}


def basins(game, starts, ends, eta, within):
    """Every start of a lattice, until it is near one of some known rest points."""
    game = game_of(**game)
    distance = " + ".join(f"({x} - ends[k, {i}])**2" for i, x in enumerate(game["shown"]))
    loop = compiled(
        f"""
def loop(starts, ends, eta):
    found = np.full(len(starts), -1)
    for index, start in enumerate(starts):
        @begin
        for t in range(100_000):
            @field
            if t % 8 == 0:
                for k in range(len(ends)):
                    if {distance} < {within**2}:
                        found[index] = k
                if found[index] >= 0:
                    break
            @step
    return found
""",
        game,
    )
    return least_seconds(loop, np.array(starts, float), np.array(ends, float), eta)[0]


def moran(payoffs, size, intensity, mutation, steps):
    """Births a second. Payoffs are kept up to date, and fitness is worked out only after a change."""

    @numba.njit(error_model="numpy")
    def loop(a, counts, steps, random):
        n = len(counts)
        totals, weights, total, changed = np.zeros(n), np.zeros(n), 0.0, True
        for i in range(n):
            totals[i] = (a[i] * counts).sum() - a[i, i]
        for _ in range(steps):
            if changed:
                total = 0.0
                for i in range(n):
                    total += counts[i] * math.exp(intensity / (size - 1) * totals[i])
                    weights[i] = total
            choice, victim = random.random(), random.random() * size
            parent, born, died, people = (choice - mutation) / (1 - mutation) * total, 0, 0, 0
            for i in range(n - 1):
                people += counts[i]
                born += weights[i] < parent
                died += people <= victim
            if choice < mutation:
                born = int(choice / mutation * n)
            changed = born != died
            if changed:
                counts[born] += 1
                counts[died] -= 1
                for i in range(n):
                    totals[i] += a[i, born] - a[i, died]
        return counts

    counts = np.full(len(payoffs), size // len(payoffs))
    return steps / least_seconds(loop, np.array(payoffs, float), counts, steps, np.random.default_rng(1))[0]


def ensemble(game, start, eta, amplitude, paths, steps):
    game = game_of(**game)
    game["noise"] = [f"xi{i} += {amplitude}*random.standard_normal()" for i in range(len(start))]
    loop = compiled(
        f"""
def loop(start, eta, p, paths, steps, random):
    squares = np.zeros(steps)
    for _ in range(paths):
        @begin
        for t in range(steps):
            @field
            @noise
            @step
            squares[t] += {" + ".join(f"{w}*{w}" for w in game["state"])}
    return squares
""",
        game,
    )
    return least_seconds(loop, np.array(start, float), eta, 1.0, paths, steps, np.random.default_rng(1))[0]
