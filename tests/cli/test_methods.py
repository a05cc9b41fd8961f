"""Each method against its formula, written out again in plain Python."""

import math

import pytest

ROWS = [
    ([1.0, 2.0, 0.0], 1),
    ([-1.0, 0.5, 1.0], -1),
    ([0.3, -1.0, 2.0], 1),
    ([2.0, 1.0, -1.0], -1),
    ([0.5, 0.5, 0.5], 1),
]
DATA = "".join(f"{y} " + " ".join(f"{j + 1}:{v}" for j, v in enumerate(a)) + "\n" for a, y in ROWS)
LAMBDA, T = 0.05, 12


def dot(x, y):
    return sum(a * b for a, b in zip(x, y))


def mix(*terms):
    """The sum of weight * vector over the pairs."""
    return [sum(weight * vector[j] for weight, vector in terms) for j in range(3)]


def value(x):
    return sum(math.log1p(math.exp(-y * dot(a, x))) for a, y in ROWS) / len(ROWS) + LAMBDA * dot(x, x)


def gradient(x):
    return mix((2 * LAMBDA, x), *((-y / (1 + math.exp(y * dot(a, x))) / len(ROWS), a) for a, y in ROWS))


def descend(step):
    def method(known):
        x = [0.0] * 3
        for t in range(T):
            x = mix((1, x), (-step(t, x, known), gradient(x)))
        return x

    return method


def heavy_ball(known):
    x = before = [0.0] * 3
    for _ in range(T):
        x, before = mix((1.4, x), (-0.4, before), (-0.7, gradient(x))), x
    return x


def accelerate(momentum=None, restart=lambda t, x, y, new: False):
    def method(known):
        x = y = [0.0] * 3
        theta, since = 1, 0
        for t in range(T):
            new = mix((1, y), (-1 / known["beta"], gradient(y)))
            following = (1 + math.sqrt(1 + 4 * theta**2)) / 2
            m = momentum(since, known) if momentum else (theta - 1) / following
            theta, since = following, since + 1
            if restart(t, x, y, new):
                m, theta, since = 0, 1, 0
            x, y = new, mix((1 + m, new), (-m, x))
        return x

    return method


def adagrad(known):
    x, total = [0.0] * 3, 0
    for _ in range(T):
        g = gradient(x)
        total += dot(g, g)
        x = mix((1, x), (-2 / math.sqrt(total), g))
    return x


def backtracking(known):
    x, eta = [0.0] * 3, 40
    for _ in range(T):
        g = gradient(x)
        while value(mix((1, x), (-eta, g))) > value(x) - eta * dot(g, g) / 2:
            eta /= 2
        x = mix((1, x), (-eta, g))
    return x


def adam(known):
    x = m = v = [0.0] * 3
    for t in range(1, T + 1):
        g = gradient(x)
        m, v = mix((0.9, m), (0.1, g)), mix((0.999, v), (0.001, [a * a for a in g]))
        x = [x[j] - 0.1 * m[j] / (1 - 0.9**t) / (math.sqrt(v[j] / (1 - 0.999**t)) + 1e-8) for j in range(3)]
    return x


def entropic(known):
    x = [1 / 3] * 3
    for _ in range(T):
        x = [a * math.exp(-0.8 * b) for a, b in zip(x, gradient(x))]
        x = mix((1 / sum(x), x))
    return x


def frank_wolfe(known):
    x = [1 / 3] * 3
    for t in range(T):
        g = gradient(x)
        x = mix((t / (t + 2), x), (2 / (t + 2), [float(j == g.index(min(g))) for j in range(3)]))
    return x


def silver_step(t, x, known):
    return [math.sqrt(2), 2, 2 + math.sqrt(2), 4 + 2 * math.sqrt(2)][((t + 1) & -(t + 1)).bit_length() - 1] / known[
        "beta"
    ]


def polyak_step(t, x, known):
    return (value(x) - known["f_star"]) / dot(gradient(x), gradient(x))


def constant_momentum(t, known):
    root = math.sqrt(known["mu"] / known["beta"])
    return (1 - root) / (1 + root)


def against_the_gradient(t, x, y, new):
    return dot(mix((1, y), (-1, new)), mix((1, new), (-1, x))) > 0


CASES = {
    "type: gd": descend(lambda t, x, known: 1 / known["beta"]),
    "type: gd, step: (T - t)/10": descend(lambda t, x, known: (T - t) / 10),
    "type: gd, steps: [2/beta, 0.5, 1/(t + 1)]": descend(
        lambda t, x, known: [2 / known["beta"], 0.5, 1 / (t + 1)][t % 3]
    ),
    "type: silver": descend(silver_step),
    "type: polyak": descend(polyak_step),
    "type: heavy-ball, step: 0.7, momentum: 0.4": heavy_ball,
    "type: nesterov": accelerate(),
    "type: nesterov, momenta: [0.1, 0.8]": accelerate(lambda t, known: [0.1, 0.8][t % 2]),
    "type: nesterov, momentum: t/(t + 3), restart: 5": accelerate(
        lambda t, known: t / (t + 3), lambda t, *_: t % 5 == 4
    ),
    "type: nesterov, restart: function": accelerate(None, lambda t, x, y, new: value(new) > value(x)),
    "type: nesterov, restart: gradient": accelerate(None, against_the_gradient),
    "type: nesterov-sc": accelerate(constant_momentum),
    "type: adagrad-norm, step: 2": adagrad,
    "type: backtracking, step: 40": backtracking,
    "type: adam, step: 0.1": adam,
    "type: mirror-descent, step: 0.8": entropic,
    "type: frank-wolfe": frank_wolfe,
}


