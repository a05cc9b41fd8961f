"""The tex figures and the LaTeX tables compile."""

import shutil
import subprocess

import pytest
from figures import SWEEP, hostile_config

pytestmark = pytest.mark.skipif(not (shutil.which("pdflatex") and shutil.which("pdftotext")),
                                reason="pdflatex or pdftotext is not on the PATH")


def compiled(bench, config):
    """The text of a paper that inputs every figure and table from another folder."""
    bench.run(config)
    bench("report", bench.out, "--format", "tex")
    parts = [path for path in sorted(bench.out.glob("*/*.tex")) if not path.stem.endswith("-art")]
    bench.write("paper.tex", "\\documentclass{article}\\usepackage{graphicx,color,booktabs}\n"
                "\\pdfpagewidth=60cm\\begin{document}\n"
                + "".join(f"\\input{{{path.relative_to(bench.folder)}}}\n\n" for path in parts) + "\\end{document}\n")
    done = subprocess.run(["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "paper"],
                          cwd=bench.folder, capture_output=True, text=True, errors="replace", check=False)
    assert done.returncode == 0, done.stdout[-2000:]
    return subprocess.run(["pdftotext", "paper.pdf", "-"], cwd=bench.folder, capture_output=True, text=True,
                          check=True).stdout


def test_every_kind_of_figure_and_table_compiles(bench):
    text = compiled(bench, SWEEP.replace("[0.01, 0.1, 1]", "[0.1, 1]"))
    for words in ["Performance profile", "rounding floor", "best c for each T", "predicted", "worst ratio", "tuned"]:
        assert words in text


def test_hostile_names_are_typeset_as_text(bench):
    text = compiled(bench, hostile_config())
    for name in ["<script>alert(1)</script>", "|touch ran", "[1] \\input{x}", "50% #1", "U+4E2D"]:
        assert text.count(name) >= 2, name
