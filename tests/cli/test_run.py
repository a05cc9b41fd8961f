"""The tables of a run."""

import os
import pty
import subprocess

import pytest
from harness import PROGRAM
from sweeps import tables

MIXED = """
horizons: [7, 33]
seeds: 2
epsilons: 0.1
problems: [{type: logistic, rows: 5000, columns: 50, lambda: 0.01, seed: 0}, {class: lipschitz-convex}]
methods: [{type: gd, step: c/sqrt(T), with: {c: {from: 0.1, to: 1, count: 19}}}, nesterov, sgd]
claims: {method: sgd, problem: max-norm, metric: gap_best, at_least: 0}
"""


def test_the_tables_do_not_depend_on_the_threads(bench):
    config = bench.write("config.yaml", MIXED)
    for threads in (1, 2, 5):
        bench("run", config, "-j", threads, "-o", f"j{threads}", "--no-figures")
    assert tables(bench.folder / "j1") == tables(bench.folder / "j2") == tables(bench.folder / "j5")


def test_traces_are_thinned_unless_all_is_recorded(bench):
    config = "horizons: [777, 1000]\nproblems: power-law\nmethods: {type: gd, step: [0.25, 0.5, 1]}\n"
    bench.run(config)
    thinned = bench.table("traces/power-law--gd.csv", run=2)
    decades = {round(10 ** (k / 20)) for k in range(27, 61)}
    assert [int(row["t"]) for row in thinned] == sorted({*range(21), *decades, 777})
    bench.run(config + "record: all")
    everything = bench.table("traces/power-law--gd.csv", run=2)
    assert [int(row["t"]) for row in everything] == list(range(1001))
    assert [everything[int(row["t"])] for row in thinned] == thinned


def test_a_claim_on_kept_metrics_reruns_nothing_and_leaves_no_trace(bench):
    config = "horizons: 50\nproblems: quadratic\nmethods: [gd, nesterov]\n"
    bench.run(config)
    fresh = tables(bench.out)
    assert bench.table("summary.csv", method="nesterov")[0]["gap_best"] == ""
    assert "1 computed" in bench.run(config + "claims: {metric: gap_best, at_most: gap0}").stderr
    assert bench.table("summary.csv", method="nesterov")[0]["gap_best"] != ""
    other = bench.folder / "other"
    bench(
        "run",
        bench.write("more.yaml", config + "claims: {metric: gap_avg, at_most: gap0}"),
        "-o",
        other,
        "--no-figures",
    )
    assert "0 computed" in bench("run", bench.write("less.yaml", config), "-o", other, "--no-figures").stderr
    assert tables(other) == fresh


def test_names_stay_inside_the_folder_and_apart(bench):
    names = ["../x", "a/b", "a_b", "A_B", "=1+1", "a--b", "a", "nan"]
    entries = ", ".join(f"{{type: TYPE, name: '{name}'}}" for name in names)
    bench.run(f"horizons: 2\nproblems: [{entries.replace('TYPE', 'abs')}]\nmethods: [{entries.replace('TYPE', 'gd')}]")
    files = {row["trace"].lower() for row in bench.table("series.csv")}
    assert len(files) == len(list((bench.out / "traces").iterdir())) == len(names) ** 2
    assert {path.name for path in bench.folder.iterdir()} == {"config.yaml", "out"}
    assert "'=1+1" in {row["method"] for row in bench.table("summary.csv")}


def test_a_terminal_shows_the_time_left(bench):
    config = bench.write("config.yaml", "horizons: 1e10\nproblems: quadratic\nmethods: gd")
    reader, writer = pty.openpty()
    with subprocess.Popen([PROGRAM, "run", config, "-o", bench.out], stderr=writer) as run:
        os.close(writer)
        shown = b""
        while b"left" not in shown:
            shown += os.read(reader, 100)
        run.kill()
    os.close(reader)
    assert b"%" in shown


def test_a_horizon_past_32_bits_keeps_its_value_and_a_small_trace(bench):
    """The run overflows early, which spares the test the steps."""
    bench.run("horizons: 3e9\nproblems: quadratic\nmethods: {type: gd, step: 3}")
    assert [(row["T"], row["status"]) for row in bench.table("summary.csv")] == [("3000000000", "diverged")]
    assert sum(path.stat().st_size for path in bench.out.rglob("*") if path.is_file()) < 1e6


@pytest.mark.parametrize("library", ["libyaml-0.so.2", "libmuparser.so.2"])
def test_no_library_is_loaded_from_the_current_folder(bench, library):
    """The program needs the first, and its library the second. Loading this file would fail."""
    bench.write(library, "no library")
    assert bench("--version").stdout.startswith("ratebench")


def test_threads_change_no_byte_where_the_rows_are_shared(bench):
    """Data this large is certified, condensed and evaluated in parts."""
    config = """
        horizons: 200
        problems:
          - {name: dense, type: logistic, rows: 16000, columns: 40, lambda: 0.01}
          - {name: sparse, type: soft-svm, rows: 30000, columns: 80, density: 0.1, lambda: 0.01}
          - {type: lasso, rows: 16000, columns: 40, lambda: 0.01}
        methods: [{type: gd, step: [0.1, 0.2]}, {type: sgd, step: 0.01}]
    """
    found = []
    for threads in (1, 7):
        bench.out = bench.folder / str(threads)
        bench.run(config, "-j", threads)
        found.append(tables(bench.out))
    assert len(found[0]) > 10 and found[0] == found[1]
