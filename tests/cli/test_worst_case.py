"""The worst-case command: its table, its proof, its function and its refusals."""

import math

import pytest
from harness import rows_of

GD = ("worst-case", "--method", "gd")
CONVEX = (*GD, "--class", "smooth-convex")


def values_of(done):
    return [float(row["value"]) for row in rows_of(done.stdout)]


def test_each_horizon_gets_a_value_inside_its_interval(bench):
    done = bench(*CONVEX, "-T", "1,5,2e1", "--csv")
    rows = rows_of(done.stdout)
    assert done.stdout.startswith("T,value,lower,upper\n") and [row["T"] for row in rows] == ["1", "5", "20"]
    for row in rows:
        truth = 1 / (4 * int(row["T"]) + 2)
        assert float(row["lower"]) <= truth <= float(row["upper"])
        assert float(row["value"]) == pytest.approx(truth, rel=1e-6)


def test_the_plain_table_names_the_constants(bench):
    lines = bench(*CONVEX, "-T", 2, "--let", "beta=10").stdout.splitlines()
    assert lines[0] == "The worst gap of gd on smooth-convex, beta = 10, R = 1"
    assert lines[-1].split()[:2] == ["2", "1"]


def test_a_list_of_steps_beats_every_huber_function(bench):
    done = bench(*CONVEX, "-T", 3, "--steps", "2/beta,min(2,3)/beta,1/beta", "--let", "beta=4", "--csv")
    assert values_of(done) == [pytest.approx(4 * 0.130898, rel=1e-5)]


def test_a_bare_number_is_the_step_itself(bench):
    done = bench(*CONVEX, "-T", 5, "--steps", "0.25", "--let", "beta=2", "--csv")
    assert values_of(done) == [pytest.approx(2 / (4 * 5 * 0.5 + 2), rel=1e-6)]


def test_settings_and_names_reach_the_method(bench):
    done = bench("worst-case", "--method", "heavy-ball", "--class", "smooth-strongly-convex", "-T", 5, "--csv",
                 "--step", "1/beta", "--set", "momentum=m", "--let", "mu=0.1", "--let", "m=5*mu")
    assert values_of(done) == [pytest.approx(0.045340335, rel=1e-6)]


def test_an_unbounded_worst_case_is_explained(bench):
    done = bench(*GD, "--class", "smooth", "--metric", "dist2", "-T", 3, "--csv")
    assert values_of(done) == [math.inf] and "unbounded" in done.stderr


def test_a_value_too_small_to_resolve_is_left_empty(bench):
    done = bench(*GD, "--class", "smooth-strongly-convex", "--let", "mu=0.9", "-T", 30, "--csv")
    row = rows_of(done.stdout)[0]
    assert row["value"] == "" and float(row["upper"]) < 1e-9 and "too small" in done.stderr


def is_positive_definite(matrix):
    for k, pivot in enumerate(matrix):
        if pivot[k] <= 0:
            return False
        for row in matrix[k + 1:]:
            row[:] = [a - row[k] / pivot[k] * b for a, b in zip(row, pivot)]
    return True


