"""`ratebench diff`, on folders written here by hand and by `fit`."""

import copy

import pytest
from harness import rows_of

NAMES = {"problem": "logistic", "method": "gd"}


def series(number, c):
    named = NAMES | {"c": c, "series": number}
    return {
        "series": named,
        "summary": named
        | {"run": number, "seed": 1, "T": 100, "status": "ok", "gap": c / 100, "beta": 1, "floor": 1e-15},
        "checks": named | {"check": "gd-tight", "verdict": "holds"},
        "rates": named
        | {"metric": "gap", "kind": "power", "slope": -1, "slope_low": -1.01, "slope_high": -0.99, "factor": ""},
    }


BASE = [series(1, 0.5), series(2, 1)]


def write_folder(bench, name, all_series, maker="cpu: one", expect="holds"):
    (bench.folder / name).mkdir()
    bench.write(f"{name}/manifest.yaml", f"format: 1\n{maker}\nswept: {{problems: [], methods: [c]}}\n")
    bench.write(f"{name}/verdicts.csv", f"check,expect,verdict,as_expected\ngd-tight,{expect},{expect},1\n")
    for table in all_series[0]:
        lines = [all_series[0][table].keys()] + [one[table].values() for one in all_series]
        bench.write(f"{name}/{table}.csv", "".join(",".join(map(str, line)) + "\n" for line in lines))


def edited(table, cells):
    changed = copy.deepcopy(BASE)
    changed[1][table].update(cells)
    return changed


def differences(bench, old="old", new="new", *options, status):
    return rows_of(bench("diff", old, new, "--csv", *options, status=status).stdout)


def changes(bench, table, before, after, expected, maker="cpu: one", expect="holds"):
    write_folder(bench, "old", edited(table, before), expect=expect)
    write_folder(bench, "new", edited(table, after), maker, expect)
    found = differences(bench, status=int(expected == "regression"))
    assert [row["change"] for row in found] == ([expected] if expected else [])
    assert all("gd on logistic, c=1" in row["of"] for row in found)


@pytest.mark.parametrize(
    "table, before, after, expected",
    [
        ("summary", {}, {"gap": 0.01 * (1 + 1e-12)}, None),
        ("summary", {}, {"gap": 0.0100001}, "regression"),
        ("summary", {}, {"gap": 0.009}, "improvement"),
        ("summary", {}, {"gap": ""}, "regression"),
        ("summary", {"gap": -1e-16}, {"gap": 9e-16}, None),
        ("summary", {"gap": 1e-16}, {"gap": 1e-13}, "regression"),
        ("summary", {}, {"status": "diverged"}, "regression"),
        ("summary", {}, {"status": "skipped"}, "regression"),
        ("summary", {}, {"status": "unfinished"}, "regression"),
        ("summary", {"status": "diverged"}, {}, "improvement"),
        ("checks", {}, {"verdict": "violated"}, "regression"),
        ("checks", {}, {"verdict": "inconclusive"}, "regression"),
        ("checks", {}, {"verdict": "not-applicable"}, "regression"),
        ("checks", {"verdict": "violated"}, {}, "improvement"),
        ("checks", {"verdict": "violated"}, {"verdict": "not-applicable"}, "change"),
        ("rates", {}, {"slope": -0.995}, None),
        ("rates", {}, {"slope": -0.9}, "regression"),
        ("rates", {}, {"slope": -2}, "improvement"),
        ("rates", {}, {"kind": "stalled"}, "regression"),
        ("rates", {"kind": "linear"}, {}, "regression"),
        ("rates", {"kind": "linear", "factor": 0.999}, {"kind": "linear", "factor": 0.9991}, "regression"),
        ("rates", {"kind": "linear", "factor": 0.5}, {"kind": "linear", "factor": 0.5001}, None),
    ],
)
def test_only_a_change_for_the_worse_beyond_rounding_is_a_regression(bench, table, before, after, expected):
    changes(bench, table, before, after, expected)


@pytest.mark.parametrize("beta, gap, expected", [("", 0.013, None), ("", 0.1, "regression"), (1, 0.0101, "regression")])
@pytest.mark.parametrize("maker", ["cpu: two", "cpu: one\nversion: 9.0.0"])
def test_another_processor_or_version_may_move_a_gap_at_a_kink(bench, maker, beta, gap, expected):
    changes(bench, "summary", {"beta": beta}, {"beta": beta, "gap": gap}, expected, maker=maker)


def test_a_counterexample_that_stops_working_is_a_regression(bench):
    changes(bench, "checks", {"verdict": "violated"}, {}, "regression", expect="violated")


def test_rows_are_paired_by_their_settings_and_not_by_their_numbers(bench):
    write_folder(bench, "old", BASE)
    write_folder(bench, "new", [series(1, 1), series(2, 0.5000000000000001)])
    assert "No differences" in bench("diff", "old", "new").stdout


def test_what_went_missing_is_a_regression_and_what_was_added_is_not(bench):
    write_folder(bench, "old", BASE)
    write_folder(bench, "new", BASE[:1])
    assert [row["in"] for row in differences(bench, status=1) if "missing" in row["detail"]] == ["check", "rate", "run"]
    assert [row["change"] for row in differences(bench, "new", "old", status=0)] == ["addition"] * 3


def test_the_tolerance_can_be_widened(bench):
    write_folder(bench, "old", BASE)
    write_folder(bench, "new", edited("summary", {"gap": 0.0104}))
    assert differences(bench, "old", "new", "--tolerance", 0.05, status=0) == []


def test_unfinished_damaged_and_later_folders_are_refused(bench):
    write_folder(bench, "old", BASE)
    write_folder(bench, "new", edited("summary", {"gap": "small"}))
    assert "summary.csv:3" in bench("diff", "old", "new", status=2).stderr
    bench.write("new/manifest.yaml", "format: 2\n")
    assert "format" in bench("diff", "old", "new", status=2).stderr
    (bench.folder / "new" / "manifest.yaml").unlink()
    assert "manifest.yaml" in bench("diff", "new", "old", status=2).stderr


def test_the_fits_of_two_files_can_be_compared(bench):
    for name, slope, steps in [("fast", -2, 100), ("slow", -1, 100), ("longer", -2, 200)]:
        path = bench.write(f"{name}.csv", "step,gap\n" + "".join(f"{t},{t**slope}\n" for t in range(1, steps)))
        bench("fit", path, "-o", name, "--no-figures")
    assert differences(bench, "fast", "fast", status=0) == []
    assert [row["in"] for row in differences(bench, "fast", "slow", status=1)] == ["rate", "run"]
    assert {row["change"] for row in differences(bench, "slow", "fast", status=0)} == {"improvement"}
    assert [row["change"] for row in differences(bench, "fast", "longer", status=0)] == ["change"]
    differences(bench, "longer", "fast", status=1)


SWEEP = """
horizons: [10, 100]
problems: [{type: quadratic, dimension: 5, beta: [1, 2]}, {type: power-law, dimension: 50}]
methods: [{type: gd, step: c/beta, with: {c: [0.5, 1]}}]
"""


def test_a_reordered_sweep_is_the_same_and_a_shorter_step_is_a_regression(bench):
    config = bench.write("config.yaml", SWEEP)
    settings = {"old": "title=old", "reordered": "methods.0.with.c=[1, 0.5]", "slow": "methods.0.step=0.9*c/beta"}
    for name, setting in settings.items():
        bench("run", config, "-o", name, "--no-figures", "--set", setting)
    assert differences(bench, "old", "reordered", status=0) == []
    assert sum(row["in"] == "run" for row in differences(bench, "old", "slow", status=1)) == 12
