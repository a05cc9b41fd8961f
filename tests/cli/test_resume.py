"""Finished work is never lost, and stale work is never used."""

import os
import random
import resource
import shutil
import signal
import subprocess
import time

import pytest
from harness import PROGRAM, Bench
from plugins import MORTAL, build_plugin
from sweeps import CONFIG, MORTAL_CONFIG, tables, work_done


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    """A finished sweep, with the seconds that it took and its number of batches."""
    bench = Bench(tmp_path_factory.mktemp("unbroken"))
    began = time.monotonic()
    bench.batches = work_done(bench.run(CONFIG).stderr)[0]
    bench.seconds = time.monotonic() - began
    return bench


@pytest.fixture
def finished(bench, unbroken):
    shutil.copytree(unbroken.out, bench.out)
    return bench


@pytest.fixture(scope="module")
def mortal(tmp_path_factory):
    return build_plugin(MORTAL, tmp_path_factory.mktemp("mortal"))


def start(bench, config, *arguments, **options):
    """Starts a run without waiting for it."""
    path = bench.folder / "started.yaml"
    if not path.exists():
        path.write_text(config)
    command = [PROGRAM, "run", path, "-o", bench.out, "--no-figures", *arguments]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, **options)


def signalled(bench, mortal, number):
    """A run that gets a signal halfway through its fourth batch."""
    settings = {**os.environ, "MORTAL_STEP": "350", "MORTAL_SIGNAL": str(int(number))}
    return start(bench, MORTAL_CONFIG, "--plugin", mortal, "-j", "1", env=settings)


def killed_after(bench, seconds):
    shutil.rmtree(bench.out, ignore_errors=True)
    with start(bench, CONFIG) as process:
        time.sleep(seconds)
        process.kill()
    return process.returncode == -signal.SIGKILL


def test_a_sweep_killed_at_20_moments_resumes_to_the_same_bytes(bench, unbroken):
    moments, expected = random.Random(7), tables(unbroken.out)
    for _ in range(20):
        seconds = moments.random() * unbroken.seconds
        while not killed_after(bench, seconds):
            seconds *= 0.8
        assert tables(bench.out).items() <= expected.items()  # whatever is there is whole
        bench.run(CONFIG)
        assert tables(bench.out) == expected


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_an_interruption_costs_only_the_batch_under_way_and_never_passes_for_done(bench, mortal, number):
    with signalled(bench, mortal, number) as process:
        assert process.wait() == -number
    assert not tables(bench.out)
    assert "3 of 6 runs are unfinished" in bench("report", bench.out, "--plugin", mortal).stderr
    assert sorted(row["status"] for row in bench.table("summary.csv")) == ["ok"] * 3 + ["unfinished"] * 3
    assert "unfinished" in (bench.out / "report.html").read_text()
    assert work_done(bench.run(MORTAL_CONFIG, "--plugin", mortal).stderr) == (3, 3)
    assert len(bench.table("summary.csv", status="ok")) == 6


@pytest.mark.parametrize("count", [1, 3, 7])
def test_shards_at_work_together_give_the_same_bytes(bench, unbroken, count):
    shards = [start(bench, CONFIG, "--shard", f"{index}/{count}") for index in range(count)]
    shares = [work_done(shard.communicate()[1])[0] for shard in shards]
    assert [shard.returncode for shard in shards] == [0] * count
    assert sum(shares) == unbroken.batches and min(shares) > 0
    assert not tables(bench.out)
    assert work_done(bench.run(CONFIG).stderr) == (0, unbroken.batches)
    assert tables(bench.out) == tables(unbroken.out)


@pytest.mark.parametrize("shard", ["3/3", "0/0", "-1/2", "1", "1/2x", "a/b"])
def test_a_shard_that_does_not_exist_is_refused(bench, shard):
    assert "--shard" in bench.run(CONFIG, "--shard", shard, status=2).stderr


def test_a_second_run_is_refused_while_the_first_is_at_work(bench, mortal):
    with signalled(bench, mortal, signal.SIGSTOP) as first:
        try:
            os.waitpid(first.pid, os.WUNTRACED)
            for arguments in ([], ["--shard", "0/2"]):
                assert "in use" in bench.run(CONFIG, *arguments, status=2).stderr
        finally:
            first.send_signal(signal.SIGCONT)
        first.communicate()
    assert first.returncode == 0 and len(bench.table("summary.csv", status="ok")) == 6


@pytest.mark.parametrize("config", [
    CONFIG,
    CONFIG + "claims: [{name: new, method: gd, problem: logistic, metric: gap, at_most: beta*R^2/T}]\n",
    "\n".join(CONFIG.splitlines()[:-3] + CONFIG.splitlines()[:-4:-1]),
], ids=["unchanged", "new claim", "methods reordered"])
def test_nothing_is_rerun_for_a_config_that_asks_for_the_same_runs(finished, unbroken, config):
    def results(bench):
        return sorted((row["problem"], row["method"], row["c"], row["lambda"], row["seed"], row["T"], row["f"])
                      for row in bench.table("summary.csv"))

    assert work_done(finished.run(config).stderr) == (0, unbroken.batches)
    assert results(finished) == results(unbroken)


