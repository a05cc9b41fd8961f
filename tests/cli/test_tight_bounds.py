"""Each tight bound is met on its worst-case instance, and no built-in bound goes unjudged."""

from math import sqrt
from typing import NamedTuple

import pytest
from harness import ROOT, rows_of

BETA, MU, G, R = 3, 0.3, 5, 2
Q = MU / BETA
SMOOTH = f"beta: {BETA}, R: {R}"
HUBER = f"type: huber, {SMOOTH}"
STEEP = f"type: quadratic, spectrum: [{BETA}], mu: {MU}, R: {R}"
FLAT = f"type: quadratic, spectrum: [{MU}], {SMOOTH}"
MAX_NORM = f"type: max-norm, G: {G}, R: {R}"
WIDER_MAX_NORM = f"{MAX_NORM}, dimension: T + 1"
UNDRAWN = {"descent", "gap_weighted"}  # bounds.csv has no curve for built-in bounds on these


class Case(NamedTuple):
    bound: str
    problem: str
    method: str
    metric: str
    value: float
    is_lower: bool = False


def gd(h):
    return f"type: gd, step: {h}/beta"


def ogm_theta(T):
    theta = 1
    for t in range(1, T + 1):
        theta = (1 + sqrt(1 + (8 if t == T else 4) * theta**2)) / 2
    return theta


def item_weight(T):
    A = 0
    for _ in range(T):
        A = ((1 + Q) * A + 2 + 2 * sqrt((1 + A) * (1 + Q * A))) / (1 - Q) ** 2
    return A


def last_iterate(T, c):
    """The worst last gap of the step cR/G, over RG (Zamani and Glineur 2023)."""
    s = 1
    for _ in range(T):
        s += 1 / s
    return 1 - T * c if c * s**2 <= 1 else (s**2 / 2 - T) * c + 1 / (2 * s**2 * c)


def gradient_descent_cases(T):
    size = BETA * R**2
    strong_width = Q / (Q - 1 + (1 - Q) ** (-2 * T))
    sawtooth_gap = 1 / 2 + (T - 1) * 3 / 4
    return [
        Case("descent-lemma", STEEP, gd(1), "descent", 1),
        Case("gd-tight", HUBER, gd(1), "gap", size / (4 * T + 2)),
        Case("gd-tight", HUBER, gd(0.4), "gap", size / (1.6 * T + 2)),
        Case("gd-tight-long", HUBER, gd(1.4), "gap", size / (5.6 * T + 2)),
        Case("gd-tight-long", STEEP, gd(1.95), "gap", size / 2 * 0.95 ** (2 * T)),
        Case("gd-gradient", f"{HUBER}, delta: R/(S + 1)", gd(1), "grad2", (BETA * R / (T + 1)) ** 2),
        Case("gd-gradient", STEEP, gd(1.95), "grad2", (BETA * R * 0.95**T) ** 2),
        Case("gd-nonconvex-tight", "type: sawtooth", gd(1), "grad2_best", 4 * sawtooth_gap / (3 * (T - 1) + 2)),
        Case("gd-linear", FLAT, gd(1), "dist2", R**2 * (1 - Q) ** (2 * T)),
        Case("gd-linear", STEEP, gd(1.95), "dist2", R**2 * 0.95 ** (2 * T)),
        Case("gd-linear-gap", FLAT, gd(1), "gap", MU * R**2 / 2 * (1 - Q) ** (2 * T)),
        Case("gd-strong-tight", f"{HUBER}, mu: {MU}", gd(1), "gap", size / 2 * strong_width),
        Case("gd-strong-tight", STEEP, gd(1.95), "gap", size / 2 * 0.95 ** (2 * T)),
        Case("projected-gradient", f"type: ramp, {SMOOTH}", gd(0.5), "gap", size / (2 * T)),
        Case("proximal-gradient", f"type: ramp, form: l1, {SMOOTH}", gd(0.5), "gap", size / (2 * T)),
    ]


def accelerated_cases(T):
    size = BETA * R**2
    r = (1 - sqrt(Q)) / (1 + sqrt(Q))
    return [
        Case("silver", HUBER, "type: silver", "gap", size / (4 * (1 + sqrt(2)) ** T.bit_length() - 2)),
        Case("ogm", HUBER, "type: ogm", "gap", size / (2 * ogm_theta(T) ** 2)),
        Case("ogm", STEEP, "type: ogm", "gap", size / (2 * ogm_theta(T) ** 2)),
        Case("item", STEEP, "type: item", "dist2", R**2 / (1 + Q * item_weight(T))),
        Case("heavy-ball-quadratic", STEEP, "type: heavy-ball", "dist2", ((1 + (1 + r) * T) * r**T * R) ** 2),
        Case("lower-smooth", f"type: chain, beta: {BETA}", "type: conjugate-gradient", "gap", BETA / (16 * (T + 1)),
             is_lower=True),
    ]


