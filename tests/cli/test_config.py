"""What a config means, and the answer that a wrong one gets."""

import pytest
from harness import rows_of

PROBLEM = "problems:\n  - type: quadratic\n"
METHOD = "methods:\n  - type: gd\n"
BOTH = PROBLEM + METHOD


def aliases(levels):
    lines = ["a0: &a0 [x, x, x, x, x, x, x, x, x, x]"]
    return "\n".join(lines + [f"a{i}: &a{i} [{', '.join([f'*a{i - 1}'] * 10)}]" for i in range(1, levels)])


HUGE_SWEEP = "    step: c1\n    with:\n" + "".join(
    f"      c{i}: {{from: 1, to: 2, count: 1000}}\n" for i in range(1, 9)
)

REFUSED = [
    (PROBLEM + "methods:\n  - {type: gd, step: min(1,T)}", 4, "quote"),
    (BOTH + "    step: 1\n    step: 2\n", 6, "5"),
    ("problems:\n  - type: logistic\n    lamda: 1\n" + METHOD, 3, "nearest is 'lambda'"),
    ("problems:\n  - type: logistc\n" + METHOD, 2, "nearest is 'logistic'"),
    ("problems:\n  - class: smooth-convx\n" + METHOD, 2, "nearest is 'smooth-convex'"),
    ("problems:\n  - type: logistic\n    lambda: [1, -1]\n" + METHOD, 3, "at least 0"),
    ("problems:\n  - type: logistic\n    lambda: []\n" + METHOD, 3, "empty"),
    ("problems:\n  - type: logistic\n    data: nowhere.svm\n" + METHOD, 3, "nowhere.svm"),
    (PROBLEM + "    start: [1, 2]\n" + METHOD, 2, "start"),
    (PROBLEM + "    constraint: {type: bal}\n" + METHOD, 3, "nearest is 'ball'"),
    (BOTH + "    step: x=5\n", 5, "assign"),
    (BOTH + "    step: 1,5\n", 5, "comma"),
    (BOTH + "    step: 1/(beta\n", 5, "formula"),
    (BOTH + "    step: 1/betta\n", 5, "nearest is 'beta'"),
    (BOTH + "    step: 0\n", 5, "positive"),
    (BOTH + "    step: -1/beta\n", 5, "positive"),
    (BOTH + "    step: 1/sqrt(t)\n", 5, "t + 1"),
    (BOTH + "    step: 1 - t/500\n", 5, "t = 500"),
    (BOTH + "    step: 1/(T - 20)\nhorizons: [30, 20]", 5, "T = 20"),
    (BOTH + "    steps: [1, 0]\n", 5, "t = 1"),
    (BOTH + "    steps: [1]\n    step: 1\n", 5, "not both"),
    (BOTH + "    with: {c: [1, 2]}\n", 5, "no formula"),
    (BOTH + "    with: {beta: [1, 2]}\n", 5, "another name"),
    (BOTH + "    step: c\n    with: {c: [1, 2]}\n    tune: d\n", 7, "nearest is 'c'"),
    (BOTH + "    name: a\n  - {type: ogm, name: a}\n", 6, "line 4"),
    ("problems: [abs]\nmethods:\n  - {type: gd, step: 1/beta}", 3, "needs beta"),
    (PROBLEM + "methods: [gd, frank-wolfe]", 3, "needs a constraint"),
    (BOTH + "horizons: 0", 5, "whole number"),
    (BOTH + "horizons: [10, 2.5]", 5, "whole number"),
    (BOTH + "horizons: []", 5, "empty"),
    (BOTH + "horizons: 10000000001", 5, "1e10"),
    (BOTH + "horizons: {from: 0, to: 1, count: 3}", 5, "whole number"),
    (BOTH + "record: everything", 5, "all"),
    (BOTH + HUGE_SWEEP, 9, "1e6"),
    ("seeds: 1000\nproblems: [logistic]\nmethods: {type: sgd, step: {from: 1, to: 2, count: 1001}}", 2, "1e6"),
    (BOTH + "claims:\n  - {method: ogm, at_most: 1}", 6, "matches nothing"),
    (BOTH + "    step: c\n    with: {c: [1]}\nclaims:\n  - {where: c > 1, at_most: 1}", 8, "matches no run"),
    (BOTH + "claims:\n  - {metric: gapp, at_most: 1}", 6, "nearest is 'gap'"),
    (BOTH + "claims:\n  - {where: 0 < T < 5, at_most: 1}", 6, "do not chain"),
    (BOTH + "claims:\n  - {at_most: gap <= 1/T}", 6, "one side"),
    (BOTH + "claims:\n  - {metric: gap}", 6, "needs at_most"),
    (BOTH + "claims:\n  - {slope: -1}", 6, "within"),
    (BOTH + "claims:\n  - {metric: steps, against: epsilon, slope_at_most: 0}", 6, "epsilons"),
    (BOTH + "claims:\n  - {property: convexty}", 6, "nearest is 'convexity'"),
    (PROBLEM, 1, "no methods"),
    (METHOD, 1, "no problems"),
    (aliases(9), 7, "16 MB"),
]


