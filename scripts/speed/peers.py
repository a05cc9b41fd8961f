"""Each sweep as an expert would write it in NumPy, JAX and Numba: every run at once, in doubles.

A peer takes a workload and gives back a function from (step sizes, T) to f(x_T) for each step size,
or None where it does not suit the workload. Gradient descent also keeps the running mean of f, which
the bound for G-bounded functions needs. Least squares goes through its Gram matrix.
"""

from collections.abc import Callable
from functools import partial

import jax
import jax.numpy as jnp
import numba
import numpy as np
import scipy.sparse as sp
from workloads import LAMBDA, Workload

jax.config.update("jax_enable_x64", True)
Sweep = Callable[[np.ndarray, int], np.ndarray]


def signed_rows(work: Workload):
    if work.shape.filled:
        return sp.csr_matrix(sp.diags(work.target) @ work.matrix)
    return work.target[:, None] * work.matrix


def quadratic_terms(work: Workload) -> tuple[np.ndarray, np.ndarray, float]:
    a, b, n = work.matrix, work.target, work.shape.rows
    return a.T @ a / n + 2 * LAMBDA * np.eye(a.shape[1]), a.T @ b / n, b @ b / (2 * n)


def batched_oracle(xp, work: Workload, dense: bool):
    """f and its gradient at every column of x, in the array library xp."""
    if work.shape.loss == "least-squares":
        hessian, linear, constant = quadratic_terms(work)

        def quadratic(x):
            g = hessian @ x - linear[:, None]
            return 0.5 * xp.einsum("ij,ij->j", x, g - linear[:, None]) + constant, g

        return quadratic
    a = signed_rows(work)
    a = xp.asarray(a.toarray() if sp.issparse(a) else a) if dense else a
    at, n = a.T, work.shape.rows

    def margin(x):
        z = a @ x
        if work.shape.loss == "soft-svm":
            loss, slope = xp.maximum(1 - z, 0), (z < 1).astype(float)
        else:
            e = xp.exp(-xp.abs(z))
            loss, slope = xp.log1p(e) - xp.minimum(z, 0), xp.where(z > 0, e, 1) / (1 + e)
        return loss.sum(0) / n + LAMBDA * (x * x).sum(0), 2 * LAMBDA * x - at @ slope / n

    return margin


def numpy_peer(work: Workload) -> Sweep | None:
    if work.shape.method != "gd":
        return None
    oracle = batched_oracle(np, work, dense=not work.shape.filled)

    def sweep(steps, horizon):
        x, total = np.zeros((work.shape.columns, len(steps))), 0
        for _ in range(horizon):
            f, g = oracle(x)
            total += f
            x -= steps * g
        return oracle(x)[0]

    return sweep


def jax_peer(work: Workload) -> Sweep:
    oracle, shape = batched_oracle(jnp, work, dense=True), work.shape

    @partial(jax.jit, static_argnums=1)
    def descend(steps, horizon):
        def step(_, state):
            f, g = oracle(state[0])
            return state[0] - steps * g, state[1] + f

        start = jnp.zeros((shape.columns, len(steps))), jnp.zeros(len(steps))
        x, total = jax.lax.fori_loop(0, horizon, step, start)
        return oracle(x)[0], total

    @partial(jax.jit, static_argnums=1)
    def sample(steps, horizon):
        a = jnp.asarray(signed_rows(work))

        def step(x, picks):  # x: seed, step size, coordinate
            rows = a[picks][:, None, :]
            slope = jax.nn.sigmoid(-(x * rows).sum(2, keepdims=True))
            return x - steps[:, None] * (2 * LAMBDA * x - slope * rows), None

        picks = jax.random.randint(jax.random.key(0), (horizon, shape.seeds), 0, shape.rows)
        x, _ = jax.lax.scan(step, jnp.zeros((shape.seeds, len(steps), shape.columns)), picks)
        return oracle(x.reshape(-1, shape.columns).T)[0].reshape(shape.seeds, -1).mean(0), None

    run = descend if shape.method == "gd" else sample
    return lambda steps, horizon: np.asarray(run(jnp.asarray(steps), horizon)[0])


