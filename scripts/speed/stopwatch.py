"""Runs ratebench in a scratch folder, and times it as a whole process."""

import csv
import json
import shutil
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from launch import ORIGINAL

Entry = dict[str, Any]


class Refused(Exception):
    """ratebench exited with 2, as it does for a method that cannot run on a problem."""


@dataclass
class Stopwatch:
    program: Path
    folder: Path
    scale: float  # multiplies every size

    def size(self, full: float) -> int:
        return max(round(full * self.scale), 10)

    def call(self, *arguments: object) -> str:
        command = [str(self.program), *map(str, arguments)]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, env=ORIGINAL)
        if done.returncode == 2:
            raise Refused(done.stderr)
        if done.returncode not in (0, 1):
            raise RuntimeError(done.stderr)
        return done.stdout

    def seconds(self, *arguments: object) -> float:
        start = time.perf_counter()
        self.call(*arguments)
        return time.perf_counter() - start

    def names(self, kind: str) -> list[str]:
        return [row[0] for row in csv.reader(self.call("list", kind, "--csv").splitlines()[1:]) if row[0]]

    def run(self, problem: Entry, method: Entry, *options: str, fresh: bool = True, **settings: Any) -> float:
        """The seconds of a sweep into out/. Unless `fresh`, it reuses the optimum and whatever else is there."""
        if fresh:
            shutil.rmtree(self.folder / "out", ignore_errors=True)
        config = {"horizons": 1, "problems": [problem], "methods": [method], **settings}
        (self.folder / "config.yaml").write_text(json.dumps(config))
        return self.seconds("run", "config.yaml", "-o", "out", "--no-figures", *options)

    def per_step(self, problem: Entry, method: Entry) -> float:
        """The seconds that one more step adds, on one thread. The horizon grows until set-up is a small part."""
        def seconds(horizon: int) -> float:
            return self.run(problem, method, "-j", "1", fresh=False, horizons=horizon)

        base = min(seconds(horizon) for horizon in (1, 2, 3))
        horizon, wanted = 20, max(0.08 * min(self.scale, 1), base)
        while True:
            extra = seconds(horizon) - base
            if extra > wanted:  # or it was a hiccup; another horizon is not in the cache
                extra = min(extra, seconds(horizon + 1) - base)
            if extra > wanted or horizon > 1e8:
                return extra / horizon
            horizon = round(horizon * min(max(1.5 * wanted / max(extra, 1e-9), 2), 30))

    def megabytes(self, pattern: str) -> float:
        return sum(path.stat().st_size for path in self.folder.glob(pattern) if path.is_file()) / 1e6
