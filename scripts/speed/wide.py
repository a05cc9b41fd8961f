#!/usr/bin/env python3
"""Times every feature through the command line, each with a figure to set against what the work needs.

Needs only Python 3.10+.
"""

import argparse
import os
import random
import shutil
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from stopwatch import Entry, Refused, Stopwatch

Lines = Iterator[tuple[str, str]]  # a case, and its figures
GD: Entry = {"type": "gd"}
SMALL: Entry = {"type": "huber", "delta": 0.1}


def swept(count: int) -> Entry:
    return {**GD, "step": "c/beta", "with": {"c": {"from": 0.01, "to": 1, "count": count}}}


def start_up(watch: Stopwatch) -> Lines:
    yield "--version", f"{1e3 * min(watch.seconds('--version') for _ in range(10)):.1f} ms"
    yield "a run of one step", f"{1e3 * min(watch.run(SMALL, GD) for _ in range(10)):.1f} ms"
    yield "the same, cached", f"{1e3 * min(watch.run(SMALL, GD, fresh=False) for _ in range(10)):.1f} ms"


def methods(watch: Stopwatch) -> Lines:
    """A step of gd is one call of the oracle, so it is the yardstick; the stochastic methods read one row.

    bfgs and barrier stop working once they reach the optimum, so a long run would not time their steps.
    """
    shape = {"rows": watch.size(1000), "columns": 50, "decay": 1, "lambda": 1e-4}
    problems: dict[str, Entry] = {
        "logistic": {"type": "logistic", **shape},
        "sparse logistic": {"type": "logistic", **shape, "columns": 500, "density": 0.02},
        "least-squares": {"type": "least-squares", **shape},
        "soft-svm": {"type": "soft-svm", **shape},
        "lasso": {"type": "lasso", **shape},
        "logistic in a ball": {"type": "logistic", **shape, "constraint": {"type": "ball", "radius": 1}},
    }
    for label, problem in problems.items():
        stored = problem["rows"] * problem["columns"] * problem.get("density", 1)
        plain = watch.per_step(problem, GD)
        yield f"gd on {label}", f"{1e9 * plain:.0f} ns a step, {1e9 * plain / stored:.3f} ns a step and non-zero"
        for name in watch.names("methods"):
            try:
                if name not in ("gd", "bfgs", "barrier"):
                    step = watch.per_step(problem, {"type": name})
                    yield f"{name} on {label}", f"{1e9 * step:.0f} ns a step, {step / plain:.2f} of gd's"
            except Refused:
                continue


def problems(watch: Stopwatch) -> Lines:
    for name in watch.names("problems"):
        for dimension in (10, watch.size(2000)):
            try:
                step = watch.per_step({"type": name, "dimension": dimension}, {**GD, "step": 1e-6})
                yield f"{name}, d = {dimension}", f"{1e9 * step:.0f} ns a step, {1e9 * step / dimension:.2f} per d"
            except Refused:
                break


def projections(watch: Stopwatch) -> Lines:
    for dimension in (10, watch.size(50_000)):
        problem = {"type": "power-law", "dimension": dimension}
        free = watch.per_step(problem, GD)
        yield f"none, d = {dimension}", f"{1e9 * free / dimension:.2f} ns a step and coordinate"
        for name in watch.names("constraints"):
            step = watch.per_step({**problem, "constraint": {"type": name}}, GD)
            yield f"{name}, d = {dimension}", f"{1e9 * step / dimension:.2f} ns a step and coordinate"