compiled = partial(numba.njit, fastmath=True, error_model="numpy")


@compiled(inline="always")
def loss_and_slope(z, hinge):
    if hinge:
        return max(1 - z, 0.0), 1.0 if z < 1 else 0.0
    e = np.exp(-abs(z))
    return np.log1p(e) - min(z, 0.0), (e if z > 0 else 1.0) / (1 + e)


@compiled(parallel=True)
def descend_rows(starts, columns, values, d, hinge, steps, horizon):
    n, totals, ends = len(starts) - 1, np.zeros(len(steps)), np.zeros((len(steps), d))
    for k in numba.prange(len(steps)):
        x, g = np.zeros(d), np.zeros(d)
        for _ in range(horizon):
            f = 0.0
            for i in range(n):
                z = 0.0
                for p in range(starts[i], starts[i + 1]):
                    z += values[p] * x[columns[p]]
                loss, slope = loss_and_slope(z, hinge)
                f += loss
                if slope:
                    for p in range(starts[i], starts[i + 1]):
                        g[columns[p]] += slope * values[p]
            for j in range(d):
                f += n * LAMBDA * x[j] * x[j]
                x[j] -= steps[k] * (2 * LAMBDA * x[j] - g[j] / n)
                g[j] = 0.0
            totals[k] += f / n
        ends[k] = x
    return ends, totals


@compiled(parallel=True)
def descend_quadratic(hessian, linear, steps, horizon):
    d, groups = len(linear), numba.get_num_threads()
    totals, ends = np.zeros(len(steps)), np.zeros((len(steps), d))
    for group in numba.prange(groups):
        mine = np.arange(group, len(steps), groups)
        x, g = np.zeros((len(mine), d)), np.zeros((len(mine), d))
        for _ in range(horizon):
            np.dot(x, hessian, g)
            for k in range(len(mine)):
                f, step = 0.0, steps[mine[k]]
                for j in range(d):
                    f += x[k, j] * (0.5 * g[k, j] - linear[j])
                    x[k, j] -= step * (g[k, j] - linear[j])
                totals[mine[k]] += f
        ends[mine] = x
    return ends, totals


@compiled(parallel=True)
def sample_rows(a, steps, seeds, horizon):
    n, d = a.shape
    ends = np.zeros((seeds, len(steps), d))
    for seed in numba.prange(seeds):
        np.random.seed(seed)
        x = ends[seed]
        for _ in range(horizon):
            row = a[np.random.randint(n)]
            for k in range(len(steps)):
                z = 0.0
                for j in range(d):
                    z += row[j] * x[k, j]
                keep, push = 1 - 2 * LAMBDA * steps[k], steps[k] / (1 + np.exp(z))
                for j in range(d):
                    x[k, j] = keep * x[k, j] + push * row[j]
    return ends


def numba_peer(work: Workload) -> Sweep | None:
    shape, oracle = work.shape, batched_oracle(np, work, dense=not work.shape.filled)
    if shape.method == "sgd":
        a = signed_rows(work)
        return lambda steps, horizon: np.mean([oracle(x.T)[0] for x in sample_rows(a, steps, shape.seeds, horizon)], 0)
    if shape.loss == "least-squares":
        run = partial(descend_quadratic, *quadratic_terms(work)[:2])
    elif not shape.filled:
        return None  # matrix products and exp: NumPy and JAX do both faster
    else:
        a = sp.csr_matrix(signed_rows(work))
        indices = a.indptr.astype(np.uint32), a.indices.astype(np.uint32)
        run = partial(descend_rows, *indices, a.data, shape.columns, shape.loss == "soft-svm")
    return lambda steps, horizon: oracle(run(steps, horizon)[0].T)[0]


PEERS = {"numpy": numpy_peer, "jax": jax_peer, "numba": numba_peer}
