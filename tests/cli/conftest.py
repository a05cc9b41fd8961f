"""Fixtures that run the program as a user would, and read what it wrote."""

import os
from pathlib import Path

import pytest
from harness import Bench

SKIPPED = 77


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path)


@pytest.fixture
def real_data():
    if "RATEBENCH_DATA" not in os.environ:
        pytest.skip("RATEBENCH_DATA does not name the folder of the real data sets")
    return Path(os.environ["RATEBENCH_DATA"]).resolve()


def pytest_sessionfinish(session, exitstatus):
    """Has CTest show a file as skipped when none of its tests ran."""
    counts = session.config.pluginmanager.get_plugin("terminalreporter").stats
    if exitstatus == 0 and "passed" not in counts:
        session.exitstatus = SKIPPED
