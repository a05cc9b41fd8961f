"""`ratebench fit` on other tools' traces."""

import math
import random

import pytest
from harness import ROOT, rows_of

TRACES = ROOT / "tests" / "data" / "traces"
EXPECTED = rows_of((TRACES / "expected.csv").read_text())


def table(header, rows):
    return header + "\n" + "".join(",".join(map(str, row)) + "\n" for row in rows)


def power_rows(slope, steps=range(1, 201)):
    return [(t, 3 * t**slope) for t in steps]


def fit(bench, *arguments):
    done = bench("fit", *arguments, "--csv")
    return rows_of(done.stdout), done.stderr


def slopes(rates):
    return {rate["method"]: round(float(rate["slope"]), 1) for rate in rates}


@pytest.mark.parametrize("case", EXPECTED, ids=lambda case: f"{case['file']}:{case['y']}:{case['where']}")
def test_each_tools_layout_gives_its_slope(bench, case):
    where = ["--where", case["where"]] if case["where"] else []
    options = ["--x", case["x"], "--y", case["y"], "--f-star", case["f_star"], "--x-offset", case["x_offset"]]
    (rate,), _ = fit(bench, TRACES / case["file"], *options, *where)
    assert rate["kind"] == "power"
    assert float(rate["slope"]) == pytest.approx(float(case["slope"]), abs=float(case["tolerance"]))
    assert float(rate["slope_low"]) <= float(case["slope"]) <= float(rate["slope_high"])


@pytest.mark.parametrize(
    "name, slope",
    [
        ("tensorboard.csv", -0.5),
        ("r_write_csv2.csv", -1.5),
        ("matlab_writematrix.csv", -2),
        ("numpy_savetxt.txt", -0.5),
    ],
)
def test_columns_that_leave_no_choice_need_no_options(bench, name, slope):
    (rate,), _ = fit(bench, TRACES / name)
    assert float(rate["slope"]) == pytest.approx(slope, abs=0.02)


@pytest.mark.parametrize(
    "name, options, words",
    [
        ("lightning_metrics.csv", [], ["ambiguous", "--x", "'epoch', 'step'"]),
        ("keras.csv", [], ["ambiguous", "--y", "'loss'", "'val_loss'"]),
        ("keras.csv", ["--y", "los"], ["keras.csv", "nearest is 'loss'", "val_accuracy"]),
        ("keras.csv", ["--y", "loss", "--f-star", "best"], ["--f-star", "epoch"]),
        ("benchopt.csv", ["--where", "solver_name=Adam"], ["solver_name", "'Subgradient'", "accelerated=True"]),
        ("benchopt.csv", ["--where", "solver_name"], ["COL=VALUE"]),
        ("benchopt.csv", ["--y", "solver_name"], ["benchopt.csv:2", "not a number"]),
        ("keras.csv", ["--x-offset", "one"], ["--x-offset needs a number"]),
        ("keras.csv", ["--at-most", "1/T"], ["unknown option"]),
    ],
)
def test_a_refusal_lists_what_there_is_and_writes_nothing(bench, name, options, words):
    message = bench("fit", TRACES / name, *options, "-o", bench.out, status=2).stderr
    assert [word for word in words if word not in message] == []
    assert not bench.out.exists()


def test_epochs_from_zero_are_noted_until_an_offset_is_given(bench):
    assert "x starts at 0" in fit(bench, TRACES / "keras.csv", "--y", "loss")[1]
    assert "x starts at 0" not in fit(bench, TRACES / "keras.csv", "--y", "loss", "--x-offset", 1)[1]


@pytest.mark.parametrize("name", ["pandas_objective.csv", "benchopt.csv"])
def test_a_raw_objective_gets_no_slope_without_its_optimum(bench, name):
    rates, notes = fit(bench, TRACES / name)
    assert {(rate["kind"], rate["slope"]) for rate in rates} <= {("stalled", ""), ("unclear", "")}
    assert "--f-star" in notes


def test_the_optimum_may_be_a_column(bench):
    path = bench.write("a.csv", table("step,f,best", [(t, y + 7, 7) for t, y in power_rows(-1)]))
    assert slopes(fit(bench, path, "--f-star", "best")[0]) == {"f": -1}


def test_solvers_are_never_fitted_together(bench):
    rates, notes = fit(bench, TRACES / "benchopt.csv", "--f-star", 0.125)
    assert slopes(rates) == {"GD[accelerated=False,step=1]": -1, "GD[accelerated=True,step=1]": -2, "Subgradient": -0.5}
    assert "solver_name" in notes


@pytest.mark.parametrize("interleaved", [False, True])
def test_any_columns_that_explain_repeated_steps_tell_curves_apart(bench, interleaved):
    extra = {"a": 0, "nan": 2}
    rows = [(t, who, p, t ** -(p + extra[who])) for who in extra for p in (1, 2) for t in range(1, 50)]
    path = bench.write("a.csv", table("step,who,p,loss", sorted(rows) if interleaved else rows))
    assert slopes(fit(bench, path)[0]) == {"a, p=1": -1, "a, p=2": -2, "nan, p=1": -3, "nan, p=2": -4}


