/* Each hard instance attains the closed form that it is known for. */
#include "support/specs.h"

static const uint64_t horizons[] = {1, 2, 7, 100, 3000};

TEST(huber_attains_the_tight_bound_of_gd) {
    rb_spec huber = {&rb_huber, RB_ARGUMENTS({"beta", "3"}, {"R", "5"})};
    for (size_t i = 0; i < G_N_ELEMENTS(horizons); i++) {
        uint64_t T = horizons[i];
        assert_close(end_of_run_on(huber, (rb_recipe){&rb_gd}, T).of[RB_GAP], 75 / (4.0 * T + 2), 1e-10);
        assert_close(end_of_run_on(huber, WITH_STEP(rb_gd, "0.3/beta"), T).of[RB_GAP], 75 / (1.2 * T + 2),
                     1e-10);
    }
}

TEST(huber_fits_itself_to_silver_steps_and_to_ogm) {
    rb_spec huber = {&rb_huber};
    assert_close(end_of_run_on(huber, (rb_recipe){&rb_silver}, 31).of[RB_GAP],
                 1 / (4 * pow(1 + M_SQRT2, 5) - 2), 1e-12);
    /* The worst case of five steps is 1/(2θ₅²), with θ₅ = 5.18641. */
    assert_close(end_of_run_on(huber, (rb_recipe){&rb_ogm}, 5).of[RB_GAP], 1 / (2 * 5.18641 * 5.18641), 2e-6);
}

TEST(huber_with_a_wider_middle_attains_the_bound_on_the_gradient) {
    rb_spec huber = {&rb_huber, RB_ARGUMENTS({"delta", "R/(S + 1)"})};
    assert_close(end_of_run_on(huber, WITH_STEP(rb_gd, "0.5"), 8).of[RB_GRAD2], 1.0 / 25, 1e-12);
}

TEST(strongly_convex_huber_attains_the_tight_bound_of_gd) {
    rb_spec huber = {&rb_huber, RB_ARGUMENTS({"beta", "2"}, {"mu", "0.002"})};
    const double q = 0.001;
    for (size_t i = 0; i < G_N_ELEMENTS(horizons); i++) {
        uint64_t T = horizons[i];
        assert_close(end_of_run_on(huber, WITH_STEP(rb_gd, "0.8/beta"), T).of[RB_GAP],
                     q / (q - 1 + pow(1 - 0.8 * q, -2.0 * T)), 1e-10);
    }
}

TEST(quadratics_attain_both_branches_of_the_linear_rate) {
    rb_spec steep = {&rb_quadratic, RB_ARGUMENTS({"dimension", "1"})};
    rb_spec flat = {&rb_quadratic, RB_ARGUMENTS(LIST("spectrum", 0.1), {"beta", "1"})};
    assert_close(end_of_run_on(steep, WITH_STEP(rb_gd, "1.95/beta"), 20).of[RB_DIST2], pow(0.95, 40), 1e-12);
    assert_close(end_of_run_on(flat, (rb_recipe){&rb_gd}, 20).of[RB_DIST2], pow(0.9, 40), 1e-12);
}

TEST(both_ramps_attain_the_bound_of_proximal_gradient) {
    rb_spec wall = {&rb_ramp, RB_ARGUMENTS({"R", "2"})};
    rb_spec kink = {&rb_ramp, RB_ARGUMENTS({"R", "2"}, {"form", "l1"})};
    for (size_t i = 0; i < G_N_ELEMENTS(horizons); i++) {
        uint64_t T = horizons[i];
        assert_close(end_of_run_on(wall, WITH_STEP(rb_gd, "0.5/beta"), T).of[RB_GAP], 2.0 / T, 1e-10);
        assert_close(end_of_run_on(kink, WITH_STEP(rb_gd, "0.5/beta"), T).of[RB_GAP], 2.0 / T, 1e-10);
    }
}

TEST(max_norm_attains_the_bounds_of_the_subgradient_method) {
    rb_spec mean = {&rb_max_norm, RB_ARGUMENTS({"G", "2"}, {"R", "3"})};
    rb_spec best = {&rb_max_norm, RB_ARGUMENTS({"dimension", "T + 1"})};
    for (size_t i = 0; i < G_N_ELEMENTS(horizons); i++) {
        uint64_t T = horizons[i];
        assert_close(end_of_run_on(mean, (rb_recipe){&rb_gd}, T).of[RB_GAP_MEAN], 6 / sqrt(T), 1e-12);
        assert_close(end_of_run_on(best, WITH_STEP(rb_gd, "best"), T).of[RB_GAP_BEST], 1 / sqrt(T + 1),
                     1e-12);
    }
}