def run(bench, methods, problem="", top=f"horizons: {T}"):
    bench.write("data.svm", DATA)
    bench.run(f"{top}\nproblems: [{{type: logistic, data: data.svm, lambda: {LAMBDA}{problem}}}]\nmethods: {methods}")
    return bench.table("summary.csv")


@pytest.mark.parametrize("method", CASES)
def test_a_method_follows_its_formula(bench, method):
    on_simplex = CASES[method] in (entropic, frank_wolfe)
    (row,) = run(bench, f"[{{{method}}}]", ", constraint: simplex" if on_simplex else "")
    x = CASES[method]({name: float(row[name]) for name in ("beta", "mu", "f_star")})
    assert float(row["f"]) == pytest.approx(value(x), rel=1e-12)
    assert float(row["grad2"]) == pytest.approx(dot(gradient(x), gradient(x)), rel=1e-5)


def test_the_metrics_follow_their_definitions(bench):
    (row,) = run(bench, "[{type: gd, step: 5}]")
    points = [[0.0] * 3]
    for _ in range(T):
        points.append(mix((1, points[-1]), (-5, gradient(points[-1]))))
    best = float(row["f_star"])
    expected = {
        "gap": value(points[T]) - best,
        "gap_best": min(map(value, points)) - best,
        "gap_mean": sum(map(value, points[:T])) / T - best,
        "gap_avg": value(mix(*((1 / T, x) for x in points[:T]))) - best,
        "grad2_best": min(dot(gradient(x), gradient(x)) for x in points[:T]),
        "passes": T,
    }
    assert {name: float(row[name]) for name in expected} == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize("method", "gd nesterov ogm item silver polyak backtracking adam sgd svrg saga".split())
@pytest.mark.parametrize("lanes", [5, 19])
def test_a_lane_of_a_batch_equals_the_run_alone(bench, method, lanes):
    steps = [round(0.05 * (k + 1), 2) for k in range(lanes)]
    together = run(bench, f"[{{type: {method}, step: {steps}}}]")
    alone = run(bench, "[" + ", ".join(f"{{type: {method}, step: {step}}}" for step in steps) + "]")
    for name in ("f", "passes"):
        assert [float(row[name]) for row in together] == pytest.approx([float(row[name]) for row in alone], rel=1e-12)


@pytest.mark.parametrize("method", ["svrg", "saga", "bfgs"])
def test_a_method_without_a_noise_floor_reaches_the_optimum(bench, method):
    (row,) = run(bench, f"[{method}]", top="horizons: 20000")
    assert abs(float(row["gap"])) < 1e-14


def test_sgd_moves_as_gd_does_on_average(bench):
    rows = run(bench, "[{type: sgd, step: 0.001, batch: 7}]", top=f"horizons: {T}\nseeds: 200")
    start, expected = value([0.0] * 3), value(descend(lambda *_: 0.001)({}))
    assert len({row["f"] for row in rows}) == 200
    assert sum(start - float(row["f"]) for row in rows) / 200 == pytest.approx(start - expected, rel=0.1)
    assert float(rows[0]["passes"]) == pytest.approx(T * 7 / len(ROWS))


def test_conjugate_gradients_end_after_one_step_for_each_eigenvalue(bench):
    bench.run("horizons: [2, 3]\nproblems: {type: quadratic, spectrum: [1, 5, 5, 20, 1]}\nmethods: conjugate-gradient")
    two, three = (float(row["gap"]) for row in bench.table("summary.csv"))
    assert two > 1e-3 and three < 1e-20


def test_the_eigenbasis_changes_nothing_but_rounding(bench):
    """A box too wide to matter keeps the second problem in its own basis."""
    problem = "type: least-squares, rows: 30, columns: 8, decay: 1, lambda: 1e-3"
    wide = "constraint: {type: box, lower: -1e3, upper: 1e3}"
    bench.run(f"horizons: 60\nproblems: [{{{problem}}}, {{{problem}, {wide}}}]\nmethods: [gd, nesterov]")
    rows = bench.table("summary.csv")
    for rotated, plain in zip(rows[:2], rows[2:]):
        for name in ("f", "gap", "grad2", "dist2"):
            assert float(rotated[name]) == pytest.approx(float(plain[name]), rel=1e-6)


