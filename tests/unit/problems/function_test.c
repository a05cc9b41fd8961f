#include <gsl/gsl_multimin.h>

#include <ratebench/function.h>

#include "support/specs.h"

enum { D = 6 };

/* f = 7 + Σ(j + 1)(xⱼ − 1)²/2. `data` multiplies the last entry of the gradient. */
static double bowl(const double *x, double *g, size_t dimension, void *data) {
    double f = 7;
    for (size_t j = 0; j < dimension; j++) {
        g[j] = ((double)j + 1) * (x[j] - 1);
        f += g[j] * (x[j] - 1) / 2;
    }
    g[dimension - 1] *= data ? *(const double *)data : 1;
    return f;
}

static rb_problem *certified(rb_problem *problem, rb_error *error) {
    if (!problem || rb_problem_certify(problem, error)) {
        fail_msg("%s", error->message);
        abort();
    }
    return problem;
}

static void check_refuted(const char *words, rb_function function) {
    rb_error error;
    g_autoptr(rb_problem) problem = certified(rb_function_problem(&function, &error), &error);
    assert_int_equal(rb_problem_verify(problem, &error), RB_BAD_INPUT);
    assert_mentions(error.message, words);
}

TEST(the_minimum_of_a_convex_function_is_found_and_enclosed) {
    const rb_function functions[] = {{D, bowl, .beta = D, .mu = 1}, {D, bowl, .convex = true}};
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++) {
        rb_error error;
        g_autoptr(rb_problem) problem = certified(rb_function_problem(&functions[i], &error), &error);
        assert_close(problem->facts.f_star, 7.0, 1e-13);
        assert_near(problem->facts.f_star_low, 7 - 1e-12, 1e-12);
        assert_near(problem->facts.R, sqrt(D) + 1e-6, 1e-6 + 1e-15);
        assert_conforms("bowl", problem);
    }
}

TEST(nothing_is_assumed_that_is_not_stated) {
    rb_error error;
    g_autoptr(rb_problem) problem = certified(rb_function_problem(&(rb_function){D, bowl}, &error), &error);
    assert_true(isnan(problem->facts.beta) && isnan(problem->facts.G) && isnan(problem->facts.f_star));
    assert_int_equal(rb_problem_verify(problem, &error), RB_OK);
    assert_null(rb_function_problem(&(rb_function){D}, &error));
    assert_null(rb_function_problem(&(rb_function){D, bowl, .beta = 1, .mu = 2}, &error));
}

TEST(a_gradient_that_is_wrong_in_one_entry_by_a_thousandth_is_caught) {
    check_refuted("gradient is wrong", (rb_function){D, bowl, &(double){1.001}, .beta = 7});
    check_refuted("gradient is wrong", (rb_function){200, bowl, &(double){1.001}});
    check_refuted("gradient is wrong", (rb_function){D, bowl, &(double){-1}, .beta = D, .mu = 1});
    check_refuted("gradient is wrong", (rb_function){D, bowl, &(double){0}, .convex = true});
}

static double wave(const double *x, double *g, G_GNUC_UNUSED size_t dimension, G_GNUC_UNUSED void *data) {
    *g = cos(*x);
    return sin(*x);
}

static double nowhere_defined(G_GNUC_UNUSED const double *x, double *g, G_GNUC_UNUSED size_t dimension,
                              G_GNUC_UNUSED void *data) {
    *g = NAN;
    return 0;
}

TEST(each_false_statement_is_caught) {
    const double ones[D] = {1, 1, 1, 1, 1, 1}, near[D] = {1, 1, 1, 1, 1, 1.001};
    check_refuted("beta is too small", (rb_function){D, bowl, .beta = 0.99 * D});
    check_refuted("mu is too large", (rb_function){D, bowl, .mu = 1.01, .minimiser = ones});
    check_refuted("G is too small", (rb_function){1, wave, .G = 0.99});
    check_refuted("not convex", (rb_function){1, wave, .convex = true});
    check_refuted("not the minimum", (rb_function){D, bowl, .minimiser = near});
    check_refuted("not the minimum", (rb_function){1, wave, .has_f_star = true, .f_star = -0.9});
    check_refuted("f* is wrong", (rb_function){D, bowl, .convex = true, .has_f_star = true, .f_star = 6});
    check_refuted("not finite", (rb_function){1, nowhere_defined});
}

static double rosenbrock(const gsl_vector *x, G_GNUC_UNUSED void *params) {
    double u = gsl_vector_get(x, 0), v = gsl_vector_get(x, 1);
    return 100 * pow(v - u * u, 2) + pow(1 - u, 2);
}

static void rosenbrock_gradient(const gsl_vector *x, G_GNUC_UNUSED void *params, gsl_vector *g) {
    double u = gsl_vector_get(x, 0), v = gsl_vector_get(x, 1);
    gsl_vector_set(g, 0, -400 * u * (v - u * u) - 2 * (1 - u));
    gsl_vector_set(g, 1, 200 * (v - u * u));
}

static void rosenbrock_both(const gsl_vector *x, void *params, double *f, gsl_vector *g) {
    *f = rosenbrock(x, params);
    rosenbrock_gradient(x, params, g);
}

TEST(a_function_written_for_gsl_is_a_problem_in_one_call) {
    const gsl_multimin_function_fdf forms[] = {{rosenbrock, rosenbrock_gradient, NULL, 2, g_new(int, 1)},
                                               {NULL, NULL, rosenbrock_both, 2, g_new(int, 1)}};
    const rb_function stated = {
        .free_data = g_free, .start = (double[]){-1.2, 1}, .minimiser = (double[]){1, 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        rb_error error;
        g_autoptr(rb_problem) problem = certified(rb_gsl_problem(&forms[i], &stated, &error), &error);
        assert_close(problem->facts.gap0, 24.2, 1e-14);
        assert_close(problem->facts.R, 2.2, 1e-15);
        assert_conforms("rosenbrock", problem);
        assert_int_equal(verdict_on("hessian", problem), RB_VIOLATED);
        assert_int_equal(verdict_on("local-minima", problem), RB_HOLDS);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_minimum_of_a_convex_function_is_found_and_enclosed),
        cmocka_unit_test(nothing_is_assumed_that_is_not_stated),
        cmocka_unit_test(a_gradient_that_is_wrong_in_one_entry_by_a_thousandth_is_caught),
        cmocka_unit_test(each_false_statement_is_caught),
        cmocka_unit_test(a_function_written_for_gsl_is_a_problem_in_one_call),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