def sweeps(watch: Stopwatch) -> Lines:
    """A step of 16 runs in 50 dimensions. Work that goes lane by lane shows here, and not in a single run."""
    plain: Entry = {"type": "power-law", "dimension": 50}
    data: Entry = {"rows": watch.size(1000), "columns": 50, "decay": 1, "lambda": 1e-4}
    falling: Entry = {"step": "c/(beta*sqrt(t + 1))"}
    short: Entry = {"step": "c*1e-4"}
    cases: dict[str, tuple[Entry, Entry]] = {
        "gd": (plain, {}),
        "gd, falling steps": (plain, falling),
        **{name: (plain, {"type": name}) for name in ("nesterov", "adam")},
        **{f"gd, {name}": ({**plain, "constraint": {"type": name}}, {}) for name in watch.names("constraints")},
        "mirror-descent": ({**plain, "constraint": {"type": "simplex"}}, {"type": "mirror-descent"}),
        **{name: ({**plain, "type": name}, short) for name in ("log-sum-exp", "max-affine", "l1-norm", "rastrigin")},
        "lasso": ({"type": "lasso", **data}, {}),
        **{name: ({"type": "logistic", **data}, {"type": name}) for name in ("sgd", "saga", "svrg")},
        "sgd, falling steps": ({"type": "logistic", **data}, {"type": "sgd", **falling}),
    }
    for label, (problem, changes) in cases.items():
        yield label, f"{1e9 * watch.per_step(problem, {**swept(16), **changes}):.0f} ns a step"


def barrier(watch: Stopwatch) -> Lines:
    """The first steps, long before the path ends."""
    for rows, columns, steps in ((1000, 30, 1000), (watch.size(5000), 100, 200)):
        problem = {"type": "soft-svm", "rows": rows, "columns": columns, "lambda": 1e-2}
        first, all_steps = (watch.run(problem, {"type": "barrier"}, "-j", "1", horizons=T) for T in (1, 1 + steps))
        step = (all_steps - first) / steps
        flops = rows * columns**2 + columns**3 / 3  # forming and factoring the Newton system
        yield f"soft-svm, {rows} x {columns}", f"{1e6 * step:.0f} us a step, {flops / step / 1e9:.1f} GFLOP/s"