TEST(max_norm_reveals_only_the_first_largest_coordinate) {
    g_autoptr(rb_problem) problem = BUILT(&rb_max_norm, RB_ARGUMENTS({"dimension", "70"}));
    for (size_t first = 0; first < 70; first++) {
        double x[70] = {0}, g[70];
        for (size_t j = first; j < 70; j++) {
            x[j] = j == first ? -2 : 2;
        }
        assert_near(value_at(problem, x, g), 2, 0);
        assert_near(g[first], -1, 0);
        assert_near(rb_norm_up(g, 70), 1, 0);
    }
}

TEST(conjugate_gradient_attains_the_lower_bound_on_the_chain) {
    for (size_t i = 0; i < G_N_ELEMENTS(horizons); i++) {
        uint64_t T = horizons[i];
        assert_close(end_of_run_on((rb_spec){&rb_chain}, (rb_recipe){&rb_conjugate_gradient}, T).of[RB_GAP],
                     1 / (16.0 * (T + 1)), 1e-9);
    }
}

TEST(frank_wolfe_follows_its_closed_form_on_the_simplex) {
    for (size_t i = 0; i < G_N_ELEMENTS(horizons); i++) {
        uint64_t T = horizons[i];
        assert_close(
            end_of_run_on((rb_spec){&rb_simplex_quadratic}, (rb_recipe){&rb_frank_wolfe}, T).of[RB_GAP],
            (2.0 * T + 1) / (3.0 * T * (T + 1)) - 1 / (4.0 * T), 1e-10);
    }
}

TEST(sawtooth_attains_the_non_convex_bound_even_where_steps_are_rounded) {
    rb_spec saw = {&rb_sawtooth, RB_ARGUMENTS({"beta", "0.7"}, {"scale", "0.013"})};
    rb_recipe recipe = WITH_STEP(rb_gd, "0.3/beta");
    for (size_t i = 0; i < G_N_ELEMENTS(horizons); i++) {
        uint64_t T = horizons[i];
        g_autoptr(rb_problem) problem = built_in(saw, (rb_context){.horizon = T, .recipe = &recipe});
        assert_close(end_of_run(problem, recipe, T).of[RB_GRAD2_BEST],
                     4 * 0.7 * problem->facts.gap0 / ((T - 1) * 0.3 * 3.7 + 2), 1e-8);
    }
}

TEST(the_heavy_ball_ends_in_a_cycle_of_three) {
    const double cycle[] = {792.0 / 1225, -2208.0 / 1225, 2592.0 / 1225};
    rb_recipe tuned = {&rb_heavy_ball,
                       {{(const char *const[]){"1/9"}, 1}, {(const char *const[]){"4/9"}, 1}}};
    g_autoptr(rb_problem) problem = BUILT(&rb_cycle);
    for (size_t k = 0; k < 3; k++) {
        assert_near(end_of_run(problem, tuned, 301 + k).of[RB_X1], cycle[(k + 1) % 3], 1e-10);
    }
}

TEST(the_power_law_has_the_slope_that_it_is_given) {
    g_autoptr(rb_problem) problem = BUILT(&rb_power_law, RB_ARGUMENTS({"s", "1.5"}, {"dimension", "2000"}));
    double early = end_of_run(problem, (rb_recipe){&rb_gd}, 100).of[RB_GAP];
    assert_near(log10(end_of_run(problem, (rb_recipe){&rb_gd}, 1000).of[RB_GAP] / early), -1.5, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(huber_attains_the_tight_bound_of_gd),
        cmocka_unit_test(huber_fits_itself_to_silver_steps_and_to_ogm),
        cmocka_unit_test(huber_with_a_wider_middle_attains_the_bound_on_the_gradient),
        cmocka_unit_test(strongly_convex_huber_attains_the_tight_bound_of_gd),
        cmocka_unit_test(quadratics_attain_both_branches_of_the_linear_rate),
        cmocka_unit_test(both_ramps_attain_the_bound_of_proximal_gradient),
        cmocka_unit_test(max_norm_attains_the_bounds_of_the_subgradient_method),
        cmocka_unit_test(max_norm_reveals_only_the_first_largest_coordinate),
        cmocka_unit_test(conjugate_gradient_attains_the_lower_bound_on_the_chain),
        cmocka_unit_test(frank_wolfe_follows_its_closed_form_on_the_simplex),
        cmocka_unit_test(sawtooth_attains_the_non_convex_bound_even_where_steps_are_rounded),
        cmocka_unit_test(the_heavy_ball_ends_in_a_cycle_of_three),
        cmocka_unit_test(the_power_law_has_the_slope_that_it_is_given),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
