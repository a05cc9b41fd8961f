"""The errata of the lecture notes: each shipped counterexample fails with the numbers that mathematics gives."""

import re
from math import sqrt

import pytest
from harness import ROOT


@pytest.fixture
def shipped(bench):
    """Runs a shipped config, which must come out as it expects."""

    def run(name):
        bench("run", ROOT / "configs" / f"{name}.yaml", "-o", bench.out, "--no-figures")
        return bench

    return run


def verdicts(results, check, **wanted):
    return {row["verdict"] for row in results.table("checks.csv", check=check, **wanted)}


def ratio(results, check, **wanted):
    (row,) = results.table("checks.csv", check=check, verdict="violated", **wanted)
    return float(row["worst_ratio"])


def curve(results, check):
    return {int(row["T"]): float(row["measured"]) for row in results.table("bounds.csv", check=check)}


def test_the_descent_lemma_needs_a_step_of_at_most_one_over_beta(shipped):
    results = shipped("descent-lemma")
    assert ratio(results, "lemma-6-as-printed", h=1.5) == pytest.approx(1 / 0.5)
    assert verdicts(results, "lemma-6") == {"holds"}


def test_the_last_value_lies_below_all_the_earlier_ones(shipped):
    results = shipped("smooth-convex")
    assert ratio(results, "last-is-least-as-printed") == pytest.approx((1 / 2) / (1 / 8))
    assert verdicts(results, "last-is-least") == verdicts(results, "against-any-point") == {"holds"}


def test_one_over_root_t_is_true_but_loose(shipped):
    results = shipped("smooth-convex")
    assert verdicts(results, "corollary") == {"holds"}
    assert verdicts(results, "corollary-is-sharp") == {"violated"}
    (rate,) = results.table("rates.csv", problem="smooth-convex/huber", h=1, metric="gap")
    assert float(rate["slope"]) == pytest.approx(-1, abs=0.01)


def test_epsilon_bounds_the_squared_gradient(shipped):
    results = shipped("stationary-points")
    assert float(results.table("summary.csv")[0]["gap0"]) < 1
    assert curve(results, "norm")[200] == pytest.approx(1 / 16)
    assert verdicts(results, "norm") == {"violated"}
    assert verdicts(results, "squared-norm") == {"holds"}


def test_theorem_1_is_false_for_the_mean_from_1_to_T(shipped):
    results = shipped("averaged-iterates")
    assert ratio(results, "from-1-to-T") == pytest.approx(0.28 * 0.71 + 0.96 * 0.95)
    assert verdicts(results, "from-0-to-T-minus-1") == {"holds"}


def test_the_worst_first_iterate_has_nine_eighths_of_RG(shipped):
    results = shipped("bounded-gradients")
    (first,) = results.table("summary.csv", problem="lipschitz-convex/worst-case-gap", T=1)
    assert float(first["gap"]) == pytest.approx(9 / 8, rel=1e-4)


def test_a_sum_from_0_to_T_over_T_exceeds_the_bound_at_every_T(shipped):
    measured = curve(shipped("averaged-iterates"), "from-0-to-T")
    assert measured == pytest.approx({T: sqrt(T + 1) / T for T in (1, 2, 4, 8, 16, 32, 64)})


def test_one_half_is_a_subgradient_of_abs_at_zero(shipped):
    assert verdicts(shipped("subgradients"), "stays-under-the-graph", kink=0.5) == {"holds"}


def test_the_l1_norm_has_G_equal_to_root_d(shipped):
    results = shipped("subgradients")
    assert ratio(results, "G-is-one-as-printed", dimension=4) == pytest.approx(2)
    assert verdicts(results, "G-is-root-d") == {"holds"}


def test_newton_steps_grow_like_the_root_of_the_size_and_not_its_cube(shipped):
    results = shipped("interior-point")
    steps = {int(row["dimension"]): int(row["steps"]) for row in results.table("steps.csv", method="short-steps")
             if float(row["epsilon"]) == 1e-8}
    assert steps[32] / steps[2] == pytest.approx(sqrt(32 / 2), rel=0.1)
    assert verdicts(results, "cube-as-printed") == {"violated"}
    assert verdicts(results, "barrier-path", method="short-steps") == {"holds"}


def test_frank_wolfe_stalls_on_a_kink_where_projection_does_not(shipped):
    results = shipped("frank-wolfe")
    (last,) = results.table("summary.csv", problem="kink", method="frank-wolfe", T=1000)
    assert float(last["gap_best"]) == pytest.approx(1 / sqrt(2) - 1 / 2, abs=1e-3)
    assert verdicts(results, "frank-wolfe-on-a-kink") == {"violated"}
    assert verdicts(results, "projection-on-a-kink") == {"holds"}


def test_the_guide_names_every_config_and_only_claims_that_exist():
    guide = (ROOT / "docs" / "lecture-notes.md").read_text()
    configs = {path.stem: path.read_text() for path in (ROOT / "configs").glob("*.yaml")}
    assert set(re.findall(r"\(\.\./configs/([\w-]+)\.yaml\)", guide)) == set(configs)
    for name, claims in re.findall(r"\(\.\./configs/([\w-]+)\.yaml\): ([^|;]*)", guide):
        assert set(re.findall(r"`([\w-]+)`", claims)) <= set(re.findall(r"name: ([\w-]+)", configs[name]))
