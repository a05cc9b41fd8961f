#include "problems/fitted.h"
#include "support/specs.h"

/* |x − centre| */
#define ABS_FROM(centre)                                                                                     \
    { &rb_affine, RB_ARGUMENTS(LIST("offset", -(centre))), OF({&rb_abs}) }

static void check_optimum(const rb_problem *problem, double f_star, const double *minimiser) {
    const rb_facts *facts = &problem->facts;
    double rounding = 4 * DBL_EPSILON * fabs(f_star);
    assert_at_most(facts->f_star_low, f_star + rounding);
    assert_at_most(f_star - rounding, facts->f_star);
    assert_at_most(facts->f_star - facts->f_star_low, 1e-10 * (fabs(f_star) + 1e-3));
    assert_at_most(rb_distance(problem->minimiser, minimiser, problem->dimension), facts->x_error + 1e-15);
    assert_at_most(facts->x_error, 1e-5 * (1 + facts->x_size));
}

TEST(an_affine_map_multiplies_the_constants_by_its_spectral_norm) {
    g_autoptr(rb_problem) problem = BUILT(&rb_affine, RB_ARGUMENTS(LIST("matrix", 3, 4), {"offset", "-5"}),
                                          OF({&rb_huber, RB_ARGUMENTS({"beta", "2"}, {"delta", "0.5"})}));
    assert_close(problem->facts.beta, 50.0, 1e-14);
    assert_close(problem->facts.G, 5.0, 1e-14);
    check_optimum(problem, 0, (const double[]){0.6, 0.8});
    assert_int_equal(verdict_on("closure-affine", problem), RB_HOLDS);
    assert_int_equal(verdict_on("closure-sum", problem), RB_NOT_APPLICABLE);
    rb_facts smaller = problem->facts;
    smaller.beta *= 0.99;
    assert_int_equal(finding_with("closure-affine", problem, &smaller).verdict, RB_VIOLATED);
}

TEST(a_tall_affine_map_of_a_square_is_least_squares) {
    g_autoptr(rb_problem) problem =
        BUILT(&rb_affine, RB_ARGUMENTS(MATRIX("matrix", 3, 1, 0, 1, 1, 1, 2), LIST("offset", -6, 0, 0)),
              OF({&rb_quadratic, RB_ARGUMENTS(LIST("spectrum", 1, 1, 1))}));
    check_optimum(problem, 3, (const double[]){5, -3});
    assert_close(problem->facts.beta, 4 + sqrt(10), 1e-13);
    assert_close(problem->facts.mu, 4 - sqrt(10), 1e-13);
}

TEST(a_sum_adds_the_constants_and_keeps_a_common_minimiser) {
    g_autoptr(rb_problem) problem =
        BUILT(&rb_sum, RB_ARGUMENTS(LIST("weights", 2, 0.5, 0)), OF({&rb_huber}, {&rb_cycle}, {&rb_abs}));
    assert_near(problem->facts.beta, 14.5, 0);
    assert_near(problem->facts.mu, 0.5, 0);
    assert_near(problem->facts.f_star_low, 0, 0);
    assert_near(problem->facts.R, 1, 0);
    assert_int_equal(verdict_on("closure-sum", problem), RB_HOLDS);
}

TEST(a_sum_of_distances_is_least_at_the_median) {
    g_autoptr(rb_problem) problem = BUILT(&rb_sum, OF(ABS_FROM(-1), ABS_FROM(2), ABS_FROM(7000)));
    assert_close(problem->facts.G, 3.0, 1e-15);
    check_optimum(problem, 7001, (const double[]){2});
}

TEST(a_square_plus_an_l1_norm_is_least_at_the_soft_threshold) {
    rb_spec square = {&rb_affine, RB_ARGUMENTS(LIST("offset", -3, 0.5, 2)),
                      OF({&rb_quadratic, RB_ARGUMENTS(LIST("spectrum", 1, 1, 1))})};
    g_autoptr(rb_problem) problem =
        BUILT(&rb_sum, OF(square, {&rb_l1_norm, RB_ARGUMENTS({"dimension", "3"})}));
    check_optimum(problem, 4.125, (const double[]){2, 0, -1});
}

TEST(a_maximum_has_the_largest_G_and_no_beta) {
    g_autoptr(rb_problem) problem = BUILT(&rb_max, OF(ABS_FROM(3000), {&rb_abs, RB_ARGUMENTS({"G", "2"})}));
    assert_near(problem->facts.G, 2, 0);
    assert_true(isnan(problem->facts.beta));
    check_optimum(problem, 2000, (const double[]){1000});
    assert_int_equal(verdict_on("closure-max", problem), RB_HOLDS);
}

TEST(given_pieces_are_solved_as_a_linear_program) {
    g_autoptr(rb_problem) problem = BUILT(
        &rb_max_affine, RB_ARGUMENTS(MATRIX("matrix", 3, 1, 0, 0, 1, -1, -1), LIST("offsets", 1, 2, 6)));
    check_optimum(problem, 3, (const double[]){2, 1});
    g_autoptr(rb_problem) smoothed = BUILT(
        &rb_log_sum_exp, RB_ARGUMENTS(MATRIX("matrix", 3, 1, 0, 0, 1, -1, -1), LIST("offsets", 1, 2, 6)));
    check_optimum(smoothed, 3 + log(3), (const double[]){2, 1});
}

