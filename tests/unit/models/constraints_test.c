#include "base/random.h"
#include "unit/models/described.h"

enum { D = 40 };

static const char *const sets[] = {"ball radius=2", "box lower=-0.5 upper=2", "simplex radius=2",
                                   "l1-ball radius=2"};

static rb_problem *on(const char *set, size_t dimension) {
    return certified(NULL, 1, "linear dimension=%zu %s", dimension, set);
}

static void expect_projection(const char *name, const double from[3], const double to[3]) {
    g_autoptr(rb_problem) problem = on(name, 3);
    double x[3] = {from[0], from[1], from[2]}, scratch[3];
    problem->constraint->type->project(problem->constraint, x, scratch);
    for (size_t j = 0; j < 3; j++) {
        assert_near(x[j], to[j], 1e-15);
    }
}

TEST(the_simplex_projects_worked_examples) {
    expect_projection("simplex", (double[]){1, 2, 2.5}, (double[]){0, 0.25, 0.75});
    expect_projection("simplex", (double[]){-1, 0.2, 0.3}, (double[]){0, 0.45, 0.55});
}

TEST(huge_entries_do_not_swallow_the_radius) {
    expect_projection("simplex", (double[]){1e17, 0, 0}, (double[]){1, 0, 0});
    expect_projection("simplex", (double[]){-1e300, -1e300, -1e308}, (double[]){0.5, 0.5, 0});
    expect_projection("l1-ball", (double[]){1e308, -1e308, 5}, (double[]){0.5, -0.5, 0});
    expect_projection("ball", (double[]){3e200, -4e200, 0}, (double[]){0.6, -0.8, 0});
}

/* How far a point is outside, by the set's definition. */
static double violation(const rb_constraint *set, const double *x) {
    double sum = 0, norm1 = 0, norm2 = 0, least = INFINITY, largest = -INFINITY;
    for (size_t j = 0; j < set->dimension; j++) {
        sum += x[j];
        norm1 += fabs(x[j]);
        norm2 += x[j] * x[j];
        least = fmin(least, x[j]);
        largest = fmax(largest, x[j]);
    }
    return set->type == &rb_ball      ? sqrt(norm2) - set->radius
           : set->type == &rb_box     ? fmax(set->lower - least, largest - set->upper)
           : set->type == &rb_simplex ? fmax(-least, fabs(sum - set->radius))
                                      : norm1 - set->radius;
}

/* p is the projection of x exactly when it maximises (x − p)·s over the set, so the two oracles check each
 * other. */
TEST(a_projection_is_feasible_and_the_linear_minimiser_finds_nothing_nearer) {
    gsl_rng *random = rb_random_new(1, RB_FOR_CHECK);
    for (size_t k = 0; k < G_N_ELEMENTS(sets); k++) {
        g_autoptr(rb_problem) problem = on(sets[k], D);
        const rb_constraint *set = problem->constraint;
        for (int trial = 0; trial < 500; trial++) {
            double scale = pow(10, trial % 7 - 3), g[D], p[D], s[D], gain = 0, apart2 = 0, norm2 = 0;
            for (size_t j = 0; j < D; j++) {
                double draw = 2 * gsl_rng_uniform(random) - 1;
                g[j] = p[j] = scale * (trial % 2 ? draw : round(3 * draw)); /* with ties */
            }
            set->type->project(set, p, s);
            for (size_t j = 0; j < D; j++) {
                g[j] = p[j] - g[j];
            }
            set->type->minimise(set, g, s);
            for (size_t j = 0; j < D; j++) {
                gain += g[j] * (p[j] - s[j]);
                apart2 += (p[j] - s[j]) * (p[j] - s[j]);
                norm2 += s[j] * s[j];
            }
            assert_at_most(violation(set, p), 1e-13);
            assert_at_most(violation(set, s), 1e-13);
            assert_near(gain, 0, 1e-13 * (1 + scale));
            assert_at_most(sqrt(apart2), set->diameter * (1 + 1e-14));
            assert_at_most(sqrt(norm2), set->reach * (1 + 1e-14));
        }
    }
    gsl_rng_free(random);
}

TEST(a_projection_keeps_a_nan_in_sight) {
    for (size_t k = 0; k < G_N_ELEMENTS(sets); k++) {
        g_autoptr(rb_problem) problem = on(sets[k], 3);
        double x[] = {1, NAN, 7}, scratch[3];
        problem->constraint->type->project(problem->constraint, x, scratch);
        assert_true(isnan(x[1]));
    }
}

TEST(an_empty_box_is_refused) {
    rb_error error = {0};
    assert_null(attempt("linear box lower=2", NULL, 1, &error));
    assert_non_null(strstr(error.message, "make lower the smaller"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_simplex_projects_worked_examples),
        cmocka_unit_test(huge_entries_do_not_swallow_the_radius),
        cmocka_unit_test(a_projection_is_feasible_and_the_linear_minimiser_finds_nothing_nearer),
        cmocka_unit_test(a_projection_keeps_a_nan_in_sight),
        cmocka_unit_test(an_empty_box_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
