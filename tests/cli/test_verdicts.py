"""Verdicts are earned: what holds, what fails, and what never passes by default."""

import pytest
from harness import rows_of

HUBER = "horizons: [5, 50]\nproblems: huber\nmethods: {type: gd, step: c/beta, with: {c: [0.5, 1, 1.5]}}\n"
SUITE = "problems: {class: smooth-convex}\n"


def verdicts(bench, check):
    return [row["verdict"] for row in bench.table("checks.csv", check=check)]


def test_a_bound_whose_assumption_fails_is_not_applicable_and_names_it(bench):
    done = bench.run(HUBER, "--csv")
    assert rows_of(done.stdout) == bench.table("checks.csv")
    assert verdicts(bench, "gd-theorem-2") == ["not-applicable", "holds", "not-applicable"]
    assert bench.table("checks.csv", check="gd-tight", c=1.5)[0]["reason"] == "needs h <= 1"
    assert verdicts(bench, "projected-gradient") == ["not-applicable"]


def test_a_falling_step_is_not_a_fixed_one_though_it_starts_alike(bench):
    bench.run("problems: quadratic\nmethods: {type: gd, step: 1/(beta*sqrt(t + 1))}")
    assert verdicts(bench, "gd-theorem-2") == ["not-applicable"]
    assert verdicts(bench, "descent-lemma") == ["holds"]


def test_a_step_is_recognised_by_its_value(bench):
    bench.run("horizons: [50, 100]\nproblems: abs\nmethods: {type: gd, step: 0.1}")
    (row,) = bench.table("checks.csv", check="subgradient-theorem-1")
    assert (row["verdict"], row["points"], row["at_T"]) == ("holds", "1", "100")


def test_where_narrows_a_claim(bench):
    claim = "claims: {name: mine, at_most: beta*R^2/(4*T + 2)"
    bench.run(HUBER + claim + ", where: c >= 1}")
    assert verdicts(bench, "mine") == ["holds", "holds"]
    assert "fails first at T = 5" in bench.run(HUBER + claim + "}", status=1).stdout
    bench.run(HUBER + claim + ", for: some}")
    bench.run(HUBER + claim + ", expect: violated}")
    bench.run(HUBER + claim + ", where: c >= 1, expect: violated}", status=1)
    assert "matches no run" in bench.run(HUBER + claim + ", where: T > 50}", status=2).stderr


@pytest.mark.parametrize(
    "claim", ["at_most: sqrt(-T)", "at_most: D", "metric: fw_gap, at_most: 1", "metric: ln(-gap), at_most: 1"]
)
def test_a_claim_that_cannot_be_evaluated_never_passes(bench, claim):
    bench.run(HUBER + f"claims: {{name: mine, {claim}}}", status=1)
    assert "holds" not in verdicts(bench, "mine")


@pytest.mark.parametrize("step", [2.01, 100])
@pytest.mark.parametrize(
    "claim", ["at_least: 0", "at_most: 1e300", "slope_at_most: 1000", "where: gap > 0, at_least: 0"]
)
def test_a_diverged_run_fails_any_claim(bench, step, claim):
    bench.run(
        f"horizons: 5000\nproblems: quadratic\nmethods: {{type: gd, step: {step}}}\nclaims: {{name: mine, {claim}}}",
        status=1,
    )
    assert verdicts(bench, "mine") == ["violated"]


def test_a_diverged_lane_leaves_its_neighbours_alone(bench):
    config = "horizons: [10, 5000]\nproblems: quadratic\nmethods: {type: gd, step: [0.01, %s, 0.02, %s]}"
    bench.run(config % (1, 1.5))
    calm = bench.table("summary.csv")
    bench.run(config % (2.01, 1e3), figures=True)
    rows = bench.table("summary.csv")
    assert [row["status"] for row in rows] == ["ok"] * 3 + ["diverged"] + ["ok"] * 2 + ["diverged"] * 2
    assert rows[:2] + rows[4:6] == calm[:2] + calm[4:6]
    assert "overflowed by step" in rows[-1]["reason"]
    assert [row["kind"] for row in bench.table("rates.csv")][1::2] == ["diverged"] * 2


def test_a_violation_between_recorded_steps_is_seen(bench):
    """The one long step is number 1500, which the thinned trace leaves out."""
    method = "{type: gd, step: 't == 1500 ? 1.9 : 1e-4'}"
    bench.run(
        f"horizons: 3000\nproblems: {{type: quadratic, spectrum: [1]}}\nmethods: {method}\n"
        "claims: {name: mine, metric: descent, at_most: 1}",
        status=1,
    )
    assert float(bench.table("checks.csv", check="mine")[0]["worst_ratio"]) == pytest.approx(1 / (2 - 1.9), rel=1e-9)