@pytest.mark.parametrize("config, line, cause", REFUSED, ids=[f"{i}-{case[2]}" for i, case in enumerate(REFUSED)])
def test_a_wrong_config_is_refused_with_its_line_before_any_run(bench, config, line, cause):
    message = bench.run(config, status=2).stderr
    assert f"config.yaml:{line}:" in message and cause in message
    assert not bench.out.exists()


def test_a_wrong_data_line_is_named(bench):
    bench.write("data.svm", "1 1:1\n-1 1:2\n1 1:x\n")
    assert "data.svm:3" in bench.run("problems: {type: logistic, data: data.svm}\n" + METHOD, status=2).stderr
    assert not bench.out.exists()


def test_sweeps_multiply_and_ranges_are_log_spaced(bench):
    bench.run("""
        horizons: {from: 1, to: 1e4, count: 3}
        problems: {type: quadratic, dimension: 2, kappa: [2, 1e1]}
        methods:
          type: gd
          step: a*b/beta
          with: {a: {from: 1e-2, to: 1, count: 3}, b: {from: 0.5, to: 1, count: 2, spacing: linear}}""")
    found = [(row["kappa"], row["a"], row["b"], row["T"]) for row in bench.table("summary.csv")]
    assert found == [
        (kappa, a, b, T)
        for kappa in ("2", "10")
        for a in ("0.01", "0.1", "1")
        for b in ("0.5", "1")
        for T in ("1", "100", "10000")
    ]


def test_unnamed_entries_of_one_type_are_numbered(bench):
    bench.run(PROBLEM + "methods: [gd, {type: GD, step: 0.5}, ogm, {type: gd, name: gd-1}]")
    assert [row["method"] for row in bench.table("summary.csv")] == ["gd-2", "gd-3", "ogm", "gd-1"]


def test_start_and_set_reach_the_run(bench):
    config = "horizons: 1\nproblems: [{type: quadratic, spectrum: [1, 4], start: [2, 1]}]\n" + METHOD
    bench.run(config, "--set", "methods.0.step=0.1", "--set", "horizons=[2]")
    (row,) = bench.table("summary.csv")
    assert float(row["f"]) == pytest.approx((2 * 0.9**2) ** 2 / 2 + 4 * (0.6**2) ** 2 / 2, rel=1e-14)


def test_target_names_the_label_column(bench):
    bench.write("data.csv", "y,x\n1,1\n2,2\n4,3\n")
    bench.run("problems: {type: least-squares, data: data.csv, target: y}\n" + METHOD)
    assert float(bench.table("summary.csv")[0]["f_star"]) == pytest.approx((21 - 17**2 / 14) / 6, rel=1e-12)


def test_data_paths_are_relative_to_the_config(bench):
    (bench.folder / "far").mkdir()
    bench.write("far/data.svm", "1 1:1\n2 1:3\n")
    bench("run", bench.write("far/mine.yaml", "problems: {type: lasso, data: data.svm}\n" + METHOD), "--no-figures")
    assert (bench.folder / "results" / "mine" / "summary.csv").exists()


def test_seeds_0_and_4357_are_different_streams(bench):
    bench.run("problems: {type: least-squares, seed: [0, 4357]}\n" + METHOD)
    assert len({row["f_star"] for row in bench.table("summary.csv")}) == 2
    finals = set()
    for seed in (0, 4357):
        bench.run(f"seed: {seed}\nproblems: {{type: least-squares, seed: 1}}\nmethods: sgd")
        finals.add(bench.table("summary.csv", seed=seed)[0]["f"])
    assert len(finals) == 2


def test_a_method_that_cannot_run_is_skipped_with_the_reason(bench):
    bench.run("problems: [abs, quadratic]\nmethods: {type: gd, step: 1/beta}")
    skipped, ran = bench.table("summary.csv")
    assert (skipped["status"], skipped["f"], ran["status"]) == ("skipped", "", "ok")
    assert "needs beta" in skipped["reason"]


def test_a_dry_run_counts_and_writes_nothing(bench):
    config = "horizons: [10, 3e9]\n" + BOTH + "    step: c/sqrt(T)\n    with: {c: [1, 2, 3]}"
    estimate = {
        row["quantity"]: int(row["estimate"]) for row in rows_of(bench.run(config, "--dry-run", "--csv").stdout)
    }
    assert (estimate["runs"], estimate["steps"]) == (6, 3 * 3_000_000_010)
    assert estimate["memory"] > 0 and 0 < estimate["disk"] < 1e6
    assert not bench.out.exists()


@pytest.mark.parametrize("topic", "problems classes constraints methods metrics bounds properties".split())
def test_every_topic_is_listed(bench, topic):
    example = {
        "problems": "soft-svm",
        "classes": "smooth-convex",
        "constraints": "simplex",
        "methods": "nesterov",
        "metrics": "gap_mean",
        "bounds": "gd-theorem-2",
        "properties": "convexity",
    }[topic]
    assert example in [next(iter(row.values())) for row in rows_of(bench("list", topic, "--csv").stdout)]
    assert example in bench("list", topic).stdout
