"""Every built-in bound over random problems, scales and steps, far past the rounding floor."""

import json
import os
import random

import pytest

FIRST_SEED = int(os.environ.get("RATEBENCH_SEED", 0))
ROUNDS = int(os.environ.get("RATEBENCH_ROUNDS", 4))
SETS = ["ball", "box", "simplex", "l1-ball"]


def scale(rng):
    return 10 ** rng.uniform(-8, 8)


def data_file(bench, rng, name, classes):
    rows, columns, size = rng.randint(3, 40), rng.randint(1, 9), scale(rng) ** 0.5
    density, label_size = rng.choice([0.25, 1]), scale(rng) ** 0.5
    lines = []
    for i in range(rows):
        label = (-1) ** i if classes else rng.gauss(0, label_size)
        cells = [
            f"{j + 1}:{rng.gauss(0, size)!r}" for j in range(columns) if j == i % columns or rng.random() < density
        ]
        lines.append(" ".join([repr(label), *cells]))
    bench.write(name, "\n".join(lines) + "\n")
    return size, label_size


def data_problem(bench, rng, name, kind):
    classes = kind in ("logistic", "soft-svm")
    size, label_size = data_file(bench, rng, name, classes)
    weight = size * label_size if kind == "lasso" else size**2
    least = [0] if kind == "least-squares" else []
    problem = {"type": kind, "data": name, "lambda": weight * rng.choice([1e-3, 0.05, 1, *least])}
    return problem, (1 if classes else label_size) / size


def formula_problem(rng, kind):
    beta, radius, dimension = scale(rng), scale(rng), rng.randint(1, 12)
    mu = beta * rng.choice([1, 0.5, 1e-2, 1e-5])
    settings = {
        "quadratic": {"beta": beta, "mu": mu, "dimension": dimension + 1},
        "power-law": {"beta": beta, "dimension": 50, "s": rng.uniform(0.5, 3)},
        "huber": {"beta": beta, "mu": rng.choice([0, mu / 2])},
        "ramp": {"beta": beta, "form": rng.choice(["constraint", "l1"])},
        "rastrigin": {"beta": beta, "dimension": dimension},
        "log-sum-exp": {"G": beta, "dimension": dimension, "temperature": beta * radius * rng.uniform(0.05, 2)},
        "max-affine": {"G": beta, "dimension": dimension},
        "max-norm": {"G": beta, "dimension": rng.choice([dimension, "min(T, 50)"])},
        "abs": {"G": beta},
    }[kind]
    return {"type": kind, "R": radius, **settings}, radius


def constrained(rng, problem, radius):
    kind, size = rng.choice(SETS), radius * rng.choice([0.1, 1, 10])
    limits = {"lower": -size, "upper": size / 2} if kind == "box" else {"radius": size}
    return {**problem, "constraint": {"type": kind, **limits}}


def problems(bench, rng):
    made = [
        data_problem(bench, rng, f"{kind}.svm", kind) for kind in ("least-squares", "logistic", "soft-svm", "lasso")
    ]
    made += [formula_problem(rng, kind) for kind in ("quadratic", "log-sum-exp", "max-affine")]
    plain = ["power-law", "huber", "ramp", "rastrigin", "max-norm", "abs"]
    return [
        *(problem for problem, _ in made),
        *(constrained(rng, *pair) for pair in made),
        *(formula_problem(rng, kind)[0] for kind in plain),
        {"type": "logistic", "rows": 30, "columns": 4, "lambda": 0.01, "constraint": {"type": "simplex"}},
        {"type": "sawtooth"},
        {"type": "max-norm", "G": scale(rng), "dimension": "min(T + 1, 50)"},
        {"type": "chain", "beta": scale(rng), "dimension": "2*min(T, 40) + 1"},
        {"type": "matrix-factorization", "rows": 5, "columns": 4},
    ]


def methods(rng):
    smooth_steps = [1, 1.999, 0.5, 10 ** rng.uniform(-9, 0), rng.uniform(0, 1), rng.uniform(1, 2)]
    schedules = ["constant", "best", "anytime", "linear-decay", "D/(G*sqrt(t + 1))"]
    plain = "silver polyak backtracking adagrad-norm heavy-ball nesterov nesterov-sc ogm item conjugate-gradient"
    plain += " mirror-descent frank-wolfe sgd saga barrier alternating"
    return [
        {"type": "gd", "step": "c/beta", "with": {"c": smooth_steps}},
        {"type": "gd", "step": [*schedules, f"{10 ** rng.uniform(-4, 1)}*R/G"]},
        {"type": "gd", "step": "mu > 0 ? 2/(mu*(t + 2)) : R/G"},
        {"type": "sgd", "step": "constant"},
        {"type": "svrg", "epoch": "ceil(min(50*beta/mu, 500))"},
        *plain.split(),
    ]


@pytest.mark.parametrize("seed", range(FIRST_SEED, FIRST_SEED + ROUNDS))
def test_no_bound_is_violated(bench, seed):
    rng = random.Random(seed)
    config = {"horizons": [1, 2, 7, 40, 1500], "seeds": 3, "problems": problems(bench, rng), "methods": methods(rng)}
    bench.run(json.dumps(config, indent=1))
    verdicts = bench.table("verdicts.csv")
    assert [row["reason"] for row in verdicts if row["violated"] != "0"] == []
    assert len(verdicts) >= 50 and {row["check"] for row in verdicts if row["holds"] == "0"} <= {"svrg"}


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("constraint", [{}, {"constraint": {"type": "ball", "radius": 1e3}}])
def test_tiny_steps_on_nearly_parallel_columns_violate_nothing(bench, seed, constraint):
    """The labels follow the columns' differences, which the eigenbasis and the condensed rows round the most.

    The claim is convexity: a step lowers f by at most step * grad2. Tinier steps drown it in rounding.
    """
    rng = random.Random(seed)
    draws = [[rng.gauss(0, 1) for _ in range(3)] for _ in range(100)]
    rows = [f"{v + w!r} 1:{u!r} 2:{u + v / 70!r} 3:{u + w / 70!r}\n" for a, v, w in draws for u in (a, -a)]
    bench.write("data.svm", "".join(rows))
    config = {
        "horizons": [1, 50],
        "problems": {"type": "least-squares", "data": "data.svm", **constraint},
        "methods": {"type": "gd", "step": "c/beta", "with": {"c": [1e-12, 1e-9, 1e-6, 1e-3, 1]}},
        "claims": [{"name": "convex", "where": "c >= 1e-6", "metric": "f0 - f", "at_most": "T*step*grad2_max"}],
    }
    bench.run(json.dumps(config))
    assert [row["verdict"] for row in bench.table("checks.csv", check="convex")] == ["holds"] * 3


def test_a_set_that_holds_the_minimiser_keeps_the_rounding_floor(bench):
    """Coefficients of 1e4 cancel in each a.x, and f is rounded like them, whether or not there is a set."""
    rng = random.Random(0)
    draws = [[rng.gauss(0, 1) for _ in range(3)] for _ in range(100)]
    bench.write("data.svm", "".join(f"{v + noise!r} 1:{u!r} 2:{u + v / 1e4!r}\n" for u, v, noise in draws))
    problem = {"type": "least-squares", "data": "data.svm"}
    problems = [problem, {**problem, "constraint": {"type": "ball", "radius": 1e5}}]
    bench.run(json.dumps({"horizons": 1, "problems": problems, "methods": "gd"}))
    free, confined = (float(row["f_star"]) - float(row["f_star_low"]) for row in bench.table("summary.csv"))
    assert confined > free / 2 > 1e4 * 2**-52
