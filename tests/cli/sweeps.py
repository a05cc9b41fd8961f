"""A sweep with every kind of work in it, for the tests that interrupt and share one."""

import re

CONFIG = """
horizons: [30, 300]
seeds: 3
epsilons: [1e-2]
problems:
  - {type: logistic, rows: 150, columns: 12, lambda: [1e-2, 1e-3]}
  - {name: fit, type: least-squares, rows: 60, columns: 9, constraint: {type: l1-ball, radius: 1}}
  - {type: huber}
methods:
  - {type: gd, step: c/beta, with: {c: [0.5, 1]}}
  - {type: nesterov}
  - {type: sgd, step: 0.1/beta}
"""

# With one thread, the mortal plug-in's steps come in six batches of 100.
MORTAL_CONFIG = """
horizons: 100
problems:
  - {type: quadratic, dimension: [3, 4, 5, 6, 7, 8]}
methods:
  - {type: mortal}
"""


def tables(folder):
    """The bytes of every CSV file that a user sees, by name."""
    names = (path.relative_to(folder) for path in folder.rglob("*.csv"))
    return {str(name): (folder / name).read_bytes() for name in names if name.parts[0] != ".work"}


def work_done(messages):
    """The numbers of batches computed and reused."""
    return tuple(map(int, re.search(r"(\d+) computed, (\d+) reused", messages).groups()))
