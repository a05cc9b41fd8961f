"""What the figures show, and how their scripts behave."""

import math
import os
import shutil
import statistics
import subprocess

import pytest
from figures import HOSTILE_NAMES, SUITES, SWEEP, curves, hostile_config, points, report_rows, texts
from harness import Bench

ONE_RUN = """
horizons: 50
problems: [{name: fit, type: least-squares, rows: 20, columns: 5}]
methods: [{type: gd}]
"""


def finished(factory, config):
    bench = Bench(factory.mktemp("figures"))
    bench.run(config, figures=True)
    return bench


@pytest.fixture(scope="module")
def suites(tmp_path_factory):
    return finished(tmp_path_factory, SUITES)


@pytest.fixture(scope="module")
def sweep(tmp_path_factory):
    return finished(tmp_path_factory, SWEEP + """
figures:
  - {name: paper, problem: fit, panels: lambda, width: 17cm, format: pdf, ylabel: my label}
  - {name: along, method: gd, where: lambda == 1 && c < 1, x: c, y: dist2}
  - {name: nothing, problem: absent}
""")


def test_the_signature_figure_has_the_exact_worst_case_on_the_bound_of_drori_and_teboulle(suites):
    data = suites.out / "figures/rate--smooth-convex.dat"
    exact = points(data, "exact")
    assert len(exact) >= 10
    for T, value, *_ in exact + points(data, "bound", "gd-tight"):
        assert value == pytest.approx(1 / (4 * T + 2), rel=1e-5)
    for role, _, measured in curves(data):
        assert role not in ("measured", "member") or all(y <= 1.00001 / (4 * T + 2) for T, y, *_ in measured)


@pytest.mark.parametrize("suite, slope", [("smooth-convex", "−1.0"), ("lipschitz-convex", "−0.5")])
def test_a_suite_shows_its_slope_under_its_theorem(suites, suite, slope):
    shown = texts(suites.out / f"figures/rate--{suite}.svg")
    drawn = float(next(text for text in shown if "slope" in text).split("slope")[1].replace("−", "-"))
    assert drawn == pytest.approx(float(slope.replace("−", "-")), abs=0.03)
    assert any("theorem" in text for text in shown)


def test_a_claim_that_restates_a_bound_shares_its_curve(suites):
    assert "claim restated = subgradient-theorem-1" in texts(suites.out / "figures/rate--lipschitz-convex.svg")


def test_no_member_is_drawn_above_a_bound_that_depends_on_its_own_start(bench):
    bench.run("{horizons: 20, problems: [{class: smooth-strongly-convex}], methods: [{type: gd, step: 1.6/beta}],"
              " claims: [{name: start, metric: gap, at_most: gap0*0.84^(2*T)*1.01}]}", figures=True)
    drawn = curves(bench.out / "figures/rate--smooth-strongly-convex.dat")
    bounds = [{T: y for T, y, *_ in found} for role, _, found in drawn if role in ("bound", "claim")]
    measured = [point for role, _, found in drawn if role in ("measured", "member") for point in found]
    assert len(bounds) >= 2 and all(y <= 1.001 * bound[T] for bound in bounds for T, y, *_ in measured)


def test_every_problem_has_a_rate_figure(suites):
    titles = {text for path in suites.out.glob("figures/rate--*.svg") for text in texts(path)}
    assert {row["problem"] for row in suites.table("series.csv")} <= titles


def test_the_report_puts_the_predicted_rate_beside_the_fitted_one(suites):
    row = next(row for row in report_rows(suites.out, "rates") if row["problem"] == "smooth-convex/huber")
    assert (row["measured"], row["predicted"]) == ("slope −1.00", "slope −1.00")
    assert "| smooth-convex/huber | gd |" in (suites.out / "tables/rates.md").read_text()


def test_a_sweep_gets_every_kind_of_figure(sweep):
    kinds = {path.stem.split("--")[0] for path in sweep.out.glob("figures/*.svg")}
    assert kinds == {"rate", "tightness", "final", "sweep", "heat", "steps", "cost", "iterates", "scaling", "profile",
                     "paper", "along"}


