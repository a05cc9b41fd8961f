/* The worst function is in its class, and a real run on it reaches the worst case. */
#include "unit/worst_case/questions.h"
#include "worst_case/interpolant.h"

static rb_problem *worst_function(rb_recipe recipe, const char *class, const char *metric, uint64_t T) {
    rb_spec spec = {&rb_worst_case_problem, RB_ARGUMENTS({"class", class}, {"metric", metric}, {"beta", "3"},
                                                         {"mu", "0.06"}, {"G", "5"}, {"R", "0.7"})};
    return built_in(spec, (rb_context){.horizon = T, .recipe = recipe.method ? &recipe : NULL});
}

static void check_attained(const rb_problem *problem, rb_recipe recipe, const char *metric, uint64_t T) {
    double reached = end_of_run(problem, recipe, T).of[rb_measure_named(metric)];
    assert_close(reached, problem->facts.exact, 1e-4);
    assert_at_most(reached, problem->facts.exact_high);
}

static void check_constants(const rb_problem *problem, const char *class) {
    const rb_facts *facts = &problem->facts;
    assert_string_equal(rb_class_of(facts), class);
    assert_true(g_str_equal(class, "lipschitz-convex") ? facts->G == 5 : facts->beta == 3);
    if (g_str_equal(class, "smooth")) {
        assert_true(isnan(facts->R) && facts->gap0 <= 1);
    } else {
        assert_true(facts->R == 0.7 && rb_norm_up(problem->start, problem->dimension) <= 0.7);
    }
}

TEST(a_run_reaches_the_worst_case_of_random_schedules) {
    static const rb_method *const methods[] = {&rb_gd, &rb_heavy_ball, &rb_nesterov};
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int trial = 0; trial < 4 * 7 * 3; trial++) {
        const char *class = rb_function_classes[trial % 4], *metric = rb_worst_case_metrics[trial % 7];
        uint64_t T = g_rand_int_range(random, 1, 9);
        double steps[8];
        if (g_str_equal(class, "smooth") && g_str_equal(metric, "dist2")) {
            continue;
        }
        rb_schedule schedule = random_steps(random, 0.9, T, steps); /* up to 2.7/β */
        rb_recipe recipe = {methods[trial % 3], {schedule}};
        if (recipe.method != &rb_gd) {
            static const char *const momentum[] = {"0.3"};
            recipe.settings[RB_MOMENTUM] = (rb_schedule){momentum, 1};
        }
        g_autoptr(rb_problem) problem = worst_function(recipe, class, metric, T);
        check_attained(problem, recipe, metric, T);
        check_constants(problem, class);
        g_strfreev((char **)schedule.formulas);
    }
}

TEST(the_worst_function_passes_the_sampled_properties_of_its_class) {
    rb_recipe recipe = {&rb_gd, {FORMULAS("2/3", "2/3", "1/3")}};
    for (const char *const *class = rb_function_classes; *class; class ++) {
        const char *metric = g_str_equal(*class, "smooth") ? "grad2_best" : "gap";
        g_autoptr(rb_problem) problem = worst_function(recipe, *class, metric, 6);
        assert_true(problem->dimension > 1);
        check_attained(problem, recipe, metric, 6);
        assert_conforms(*class, problem);
    }
}

TEST(a_tight_bound_holds_on_the_worst_function_up_to_rounding) {
    rb_recipe gd = {&rb_gd};
    for (uint64_t T = 1; T <= 30; T += 1 + T / 4) {
        g_autoptr(rb_problem) convex = worst_function(gd, "smooth-convex", "gap", T);
        double ratio = end_of_run(convex, gd, T).of[RB_GAP] / (3 * 0.49 / (4 * T + 2));
        assert_true(ratio > 1 - 1e-6 && ratio < 1 + 1e-13);
        g_autoptr(rb_problem) smooth = worst_function(gd, "smooth", "grad2_best", T);
        ratio = end_of_run(smooth, gd, T).of[RB_GRAD2_BEST] / (12 * smooth->facts.gap0 / (3 * T - 1));
        assert_true(ratio > 1 - 1e-5 && ratio < 1 + 1e-13);
        g_autoptr(rb_problem) lipschitz = worst_function(gd, "lipschitz-convex", "gap_mean", T);
        ratio = end_of_run(lipschitz, gd, T).of[RB_GAP_MEAN] / (3.5 / sqrt(T));
        assert_true(ratio > 1 - 1e-5 && ratio < 1 + 1e-13);
    }
}

