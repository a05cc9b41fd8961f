"""scripts/slurm, on a real Slurm of one node."""

import os
import shutil
import subprocess

import pytest
from harness import PROGRAM, ROOT
from plugins import MORTAL, build_plugin
from sweeps import MORTAL_CONFIG, tables, work_done


@pytest.fixture(scope="module", autouse=True)
def slurm():
    missing = [tool for tool in ("sbatch", "slurmctld", "slurmd", "munged", "ip", "unshare") if not shutil.which(tool)]
    if missing:
        pytest.skip(f"{', '.join(missing)} not installed")
    if subprocess.run(["unshare", "--net", "--uts", "--pid", "--fork", "--mount-proc", "true"]).returncode:
        pytest.skip("a private Slurm needs the right to make namespaces")


def submit(bench, *arguments, **settings):
    command = [ROOT / "tests/support/with-slurm", bench.folder.parent / "slurm", ROOT / "scripts/slurm", *arguments]
    shutil.rmtree(command[1], ignore_errors=True)
    return subprocess.run(command, cwd=bench.folder, capture_output=True, text=True, timeout=300,
                          env={**os.environ, "RATEBENCH": str(PROGRAM), **settings})


def test_the_last_job_picks_up_the_work_of_a_killed_task(bench):
    plugin = build_plugin(MORTAL, bench.folder).name
    bench.run(MORTAL_CONFIG, "--plugin", plugin)
    config = bench.write("it's $a sweep.yaml", MORTAL_CONFIG).name
    done = submit(bench, config, "3", "--wait", "--time=5", "--", "-o", "my results", "--plugin", plugin,
                  MORTAL_TASK="1", MORTAL_STEP="150")
    assert done.returncode == 0, done.stdout + done.stderr
    assert work_done((bench.folder / "slurm-2.out").read_text()) == (1, 5)
    assert tables(bench.folder / "my results") == tables(bench.out)
    assert (bench.folder / "my results" / "report.html").exists()


@pytest.mark.parametrize("arguments, complaint", [
    (["0"], "number of shards"),
    (["2", "--array=1-2"], "N sets the array"),
    (["2", "--plugin", "x.so"], "after --"),
    (["2"], "mortal"),
])
def test_a_mistake_is_refused_before_anything_is_submitted(bench, arguments, complaint):
    done = submit(bench, bench.write("config.yaml", MORTAL_CONFIG), *arguments)
    assert done.returncode == 2 and complaint in done.stderr and "Submitted" not in done.stdout