def test_the_diverged_region_starts_at_a_step_of_two_over_beta(sweep):
    (left, *_), (right, *_) = points(sweep.out / "figures/final--fit--lambda-1--c.dat", "region")
    steps = sorted({float(row["c"]) for row in sweep.table("series.csv", method="gd")})
    assert [c for c in steps if left < c < right] == [c for c in steps if c > 2]


def test_comparisons_show_a_tuned_method_at_its_tuned_value(sweep):
    tuned = next(row for row in sweep.table("best.csv", tuned=1) if row["lambda"] == "1")
    labels = [label for role, label, _ in curves(sweep.out / "figures/rate--fit--lambda-1.dat") if role == "measured"]
    assert [label.split(":")[0] for label in labels] == [f"gd, c = {float(tuned['best']):.5g}", "nesterov", "sgd"]


def test_a_curve_is_the_median_over_seeds_inside_its_band(sweep):
    gaps = [float(row["gap"]) for row in sweep.table("summary.csv", method="sgd", T=300) if row["lambda"] == "1"]
    T, median, low, high, _ = points(sweep.out / "figures/rate--fit--lambda-1.dat", "measured", "sgd")[-1]
    deciles = statistics.quantiles(gaps, n=10, method="inclusive")
    assert (T, median, low, high) == pytest.approx((300, statistics.median(gaps), deciles[0], deciles[-1]))


def test_a_long_sweep_has_a_colour_bar_and_no_legend_of_its_values(sweep):
    drawn = curves(sweep.out / "figures/sweep--fit--lambda-1--gd--c.dat")
    assert [label for role, label, _ in drawn if role == "shaded"] == [""] * 12


def test_a_profile_starts_with_every_problem_won_by_some_method(sweep):
    stairs = [found for _, _, found in curves(sweep.out / "figures/profile.dat")]
    assert len(stairs) == 3 and sum(line[0][1] for line in stairs) >= 1 - 1e-6
    assert all(a[1] <= b[1] <= 1 for line in stairs for a, b in zip(line, line[1:]))


def test_a_requested_figure_has_its_panels_label_and_format(sweep):
    assert {"λ = 0.01", "λ = 0.1", "λ = 1", "my label", "gd, tuned"} <= set(texts(sweep.out / "figures/paper.svg"))
    assert [path.name for path in sweep.out.glob("figures/*.pdf")] == ["paper.pdf"]


def test_a_requested_figure_can_run_along_a_swept_name(sweep):
    rows = [row for row in sweep.table("summary.csv", method="gd", T=300)
            if row["lambda"] == "1" and float(row["c"]) < 1]
    drawn = points(sweep.out / "figures/along.dat", "measured")
    assert [x for x, *_ in drawn] == pytest.approx(sorted({float(row["c"]) for row in rows}))
    smallest = [float(row["dist2"]) for row in rows if row["c"] == rows[0]["c"]]
    assert drawn[0][1] == pytest.approx(statistics.median(smallest), rel=1e-6, abs=0)


def test_the_report_says_why_a_requested_figure_is_missing(sweep):
    assert "is not drawn: no finished run matches" in (sweep.out / "report.html").read_text()


@pytest.mark.parametrize("entry, message", [
    ("{name: a, scale: loglog}", "'log-log'"),
    ("{name: a, y: gapp}", "'gap'"),
    ("{name: a, x: c}", "unknown x 'c'"),
    ("{name: a, pannels: method}", "'panels'"),
    ("{name: a, width: 3 furlongs}", "cm, mm, in and pt"),
    ("{name: a, format: [pdf, jpg]}", "'jpg'"),
    ("{name: a, where: betta > 1}", "'beta'"),
    ("{name: a, problem: [fit]}", "single value"),
    ("{y: gap}", "needs a name"),
    ("{name: a}, {name: a}", "also named 'a'"),
])
def test_a_malformed_figure_is_refused_before_any_run(bench, entry, message):
    said = bench.run(ONE_RUN + f"figures: [{entry}]", status=2).stderr
    assert "config.yaml:5" in said and message in said
    assert not (bench.out / "summary.csv").exists()