TEST(without_a_worst_case_the_problem_is_still_a_member_of_its_class) {
    for (const char *const *class = rb_function_classes; *class; class ++) {
        g_autoptr(rb_problem) stand_in = worst_function((rb_recipe){0}, *class, "gap", 5);
        g_autoptr(rb_problem) adaptive = worst_function((rb_recipe){&rb_polyak}, *class, "gap", 5);
        check_constants(stand_in, *class);
        assert_conforms(*class, adaptive);
        assert_true(isnan(adaptive->facts.exact_high));
        assert_mentions(adaptive->facts.remark, "adaptive");
    }
    g_autoptr(rb_problem) unbounded = worst_function((rb_recipe){&rb_gd}, "smooth", "dist2", 5);
    assert_true(isnan(unbounded->facts.exact) && isinf(unbounded->facts.exact_high));
}

/* With gradients x − e and values 1/2 at x = 2e, the function is half the squared distance to the hull of
 * 0 and the unit vectors. */
TEST(the_interpolant_is_accurate_between_its_points) {
    double rows[] = {2, 0, 0, 1, 0, 0, 0, 2, 0, 0, 1, 0, 0, 0, 2, 0, 0, 1, 1.5, 1.5, 0, 1, 1, 0};
    double values[] = {0.5, 0.5, 0.5, 1}, g[3]; /* the last point depends on the first two */
    rb_data points = {4, 6, values, rows, 6};
    g_autoptr(rb_problem) problem = BUILT(&rb_interpolant, RB_ARGUMENTS({"R", "2"}), .data = &points);
    assert_near(value_at(problem, (double[]){1, 2, 2.5}, g), (1 + 2 * 1.75 * 1.75) / 2, 1e-15);
    assert_near(g[0], 1, 1e-15);
    assert_near(g[1], 1.75, 1e-15);
    assert_near(value_at(problem, (double[]){0.2, 0.3, 0.1}, g), 0, 1e-30);
    assert_near(value_at(problem, (double[]){-1, 0.5, 0.25}, g), 0.5, 1e-15);
}

TEST(any_table_gives_a_member_of_the_class) {
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    double numbers[12 * 7];
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        numbers[i] = g_rand_double_range(random, -0.5, 0.5);
    }
    rb_data points = {12, 6, numbers + 72, numbers, 6};
    for (const char *const *class = rb_function_classes; *class; class ++) {
        g_autoptr(rb_problem) problem =
            BUILT(&rb_interpolant, RB_ARGUMENTS({"class", *class}), .data = &points);
        assert_conforms(*class, problem);
    }
    assert_refused("raise 'R'", &rb_interpolant, RB_ARGUMENTS({"R", "0.01"}), .data = &points);
    assert_refused("raise 'G'", &rb_interpolant, RB_ARGUMENTS({"class", "lipschitz-convex"}, {"G", "0.01"}),
                   .data = &points);
    assert_refused("needs 'data'", &rb_interpolant);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_reaches_the_worst_case_of_random_schedules),
        cmocka_unit_test(the_worst_function_passes_the_sampled_properties_of_its_class),
        cmocka_unit_test(a_tight_bound_holds_on_the_worst_function_up_to_rounding),
        cmocka_unit_test(without_a_worst_case_the_problem_is_still_a_member_of_its_class),
        cmocka_unit_test(the_interpolant_is_accurate_between_its_points),
        cmocka_unit_test(any_table_gives_a_member_of_the_class),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
