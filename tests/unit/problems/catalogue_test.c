#include "support/specs.h"

static unsigned dependence_of(rb_spec spec) {
    rb_calculator *calculator = rb_calculator_new();
    unsigned dependence = rb_spec_dependence(&spec, calculator);
    rb_calculator_free(calculator);
    return dependence;
}

TEST(formulas_see_bindings_the_horizon_and_other_parameters_in_any_order) {
    rb_spec spec = {&rb_quadratic,
                    RB_ARGUMENTS({"beta", "c*mu"}, {"mu", "1/dimension"}, {"dimension", "2*T"})};
    g_autoptr(rb_problem) problem =
        built_in(spec, (rb_context){.bindings = &(rb_binding){"c", 24}, .binding_count = 1, .horizon = 4});
    assert_int_equal(problem->dimension, 8);
    assert_near(problem->facts.d, 8, 0);
    assert_near(problem->facts.beta, 3, 0);
}

TEST(a_binding_beats_a_default_only_in_the_users_formulas) {
    rb_context context = {.bindings = &(rb_binding){"R", 5}, .binding_count = 1, .horizon = 1};
    g_autoptr(rb_problem) problem = built_in((rb_spec){&rb_huber, RB_ARGUMENTS({"beta", "R"})}, context);
    assert_near(problem->facts.beta, 5, 0);
    double g = 0;
    value_at(problem, problem->start, &g);
    assert_close(g, 5.0 / 3, 1e-15); /* δ = R/3, with the parameter's R = 1 */
}

TEST(bad_arguments_are_refused_by_name) {
    assert_refused("nearest is 'beta'", &rb_huber, RB_ARGUMENTS({"betta", "1"}));
    assert_refused("nearest is 'beta'", &rb_huber, RB_ARGUMENTS({"R", "2*betta"}));
    assert_refused("'R' must be above 0", &rb_huber, RB_ARGUMENTS({"R", "-1"}));
    assert_refused("'R' must be a finite", &rb_huber, RB_ARGUMENTS({"R", "1/0"}));
    assert_refused("in terms of itself", &rb_huber, RB_ARGUMENTS({"R", "beta"}, {"beta", "R"}));
    assert_refused("not a list", &rb_huber, RB_ARGUMENTS(LIST("R", 1, 2)));
    assert_refused("whole number", &rb_chain, RB_ARGUMENTS({"dimension", "T/4"}));
    assert_refused("limit is 1e8", &rb_chain, RB_ARGUMENTS({"dimension", "100000001"}));
    assert_refused("nearest is 'l1'", &rb_ramp, RB_ARGUMENTS({"form", "l2"}));
    assert_refused("must be finite", &rb_quadratic, RB_ARGUMENTS(LIST("spectrum", 1, NAN)));
    assert_refused("at most 'beta'", &rb_quadratic, RB_ARGUMENTS({"mu", "2"}));
    assert_refused("runs from 1 to 4", &rb_quadratic, RB_ARGUMENTS(LIST("spectrum", 1, 4), {"beta", "2"}));
    assert_refused("has length 2", &rb_l1_norm, RB_ARGUMENTS(LIST("weights", 1, 4), {"dimension", "3"}));
    assert_refused("raise 'pieces'", &rb_max_affine, RB_ARGUMENTS({"pieces", "10"}));
    assert_refused("too large for a 20 x 10", &rb_matrix_factorization, RB_ARGUMENTS({"rank", "11"}));
    assert_refused("add a constraint", &rb_linear);
    assert_refused("leave 'of' out", &rb_abs, OF({&rb_abs}));
    assert_refused("under 'of'", &rb_sum);
}

TEST(kappa_stands_in_for_either_end_of_the_spectrum) {
    g_autoptr(rb_problem) low = BUILT(&rb_quadratic, RB_ARGUMENTS({"kappa", "100"}, {"dimension", "3"}));
    double g[3];
    value_at(low, (const double[]){1, 1, 1}, g);
    assert_near(g[0], 1, 0);
    assert_close(g[1], 0.1, 1e-15);
    assert_near(g[2], 0.01, 0);
    assert_near(low->facts.mu, 0.01, 0);
    g_autoptr(rb_problem) high = BUILT(&rb_quadratic, RB_ARGUMENTS({"kappa", "100"}, {"mu", "2"}));
    assert_near(high->facts.beta, 200, 0);
}

TEST(a_problem_depends_only_on_what_its_formulas_in_force_read) {
    assert_int_equal(dependence_of((rb_spec){&rb_huber}), RB_ON_HORIZON | RB_ON_METHOD);
    assert_int_equal(dependence_of((rb_spec){&rb_huber, RB_ARGUMENTS({"delta", "0.1"})}), 0);
    assert_int_equal(dependence_of((rb_spec){&rb_max_norm}), RB_ON_HORIZON);
    assert_int_equal(dependence_of((rb_spec){&rb_max_affine}), RB_ON_SEED);
    assert_int_equal(dependence_of((rb_spec){&rb_max_affine, RB_ARGUMENTS(LIST("matrix", 1))}), 0);
    assert_int_equal(dependence_of((rb_spec){&rb_sum, OF({&rb_max_norm}, {&rb_max_affine})}),
                     RB_ON_HORIZON | RB_ON_SEED);
    assert_int_equal(dependence_of((rb_spec){&rb_abs, .constraint = &rb_ball,
                                             .constraint_arguments = RB_ARGUMENTS({"radius", "1/T"})}),
                     RB_ON_HORIZON);
}