def test_a_violation_is_marked_where_it_happens(bench):
    bench.run("""
horizons: 100
problems: [{name: bowl, type: quadratic, spectrum: [1]}]
methods: [{type: gd, step: 0.001}]
claims: [{name: hope, metric: gap, at_most: 4.9/T}]
""", figures=True, status=1)
    data = bench.out / "figures/rate--bowl.dat"
    marks = points(data, "violation")
    assert marks and all(gap > 4.9 / T for T, gap, *_ in marks)
    assert "claim hope: violated" in texts(data.with_suffix(".svg"))
    assert [row["check"] for row in report_rows(bench.out, "failures")] == ["hope"]


def limits(path):
    settings = dict(part.split(" = ") for line in path.read_text().splitlines() if line.startswith("y_log")
                    for part in line.split("; "))
    return float(settings["y_low"]), float(settings["y_high"])


def test_a_diverged_run_leaves_the_others_readable_and_is_listed(bench):
    bench.run(ONE_RUN.replace("50", "2000").replace("{type: gd}", "{type: gd}, {name: wild, type: gd, step: 3/beta}"),
              figures=True)
    assert limits(bench.out / "figures/rate--fit.dat")[1] < 1e6 * float(bench.table("summary.csv")[0]["gap0"])
    assert "wild: diverged" in texts(bench.out / "figures/rate--fit.svg")
    assert [(row["method"], row["status"]) for row in report_rows(bench.out, "troubles")] == [("wild", "diverged")]


def test_a_fit_of_another_tools_table_is_drawn_round_its_gaps(bench):
    bench.write("log.csv", "t,loss\n" + "".join(f"{t},{'nan' if t == 7 else 3 / t}\n" for t in range(1, 101)))
    bench("fit", "log.csv", "--x", "t", "--y", "loss", "-o", bench.out)
    drawn = points(next(bench.out.glob("figures/rate--*.dat")), "measured", "slope −1.00")
    assert [y * t for t, y, *_ in drawn] == pytest.approx([3] * 99)


def test_a_gap_of_exactly_zero_is_marked(bench):
    bench.run("{horizons: 20, problems: [{name: bowl, type: quadratic, spectrum: [1]}], methods: [{type: gd}]}",
              figures=True)
    assert points(bench.out / "figures/rate--bowl.dat", "zero")[0][0] == 1
    assert "reaches 0" in texts(bench.out / "figures/rate--bowl.svg")


def test_a_single_point_gets_a_marker_inside_the_axes(bench):
    bench.run(ONE_RUN.replace("50", "1"), figures=True)
    [(T, gap, _, _, marked)] = points(bench.out / "figures/rate--fit.dat", "measured")
    low, high = limits(bench.out / "figures/rate--fit.dat")
    assert T == 1 and marked and low < gap < high


def test_no_positive_value_gives_a_linear_axis_and_says_so(bench):
    bench.run("""
horizons: 20
problems: [{name: bowl, type: quadratic, spectrum: [1]}]
methods: [{type: gd}]
figures: [{name: flat, y: dist2, scale: log-log}]
""", figures=True)
    assert "No value is positive" in (bench.out / "report.html").read_text()
    assert "gd" in texts(bench.out / "figures/flat.svg")


def test_two_hundred_curves_have_a_short_legend(bench):
    methods = ", ".join(f"{{name: m{i}, type: gd, step: {i / 400}/beta}}" for i in range(1, 201))
    bench.run(ONE_RUN.replace("{type: gd}", methods), figures=True)
    drawn = curves(bench.out / "figures/rate--fit.dat")
    assert sum(role in ("measured", "member") for role, _, _ in drawn) == 200
    assert sum(label != "" for _, label, _ in drawn) < 20


