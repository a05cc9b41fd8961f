/* The errata of the lecture notes that concern a function rather than a bound. */
#include "support/specs.h"

TEST(every_slope_from_minus_one_to_one_is_a_subgradient_of_abs_at_zero) {
    g_autoptr(rb_problem) problem = BUILT(&rb_abs, RB_ARGUMENTS({"kink", "0.5"}));
    double g = 0;
    assert_near(value_at(problem, (const double[]){0}, &g), 0, 0);
    assert_near(g, 0.5, 0);
    assert_int_equal(verdict_on("first-order-lower", problem), RB_HOLDS);
    assert_refused("from -1 to 1", &rb_abs, RB_ARGUMENTS({"kink", "1.5"}));
}

TEST(the_l1_norm_has_the_root_of_the_dimension_for_G_and_not_one) {
    g_autoptr(rb_problem) problem = BUILT(&rb_l1_norm, RB_ARGUMENTS({"dimension", "4"}));
    assert_near(problem->facts.G, 2, 0);
    assert_near(problem->facts.G_max, 1, 0);
    rb_facts claimed = problem->facts;
    claimed.G = 1;
    rb_finding finding = finding_with("bounded-gradient", problem, &claimed);
    assert_int_equal(finding.verdict, RB_VIOLATED);
    assert_close(finding.worst_ratio, 2.0, 1e-12);
}

TEST(a_subgradient_step_can_end_above_RG) {
    rb_spec spec = {&rb_l1_norm, RB_ARGUMENTS(LIST("weights", 0.28, 0.96), {"R", "1"}), START(0.99, 0.01)};
    g_autoptr(rb_problem) problem = built_in(spec, (rb_context){0});
    assert_close(problem->facts.G, 1.0, 1e-15);
    assert_near(problem->facts.R, 1, 0);
    assert_close(end_of_run(problem, (rb_recipe){&rb_gd}, 1).of[RB_GAP], 1.1108, 1e-12);
}

TEST(epsilon_bounds_the_squared_gradient_and_not_its_norm) {
    g_autoptr(rb_problem) problem = BUILT(&rb_sawtooth, RB_ARGUMENTS({"teeth", "340"}, {"scale", "1/16"}));
    assert_near(problem->start[0], 341.0 / 16, 0);
    assert_at_most(problem->facts.gap0, 1);
    assert_close(sqrt(end_of_run(problem, (rb_recipe){&rb_gd}, 200).of[RB_GRAD2_BEST]), 1.0 / 16, 1e-15);
}

TEST(frank_wolfe_stays_away_from_the_optimum_of_a_maximum_on_the_disc) {
    g_autoptr(rb_problem) problem = BUILT(&rb_max_affine, RB_ARGUMENTS(MATRIX("matrix", 2, 1, 0, 0, 1)),
                                          START(1, 0), .constraint = &rb_ball);
    assert_close(problem->facts.f_star, -M_SQRT1_2, 1e-9);
    assert_close(problem->facts.f_star_low, -M_SQRT1_2, 1e-9);
    assert_at_most(M_SQRT1_2 - 0.5 - 1e-9,
                   end_of_run(problem, (rb_recipe){&rb_frank_wolfe}, 1000).of[RB_GAP_BEST]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_slope_from_minus_one_to_one_is_a_subgradient_of_abs_at_zero),
        cmocka_unit_test(the_l1_norm_has_the_root_of_the_dimension_for_G_and_not_one),
        cmocka_unit_test(a_subgradient_step_can_end_above_RG),
        cmocka_unit_test(epsilon_bounds_the_squared_gradient_and_not_its_norm),
        cmocka_unit_test(frank_wolfe_stays_away_from_the_optimum_of_a_maximum_on_the_disc),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
