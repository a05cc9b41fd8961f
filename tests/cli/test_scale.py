"""Memory and the number of files do not grow with the sweep."""

import subprocess

from harness import PROGRAM

PROBLEM = "problems: [{type: huber, delta: 0.1}]\n"


def peak_megabytes(bench, config):
    """By GNU time, since the kernel would count this process's memory as its child's."""
    command = ["time", "--format=%M", PROGRAM, "run", bench.write("config.yaml", config), "-o", bench.out, "-j", "2"]
    return int(subprocess.run(command, capture_output=True, text=True, check=True).stderr.split()[-1]) / 1024


def test_recording_every_step_takes_no_more_memory_for_a_longer_run(bench):
    config = PROBLEM + "methods: [{type: gd, step: 1e-6}]\nrecord: all\nhorizons: "
    assert peak_megabytes(bench, config + "200000") < peak_megabytes(bench, config + "20000") + 5
    assert next(bench.out.glob("traces/*.csv")).read_text().count("\n") == 20002


def test_runs_take_under_5_kB_each_and_no_files_of_their_own(bench):
    config = PROBLEM + "horizons: 3\nmethods: [{type: gd, step: c, with: {c: {from: 0.1, to: 1, count: %d}}}]\n"
    assert peak_megabytes(bench, config % 100) + 50 > peak_megabytes(bench, config % 10000)
    assert len(bench.table("summary.csv", status="ok")) == 10000
    assert len(list(bench.out.rglob("*"))) < 100
