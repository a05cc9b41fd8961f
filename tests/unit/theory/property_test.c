#include "problems/fitted.h"
#include "support/specs.h"

static void check_caught(const char *property, rb_spec spec, double factor) {
    g_autoptr(rb_problem) problem = built_in(spec, (rb_context){.horizon = 1000});
    assert_int_equal(verdict_on(property, problem), RB_HOLDS);
    rb_facts claimed = problem->facts;
    claimed.beta *= factor;
    claimed.G *= factor;
    claimed.mu /= factor;
    rb_finding finding = finding_with(property, problem, &claimed);
    if (finding.verdict != RB_VIOLATED) {
        fail_msg("%s misses %s by a factor of %g", property, spec.type->name, finding.worst_ratio);
    }
    assert_mentions(finding.reason, "at x = (");
    assert_at_most(finding.worst_ratio, (1 + 1e-3) / factor);
}

TEST(a_beta_that_is_two_percent_too_small_is_caught) {
    const rb_spec specs[] = {
        {&rb_huber},
        {&rb_huber, RB_ARGUMENTS({"beta", "1e-8"}, {"R", "1e8"})},
        {&rb_quadratic, RB_ARGUMENTS({"beta", "1e8"}, {"R", "1e-8"})},
        {&rb_power_law, RB_ARGUMENTS({"dimension", "3000"})},
        {&rb_chain},
        {&rb_sawtooth},
        {&rb_rastrigin, RB_ARGUMENTS({"dimension", "30"})},
        {&rb_least_squares},
        {&rb_logistic},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(specs); i++) {
        check_caught("smooth", specs[i], 0.98);
        check_caught("quadratic-upper", specs[i], 0.98);
    }
}

TEST(a_G_that_is_two_percent_too_small_is_caught) {
    const rb_spec specs[] = {
        {&rb_abs, RB_ARGUMENTS({"G", "1e-8"})},
        {&rb_max_norm},
        {&rb_l1_norm, RB_ARGUMENTS({"dimension", "500"}, {"R", "1e8"})},
        {&rb_max_affine},
        {&rb_log_sum_exp},
        {&rb_linear, .constraint = &rb_ball},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(specs); i++) {
        check_caught("lipschitz", specs[i], 0.98);
        check_caught("bounded-gradient", specs[i], 0.98);
    }
}

TEST(a_mu_that_is_two_percent_too_large_is_caught) {
    check_caught("strong-convexity", (rb_spec){&rb_quadratic}, 0.98);
    check_caught("strong-convexity", (rb_spec){&rb_cycle}, 0.98);
}

static const char *const of_convexity[] = {"convexity", "first-order-lower", "monotone-gradient", "hessian"};

TEST(every_test_of_convexity_refutes_a_function_that_is_not_convex) {
    const rb_spec specs[] = {
        {&rb_rastrigin},
        {&rb_rastrigin, RB_ARGUMENTS({"beta", "1e-8"}, {"R", "1e-8"})},
        {&rb_sawtooth},
        {&rb_matrix_factorization},
        /* Its curvature is at least −0.02. */
        {&rb_rastrigin, RB_ARGUMENTS({"bowl", "0.49"}, {"dimension", "5"})},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(specs); i++) {
        g_autoptr(rb_problem) problem = built_in(specs[i], (rb_context){.horizon = 10});
        for (size_t k = 0; k < G_N_ELEMENTS(of_convexity); k++) {
            assert_int_equal(verdict_on(of_convexity[k], problem), RB_VIOLATED);
        }
    }
}

TEST(a_pass_claims_no_proof) {
    g_autoptr(rb_problem) problem = BUILT(&rb_rastrigin, RB_ARGUMENTS({"bowl", "0.5"}));
    for (size_t k = 0; k < G_N_ELEMENTS(of_convexity); k++) {
        rb_finding finding = finding_with(of_convexity[k], problem, &problem->facts);
        assert_int_equal(finding.verdict, RB_HOLDS);
        assert_string_equal(finding.reason, "no counterexample found");
        assert_true(finding.points > 1000);
    }
}

static void check_lacks(const char *property, rb_spec spec, const char *words) {
    g_autoptr(rb_problem) problem = built_in(spec, (rb_context){0});
    rb_finding finding = finding_with(property, problem, &problem->facts);
    assert_int_equal(finding.verdict, RB_NOT_APPLICABLE);
    assert_mentions(finding.reason, words);
}

TEST(a_property_without_its_constant_does_not_apply) {
    check_lacks("smooth", (rb_spec){&rb_abs}, "no beta");
    check_lacks("strong-convexity", (rb_spec){&rb_abs}, "mu");
    check_lacks("lipschitz", (rb_spec){&rb_cycle}, "no G");
    check_lacks("lipschitz", (rb_spec){&rb_soft_svm, RB_ARGUMENTS({"lambda", "0.1"})}, "along a run");
    check_lacks("convex-set", (rb_spec){&rb_abs}, "no constraint");
}

