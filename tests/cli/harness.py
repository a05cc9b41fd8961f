"""The program under test, and its tables."""

import csv
import io
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("RATEBENCH", ROOT / "build" / "ratebench")).resolve()


def rows_of(text, **wanted):
    """The rows of a CSV text whose cells equal the wanted ones."""
    rows = csv.DictReader(io.StringIO(text, newline=""))
    return [row for row in rows if all(row[name] == str(value) for name, value in wanted.items())]


class Bench:
    """Runs commands in a scratch folder."""

    def __init__(self, folder):
        self.folder = folder
        self.out = folder / "out"

    def __call__(self, *arguments, status=0, **options):
        command = [str(PROGRAM), *map(str, arguments)]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, timeout=500, **options)
        assert done.returncode == status, done.stdout + done.stderr
        return done

    def write(self, name, content):
        path = self.folder / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def run(self, config, *arguments, status=0, figures=False):
        """Runs a config, given as its text, into self.out."""
        flags = [] if figures else ["--no-figures"]
        return self("run", self.write("config.yaml", config), "-o", self.out, *flags, *arguments, status=status)

    def table(self, name, **wanted):
        return rows_of((self.out / name).read_bytes().decode(), **wanted)
