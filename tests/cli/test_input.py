"""Data sets and configs as users save them, through `ratebench run`."""

import bz2
import gzip
import lzma

import pytest
from harness import ROOT

AWKWARD = ROOT / "tests" / "data" / "awkward"
# f* of clean.svm at lambda 0.01, as other solvers found it.
OPTIMA = {
    "logistic": 0.515419563661,
    "soft-svm": 0.539262158000,
    "least-squares": 0.320648498727,
    "lasso": 0.328447017169,
}
CLASSIFIERS = ["logistic", "soft-svm"]


def config(data, types=OPTIMA, settings=""):
    problems = "".join(f"  - {{type: {name}, data: '{data}', lambda: 0.01{settings}}}\n" for name in types)
    return f"horizons: 3\nproblems:\n{problems}methods: [{{type: gd, step: 0.01}}]\n"


def assert_clean_optima(bench, data, types=OPTIMA, settings=""):
    done = bench.run(config(data, types, settings))
    found = {row["problem"]: float(row["f_star"]) for row in bench.table("summary.csv")}
    assert found == pytest.approx({name: OPTIMA[name] for name in types}, rel=1e-9)
    return done


def refusal(bench, text):
    message = bench.run(text, status=2).stderr
    assert not (bench.out / "summary.csv").exists()
    return message


@pytest.mark.parametrize(
    "name",
    "clean.svm label-only-row.svm qid.svm comments.svm bom-crlf.svm unsorted-indices.svm quoted-header.csv".split(),
)
def test_awkward_files_give_the_optima_of_the_clean_one(bench, name):
    assert_clean_optima(bench, AWKWARD / name)


@pytest.mark.parametrize("name", ["labels-0-1.svm", "labels-1-2.svm"])
def test_classifiers_take_any_two_labels(bench, name):
    assert_clean_optima(bench, AWKWARD / name, CLASSIFIERS)


def test_indices_from_zero_are_noted(bench):
    assert "counted from 0" in assert_clean_optima(bench, AWKWARD / "index-zero.svm").stderr


@pytest.mark.parametrize("form", [gzip, bz2, lzma])
def test_compressed_data_gives_the_same_optima(bench, form):
    assert_clean_optima(bench, bench.write("data", form.compress((AWKWARD / "clean.svm").read_bytes())))


def test_a_spreadsheet_with_a_title_row_numbers_and_decimal_commas_is_read_with_notes(bench):
    rows = (AWKWARD / "quoted-header.csv").read_text().replace(",", ";").replace(".", ",").splitlines()[1:]
    numbered = "".join(f"{number};{row}\r\n" for number, row in enumerate(rows))
    data = bench.write("sheet.csv", "\ufeffTrial 7;;;;;\r\n;;;;;\r\n;A;B;C;D;Label\r\n" + numbered)
    notes = assert_clean_optima(bench, data).stderr
    assert "sheet.csv:1: skipped 1 line" in notes and "row names" in notes


def test_the_settings_of_a_problem_decide_an_ambiguous_table(bench):
    rows = [row.split(",") for row in (AWKWARD / "quoted-header.csv").read_text().splitlines()[1:]]
    body = "".join(":".join(f"{float(cell):.3f}" for cell in reversed(row)) + "\n" for row in rows)
    data = bench.write("odd.csv", "y:1:2:3:4\n" + body.replace(".", ","))
    assert "`header: yes`" in refusal(bench, config(data, settings=", separator: ':'"))
    assert_clean_optima(bench, data, settings=", separator: ':', decimal: ',', header: yes, target: Y")


@pytest.mark.parametrize(("name", "line"), [("repeated-index.svm", 4), ("nan-value.svm", 6)])
def test_a_bad_data_line_is_refused_before_any_run(bench, name, line):
    assert f"{name}:{line}: " in refusal(bench, config(AWKWARD / name))


@pytest.mark.parametrize(
    ("entry", "words"),
    [("{type: gd, step: min(1,T)}", "quotes"), ("{type: gd, stp: 1}", "'step'"), ("{type: gd, type: gd}", "duplicate")],
)
def test_a_bad_config_line_is_refused_before_any_run(bench, entry, words):
    message = refusal(bench, f"horizons: 3\nproblems: [{{type: huber}}]\nmethods:\n  - {entry}\n")
    assert "config.yaml:4: " in message and words in message


def test_a_comma_that_may_be_decimal_in_a_list_is_noted(bench):
    text = "horizons: [2,5, 7]\nproblems: [{type: huber}]\nmethods: [{type: gd}]\n"
    assert "config.yaml:1: '2,5' is read as two values" in bench.run(text).stderr