def reading(watch: Stopwatch) -> Lines:
    """--dry-run reads the data and runs nothing."""
    draw = random.Random(0)
    rows = [[f"{draw.gauss(0, 1):.6f}" for _ in range(50)] for _ in range(100)]
    blocks = {
        "data.svm": "".join(f"{i % 2} " + " ".join(f"{j + 1}:{v}" for j, v in enumerate(row)) + "\n"
                            for i, row in enumerate(rows)),
        "data.csv": "".join(",".join(row) + f",{i % 2}\n" for i, row in enumerate(rows)),
    }
    for name, block in blocks.items():
        (watch.folder / name).write_text(block * (watch.size(1e8) // len(block) + 1))
        seconds = watch.run({"type": "logistic", "data": name}, {**GD, "step": 1}, "--dry-run")
        yield f"{name}, {watch.megabytes(name):.0f} MB", f"{seconds:.2f} s, {watch.megabytes(name) / seconds:.0f} MB/s"
        (watch.folder / name).unlink()


def optima(watch: Stopwatch) -> Lines:
    """Generating the data, beta, f* and R, in units of one gradient of the logistic loss on that data."""
    wide = watch.size(50_000)
    shapes: dict[str, Entry] = {
        "tall": {"rows": watch.size(100_000), "columns": 50},
        "sparse": {"rows": watch.size(20_000), "columns": wide, "density": min(30 / wide, 1)},
    }
    for label, shape in shapes.items():
        gradient = watch.per_step({"type": "logistic", "lambda": 1e-2, **shape}, GD)
        for loss in ("least-squares", "logistic", "soft-svm", "lasso"):
            seconds = watch.run({"type": loss, "lambda": 1e-3, **shape}, GD)
            yield (f"{loss}, {label} {shape['rows']} x {shape['columns']}",
                   f"{seconds:.2f} s, {seconds / gradient:.0f} gradients")


def record_all(watch: Stopwatch) -> Lines:
    steps = watch.size(60_000)
    seconds = watch.run({"type": "power-law", "dimension": 20}, swept(16), horizons=steps, record="all")
    speed = watch.megabytes("out/traces/*") / seconds
    yield f"16 runs of {steps} steps", f"{seconds:.2f} s, {1e9 * seconds / (16 * steps):.0f} ns a row, {speed:.0f} MB/s"


def many_runs(watch: Stopwatch) -> Lines:
    for runs in (watch.size(10_000), watch.size(100_000)):
        seconds = watch.run(SMALL, swept(runs), horizons=10)
        speed = watch.megabytes("out/**/*.csv") / seconds
        yield f"{runs} runs of 10 steps", f"{seconds:.2f} s, {1e6 * seconds / runs:.0f} us a run, {speed:.0f} MB/s"


def threads(watch: Stopwatch) -> Lines:
    cores = len(os.sched_getaffinity(0))
    for label, rows, method, steps in (("many runs", 2000, swept(16 * cores), 1500), ("one run", 100_000, GD, 300)):
        problem = {"type": "logistic", "rows": watch.size(rows), "columns": 100, "lambda": 1e-2}
        watch.run(problem, method)
        one = watch.run(problem, method, "-j", "1", fresh=False, horizons=steps)
        every = watch.run(problem, method, "-j", str(cores), fresh=False, horizons=steps + 1)
        yield label, f"{one:.2f} s on one thread, {one / every:.2f} times as fast on {cores}"


def fit(watch: Stopwatch) -> Lines:
    for lines in (100, watch.size(1_000_000)):
        rows = "".join(f"{t},{3 * t**-1.5!r}\n" for t in range(1, lines + 1))
        (watch.folder / "trace.csv").write_text("t,gap\n" + rows)
        seconds = watch.seconds("fit", "trace.csv", "--x", "t", "--y", "gap", "--f-star", "0")
        yield f"{lines} lines", f"{seconds:.3f} s, {watch.megabytes('trace.csv') / seconds:.1f} MB/s"


def diff(watch: Stopwatch) -> Lines:
    for runs in (10, watch.size(20_000)):
        watch.run(SMALL, swept(runs), horizons=10)
        shutil.copytree(watch.folder / "out", watch.folder / "old", dirs_exist_ok=True)
        seconds = watch.seconds("diff", "old", "out")
        yield f"{runs} runs", f"{seconds:.3f} s, {2 * watch.megabytes('out/*.csv') / seconds:.1f} MB/s"


def worst_case(watch: Stopwatch) -> Lines:
    """With inequalities between neighbours only, an iteration costs a small multiple of T^3."""
    for method, kind, longest in (("gd", "smooth-convex", 100), ("nesterov", "smooth-convex", 50),
                                  ("gd", "smooth-strongly-convex", 30), ("gd", "lipschitz-convex", 30),
                                  ("nesterov", "composite", 20)):
        for horizon in (5, watch.size(longest)):
            seconds = watch.seconds("worst-case", "--method", method, "--class", kind, "-T", horizon)
            yield f"{method}, {kind}, T = {horizon}", f"{seconds:.3f} s, {1e9 * seconds / horizon**3:.0f} ns per T^3"


def report(watch: Stopwatch) -> Lines:
    suite: Entry = {"class": "smooth-convex"}
    for label, problem, runs in (("one problem", SMALL, 3), ("a class", suite, 3), ("a sweep", SMALL, 10_000)):
        watch.run(problem, swept(min(runs, watch.size(runs))), horizons=[10, 100], exact_up_to=5)
        seconds = watch.seconds("report", "out")
        figures = len(list(watch.folder.glob("out/figures/*.svg")))
        yield label, f"{seconds:.2f} s, {1e3 * seconds / figures:.0f} ms for each of {figures} figures"


TIMINGS: dict[str, Callable[[Stopwatch], Lines]] = {
    timing.__name__.replace("_", "-"): timing
    for timing in (start_up, methods, problems, projections, sweeps, barrier, reading, optima, record_all, many_runs,
                   threads, fit, diff, worst_case, report)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("timings", nargs="*", help=f"of {', '.join(TIMINGS)}; all by default")
    parser.add_argument("--program", type=Path, required=True, help="the ratebench binary")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the sizes")
    args = parser.parse_args()
    for unknown in set(args.timings) - set(TIMINGS):
        parser.error(f"unknown timing {unknown}; choose from {', '.join(TIMINGS)}")
    for name in args.timings or TIMINGS:
        with tempfile.TemporaryDirectory() as folder:
            for case, figures in TIMINGS[name](Stopwatch(args.program.resolve(), Path(folder), args.scale)):
                print(f"{name:<12} {case:<44} {figures}", flush=True)


if __name__ == "__main__":
    main()
