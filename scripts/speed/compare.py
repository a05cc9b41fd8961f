#!/usr/bin/env python3
"""Times ratebench beside NumPy, JAX and Numba on the same sweeps, and checks that the answers agree.

ratebench is timed as a whole process, figures aside. A peer is timed warm: its imports, its data
and its compilation are free. Needs Python 3.10+, numpy, scipy, jax and numba.
"""

import argparse
import csv
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

from launch import run_product  # before NumPy loads

import numpy as np
from peers import PEERS
from workloads import SHAPES, Workload, generate, write_config


def time_peer(sweep, work: Workload, repeats: int) -> tuple[float, np.ndarray]:
    seconds = []
    for _ in range(repeats + 1):  # the first pass compiles
        start = time.perf_counter()
        values = [sweep(work.step_sizes(horizon), horizon) for horizon in work.shape.horizons]
        seconds.append(time.perf_counter() - start)
    return min(seconds[1:]), np.array(values)


def time_product(program: str, work: Workload, repeats: int) -> tuple[float, np.ndarray]:
    seconds = []
    with tempfile.TemporaryDirectory() as name:
        config = write_config(work, Path(name))
        for repeat in range(repeats):
            out = Path(name) / f"out{repeat}"
            start = time.perf_counter()
            run_product(program, "run", str(config), "-o", str(out), "--no-figures")
            seconds.append(time.perf_counter() - start)
        with open(out / "summary.csv", newline="") as file:
            rows = list(csv.DictReader(file))
    values = np.zeros((len(work.shape.horizons), len(work.scales)))
    for row in rows:
        column = np.abs(work.scales - float(row["c"])).argmin()
        values[work.shape.horizons.index(int(row["T"])), column] += float(row["f"]) / work.shape.seeds
    return min(seconds), values


def check_agreement(work: Workload, name: str, values: np.ndarray, expected: np.ndarray) -> None:
    # Sampling differs between programs, and a kink lets rounding change a subgradient.
    exact = work.shape.method == "gd" and work.shape.loss != "soft-svm"
    if not np.allclose(values, expected, rtol=1e-9 if exact else 1e-2, atol=0):
        sys.exit(f"{name} disagrees: f differs by {np.abs(values / expected - 1).max():.1e} of its value")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", nargs="*", help=f"of {', '.join(SHAPES)}; all by default")
    parser.add_argument("--program", help="the ratebench binary; without it only the peers run")
    parser.add_argument("--peers", default=",".join(PEERS))
    parser.add_argument("--set", action="append", default=[], metavar="FIELD=N",
                        help="rows, columns, filled, steps or seeds")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--goal", type=float, default=0, help="exit 1 where a ratio is below this")
    args = parser.parse_args()
    changes: dict[str, Any] = {field: int(value) for field, value in (item.split("=") for item in args.set)}
    short = False
    for name in args.workloads or SHAPES:
        work = generate(replace(SHAPES[name], **changes), args.seed)
        sweeps = {peer: PEERS[peer](work) for peer in args.peers.split(",")}
        results = {peer: time_peer(sweep, work, args.repeats) for peer, sweep in sweeps.items() if sweep}
        fastest, expected = min(results.values(), key=lambda result: result[0])
        if args.program:
            results["ratebench"] = time_product(args.program, work, args.repeats)
        for who, (_, values) in results.items():
            check_agreement(work, who, values, expected)
        line = f"{name:<11}" + "".join(f"  {who} {seconds:.2f} s" for who, (seconds, _) in results.items())
        if args.program:
            ratio = fastest / results["ratebench"][0]
            short |= ratio < args.goal
            line += f"  ratio {ratio:.2f}"
        print(line, flush=True)
    sys.exit(short)


if __name__ == "__main__":
    main()