def subgradient_cases(T):
    mean, best = R * G / sqrt(T), R * G / sqrt(T + 1)
    in_a_ball = f"{MAX_NORM}, constraint: {{type: ball, radius: {2 * R}}}"
    worst = f"type: worst-case, class: lipschitz-convex, metric: gap, G: {G}, R: {R}"
    return [
        Case("subgradient-theorem-1", MAX_NORM, "type: gd, step: constant", "gap_mean", mean),
        Case("subgradient-any-steps", MAX_NORM, "type: gd, step: constant", "gap_weighted", mean),
        Case("projected-subgradient", in_a_ball, "type: gd, step: constant", "gap_mean", mean),
        Case("sgd", MAX_NORM, "type: sgd", "gap_mean", mean),
        Case("subgradient-best", WIDER_MAX_NORM, "type: gd, step: best", "gap_best", best),
        Case("subgradient-linear-decay", WIDER_MAX_NORM, "type: gd, step: linear-decay", "gap", best),
        Case("polyak", WIDER_MAX_NORM, "type: polyak", "gap_best", best),
        Case("lower-nonsmooth", WIDER_MAX_NORM, "type: gd, step: best", "gap_best", best, is_lower=True),
        Case("subgradient-last", f"type: abs, G: {G}, R: {R}", "type: gd, step: 0.01*R/G", "gap",
             R * G * last_iterate(T, 0.01)),
        Case("subgradient-last", worst, "type: gd, step: 0.5*R/G", "gap", R * G * last_iterate(T, 0.5)),
        Case("frank-wolfe-certificate", "type: linear, coefficients: [3, 4], constraint: {type: ball}",
             "type: frank-wolfe, step: 0.25", "gap", 5 * 0.75**T),
    ]


CASES = [
    pytest.param(T, case, id=f"{case.bound}-{T}")
    for T in (1, 15)
    for case in gradient_descent_cases(T) + accelerated_cases(T) + subgradient_cases(T)
]


@pytest.mark.parametrize("T, case", CASES)
def test_a_tight_bound_is_met_and_one_percent_better_is_violated(bench, T, case):
    scope = f"metric: {case.metric}, where: T == {T}"
    better = f"at_least: {case.value / 0.99!r}" if case.is_lower else f"at_most: {case.value * 0.99!r}"
    bench.run(f"""
horizons: {T}
problems: [{{{case.problem}}}]
methods: [{{{case.method}}}]
claims:
  - {{name: met, {scope}, at_least: {case.value * (1 - 1e-6)!r}, at_most: {case.value * (1 + 1e-6)!r}}}
  - {{name: better, {scope}, {better}}}
""", status=1)
    assert [row["verdict"] for row in bench.table("checks.csv", check="met")] == ["holds", "holds"]
    assert [row["verdict"] for row in bench.table("checks.csv", check="better")] == ["violated"]
    (built_in,) = bench.table("checks.csv", check=case.bound)
    assert built_in["verdict"] == "holds"
    assert float(built_in["worst_ratio"]) == pytest.approx(1, rel=1e-6)
    if case.metric not in UNDRAWN:
        (point,) = bench.table("bounds.csv", check=case.bound, T=T)
        assert float(point["bound"]) == pytest.approx(case.value, rel=1e-6)


# The bounds that have no tight instance above, and that no shipped config brings into play.
THE_REST = """
horizons: 2000
seeds: 10
problems:
  - {type: lasso, rows: 20, columns: 5, lambda: 0.1}
  - {type: logistic, rows: 20, columns: 3, lambda: 1, seed: 1}
  - {type: max-affine, dimension: 3, constraint: {type: ball, radius: 0.5}}
methods:
  - {type: nesterov}
  - {type: adagrad-norm}
  - {type: svrg, epoch: ceil(50*beta/mu)}
"""


def test_every_built_in_bound_is_judged_somewhere_and_holds(bench):
    def holding(config):
        bench("run", config, "-o", bench.folder / config.stem, "--no-figures")
        return {row["check"] for row in rows_of((bench.folder / config.stem / "verdicts.csv").read_text(),
                                                kind="bound", verdict="holds")}

    shipped = ["anytime-step", "frank-wolfe", "interior-point", "lower-bounds", "matrix-factorization",
               "mirror-descent", "projection", "stochastic", "support-vector-machines", "tuned-comparison",
               "heavy-ball-cycle"]
    configs = [ROOT / "configs" / f"{name}.yaml" for name in shipped] + [bench.write("rest.yaml", THE_REST)]
    judged = {case.values[1].bound for case in CASES}.union(*map(holding, configs))
    assert judged == {row["bound"] for row in rows_of(bench("list", "bounds", "--csv").stdout) if row["bound"]}
