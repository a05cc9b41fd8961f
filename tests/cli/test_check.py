"""`ratebench check` on other tools' traces."""

import math

import pytest
from harness import ROOT, rows_of

TRACES = ROOT / "tests" / "data" / "traces"


def trace(bench, law, changed=None, steps=range(1, 201)):
    cells = {t: law(t) for t in steps} | (changed or {})
    return bench.write("a.csv", "step,y\n" + "".join(f"{t},{y}\n" for t, y in cells.items()))


def check(bench, *arguments, status):
    return rows_of(bench("check", *arguments, "--csv", status=status).stdout)


def test_a_tight_bound_holds_and_a_hair_less_is_violated(bench):
    path = trace(bench, lambda t: 1 / (4 * t + 2))
    (row,) = check(bench, path, "--at-most", "beta*R^2/(4*T + 2)", "--let", "R=2", "--let", "beta=1/R^2", status=0)
    assert (row["verdict"], row["points"]) == ("holds", "200") and float(row["worst_ratio"]) == pytest.approx(1)
    (row,) = check(bench, path, "--at-most", "0.9999999/(4*T + 2)", status=1)
    assert row["verdict"] == "violated"


def test_a_violation_names_the_first_step_and_the_worst(bench):
    path = trace(bench, lambda t: 1 / t, {37: 3 / 37, 90: 8 / 90})
    (row,) = check(bench, path, "--at-most", "2/T", status=1)
    assert "T = 37" in row["reason"] and row["at_T"] == "90" and float(row["worst_ratio"]) == pytest.approx(4)
    assert "T = 37" in bench("check", path, "--at-most", "2/T", status=1).stdout
    check(bench, path, "--at-most", "2/T", "--min-T", 91, status=0)


def test_a_slope_catches_what_a_loose_bound_lets_through(bench):
    path = trace(bench, lambda t: 1 / t)
    rows = check(bench, path, "--at-most", "1000/T^2", "--slope-at-most", -1.5, status=1)
    assert [row["verdict"] for row in rows] == ["holds", "violated"]


@pytest.mark.parametrize(
    "law, verdict",
    [
        (lambda t: t**-2, "holds"),
        (lambda t: 0.9**t, "holds"),
        (lambda t: 1 / t if t < 9 else 0, "holds"),
        (lambda t: 1 + t**-2, "violated"),
        (lambda t: 1.5**t, "violated"),
        (lambda t: t**-2 - 200**-2, "inconclusive"),
    ],
)
def test_a_slope_must_be_shown(bench, law, verdict):
    (row,) = check(bench, trace(bench, law), "--slope-at-most", -1.5, status=int(verdict != "holds"))
    assert row["verdict"] == verdict


@pytest.mark.parametrize("claim", [("--at-most", "2/T"), ("--slope-at-most", -0.5)])
@pytest.mark.parametrize(
    "value, cause", [("nan", "NaN"), ("inf", "infinite"), ("-inf", "infinite"), (-1e-6, "f* is wrong")]
)
def test_an_impossible_value_fails_every_claim(bench, claim, value, cause):
    (row,) = check(bench, trace(bench, lambda t: 1 / t, {50: value}), *claim, status=1)
    assert "T = 50" in row["reason"] and cause in row["reason"]


@pytest.mark.parametrize("f_star", [repr(math.pi), "3.14159265359", "3.141592653"])
def test_the_optimum_up_to_rounding_is_no_failure(bench, f_star):
    path = trace(bench, lambda t: float(f_star) + 0.5**t + 4e-16 * math.sin(t))
    check(bench, path, "--f-star", f_star, "--at-most", "2*0.5^T", status=0)


def test_an_optimum_typed_short_is_met_within_its_last_digit(bench):
    path = trace(bench, lambda t: math.pi + 0.5**t)
    check(bench, path, "--f-star", "3.14159265359", "--at-most", "0.6^T", status=0)
    check(bench, path, "--f-star", "3.14159266000", "--at-most", "0.6^T", status=1)


def test_small_gaps_are_judged_at_their_own_scale(bench):
    check(bench, trace(bench, lambda t: 2e-20 / t), "--at-most", "1e-20/T", status=1)


def test_too_few_digits_decide_nothing(bench):
    (row,) = check(bench, trace(bench, lambda t: f"{1 / t:.6g}"), "--at-most", "1/T", status=1)
    assert row["verdict"] == "inconclusive" and "digits" in row["reason"]


@pytest.mark.parametrize("options", [("--at-most", "2/T", "--min-T", 1000), ("--at-most", "2 + sqrt(100 - T)")])
def test_nothing_passes_by_default(bench, options):
    (row,) = check(bench, trace(bench, lambda t: 1 / t), *options, status=1)
    assert row["verdict"] == "inconclusive"


def test_formulas_read_columns_and_the_first_gap(bench):
    path = bench.write("a.csv", "k,loss,rho\n" + "".join(f"{t},{8 * 0.75**t},0.75\n" for t in range(30)))
    (row,) = check(bench, path, "--at-most", "gap0*rho^t", status=0)
    assert float(row["worst_ratio"]) == pytest.approx(1)


def test_each_solver_has_its_own_verdict(bench):
    rows = check(bench, TRACES / "benchopt.csv", "--f-star", 0.125, "--at-most", "4/T", status=1)
    assert [row["verdict"] for row in rows] == ["holds", "holds", "violated"]


def test_one_repetition_can_violate_a_bound_that_their_mean_meets(bench):
    rows = "".join(f"{t},{seed},{seed / t}\n" for seed in (1, 2, 3) for t in range(1, 30))
    check(bench, bench.write("a.csv", "step,seed,gap\n" + rows), "--at-most", "2.5/T", status=1)


@pytest.mark.parametrize(
    "options, words",
    [
        ((), "nothing to check"),
        (("--at-most", "L/T"), "--let L=VALUE"),
        (("--at-most", "gap0/T"), "--let gap0=VALUE"),
        (("--at-most", "1/(T"), "--at-most"),
        (("--at-most", "L/T", "--let", "L=big"), "finite number"),
        (("--at-most", "1/T", "--let", "T=1"), "already has a value"),
        (("--slope-at-most", "nan"), "needs a number"),
    ],
)
def test_a_bad_claim_is_refused(bench, options, words):
    assert words in bench("check", trace(bench, lambda t: 1 / t), *options, status=2).stderr


def test_a_folder_keeps_the_violation_that_thinning_would_lose(bench):
    path = trace(bench, lambda t: 1 / t, {7777: 1}, range(1, 10001))
    printed = bench("check", path, "--at-most", "2/T", "--csv", "-o", bench.out, status=1).stdout
    assert printed == (bench.out / "checks.csv").read_text()
    assert bench.table("bounds.csv", T=7777)[0]["measured"] == "1"
    assert bench.table("verdicts.csv")[0]["as_expected"] == "0"
    assert "violated" in (bench.out / "report.html").read_text()
