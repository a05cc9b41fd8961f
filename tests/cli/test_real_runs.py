"""Sweeps on the real data sets."""

import csv

import pytest


@pytest.mark.parametrize("name", ["heart_scale", "a1a", "mushrooms", "diabetes.csv"])
def test_a_sweep_of_16_steps_finds_the_reference_optima(bench, real_data, name):
    with open(real_data / "optima.csv") as file:
        known = [row for row in csv.DictReader(file) if row["data"] == name and row["lambda"]]
    problems = ", ".join(
        f"{{type: {row['problem']}, lambda: {row['lambda']}, data: {real_data / name}}}" for row in known
    )
    bench.run(
        f"horizons: 100\nproblems: [{problems}]\nmethods: {{type: gd, step: {{from: 1e-7, to: 1e-5, count: 16}}}}"
    )
    for row, reference in zip(bench.table("summary.csv")[::16], known, strict=True):
        optimum = float(reference["f_star"])
        assert float(row["f_star"]) == pytest.approx(optimum, rel=1e-9)
        assert float(row["f_star_low"]) * (1 - 1e-11) <= optimum <= float(row["f_star"]) * (1 + 1e-11)


def test_a_step_just_past_the_limit_diverges_alone(bench, real_data):
    bench.run(
        f"horizons: 1e4\nproblems: {{type: least-squares, data: {real_data / 'heart_scale'}}}\n"
        "methods: {type: gd, step: c/beta, with: {c: [1, 2.01, 1.99]}}",
        figures=True,
    )
    rows = bench.table("summary.csv")
    assert [row["status"] for row in rows] == ["ok", "diverged", "ok"]
    assert 1e84 < float(rows[1]["gap"]) < 1e87
    assert list((bench.out / "figures").glob("rate*.svg"))


def test_the_fit_stops_short_of_the_rounding_floor(bench, real_data):
    bench.run(
        f"horizons: 1e4\nproblems: {{type: logistic, lambda: 0.01, data: {real_data / 'heart_scale'}}}\nmethods: gd"
    )
    (rate,) = bench.table("rates.csv")
    assert rate["kind"] == "linear" and float(rate["to"]) < 339


def test_separable_data_has_no_minimiser_and_so_no_bound_on_the_gap(bench, real_data):
    done = bench.run(f"horizons: 20\nproblems: {{type: logistic, data: {real_data / 'mushrooms'}}}\nmethods: gd")
    assert "separable" in done.stderr and bench.table("summary.csv")[0]["R"] == ""
    assert bench.table("checks.csv", check="gd-tight")[0]["verdict"] == "not-applicable"
    assert bench.table("checks.csv", check="descent-lemma")[0]["verdict"] == "holds"


@pytest.mark.parametrize("name", ["heart_scale", "a1a"])
def test_hard_svm_says_when_data_is_not_separable(bench, real_data, name):
    done = bench.run(f"problems: {{type: hard-svm, data: {real_data / name}}}\nmethods: barrier", status=2)
    assert "not separable" in done.stderr