def test_two_runs_with_nothing_to_tell_them_apart_are_not_spliced(bench):
    path = bench.write("a.csv", table("step,gap", power_rows(-1) + power_rows(-2, range(1, 100))))
    assert "a.csv:202" in bench("fit", path, status=2).stderr


def test_repetitions_have_one_slope_pooled_or_singly(bench):
    pooled, notes = fit(bench, TRACES / "benchopt_repetitions.csv")
    single, _ = fit(bench, TRACES / "benchopt_repetitions.csv", "--by", "idx_rep")
    assert [float(rate["slope"]) for rate in pooled + single] == pytest.approx([-0.5] * 4, abs=0.02)
    assert "idx_rep" in notes


def test_the_later_row_wins_where_steps_go_back(bench):
    lost = [(t, 50, t // 7) for t in range(101, 151)]
    rows = [(t, y, t // 9) for t, y in power_rows(-1)]
    path = bench.write("a.csv", table("step,gap,accuracy", rows[:100] + lost + rows[100:]))
    (rate,), notes = fit(bench, path, "--y", "gap")
    assert float(rate["slope"]) == pytest.approx(-1, abs=1e-9)
    assert "a.csv:152" in notes and "later row wins" in notes


def test_the_order_of_rows_does_not_matter(bench):
    rows = power_rows(-1.5)
    random.Random(1).shuffle(rows)
    assert slopes(fit(bench, bench.write("a.csv", table("step,gap", rows)))[0]) == {"gap": -1.5}


def test_filters_on_one_column_are_alternatives_and_compare_numbers_by_value(bench):
    rows = [(t, lr, t**-slope) for lr, slope in [(0.1, 1), (0.01, 2), (0.001, 3)] for t in range(1, 50)]
    path = bench.write("a.csv", table("step,lr,loss", rows))
    assert slopes(fit(bench, path, "--where", "lr=1e-1", "--where", "lr=1e-3")[0]) == {"lr=0.1": -1, "lr=0.001": -3}


def test_several_files_and_columns_give_a_row_each(bench):
    files = [TRACES / "keras.csv", TRACES / "keras_validation_freq.csv"]
    rates, _ = fit(bench, *files, "--y", "loss", "--y", "val_loss", "--x-offset", 1)
    names = [(rate["problem"], rate["method"]) for rate in rates]
    assert names == [(f.name, y) for f in files for y in ("loss", "val_loss")]


def test_a_repeated_header_is_skipped_and_noted(bench):
    rows = power_rows(-2)
    (rate,), notes = fit(bench, bench.write("a.csv", table("step,gap", rows[:90]) + table("step,gap", rows[90:])))
    assert float(rate["slope"]) == pytest.approx(-2) and "header is repeated" in notes


def test_values_that_are_no_gap_are_left_out_and_counted(bench):
    strays = {20: "nan", 70: "inf", 90: -1, 200: 0, 30: "NA", 31: ""}
    path = bench.write("a.csv", table("step,gap", [(t, strays.get(t, y)) for t, y in power_rows(-1)]))
    (rate,), notes = fit(bench, path)
    assert float(rate["slope"]) == pytest.approx(-1)
    assert "4 of 198 points are left out" in notes


@pytest.mark.parametrize("rows", [[(1, 1), (2, 0.5)], [(5, 1), (5, 0.5), (5, 0.2)], [(1, 1), (2, -1), (3, -2)]])
def test_too_few_points_give_no_slope_and_say_why(bench, rows):
    (rate,), _ = fit(bench, bench.write("a.csv", table("step,gap", rows)), "--x", 1, "--y", 2)
    assert (rate["kind"], rate["slope"]) == ("unclear", "") and rate["reason"]


@pytest.mark.parametrize("form", ["{!r}", "{:.6f}", "{:.8g}"])
def test_geometric_decay_is_linear_however_it_was_rounded(bench, form):
    rows = [(t, form.format(math.pi + 0.9**t)) for t in range(1, 1000)]
    (rate,), _ = fit(bench, bench.write("a.csv", table("step,f", rows)), "--f-star", repr(math.pi))
    assert rate["kind"] == "linear" and float(rate["factor"]) == pytest.approx(0.9, abs=1e-3)


def test_a_folder_holds_the_printed_table_a_figure_and_a_thinned_trace(bench):
    path = bench.write("a.csv", table("step,gap", power_rows(-1, range(1, 20001))))
    assert bench("fit", path, "--csv", "-o", bench.out).stdout == (bench.out / "rates.csv").read_text()
    (series,) = bench.table("series.csv")
    steps = bench.table(series["trace"])
    assert len(steps) <= 1000 and (steps[0]["t"], steps[-1]["t"]) == ("1", "20000")
    assert float(bench.table("summary.csv")[0]["gap"]) == 3 * 20000**-1
    assert any("slope" in figure.read_text() for figure in (bench.out / "figures").glob("*.svg"))
    assert (bench.out / "report.html").exists()