TEST(a_kink_refutes_any_beta) {
    g_autoptr(rb_problem) problem = BUILT(&rb_abs);
    rb_facts claimed = problem->facts;
    claimed.beta = 1e6;
    assert_int_equal(finding_with("smooth", problem, &claimed).verdict, RB_VIOLATED);
}

TEST(ripples_have_local_minima_that_are_not_global) {
    g_autoptr(rb_problem) problem = BUILT(&rb_rastrigin);
    rb_finding finding = finding_with("local-minima", problem, &problem->facts);
    assert_int_equal(finding.verdict, RB_VIOLATED);
    assert_mentions(finding.reason, "y = (0, 0)");
    g_autoptr(rb_problem) tiny = BUILT(&rb_rastrigin, RB_ARGUMENTS({"beta", "1e8"}, {"R", "1e-8"}));
    assert_int_equal(verdict_on("local-minima", tiny), RB_VIOLATED);
}

TEST(saddles_and_level_spots_are_not_taken_for_local_minima) {
    const rb_spec specs[] = {
        {&rb_matrix_factorization, RB_ARGUMENTS({"rows", "5"}, {"columns", "4"})},
        {&rb_matrix_factorization, RB_ARGUMENTS(MATRIX("matrix", 2, 3, 0, 0, 1), {"rank", "1"}),
         START(0, 1, 0, 1)},
        {&rb_sawtooth, RB_ARGUMENTS({"h", "2"})},
        {&rb_rastrigin, RB_ARGUMENTS({"bowl", "0.18"})},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(specs); i++) {
        g_autoptr(rb_problem) problem = built_in(specs[i], (rb_context){.horizon = 10});
        assert_int_equal(verdict_on("local-minima", problem), RB_HOLDS);
    }
}

TEST(every_constraint_is_convex_and_its_projection_does_not_expand) {
    for (const rb_constraint_type *const *type = rb_constraint_types; *type; type++) {
        g_autoptr(rb_problem) problem = BUILT(&rb_linear, .constraint = *type);
        assert_int_equal(verdict_on("convex-set", problem), RB_HOLDS);
        assert_int_equal(verdict_on("projection-nonexpansive", problem), RB_HOLDS);
    }
}

static void project_on_ring(const rb_constraint *set, double *x, G_GNUC_UNUSED double *scratch) {
    double norm = rb_norm_up(x, set->dimension), factor = fmin(1, fmax(0.5, norm)) / norm;
    for (size_t j = 0; j < set->dimension; j++) {
        x[j] *= factor;
    }
}

TEST(a_ring_is_not_convex_and_its_projection_expands) {
    g_autoptr(rb_problem) problem = BUILT(&rb_linear, .constraint = &rb_ball);
    problem->constraint->type = &(rb_constraint_type){.project = project_on_ring};
    assert_int_equal(verdict_on("convex-set", problem), RB_VIOLATED);
    assert_int_equal(verdict_on("projection-nonexpansive", problem), RB_VIOLATED);
}

TEST(rounding_far_from_the_origin_raises_no_false_alarm) {
    const rb_spec parts[] = {{&rb_quadratic, RB_ARGUMENTS({"dimension", "5"})},
                             {&rb_max_affine, RB_ARGUMENTS({"dimension", "3"})},
                             {&rb_log_sum_exp, RB_ARGUMENTS({"dimension", "3"}, {"temperature", "1e6"})}};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autoptr(rb_problem) problem =
            BUILT(&rb_affine, RB_ARGUMENTS({"offset", "-1e8"}), START(1e8 + 1), OF(parts[i]));
        assert_conforms(parts[i].type->name, problem);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_beta_that_is_two_percent_too_small_is_caught),
        cmocka_unit_test(a_G_that_is_two_percent_too_small_is_caught),
        cmocka_unit_test(a_mu_that_is_two_percent_too_large_is_caught),
        cmocka_unit_test(every_test_of_convexity_refutes_a_function_that_is_not_convex),
        cmocka_unit_test(a_pass_claims_no_proof),
        cmocka_unit_test(a_property_without_its_constant_does_not_apply),
        cmocka_unit_test(a_kink_refutes_any_beta),
        cmocka_unit_test(ripples_have_local_minima_that_are_not_global),
        cmocka_unit_test(saddles_and_level_spots_are_not_taken_for_local_minima),
        cmocka_unit_test(every_constraint_is_convex_and_its_projection_does_not_expand),
        cmocka_unit_test(a_ring_is_not_convex_and_its_projection_expands),
        cmocka_unit_test(rounding_far_from_the_origin_raises_no_false_alarm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