def test_a_trace_of_every_step_is_thinned_but_keeps_its_end(bench):
    bench.run("""
horizons: 30001
record: all
problems: [{name: bowl, type: quadratic, spectrum: [1]}]
methods: [{type: gd, step: 1e-5}]
""", figures=True)
    drawn = points(bench.out / "figures/rate--bowl.dat", "measured")
    assert len(drawn) < 300
    assert drawn[-1][:2] == pytest.approx((30001, math.pow(1 - 1e-5, 2 * 30001) / 2))


def test_hostile_names_stay_text(bench):
    bench.run(hostile_config(), figures=True)
    bench("report", bench.out, "--format", "pdf,png,tex")
    shown = [text.split(": ")[0] for text in texts(next(bench.out.glob("figures/rate--*.svg")))]
    assert set(HOSTILE_NAMES) | {"<`touch ran` ../x"} <= set(shown)
    assert {row["method"] for row in report_rows(bench.out, "rates")} == set(HOSTILE_NAMES)
    assert (bench.out / "report.html").read_text().count("<script>") == 1
    assert "| \\|touch ran |" in (bench.out / "tables/rates.md").read_text()
    assert not list(bench.folder.rglob("ran"))


def test_every_format_is_drawn_with_no_rerun(bench):
    bench.run(ONE_RUN)
    bench("report", bench.out, "--format", "pdf,png,tex")
    for suffix, start in [("svg", b"<?xml"), ("pdf", b"%PDF"), ("png", b"\x89PNG"), ("tex", b"\\begingroup")]:
        assert (bench.out / f"figures/rate--fit.{suffix}").read_bytes().startswith(start)
    assert "'png'" in bench("report", bench.out, "--format", "pngg", status=2).stderr


def test_a_script_reruns_with_gnuplot_alone_after_the_folder_is_moved(bench):
    bench.run(ONE_RUN, figures=True)
    moved = shutil.move(bench.out / "figures", bench.folder / "elsewhere")
    picture = moved / "rate--fit.svg"
    drawn = picture.read_bytes()
    for place, script in [(moved, "rate--fit.gp"), (bench.folder, "elsewhere/rate--fit.gp")]:
        picture.unlink()
        said = subprocess.run(["gnuplot", script], cwd=place, check=True, capture_output=True)
        assert picture.read_bytes() == drawn and not said.stderr


def test_an_edited_script_is_kept_and_draws_the_new_results(bench):
    bench.run(ONE_RUN, figures=True)
    script = bench.out / "figures/rate--fit.gp"
    edited = script.read_text().replace('title = "fit"', 'title = "My own title"')
    script.write_text(edited)
    bench.run(ONE_RUN.replace("gd", "nesterov"), figures=True)
    shown = texts(script.with_suffix(".svg"))
    assert script.read_text() == edited
    assert "My own title" in shown and any(text.startswith("nesterov") for text in shown)


def test_a_broken_script_is_named_and_the_rest_is_drawn(bench):
    bench.run(ONE_RUN, figures=True)
    (bench.out / "figures/rate--fit.gp").write_text("plot nonsense(\n")
    said = bench("report", bench.out, status=3).stderr
    assert "rate--fit.gp" in said and "edited" in said
    assert not (bench.out / "figures/rate--fit.svg").exists() and (bench.out / "figures/tightness--fit.svg").exists()
    assert "gnuplot failed" in (bench.out / "report.html").read_text()


def test_without_gnuplot_the_tables_scripts_and_report_are_written(bench):
    said = bench("run", bench.write("config.yaml", ONE_RUN), "-o", bench.out, status=3,
                 env={**os.environ, "PATH": str(bench.folder)}).stderr
    assert "gnuplot is not on the PATH" in said
    assert bench.table("rates.csv") and (bench.out / "figures/rate--fit.gp").exists()
    assert "gnuplot was not found" in (bench.out / "report.html").read_text()
