"""Configs for the tests of figures and of the report, and readers of what gets drawn."""

import html
import json
import re
from xml.etree import ElementTree

SUITES = """
horizons: {from: 10, to: 1000, count: 7}
problems:
  - class: smooth-convex
  - class: lipschitz-convex
methods:
  - type: gd
claims:
  - {name: loose, problem: smooth-convex, metric: gap, at_most: 2*beta*R^2/T}
  - {name: restated, problem: lipschitz-convex, metric: gap_mean, at_most: R*G/sqrt(T)}
"""

# Gives every kind of automatic figure but that of a suite.
SWEEP = """
horizons: [10, 100, 300]
seeds: 3
epsilons: [1e-1, 1e-2, 1e-4]
problems:
  - {name: fit, type: least-squares, rows: 30, columns: 2, lambda: [0.01, 0.1, 1]}
  - {name: bowl, type: quadratic, spectrum: [1, 0.1]}
methods:
  - {type: gd, step: c/beta, with: {c: {from: 0.01, to: 4, count: 12}}, tune: c}
  - type: nesterov
  - type: sgd
    step: 0.1/beta
"""

HOSTILE_NAMES = ["`touch ran`", "a_b x^2 {y}", "<script>alert(1)</script>", "\"q\"1 'r' \\n é", "中文 &#x41; &", "nan",
                 "|touch ran", "$x$ 50% #1 ~@m", "[1] \\input{x}"]


def hostile_config():
    methods = [{"name": name, "type": "gd", "step": f"0.{i + 1}/beta"} for i, name in enumerate(HOSTILE_NAMES)]
    return json.dumps({
        "title": "</title><script>alert(1)</script>",
        "horizons": 100,
        "problems": [{"name": "<`touch ran`\n../x", "type": "least-squares", "rows": 20, "columns": 5}],
        "methods": methods,
        "claims": [{"name": "100% & <b>_", "metric": "gap", "at_most": "beta*R^2"}],
        "figures": [{"name": "../|touch ran", "title": "`touch ran`", "xlabel": "x_1^2", "ylabel": "\\"}],
    }, ensure_ascii=False)


def texts(path):
    """The lines of text that an SVG file shows, without the invisible word joiners."""
    found = ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text")
    return ["".join(element.itertext()).strip().replace("\u2060", "") for element in found]


def curves(path):
    """The role, label and points of each curve of a figure's data file."""
    pattern = r'role\[i\] = "(\w+)".*\nlabel\[i\] = (?:text\()?"(.*?)".*\n.*<< END\n([^E]*)END'
    blocks = re.findall(pattern, path.read_text())
    return [(role, label, [tuple(map(float, line.split())) for line in lines.splitlines() if line])
            for role, label, lines in blocks]


def points(path, role, label=""):
    """The points of the first curve of that role whose label has the given text."""
    return next(found for kind, name, found in curves(path) if kind == role and label in name)


def report_rows(folder, section):
    """The rows of one of the report's tables, as dictionaries."""
    body = re.search(f'<section id="{section}".*?</section>', (folder / "report.html").read_text(), re.S)[0]
    header, *rows = [[html.unescape(cell) for cell in re.findall(r"<t[hd]\b[^>]*>(.*?)</t[hd]>", row, re.S)]
                     for row in body.split("</tr>")[:-1]]
    return [dict(zip(header, row)) for row in rows]
