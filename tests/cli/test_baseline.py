"""The committed baseline, which is also a results folder of format 1."""

import shutil

from harness import ROOT

BASELINE = ROOT / "results" / "baseline"
CONFIG = ROOT / "tests" / "data" / "baseline.yaml"


def test_nothing_has_regressed(bench):
    bench("run", CONFIG, "-o", bench.out, "--no-figures")
    bench("diff", BASELINE, bench.out)


def test_a_shorter_step_is_a_regression(bench):
    bench("run", CONFIG, "-o", bench.out, "--no-figures", "--set", "methods.2.step=0.9/beta")
    assert "nesterov" in bench("diff", BASELINE, bench.out, status=1).stdout


def test_the_baseline_still_opens(bench):
    shutil.copytree(BASELINE, bench.out, ignore=shutil.ignore_patterns(".work"))
    bench("report", bench.out)
    assert "gd-theorem-2" in (bench.out / "report.html").read_text()