TEST(S_is_T_for_a_method_that_adapts) {
    rb_spec spec = {&rb_abs, RB_ARGUMENTS({"R", "S"})};
    g_autoptr(rb_problem) problem =
        built_in(spec, (rb_context){.horizon = 7, .recipe = &(rb_recipe){&rb_polyak}});
    assert_near(problem->facts.R, 7, 0);
}

TEST(a_given_start_decides_R_and_ends_the_lower_bound) {
    g_autoptr(rb_problem) problem = BUILT(&rb_max_norm, RB_ARGUMENTS({"dimension", "4"}), START(3));
    assert_near(problem->facts.R, 6, 0);
    assert_near(problem->facts.gap0, 3, 0);
    assert_false(problem->facts.traits & RB_MAX_NORM);
    assert_refused("dimension is 10", &rb_max_norm, START(1, 2));
    assert_refused("raise 'R'", &rb_abs, RB_ARGUMENTS({"R", "1"}), START(2));
}

TEST(a_default_start_is_projected_and_a_given_one_must_be_feasible) {
    rb_spec spec = {&rb_abs, .constraint = &rb_box,
                    .constraint_arguments = RB_ARGUMENTS({"lower", "0.25"}, {"upper", "0.75"})};
    g_autoptr(rb_problem) problem = built_in(spec, (rb_context){0});
    assert_near(problem->start[0], 0.75, 0);
    assert_close(problem->facts.f_star, 0.25, 1e-12);
    assert_close(problem->facts.R, 0.5, 1e-6);
    assert_near(problem->facts.D, 0.5, 0);
    assert_refused("outside the ball", &rb_abs, START(2), .constraint = &rb_ball);
    assert_refused("outside the simplex", &rb_simplex_quadratic, START(1));
    assert_refused("not known to be convex", &rb_rastrigin, .constraint = &rb_ball);
    assert_refused("constraints of its own", &rb_ramp, .constraint = &rb_ball);
}

TEST(the_default_start_on_the_simplex_is_uniform) {
    g_autoptr(rb_problem) problem =
        BUILT(&rb_power_law, RB_ARGUMENTS({"dimension", "2"}), .constraint = &rb_simplex);
    assert_near(problem->start[0], 0.5, 0);
    assert_true(problem->facts.traits & RB_ON_SIMPLEX);
    assert_close(problem->facts.f_star, 0.1, 1e-12); /* x²/2 + y²/8 is least at (1/5, 4/5) */
}

TEST(a_linear_function_is_least_at_a_vertex) {
    g_autoptr(rb_problem) problem =
        BUILT(&rb_linear, RB_ARGUMENTS(LIST("coefficients", 3, -4)), .constraint = &rb_l1_ball);
    assert_near(problem->facts.f_star, -4, 0);
    assert_near(problem->facts.f_star_low, -4, 0);
    assert_near(problem->facts.G, 5, 0);
    assert_near(problem->facts.R, 1, 0);
}

static void check_class(const char *name, rb_spec spec) {
    g_autoptr(rb_problem) problem = built_in(spec, (rb_context){.horizon = 3});
    assert_string_equal(rb_class_of(&problem->facts), name);
}

TEST(facts_place_a_problem_in_its_narrowest_class) {
    check_class("smooth-convex", (rb_spec){&rb_huber});
    check_class("smooth-strongly-convex", (rb_spec){&rb_cycle});
    check_class("smooth", (rb_spec){&rb_sawtooth});
    check_class("lipschitz-convex", (rb_spec){&rb_abs});
    check_class("constrained", (rb_spec){&rb_ramp});
    check_class("composite", (rb_spec){&rb_ramp, RB_ARGUMENTS({"form", "l1"})});
    check_class("convex", (rb_spec){&rb_sum, OF({&rb_abs}, {&rb_cycle})});
    check_class("non-convex", (rb_spec){&rb_matrix_factorization});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formulas_see_bindings_the_horizon_and_other_parameters_in_any_order),
        cmocka_unit_test(a_binding_beats_a_default_only_in_the_users_formulas),
        cmocka_unit_test(bad_arguments_are_refused_by_name),
        cmocka_unit_test(kappa_stands_in_for_either_end_of_the_spectrum),
        cmocka_unit_test(a_problem_depends_only_on_what_its_formulas_in_force_read),
        cmocka_unit_test(S_is_T_for_a_method_that_adapts),
        cmocka_unit_test(a_given_start_decides_R_and_ends_the_lower_bound),
        cmocka_unit_test(a_default_start_is_projected_and_a_given_one_must_be_feasible),
        cmocka_unit_test(the_default_start_on_the_simplex_is_uniform),
        cmocka_unit_test(a_linear_function_is_least_at_a_vertex),
        cmocka_unit_test(facts_place_a_problem_in_its_narrowest_class),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
