#include "unit/models/data_sets.h"

static const char *const sets[] = {" ball radius=0.5", " box lower=0.1 upper=0.4", " simplex",
                                   " l1-ball radius=0.5"};
static const char *const objectives[] = {"linear dimension=6",
                                         "quadratic dimension=6",
                                         "least-squares rows=9 columns=12",
                                         "logistic rows=20 columns=4",
                                         "logistic rows=20 columns=4 lambda=0.1",
                                         "soft-svm rows=20 columns=4"};
static const char *const unconstrained[] = {"soft-svm rows=30 columns=4", "soft-svm rows=4 columns=9",
                                            "soft-svm rows=30 columns=4 lambda=0.01 decay=5",
                                            "hard-svm rows=30 columns=4", "lasso columns=6 lambda=0.05"};

static void for_every_problem(void (*check)(const rb_problem *problem)) {
    for (uint64_t seed = 1; seed <= 2; seed++) {
        for (size_t k = 0; k < G_N_ELEMENTS(objectives) * G_N_ELEMENTS(sets); k++) {
            g_autoptr(rb_problem) problem = certified(NULL, seed, "%s%s", objectives[k / 4], sets[k % 4]);
            check(problem);
        }
        for (size_t k = 0; k < G_N_ELEMENTS(unconstrained); k++) {
            g_autoptr(rb_problem) problem = certified(NULL, seed, "%s", unconstrained[k]);
            check(problem);
        }
    }
}

static void expect_arrival(const rb_problem *problem, journey seen, uint64_t horizon) {
    double size = fmax(problem->facts.f_size, problem->facts.gap0);
    assert_at_most(seen.gap, 1e-11 * size);
    assert_at_most(-1e-13 * size, seen.lowest_gap); /* a point under f* would lie outside the set */
    assert_at_most(seen.last_move, horizon - 20);
}

static void check_short_steps(const rb_problem *problem) {
    assert_null(rb_barrier.refuses(problem));
    journey seen = follow(problem, NULL, 3000);
    assert_at_most(seen.worst_ratio, 1);
    expect_arrival(problem, seen, 3000);
}

TEST(short_steps_obey_barrier_path_down_to_rounding_and_then_stay_put) {
    for_every_problem(check_short_steps);
}

static void check_long_steps(const rb_problem *problem) {
    expect_arrival(problem, follow(problem, "10", 120), 120);
}

TEST(long_steps_reach_rounding_within_a_hundred_steps) {
    for_every_problem(check_long_steps);
}

/* With m = 2 on [0, 1], the centre solves τ − 1/x + 1/(1 − x) = 0. */
TEST(short_steps_follow_the_central_path_on_schedule) {
    g_autoptr(rb_problem) problem = certified(NULL, 0, "linear dimension=1 box lower=0");
    journey first = follow(problem, NULL, 0), last = follow(problem, NULL, 100);
    double tau = last.tau, centre = 2 / (tau + 2 + sqrt(tau * tau + 4));
    assert_close(tau, first.tau * pow(1 + 5 / (4 + 36 * M_SQRT2), 100), 1e-12);
    assert_close(last.gap, centre, 1.0 / 8);
}

/* Σxⱼ on x ≥ 0 attains barrier-centre. The box's far sides are d more inequalities that do not bind. */
TEST(at_a_centre_each_binding_inequality_adds_one_over_tau_to_the_gap) {
    g_autoptr(rb_problem) problem = certified(NULL, 0, "linear dimension=7 box lower=0");
    journey centred = follow(problem, "t < 3 ? 1000 : 1", 60);
    assert_at_most(1e3, centred.tau);
    assert_at_most(centred.gap, 7 / centred.tau);
    assert_close(centred.gap, 7 / centred.tau, 1e-2);
}

TEST(it_says_why_it_cannot_run) {
    g_autoptr(rb_data) clash = tabled(2, 1, (double[]){1, 1, 1, -1});
    g_autoptr(rb_problem) inseparable = certified(clash, 0, "hard-svm");
    g_autoptr(rb_problem) unbounded = certified(NULL, 0, "logistic");
    g_autoptr(rb_problem) kinked = certified(NULL, 0, "max-affine simplex");
    assert_non_null(strstr(rb_barrier.refuses(inseparable), "not separable"));
    assert_non_null(strstr(rb_barrier.refuses(unbounded), "inequalities"));
    assert_non_null(strstr(rb_barrier.refuses(kinked), "self-concordant"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(short_steps_obey_barrier_path_down_to_rounding_and_then_stay_put),
        cmocka_unit_test(long_steps_reach_rounding_within_a_hundred_steps),
        cmocka_unit_test(short_steps_follow_the_central_path_on_schedule),
        cmocka_unit_test(at_a_centre_each_binding_inequality_adds_one_over_tau_to_the_gap),
        cmocka_unit_test(it_says_why_it_cannot_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
