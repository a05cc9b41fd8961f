/* The constants of the data problems, and least squares in its eigenbasis. */
#include "unit/models/data_sets.h"

TEST(two_orthogonal_rows_have_the_constants_of_their_formulas) {
    /* AᵀA/n = diag(4.5, 8) */
    g_autoptr(rb_data) data = tabled(2, 2, (double[]){3, 0, 1, 0, 4, -1});
    g_autoptr(rb_problem) squares = certified(data, 0, "least-squares lambda=0.25");
    g_autoptr(rb_problem) logistic = certified(data, 0, "logistic lambda=0.25");
    g_autoptr(rb_problem) hinge = certified(data, 0, "soft-svm");
    assert_close(squares->facts.beta, 8.5, 1e-13);
    assert_at_most(8.5, squares->facts.beta);
    assert_close(squares->facts.mu, 5.0, 1e-13);
    assert_at_most(squares->facts.mu, 5);
    assert_close(squares->facts.sample_beta, 16.5, 1e-13);
    /* x* = (0.3, −4/17), and the two rows' gradients there are opposite. */
    assert_close(squares->facts.sample_noise, pow(0.15, 2) + pow(2.0 / 17, 2), 1e-13);
    assert_close(logistic->facts.beta, 2.5, 1e-13);
    assert_true(isnan(logistic->facts.G));
    assert_close(hinge->facts.G, 3.5, 1e-13);
    assert_close(hinge->facts.G_max, 2.0, 1e-13);
    assert_close(hinge->facts.sample_G, sqrt(12.5), 1e-13);
    assert_false(hinge->facts.traits & RB_LOCAL_G);
}

TEST(a_ridge_makes_the_G_of_the_hinge_loss_local_unless_there_is_a_set) {
    g_autoptr(rb_data) data = tabled(2, 1, (double[]){3, 1, 4, -1});
    g_autoptr(rb_problem) near = certified(data, 0, "soft-svm lambda=0.5");
    g_autoptr(rb_problem) far = certified(data, 0, "soft-svm lambda=0.5 start=100");
    g_autoptr(rb_problem) bounded = certified(data, 0, "soft-svm lambda=0.5 ball radius=10");
    assert_close(near->facts.G, 7.0, 1e-13);
    assert_close(far->facts.G, 103.5, 1e-13);
    assert_true(near->facts.traits & far->facts.traits & RB_LOCAL_G);
    assert_close(bounded->facts.G, 13.5, 1e-13);
    assert_false(bounded->facts.traits & RB_LOCAL_G);
}

/* The gap of gradient descent with the step 1/beta. */
static double gap_after(const rb_problem *problem, int steps) {
    rb_error error;
    size_t d = problem->dimension;
    g_autofree double *x = g_memdup2(problem->start, d * sizeof *x), *g = g_new(double, d);
    g_autofree double *scratch = rb_problem_scratch(problem, 1, &error);
    for (int t = 0; t < steps; t++) {
        rb_problem_at(problem, x, g, scratch);
        for (size_t j = 0; j < d; j++) {
            x[j] -= g[j] / problem->facts.beta;
        }
    }
    return rb_problem_at(problem, x, NULL, scratch) - (problem->facts.f_star - problem->offset);
}

TEST(gradient_descent_has_the_same_gaps_in_the_eigenbasis) {
    const char *const shapes[] = {"lambda=0",
                                  "lambda=0.01 decay=1",
                                  "decay=3",
                                  "decay=9",
                                  "rows=7",
                                  "rows=7 lambda=0.01",
                                  "rows=30 columns=40 density=0.03",
                                  "columns=1"};
    for (size_t k = 0; k < G_N_ELEMENTS(shapes); k++) {
        rb_error error = {0};
        g_autoptr(rb_problem) problem = certified(NULL, 3, "least-squares start=0.5 %s", shapes[k]);
        g_autoptr(rb_problem) diagonal = problem->oracles->diagonalise(problem, &error);
        assert_non_null(diagonal);
        for (int steps = 0; steps < 300; steps = 3 * steps + 1) {
            assert_near(gap_after(diagonal, steps), gap_after(problem, steps), 1e-14 * problem->facts.f0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_orthogonal_rows_have_the_constants_of_their_formulas),
        cmocka_unit_test(a_ridge_makes_the_G_of_the_hinge_loss_local_unless_there_is_a_set),
        cmocka_unit_test(gradient_descent_has_the_same_gaps_in_the_eigenbasis),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