def test_the_weighted_inequalities_add_up_to_the_bound(bench):
    beta, mu, R, steps = 2, 0.2, 3, [0.9, 0.4, 1.1]
    bench(*GD, "--class", "smooth-strongly-convex", "-T", 3, "--steps", ",".join(map(str, steps)), "-o", "out",
          "--let", f"beta={beta}", "--let", f"mu={mu}", "--let", f"R={R}")
    size = len(steps) + 2  # the basis is x0 - x*, g0, ..., g3
    unit = [[float(a == b) for a in range(size)] for b in range(size)]
    x, g = {"x*": [0] * size, "x0": unit[0]}, {"x*": [0] * size} | {f"x{t}": unit[t + 1] for t in range(4)}
    for t, step in enumerate(steps):
        x[f"x{t + 1}"] = [a - step * b for a, b in zip(x[f"x{t}"], g[f"x{t}"])]

    # What is left of bound - gap once the inequalities are taken off must be a sum of squares.
    values, matrix = dict.fromkeys(x, 0.0) | {"x3": -1, "x*": 1}, [[1e-7 * a for a in row] for row in unit]

    def add_product(weight, u, v):
        for a in range(size):
            for b in range(size):
                matrix[a][b] += weight * (u[a] * v[b] + u[b] * v[a]) / 2

    for row in bench.table("proof-T3.csv", inequality="pair"):
        i, j, weight = row["i"], row["j"], float(row["weight"])
        dx, dg = ([a - b for a, b in zip(of[i], of[j])] for of in (x, g))
        rest = [b - mu * a for a, b in zip(dx, dg)]
        values[i] -= weight
        values[j] += weight
        add_product(weight, g[j], dx)
        add_product(weight * mu / 2, dx, dx)
        add_product(weight / (2 * (beta - mu)), rest, rest)
        assert weight > 0
    start = float(bench.table("proof-T3.csv", inequality="start")[0]["weight"])
    add_product(start, x["x0"], x["x0"])
    assert all(abs(value) < 1e-7 for value in values.values()) and is_positive_definite(matrix)
    assert start * R**2 == pytest.approx(float(bench.table("worst-case.csv")[0]["upper"]), rel=1e-9)


@pytest.mark.parametrize("metric, question", [
    ("gap", "gd --class smooth-convex --steps 2/beta,2/beta,1/beta --let beta=7 --let R=0.3"),
    ("dist2", "heavy-ball --class smooth-strongly-convex --step c/beta --set momenta=0.5,0.2 --let c=1.5"),
    ("gap_best", "Nesterov --class Smooth-Convex"),
    ("gap", "gd --class lipschitz-convex --step anytime --let G=3"),
    ("grad2_best", "gd --class smooth --step 1.5/beta --let gap0=2"),
])
def test_the_written_config_reaches_the_value(bench, metric, question):
    done = bench("worst-case", "--method", *question.split(), "--metric", metric.upper(), "-T", 6, "--csv",
                 "-o", "found")
    bench("run", "found/config-T6.yaml", "-o", bench.out, "--no-figures")
    assert [float(bench.table("summary.csv", T=6)[0][metric])] == pytest.approx(values_of(done), rel=1e-4)
    assert bench.table("checks.csv", check="worst-case")[0]["verdict"] == "holds"


@pytest.mark.parametrize("words, question", [
    ("adaptive", "nesterov --class smooth-convex -T 5 --set restart=gradient"),
    ("adaptive", "polyak --class lipschitz-convex -T 5"),
    ("stochastic", "sgd --class smooth-convex -T 5"),
    ("needs a constraint", "frank-wolfe --class smooth-convex -T 5"),
    ("needs beta", "gd --class lipschitz-convex -T 5 --step 1/beta"),
    ("nearest is 'nesterov'", "nesterof --class smooth-convex -T 5"),
    ("nearest is 'smooth-convex'", "gd --class smooth_convex -T 5"),
    ("nearest is 'grad2'", "gd --class smooth -T 5 --metric grad"),
    ("nearest is 'step'", "gd --class smooth -T 5 --set stp=1"),
    ("nearest is 'beta'", "gd --class smooth -T 5 --let bta=2"),
    ("limit, 500", "gd --class smooth-convex -T 5,501"),
    ("whole number", "gd --class smooth-convex -T 2.5"),
    ("-T is missing", "gd --class smooth-convex"),
    ("given twice", "gd --class smooth-convex -T 5 --step 1 --steps 1,2"),
    ("step", "gd --class smooth-convex -T 5 --steps 1,-1"),
    ("has no mu", "gd --class smooth-convex -T 5 --let mu=0.1"),
    ("above 0", "gd --class smooth-strongly-convex -T 5 --let mu=0"),
    ("above beta", "gd --class smooth-strongly-convex -T 5 --let mu=2"),
])
def test_a_bad_question_is_refused_and_writes_nothing(bench, words, question):
    done = bench("worst-case", "--method", *question.split(), "-o", "out", status=2)
    assert words in done.stderr and not done.stdout and not bench.out.exists()