@pytest.mark.parametrize("problem", ["lasso", "least-squares, decay: 2, constraint: {type: l1-ball, radius: 0.5}"])
def test_condensed_least_squares_changes_nothing_but_rounding(bench, problem):
    """The short runs do not pay for condensing the rows, and the long ones do."""
    traces = []
    for horizon in (50, 3000):
        bench.run(f"""
            horizons: {sorted({50, horizon})}
            problems: {{name: p, rows: 400, columns: 30, lambda: 0.01, type: {problem}}}
            methods: [gd, nesterov, barrier, saga]
        """)
        rows = [row for row in bench.table("summary.csv") if row["T"] == "50"]
        traces.append([float(row[name]) for row in rows for name in ("f", "grad2", "dist2", "passes")])
    assert len(traces[0]) == 16 and traces[0] != traces[1] and traces[0] == pytest.approx(traces[1], rel=1e-9)
    (last,) = bench.table("summary.csv", method="nesterov", T=3000)
    assert -float(last["floor"]) < float(last["gap"]) < 1e-9


@pytest.mark.parametrize("step", ["c/sqrt(t + 1)", "2*c/(t + 2)*c", "1/(t + 2)^c", "c/(t + 1) + 0.1"])
def test_lanes_that_share_a_schedule_keep_their_own_steps(bench, step):
    scales = [0.3, 0.5, 0.9]
    rows = run(bench, f"[{{type: gd, step: '{step}', with: {{c: {scales}}}}}]")
    for row, c in zip(rows, scales, strict=True):
        x = [0.0] * 3
        for t in range(T):
            eta = eval(step.replace("^", "**"), {"c": c, "t": t, "sqrt": math.sqrt})
            x = [a - eta * b for a, b in zip(x, gradient(x))]
        assert float(row["f"]) == pytest.approx(value(x), rel=1e-12)


@pytest.mark.parametrize("method", ["sgd", "sgd, batch: 3", "saga", "svrg, epoch: 130"])
@pytest.mark.parametrize("weight, steps", [(0.05, [0.01, 0.1, 0.3]), (0, [0.02]), (2, [0.25, 0.3, 0.1])])
def test_sparse_dense_and_step_by_step_runs_give_one_trace(bench, method, weight, steps):
    """Columns of zeros tip the storage to sparse. Under a constraint, no part of a step is put off."""
    bench.write("dense.svm", DATA)
    bench.write("sparse.svm", DATA.replace("\n", " 40:0\n", 1))
    sources = ["dense.svm", "sparse.svm", "dense.svm, constraint: {type: ball, radius: 1e3}"]
    problems = ", ".join(f"{{type: logistic, lambda: {weight}, data: {source}}}" for source in sources)
    bench.run(f"horizons: 400\nproblems: [{problems}]\nmethods: {{name: m, step: {steps}, type: {method}}}")
    dense, sparse, eager = ([float(row["f"]) for row in bench.table(f"traces/logistic-{i}--m.csv")] for i in (1, 2, 3))
    assert len(eager) > 40 and dense == pytest.approx(eager, rel=1e-12) and sparse == pytest.approx(eager, rel=1e-12)


@pytest.mark.parametrize("problem", ["least-squares", "lasso", "least-squares, density: 0.2"])
@pytest.mark.parametrize("scales", [[0.5], [0.1, 0.5, 3000], [i / 11 for i in range(1, 12)]])
def test_a_thinned_stochastic_trace_is_part_of_the_whole_one(bench, problem, scales):
    """Thinned, sgd takes many steps at once and f is evaluated late. The scale 3000 overflows on the way."""
    config = f"""
        horizons: [77, 900]
        problems: {{rows: 700, columns: 30, lambda: 0.01, type: {problem}}}
        methods: {{type: sgd, step: c/beta, with: {{c: {scales}}}}}
    """
    traces = []
    for record in ([], ["--set", "record=all"]):
        bench.run(config, *record)
        rows = bench.table(f"traces/{problem.split(',')[0]}--sgd.csv")
        traces.append({(row["run"], row["t"]): [float(row[name]) for name in ("f", "gap", "passes")] for row in rows})
    thinned, whole = traces
    steps = {t for _, t in thinned}
    assert len(steps) > 50 and set(thinned) == {(run, t) for run, t in whole if t in steps}
    for place, values in thinned.items():
        assert values == pytest.approx(whole[place], rel=1e-11)


def test_lanes_with_different_counts_run_apart(bench):
    swept = run(bench, "{type: nesterov, restart: ceil(T/c), with: {c: [4, 6, 12]}}")
    given = run(bench, "{type: nesterov, restart: [3, 2, 1]}")
    assert [row["f"] for row in swept] == [row["f"] for row in given]


def test_polyak_stays_put_where_the_gap_is_rounding(bench):
    bench.run("horizons: 7\nproblems: {type: log-sum-exp, dimension: 17, G: 0.001, R: 3.7, start: 0}\nmethods: polyak")
    assert abs(float(bench.table("summary.csv")[0]["gap"])) < 1e-14
