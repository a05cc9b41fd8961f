/* The built-in bounds catch a faulty method, and a problem that flatters itself. */
#include <ratebench/bound.h>

#include "support/specs.h"

static rb_verdict verdict_of_bound(const char *id, const rb_problem *problem, rb_recipe recipe, uint64_t T) {
    const rb_bound *bound = rb_bounds;
    while (!g_str_equal(bound->id, id)) {
        bound++;
    }
    rb_error error;
    rb_point last = end_of_run(problem, recipe, T);
    rb_examiner *examiner = rb_examiner_new(true);
    rb_calculator *own = rb_examiner_calculator(examiner), *settings = rb_calculator_new();
    assert_true(rb_bound_fits_problem(bound, &problem->facts, settings, &error));
    assert_true(rb_bound_fits_recipe(bound, &recipe, &problem->facts, T, T, settings, &error));
    rb_examine_run(examiner, &recipe, &problem->facts, settings);
    rb_examine_point(examiner, &last);
    assert_null(rb_bound_unmet(bound, examiner, true));
    rb_inequality inequality =
        rb_inequality_of(rb_compile(own, bound->metric, &error), rb_compile(own, bound->at_most, &error));
    rb_comparison sides = rb_compare(examiner, &inequality);
    rb_tally tally = {0};
    rb_tally_add(&tally, &sides);
    rb_calculator_free(settings);
    rb_examiner_free(examiner);
    return tally.verdict;
}

/* In exact arithmetic, grad2/gap ≥ 2·mu. Here the gap is one rounding error of f, and grad2 is far smaller.
 */
TEST(a_ratio_of_rounding_errors_refutes_nothing) {
    const rb_facts facts = {.beta = 1,
                            .mu = 0.4,
                            .R = 1,
                            .x_size = 1,
                            .gap0 = 0.1,
                            .f_size = 0.7,
                            .f_star = 0.6,
                            .f_star_low = 0.6};
    const char *const ratios[] = {"grad2/gap", "grad2/gap + 0.1", "min(grad2/gap, 5)", "0*grad2/gap"};
    rb_examiner *examiner = rb_examiner_new(false);
    rb_calculator *calculator = rb_examiner_calculator(examiner);
    rb_error error;
    rb_examine_run(examiner, &(rb_recipe){&rb_gd}, &facts, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(ratios); i++) {
        rb_inequality inequality = rb_inequality_of(rb_compile(calculator, "2*mu", &error),
                                                    rb_compile(calculator, ratios[i], &error));
        for (int is_rounding = 0; is_rounding < 2; is_rounding++) {
            rb_point point = {
                {[RB_T] = 32, [RB_F] = 0.6, [RB_GAP] = is_rounding ? 0x1p-53 : 1e-9, [RB_GRAD2] = 1e-31}};
            rb_tally tally = {0};
            rb_examine_point(examiner, &point);
            rb_comparison sides = rb_compare(examiner, &inequality);
            rb_tally_add(&tally, &sides);
            assert_int_equal(tally.verdict == RB_VIOLATED, !is_rounding);
        }
    }
    rb_examiner_free(examiner);
}

static void climb(rb_run *run, G_GNUC_UNUSED void *state) {
    rb_move(run->x, run->x, run->step, rb_gradient(run, run->x));
}

static void fall_short(rb_run *run, G_GNUC_UNUSED void *state) {
    rb_move(run->x, run->x, -0.999 * run->step, rb_gradient(run, run->x));
}

TEST(a_wrong_sign_or_step_violates_a_bound) {
    g_autoptr(rb_problem) huber = BUILT(&rb_huber);
    rb_method faulty = rb_gd;
    assert_int_equal(verdict_of_bound("gd-tight", huber, (rb_recipe){&faulty}, 10), RB_HOLDS);
    faulty.step = fall_short;
    assert_int_equal(verdict_of_bound("gd-tight", huber, (rb_recipe){&faulty}, 10), RB_VIOLATED);
    faulty.step = climb;
    assert_int_equal(verdict_of_bound("gd-tight", huber, (rb_recipe){&faulty}, 10), RB_VIOLATED);
    assert_int_equal(verdict_of_bound("descent-lemma", huber, (rb_recipe){&faulty}, 10), RB_VIOLATED);
}

TEST(an_understated_beta_or_G_violates_a_bound) {
    g_autoptr(rb_problem) bowl = BUILT(&rb_quadratic);
    g_autoptr(rb_problem) peaks = BUILT(&rb_max_norm);
    assert_int_equal(verdict_of_bound("descent-lemma", bowl, (rb_recipe){&rb_gd}, 10), RB_HOLDS);
    assert_int_equal(verdict_of_bound("subgradient-theorem-1", peaks, (rb_recipe){&rb_gd}, 10), RB_HOLDS);
    bowl->facts.beta *= 0.5;
    peaks->facts.G *= 0.99;
    assert_int_equal(verdict_of_bound("descent-lemma", bowl, (rb_recipe){&rb_gd}, 10), RB_VIOLATED);
    assert_int_equal(verdict_of_bound("subgradient-theorem-1", peaks, (rb_recipe){&rb_gd}, 10), RB_VIOLATED);
}

TEST(a_verdict_needs_the_unfavourable_end_of_the_interval_of_f_star) {
    g_autoptr(rb_problem) huber = BUILT(&rb_huber);
    huber->facts.f_star_low -= 1e-6;
    assert_int_equal(verdict_of_bound("gd-tight", huber, (rb_recipe){&rb_gd}, 10), RB_INCONCLUSIVE);
    assert_int_equal(verdict_of_bound("gd-theorem-2", huber, (rb_recipe){&rb_gd}, 10), RB_HOLDS);
    huber->facts.f_star_low = NAN;
    assert_int_equal(verdict_of_bound("gd-theorem-2", huber, (rb_recipe){&rb_gd}, 10), RB_INCONCLUSIVE);
}

TEST(a_gap_well_below_zero_says_that_f_star_is_wrong) {
    g_autoptr(rb_problem) bowl = BUILT(&rb_quadratic);
    rb_examiner *examiner = rb_examiner_new(false);
    rb_point point = {{[RB_T] = 10, [RB_GAP] = -1e-16}};
    bowl->facts.f_size = 1;
    rb_examine_run(examiner, &(rb_recipe){&rb_gd}, &bowl->facts, NULL);
    rb_examine_point(examiner, &point);
    assert_false(rb_gap_is_negative(examiner));
    point.of[RB_GAP] = -1e-9;
    assert_true(rb_gap_is_negative(examiner));
    rb_examiner_free(examiner);
}

TEST(the_bounds_fit_in_a_set_of_64_bits) {
    size_t count = 0;
    while (rb_bounds[count].id) {
        count++;
    }
    assert_in_range(count, 1, 64);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ratio_of_rounding_errors_refutes_nothing),
        cmocka_unit_test(a_wrong_sign_or_step_violates_a_bound),
        cmocka_unit_test(an_understated_beta_or_G_violates_a_bound),
        cmocka_unit_test(a_verdict_needs_the_unfavourable_end_of_the_interval_of_f_star),
        cmocka_unit_test(a_gap_well_below_zero_says_that_f_star_is_wrong),
        cmocka_unit_test(the_bounds_fit_in_a_set_of_64_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