def test_points_under_the_rounding_floor_are_left_out(bench):
    bench.run(
        "horizons: 5000\nproblems: {type: logistic, lambda: 0.1}\nmethods: gd\n"
        "claims: {name: mine, at_most: gap0*0.9^T}"
    )
    (row,) = bench.table("checks.csv", check="mine")
    assert 20 < int(row["points"]) < len(bench.table("traces/logistic--gd.csv")) - 10


def test_a_start_at_the_optimum_divides_by_nothing(bench):
    bench.write("zero.svm", "1 1:0 2:0\n-1 1:0\n")
    bench.run(
        "problems: [{type: quadratic, start: 0}, {type: least-squares, data: zero.svm}, {type: abs, start: 0}]\n"
        "methods: [gd, {type: gd, step: 1}, nesterov, polyak, backtracking, conjugate-gradient, bfgs]"
    )
    assert {row["gap"] for row in bench.table("summary.csv") if row["status"] != "skipped"} == {"0"}


def test_a_bound_in_expectation_is_never_judged_on_one_seed(bench):
    config = "horizons: 300\nproblems: {type: logistic, lambda: 0.1, seed: 1}\nmethods: saga\nseeds: "
    bench.run(config + "1")
    assert verdicts(bench, "saga") == ["inconclusive"]
    bench.run(config + "12\nclaims: {name: mine, metric: dist2, at_most: R^2/(100*T), expect: violated}")
    assert verdicts(bench, "saga") == ["holds"]


def test_a_class_claim_is_proved_or_refuted_by_the_exact_worst_case(bench):
    config = (
        "horizons: 100\nexact_up_to: 8\n" + SUITE + "methods: gd\nclaims: {name: mine, at_most: beta*R^2/(4*T + %d)}"
    )
    assert "proved for the class up to T = 8" in bench.run(config % 2).stdout
    assert bench.table("checks.csv", check="mine", problem="smooth-convex/worst-case")[0]["exact_up_to"] == "8"
    bench.run(config % 3, status=1)


@pytest.mark.parametrize("factor, verdict", [(0.13, "violated"), (0.131, "holds")])
def test_only_the_worst_function_decides_a_claim_on_long_steps(bench, factor, verdict):
    """The worst case is 0.130898, by PEPit."""
    bench.run(
        "horizons: 3\n" + SUITE + "methods: {type: gd, steps: [2/beta, 2/beta, 1/beta]}\n"
        f"claims: {{name: mine, where: T >= 3, at_most: {factor}*beta*R^2}}",
        status=int(verdict != "holds"),
    )
    *others, worst = verdicts(bench, "mine")
    assert (set(others), worst) == ({"holds"}, verdict)


@pytest.mark.parametrize("method, limit", [("backtracking", "beta*R^2/T"), ("gd", "gap0")])
def test_a_class_claim_with_no_exact_worst_case_is_not_called_proved(bench, method, limit):
    done = bench.run(f"horizons: 5\n{SUITE}methods: {method}\nclaims: {{name: mine, at_most: {limit}}}")
    assert "only passed the suite" in done.stdout and "proved" not in done.stdout
    assert bench.table("verdicts.csv", check="mine")[0]["exact_up_to"] == ""


def test_a_worst_case_from_another_start_proves_nothing(bench):
    done = bench.run("horizons: [1, 2]\nproblems: {type: worst-case, start: 5}\nmethods: gd\nclaims: {at_most: R^2}")
    assert "whole class" not in done.stdout and {row["exact_high"] for row in bench.table("summary.csv")} == {""}


def test_steps_are_exact_between_recorded_steps(bench):
    """The gap shrinks by 0.99^2 a step."""
    config = "horizons: 700\nepsilons: [1e-3, 1e-6, 1e-9]\nproblems: {type: quadratic, spectrum: [1]}\n"
    config += "methods: {type: gd, step: 0.01}\nclaims: {name: mine, metric: steps, "
    bench.run(config + "where: epsilon > 1e-7, at_most: 50*ln(1/epsilon)}")
    assert [row["steps"] for row in bench.table("steps.csv")] == ["344", "688", ""]
    bench.run(config + "at_most: 50*ln(1/epsilon)}", status=1)
    assert verdicts(bench, "mine") == ["inconclusive"]


def test_the_best_step_is_found_and_flagged_on_the_edge(bench):
    """On the spectrum [1, 9], the best step for a long run is 2/10."""
    config = "horizons: 60\nproblems: {type: quadratic, spectrum: [1, 9]}\nmethods: {type: gd, step: %s, tune: step}"
    assert "edge" not in bench.run(config % [0.3, 0.1, 0.195, 0.22]).stderr
    assert [(row["best"], row["edge"], row["tuned"]) for row in bench.table("best.csv")] == [("0.195", "0", "1")]
    assert "edge" in bench.run(config % [0.05, 0.1]).stderr
    assert bench.table("best.csv")[0]["edge"] == "1"


def test_a_property_claim_gives_a_witness_or_says_only_what_it_found(bench):
    bench.run("problems: [quadratic, rastrigin]\nclaims: {name: mine, property: convexity}", status=1)
    passed, failed = bench.table("checks.csv")
    assert (passed["verdict"], passed["reason"], failed["verdict"]) == ("holds", "no counterexample found", "violated")