@pytest.mark.parametrize("old, new", [("1e-3]", "1e-4]"), ("0.1/beta", "0.2/beta"), ("radius: 1", "radius: 0.5")])
def test_a_changed_setting_reruns_what_it_affects(finished, tmp_path_factory, old, new):
    config, fresh = CONFIG.replace(old, new), Bench(tmp_path_factory.mktemp("fresh"))
    assert min(work_done(finished.run(config).stderr)) > 0
    fresh.run(config)
    assert tables(finished.out) == tables(fresh.out)


def test_changed_data_is_noticed_even_with_the_same_size_and_time(bench):
    config = "horizons: 10\nproblems: [{type: least-squares, data: a.svm}, {type: huber}]\nmethods: [{type: gd}]\n"
    for label in (3, 5):
        os.utime(bench.write("a.svm", f"1 1:1\n{label} 1:1\n"), (0, 0))
        done = work_done(bench.run(config).stderr)
        assert float(bench.table("summary.csv")[0]["f_star"]) == pytest.approx((label - 1) ** 2 / 8)
    assert done == (1, 1)


def test_a_rebuilt_plugin_reruns_only_its_own_method(bench):
    config = MORTAL_CONFIG + "  - {type: gd, step: 0.5/beta}\n"
    bench.run(config, "--plugin", build_plugin(MORTAL, bench.folder))
    assert work_done(bench.run(config, "--plugin", build_plugin(MORTAL, bench.folder, "-DSHARE=0.5")).stderr) == (6, 6)
    halved, gd = ([float(row["gap"]) for row in bench.table("summary.csv", method=name)] for name in ("mortal", "gd"))
    assert halved == pytest.approx(gd, rel=1e-9)


def test_another_build_of_the_program_reuses_nothing(finished, unbroken):
    other = finished.write("other", PROGRAM.read_bytes() + b"\0")
    other.chmod(0o755)
    with start(finished, CONFIG, executable=other) as process:
        assert work_done(process.stderr.read()) == (unbroken.batches, 0)


@pytest.mark.parametrize("damage", [
    lambda data, at: data[:at],
    lambda data, at: data[:at] + bytes([data[at] ^ 1]) + data[at + 1:],
    lambda data, at: data[:at] + bytes(4096) + data[at + 4096:],
], ids=["torn", "bit flipped", "block zeroed"])
def test_damaged_work_and_tables_are_redone(finished, unbroken, damage):
    for path in [*finished.out.glob(".work/log-*"), finished.out / "summary.csv"]:
        path.write_bytes(damage(path.read_bytes(), path.stat().st_size // 2))
    assert min(work_done(finished.run(CONFIG).stderr)) > 0
    assert tables(finished.out) == tables(unbroken.out)


@pytest.mark.parametrize("limit", [0, 5000, 100000])
def test_a_full_disk_names_the_file_and_spoils_nothing(finished, unbroken, tmp_path_factory, limit):
    config, fresh = CONFIG + "record: all\n", Bench(tmp_path_factory.mktemp("fresh"))
    with start(finished, config, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))) as full:
        assert f"cannot write {finished.out}/" in full.stderr.read() and full.wait() == 3
    assert tables(finished.out) == tables(unbroken.out)
    finished.run(config)
    fresh.run(config)
    assert tables(finished.out) == tables(fresh.out)


def test_a_disk_that_fills_while_the_tables_are_written_keeps_the_old_ones(finished, unbroken):
    with start(finished, CONFIG, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999))) as full:
        assert ".csv" in full.stderr.read() and full.wait() == 3
    assert tables(finished.out) == tables(unbroken.out)


def test_a_folder_that_cannot_be_written_is_named(bench):
    bench.out = bench.write("file", "") / "out"
    assert str(bench.out) in bench.run(CONFIG, status=3).stderr


def test_another_config_replaces_all_our_files_and_none_of_the_users(finished, tmp_path_factory):
    config = "horizons: 5\nproblems: [{type: abs}]\nmethods: [{type: gd}]\n"
    fresh = Bench(tmp_path_factory.mktemp("fresh"))
    mine = {"notes.csv": b"mine", "traces/mine--gd.csv": b"also mine"}
    for name, content in mine.items():
        finished.write(f"out/{name}", content)
    finished.run(config)
    fresh.run(config)
    assert tables(finished.out) == {**tables(fresh.out), **mine}


def test_a_users_file_under_one_of_our_names_is_not_overwritten(bench):
    bench.out.mkdir()
    bench.write("out/summary.csv", "mine")
    assert "summary.csv" in bench.run(CONFIG, status=2).stderr
    assert tables(bench.out) == {"summary.csv": b"mine"}


def test_awkward_names_get_distinct_files_inside_the_folder(bench):
    problems, methods = ["../x", "a/b", "a_b", "a b", "A_b", "a", "a--b"], ["c", "b--c", "/etc"]
    bench.run("horizons: 3\nproblems:\n" + "".join(f"  - {{type: abs, name: '{name}'}}\n" for name in problems) +
              "methods:\n" + "".join(f"  - {{type: gd, name: '{name}'}}\n" for name in methods))
    traces = {bench.out / row["trace"] for row in bench.table("series.csv")}
    assert len({str(path).lower() for path in traces}) == len(problems) * len(methods)
    assert traces == set((bench.out / "traces").iterdir())
