"""Methods and problems from plug-ins."""

import pytest
from harness import ROOT, rows_of
from plugins import EXAMPLES, MORTAL, build_plugin
from sweeps import MORTAL_CONFIG


def build_variant(bench, example, old, new):
    text = (EXAMPLES / example).read_text()
    assert old in text
    return build_plugin(bench.write(example, text.replace(old, new)), bench.folder)


def refusal(bench, plugin):
    message = bench.run(MORTAL_CONFIG, "--plugin", plugin, status=2).stderr
    assert str(plugin) in message and not bench.out.exists()
    return message


def test_a_method_gets_sweeps_claims_fits_and_figures(bench):
    plugin = build_plugin(EXAMPLES / "averaged.c", bench.folder)
    bench.run("""
horizons: 1000
problems: [{type: power-law, dimension: 2000}]
methods:
  - {type: gd, step: c/beta, with: {c: [0.5, 1]}}
  - {type: averaged, momentum: 0, step: c/beta, with: {c: [0.5, 1]}}
claims: [{name: mine, method: averaged, metric: gap, at_most: beta*R^2/(4*c*T + 2)}]
""", "--plugin", plugin.name, "--plugin", plugin, figures=True)
    gaps = {name: [float(row["gap"]) for row in bench.table("summary.csv", method=name)] for name in ("gd", "averaged")}
    assert len(gaps["gd"]) == 2 and gaps["averaged"] == pytest.approx(gaps["gd"], rel=1e-9)  # no momentum: it is gd
    assert [row["verdict"] for row in bench.table("checks.csv", check="mine")] == ["holds", "holds"]
    assert float(bench.table("rates.csv", method="averaged", metric="gap")[0]["slope"]) == pytest.approx(-1, abs=0.1)
    assert any("averaged" in figure.read_text() for figure in bench.out.glob("figures/*.svg"))


def test_a_method_has_an_exact_worst_case(bench):
    plugin = build_plugin(EXAMPLES / "averaged.c", bench.folder)
    table = bench("worst-case", "--method", "averaged", "--class", "smooth-convex", "-T", "7", "--set", "momentum=0",
                  "--plugin", plugin, "--csv").stdout
    assert float(rows_of(table)[0]["value"]) == pytest.approx(1 / 30, rel=1e-6)


def test_problems_get_their_optimum_and_the_built_in_bounds(bench):
    plain = build_plugin(EXAMPLES / "pseudo_huber.c", bench.folder)
    gsl = build_plugin(EXAMPLES / "booth.c", bench.folder, "-lgsl")
    bench.run((EXAMPLES / "problems.yaml").read_text(), "--plugin", plain, "--plugin", gsl)
    booth = bench.table("summary.csv", problem="booth")[0]
    assert float(booth["f_star_low"]) <= 0 <= float(booth["f_star"]) < 1e-12
    assert float(booth["R"]) == pytest.approx(10**0.5, rel=1e-6)  # the minimiser is (1, 3)
    assert [row["verdict"] for row in bench.table("checks.csv", check="gd-tight", method="gd")] == ["holds"] * 3


@pytest.mark.parametrize("old, new, complaint", [
    ("g[i] = x[i] / root", "g[i] = 0.99 * x[i] / root", "gradient"),
    (".beta = 1", ".beta = 0.8", "beta"),
    (".beta = 1", ".beta = 1, .mu = 0.5", "mu"),
])
def test_a_wrong_gradient_or_constant_is_caught(bench, old, new, complaint):
    plugin = build_variant(bench, "pseudo_huber.c", old, new)
    config = "horizons: 10\nproblems: [{type: pseudo-huber, start: 3}]\nmethods: [{type: gd}]\n"
    assert complaint in bench.run(config, "--plugin", plugin, status=2).stderr
    assert not (bench.out / "summary.csv").exists()


def test_another_version_is_refused_even_if_it_could_not_be_loaded(bench):
    (bench.folder / "ratebench").mkdir()
    bench.write("ratebench/version.h", '#define RB_VERSION "0.9.1"\n')
    plugin = build_plugin(MORTAL, bench.folder, "-I", bench.folder, "-Drb_gradient=rb_gone")
    assert "built for ratebench version 0.9.1" in refusal(bench, plugin)


@pytest.mark.parametrize("old, new, complaint", [
    ('"averaged"', '"GD"', "named 'GD' already"),
    ('.name = "averaged",', "", "no name"),
    (".step = step", ".step = 0 ? step : NULL", "no step"),
    (".vectors = 1", ".vectors = 99", "vectors"),
    ("RB_PLUGIN(.methods = {&averaged});", "", "RB_PLUGIN"),
    ("#include", "#define rb_copy rb_gone\n#include", "rb_gone"),
])
def test_a_faulty_plugin_is_refused(bench, old, new, complaint):
    assert complaint in refusal(bench, build_variant(bench, "averaged.c", old, new))


def test_a_file_that_is_no_whole_shared_object_is_refused(bench):
    whole = build_plugin(MORTAL, bench.folder).read_bytes()
    assert "No such file" in refusal(bench, "missing.so")
    for plugin in (ROOT / "LICENSE", bench.write("empty.so", ""), bench.write("cut.so", whole[:9000])):
        assert "not a whole shared object" in refusal(bench, plugin)


def test_a_fast_math_plugin_leaves_subnormal_numbers_alone(bench):
    plugin = build_plugin(MORTAL, bench.folder, "-ffast-math")
    config = "horizons: 1\nproblems: [{type: abs}]\nmethods: [{type: gd, step: c*1e300, with: {c: [1e-310, 2e-310]}}]\n"
    bench.run(config, "--plugin", plugin)
    assert float(bench.table("summary.csv")[0]["gap"]) == pytest.approx(1 - 1e-10, abs=1e-13)