NO_OPTIMUM = "{type: sum, of: [rastrigin, {type: affine, offset: [1, 2], of: {type: quadratic, spectrum: [1, 1]}}]}"
SGD = "problems: {type: logistic, lambda: 0.1}\nmethods: {type: sgd, step: 1/(beta*sqrt(t + 1))}\nepsilons: 0.5"
POWER_LAW = "horizons: 3000\nproblems: {type: power-law, dimension: 2000}\nmethods: gd"
FLOORED = "problems: {type: logistic, lambda: 0.2}\nmethods: gd"
WIDELY_ENCLOSED = """horizons: 100
problems:
  type: sum
  of: [{type: affine, offset: 0.01, of: {type: max-norm, dimension: 1100}}, {type: l1-norm, dimension: 1100}]
  weights: [1, 0.0005]
  constraint: {type: l1-ball, radius: 5}
methods: {type: gd, step: 0.001}"""
CASES = [
    (f"problems: {NO_OPTIMUM}\nmethods: gd\nepsilons: 0.1", "metric: steps, at_most: 500", "not-applicable"),
    (
        "problems: {type: logistic, lambda: 1}\nmethods: gd\nepsilons: 1e-20",
        "metric: steps, at_most: 9",
        "inconclusive",
    ),
    ("problems: quadratic\nmethods: ogm\nepsilons: 1e-3", "metric: steps, at_most: 500", "inconclusive"),
    ("problems: quadratic\nmethods: ogm\nepsilons: 1e-3", "metric: steps, at_least: 900", "inconclusive"),
    ("problems: quadratic\nmethods: ogm\nepsilons: 1e-3", "metric: steps, at_most: 1000", "holds"),
    (
        "problems: {type: least-squares, rows: 6, columns: 4}\nmethods: gd\nepsilons: 1e-6\nseeds: 4",
        "metric: steps, at_most: beta/mu/2*ln(1/epsilon) + 1",
        "holds",
    ),
    (FLOORED, "metric: ln(gap), at_most: ln(gap0) + T*ln(1 - mu/beta)", "holds"),
    (FLOORED, "metric: grad2/gap, at_least: 2*mu, where: T > 1", "holds"),
    (FLOORED, "metric: sqrt(gap), at_most: sqrt(gap0/T)", "holds"),
    (FLOORED, "at_least: 0.5*(1 + gap), where: T > 900", "violated"),
    (WIDELY_ENCLOSED, "metric: f - f_star, at_most: 0.001, where: T == 100", "inconclusive"),
    (WIDELY_ENCLOSED, "at_most: 1", "holds"),
    (SGD, "metric: steps, at_most: 1000", "inconclusive"),
    (SGD, "slope_at_most: -0.2", "inconclusive"),
    (POWER_LAW, "at_least: 1e-9*(T - 1)/ln(T)/T^2", "inconclusive"),
    (POWER_LAW, "metric: sqrt(-gap), at_least: 1", "violated"),
    (POWER_LAW, "metric: step_sum, slope: 1, within: 0.01", "holds"),
    (POWER_LAW, "metric: gap*T, slope_at_most: 0.1", "holds"),
    (POWER_LAW, "metric: gap*T^2, slope_at_most: 0.5", "violated"),
    ("problems: {type: logistic, rows: 50, lambda: 1/rows}\nmethods: gd", "metric: lambda, at_most: 0.02", "holds"),
    ("problems: logistic\nmethods: gd", "metric: lambda + 1, at_least: 1", "holds"),
    (
        "problems: {type: sum, of: [{type: quadratic, kappa: [100]}, {type: quadratic, kappa: 10}]}\nmethods: gd",
        "metric: kappa, at_least: 100",
        "holds",
    ),
]


@pytest.mark.parametrize("config, claim, verdict", CASES)
def test_a_claim_gets_the_verdict_that_the_runs_can_show(bench, config, claim, verdict):
    bench.run(f"{config}\nclaims: {{name: mine, {claim}}}", status=int(verdict != "holds"))
    assert verdicts(bench, "mine") == [verdict]


def test_seeds_that_happen_to_agree_do_not_violate_a_theorem(bench):
    for seed in range(0, 24, 2):
        problem = "{type: least-squares, rows: 2, columns: 1, seed: 1}"
        bench.run(f"horizons: 1\nseed: {seed}\nseeds: 2\nproblems: {problem}\nmethods: sgd")
        assert verdicts(bench, "sgd-strong") != ["violated"]


def test_a_metric_that_the_run_lacks_gets_no_rate(bench):
    config = "problems: {type: logistic, rows: 5, columns: 10}\nmethods: gd\nclaims: {metric: dist2, at_most: 1}"
    bench.run(config, status=1)
    assert [row["metric"] for row in bench.table("rates.csv")] == ["gap"]