TEST(a_composition_is_convex_only_where_the_outer_function_rises) {
    rb_spec inner = {&rb_l1_norm, RB_ARGUMENTS({"dimension", "4"})};
    g_autoptr(rb_problem) rising = BUILT(&rb_compose, OF(ABS_FROM(-1), inner));
    assert_close(rising->facts.G, 2.0, 1e-15);
    assert_true(rising->facts.traits & RB_CONVEX);
    check_optimum(rising, 1, (const double[]){0, 0, 0, 0});
    assert_int_equal(verdict_on("closure-compose", rising), RB_HOLDS);

    g_autoptr(rb_problem) dipping = BUILT(&rb_compose, OF(ABS_FROM(1), inner));
    assert_false(dipping->facts.traits & RB_CONVEX);
    assert_int_equal(verdict_on("convexity", dipping), RB_VIOLATED);
    assert_int_equal(verdict_on("closure-compose", dipping), RB_HOLDS);
}

TEST(an_optimum_that_cannot_be_proved_stays_unknown) {
    g_autoptr(rb_problem) unbounded =
        BUILT(&rb_sum, OF({&rb_abs}, {&rb_linear, RB_ARGUMENTS(LIST("coefficients", 1.001))}));
    assert_true(isnan(unbounded->facts.f_star) && isnan(unbounded->facts.R));
    assert_mentions(unbounded->facts.remark, "f* is unknown");

    g_autoptr(rb_problem) rippled =
        BUILT(&rb_sum, OF({&rb_rastrigin, RB_ARGUMENTS({"dimension", "1"})}, ABS_FROM(1)));
    assert_true(isnan(rippled->facts.f_star));
    assert_mentions(rippled->facts.remark, "convex");
}

TEST(equal_random_parts_are_drawn_apart) {
    g_autoptr(rb_problem) one = BUILT(&rb_max_affine);
    g_autoptr(rb_problem) two = BUILT(&rb_sum, OF({&rb_max_affine}, {&rb_max_affine}));
    assert_true(fabs(two->facts.gap0 - 2 * one->facts.gap0) > 1e-6);
}

TEST(data_problems_can_be_parts) {
    rb_spec logistic = {&rb_logistic, RB_ARGUMENTS({"columns", "5"}, {"rows", "40"})};
    g_autoptr(rb_problem) sum =
        BUILT(&rb_sum, OF(logistic, {&rb_quadratic, RB_ARGUMENTS({"dimension", "5"}, {"beta", "0.1"})}));
    g_autoptr(rb_problem) ridge =
        BUILT(&rb_logistic, RB_ARGUMENTS({"columns", "5"}, {"rows", "40"}, {"lambda", "0.05"}));
    assert_close(sum->facts.f_star, ridge->facts.f_star, 1e-13);
    assert_conforms("sum", sum);
}

TEST(singular_least_squares_lends_the_whole_no_strong_convexity) {
    rb_spec singular = {&rb_least_squares, RB_ARGUMENTS({"rows", "2"}, {"columns", "4"})};
    g_autoptr(rb_problem) sum =
        BUILT(&rb_sum, OF(singular, {&rb_log_sum_exp, RB_ARGUMENTS({"dimension", "4"})}));
    assert_near(sum->facts.mu, 0, 0);
    assert_true(isfinite(sum->facts.f_star));
    assert_conforms("sum", sum);
}

TEST(parts_that_do_not_fit_are_refused) {
    assert_refused("part 2 has dimension 2", &rb_sum, OF({&rb_abs}, {&rb_rastrigin}));
    assert_refused("one for each of the 1 parts", &rb_sum, RB_ARGUMENTS(LIST("weights", 1, 2)),
                   OF({&rb_abs}));
    assert_refused("at least 0", &rb_sum, RB_ARGUMENTS(LIST("weights", -1)), OF({&rb_abs}));
    assert_refused("part 1 has a constraint", &rb_max, OF({&rb_ramp}));
    assert_refused("part 1 (abs): 'G' must be", &rb_max, OF({&rb_abs, RB_ARGUMENTS({"G", "0"})}));
    assert_refused("needs a row for each", &rb_affine, RB_ARGUMENTS(MATRIX("matrix", 2, 1, 2)),
                   OF({&rb_abs}));
    assert_refused("outer one first", &rb_compose, OF({&rb_rastrigin}, {&rb_abs}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_affine_map_multiplies_the_constants_by_its_spectral_norm),
        cmocka_unit_test(a_tall_affine_map_of_a_square_is_least_squares),
        cmocka_unit_test(a_sum_adds_the_constants_and_keeps_a_common_minimiser),
        cmocka_unit_test(a_sum_of_distances_is_least_at_the_median),
        cmocka_unit_test(a_square_plus_an_l1_norm_is_least_at_the_soft_threshold),
        cmocka_unit_test(a_maximum_has_the_largest_G_and_no_beta),
        cmocka_unit_test(given_pieces_are_solved_as_a_linear_program),
        cmocka_unit_test(a_composition_is_convex_only_where_the_outer_function_rises),
        cmocka_unit_test(an_optimum_that_cannot_be_proved_stays_unknown),
        cmocka_unit_test(equal_random_parts_are_drawn_apart),
        cmocka_unit_test(data_problems_can_be_parts),
        cmocka_unit_test(singular_least_squares_lends_the_whole_no_strong_convexity),
        cmocka_unit_test(parts_that_do_not_fit_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
