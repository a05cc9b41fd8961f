#include "support/testing.h"

#include <glib.h>

#include <ratebench/rate.h>

enum { MOST = 1000001 };
static double steps[MOST], values[MOST];

typedef double law(double t);

/* Step 0, every step to 20, then 20 a decade, as in our own traces. */
static size_t thinned(double T) {
    size_t count = 0;
    for (double t = 0; t < T; count++) {
        steps[count] = t;
        t = t < 20 ? t + 1 : round(t * pow(10, 0.05));
    }
    steps[count] = T;
    return count + 1;
}

static size_t every_step(size_t T) {
    for (size_t t = 0; t <= T; t++) {
        steps[t] = t;
    }
    return T + 1;
}

static size_t horizons(double from, double to, size_t count) {
    for (size_t i = 0; i < count; i++) {
        steps[i] = round(from * pow(to / from, i / (count - 1.0)));
    }
    return count;
}

static rb_curve sampled(law *y, size_t count, double floor) {
    for (size_t i = 0; i < count; i++) {
        values[i] = y(steps[i]);
    }
    return (rb_curve){steps, values, count, floor};
}

static rb_rate fit(law *y, size_t count, double floor) {
    rb_curve curve = sampled(y, count, floor);
    return rb_fit_rate(&curve);
}

static void assert_covers(rb_rate rate, double slope, double width) {
    assert_int_equal(rate.kind, RB_POWER);
    assert_at_most(rate.slope_low, slope);
    assert_at_most(slope, rate.slope_high);
    assert_at_most(rate.slope_high - rate.slope_low, width);
}

static void assert_factor(rb_rate rate, double factor, double tolerance) {
    assert_int_equal(rate.kind, RB_LINEAR);
    assert_near(rate.factor, factor, tolerance);
    assert_true(isnan(rate.slope));
}

static double tight_bound(double t) {
    return 1 / (4 * t + 2);
}

TEST(the_interval_of_a_shifted_power_law_holds_its_limit) {
    assert_covers(fit(tight_bound, thinned(1e4), 0), -1, 0.001);
    assert_covers(fit(tight_bound, every_step(30), 0), -1, 0.2);
    assert_covers(fit(tight_bound, horizons(10, 1e4, 13), 0), -1, 0.01);
    assert_covers(fit(tight_bound, horizons(10, 1e3, 3), 0), -1, 0.2);
    assert_covers(fit(tight_bound, every_step(MOST - 1), 0), -1, 1e-4);
}

/* The gap on Σλᵢxᵢ²/2 with β = 1, at every step to T. Nesterov's momentum is used on request. */
static rb_curve quadratic_run(const double *lambda, const double *start, size_t d, size_t T, bool nesterov) {
    size_t count = every_step(T);
    g_autofree double *x = g_memdup2(start, d * sizeof *x), *y = g_memdup2(start, d * sizeof *y);
    double theta = 1;
    for (size_t t = 0; t < count; t++) {
        double next_theta = (1 + sqrt(1 + 4 * theta * theta)) / 2;
        double momentum = nesterov ? (theta - 1) / next_theta : 0;
        values[t] = 0;
        for (size_t i = 0; i < d; i++) {
            double next = (1 - lambda[i]) * y[i];
            values[t] += lambda[i] * x[i] * x[i] / 2;
            y[i] = next + momentum * (next - x[i]);
            x[i] = fabs(next) < 1e-100 ? 0 : next;
        }
        theta = next_theta;
    }
    return (rb_curve){steps, values, count, 1e-16 * values[0]};
}

static rb_rate fit_thinned(rb_curve curve) {
    curve.count = thinned(curve.t[curve.count - 1]);
    for (size_t i = 0; i < curve.count; i++) {
        values[i] = values[(size_t)steps[i]];
    }
    return rb_fit_rate(&curve);
}

/* λᵢ = 1/i² and x₀ᵢ = i^(1/2 − s). The expected slopes are least-squares lines over T = 100 to 1000. */
TEST(the_power_law_family_has_its_slopes) {
    enum { D = 20000 };
    static double lambda[D], start[D];
    const double s[] = {0.5, 1, 1.5, 2, 3}, accelerated[] = {1, 1.95, 2.83, 3.5, 4.5};
    for (size_t k = 0; k < G_N_ELEMENTS(s); k++) {
        for (size_t i = 0; i < D; i++) {
            lambda[i] = pow(i + 1, -2);
            start[i] = pow(i + 1, 0.5 - s[k]);
        }
        assert_near(fit_thinned(quadratic_run(lambda, start, D, 1000, false)).slope, -s[k], 0.05);
        assert_near(fit_thinned(quadratic_run(lambda, start, D, 1000, true)).slope, -accelerated[k], 0.1);
    }
}

static rb_rate strongly_convex_rate(double kappa, bool nesterov) {
    enum { D = 20 };
    double lambda[D], start[D];
    for (size_t i = 0; i < D; i++) {
        lambda[i] = 1 / kappa + (1 - 1 / kappa) * i / (D - 1);
        start[i] = 1;
    }
    return fit_thinned(quadratic_run(lambda, start, D, 10000, nesterov));
}

TEST(gradient_descent_on_a_strongly_convex_quadratic_has_its_factor) {
    const double kappas[] = {5, 10, 100, 1000};
    for (size_t i = 0; i < G_N_ELEMENTS(kappas); i++) {
        assert_factor(strongly_convex_rate(kappas[i], false), pow(1 - 1 / kappas[i], 2), 1e-3);
    }
}

TEST(a_factor_is_found_behind_many_close_eigenvalues) {
    enum { D = 100 };
    double lambda[D], start[D];
    for (size_t i = 0; i < D; i++) {
        lambda[i] = pow(0.1, i / (D - 1.0));
        start[i] = 1;
    }
    for (size_t T = 100; T <= 1000; T += 450) {
        assert_factor(fit_thinned(quadratic_run(lambda, start, D, T, false)), 0.9 * 0.9, 1e-3);
    }
}

TEST(ripples_that_reach_the_floor_are_linear) {
    assert_int_equal(strongly_convex_rate(10, true).kind, RB_LINEAR);
    assert_int_equal(strongly_convex_rate(100, true).kind, RB_LINEAR);
}

static double bouncing(double t) {
    return (0.01 + pow(cos(t / 80), 2)) / pow(t, 3);
}

TEST(deep_troughs_do_not_hide_an_accelerated_rate) {
    for (size_t T = 1000; T <= 3000; T += 100) {
        rb_rate rate = fit(bouncing, every_step(T), 0);
        assert_int_equal(rb_judge_slope(&rate, -INFINITY, -1.5), RB_HOLDS);
        assert_int_not_equal(rb_judge_slope(&rate, -INFINITY, -3.1), RB_HOLDS);
    }
}

static double cancelled(double t) {
    return (1 + pow(0.9, t)) - 1 + 2e-16 * sin(t * t);
}

static double clipped(double t) {
    return fmax(pow(t, -4), 1e-15);
}

static double printed(double t) {
    return round(3e6 / pow(t, 2.5)) / 1e6;
}

TEST(the_fit_stops_short_of_the_floor_whether_or_not_it_is_known) {
    const double floors[] = {0, 1e-15};
    for (size_t i = 0; i < G_N_ELEMENTS(floors); i++) {
        rb_rate rate = fit(cancelled, thinned(1e4), floors[i]);
        assert_factor(rate, 0.9, 1e-4);
        assert_at_most(rate.to, log(1e-16) / log(0.9));
        assert_near(fit(clipped, thinned(1e6), floors[i]).slope, -4, 1e-6);
    }
    assert_near(fit(printed, every_step(2000), 0).slope, -2.5, 0.01);
}

static double raw_objective(double t) {
    return 0.3 + 3 / t;
}

static double deep_stall(double t) {
    return 1e-10 + pow(0.9, t);
}

static double huge_start(double t) {
    return 0.3 + 1e10 * pow(0.5, t);
}

TEST(a_curve_that_levels_off_above_its_floor_has_stalled) {
    assert_int_equal(fit(raw_objective, every_step(200), 0).kind, RB_STALLED);
    assert_int_equal(fit(huge_start, every_step(200), 0).kind, RB_STALLED);
    assert_int_equal(fit(deep_stall, thinned(1e4), 1e-16).kind, RB_STALLED);
}

static double less_best_seen(double t) {
    return 3 / t - 3 / 1000.0;
}

static double logarithmic(double t) {
    return 1 / log(t + 2);
}

static double slow_start(double t) {
    return 1 / (1 + t / 5000);
}

TEST(other_shapes_are_unclear) {
    law *const laws[] = {less_best_seen, logarithmic, slow_start};
    for (size_t i = 0; i < G_N_ELEMENTS(laws); i++) {
        rb_rate rate = fit(laws[i], every_step(1000), 0);
        assert_int_equal(rate.kind, RB_UNCLEAR);
        assert_non_null(rate.reason);
    }
}

TEST(too_few_points_give_no_rate) {
    for (size_t count = 0; count < 4; count++) {
        every_step(count);
        assert_int_equal(fit(tight_bound, count, 0).kind, RB_UNCLEAR);
    }
}

TEST(a_curve_inside_a_wide_error_in_the_optimum_is_unclear) {
    assert_int_equal(fit(tight_bound, thinned(1000), 0.1).kind, RB_UNCLEAR);
    assert_int_equal(fit(tight_bound, thinned(1000), 10).kind, RB_UNCLEAR);
}

static double terminating(double t) {
    return t < 12 ? 1 / (t + 1) : 1e-31;
}

static double at_optimum(double t) {
    return 0 * t;
}

TEST(a_sudden_drop_to_the_floor_is_finite) {
    rb_rate rate = fit(terminating, thinned(100), 1e-16);
    assert_int_equal(rate.kind, RB_FINITE);
    assert_near(rate.to, 12, 0);
    assert_int_equal(fit(terminating, thinned(100), 0).kind, RB_FINITE);
    assert_int_equal(fit(at_optimum, thinned(100), 0).kind, RB_FINITE);
}

static double growing(double t) {
    return pow(1.02, t);
}

TEST(growth_and_overflow_are_divergence) {
    assert_int_equal(fit(growing, thinned(200), 0).kind, RB_DIVERGED);
    assert_int_equal(fit(growing, thinned(1e4), 0).kind, RB_DIVERGED);
    assert_int_equal(fit(growing, thinned(1e6), 0).kind, RB_DIVERGED);
}

TEST(stray_values_are_left_out_and_counted) {
    rb_curve curve = sampled(tight_bound, every_step(500), 0);
    values[50] = -1;
    values[300] = INFINITY;
    values[499] = 0;
    values[500] = NAN;
    rb_rate rate = rb_fit_rate(&curve);
    assert_covers(rate, -1, 0.02);
    assert_int_equal(rate.left_out, 4);
}

static double accelerated_steps(double kappa) {
    return ceil(log(1e-10) / log(1 - 1 / sqrt(kappa)));
}

TEST(steps_against_the_condition_number_have_a_rising_power_law) {
    rb_curve curve = sampled(accelerated_steps, horizons(100, 1e6, 5), 0);
    assert_covers(rb_fit_scaling(&curve), 0.5, 0.06);
    curve.count = 2;
    assert_int_equal(rb_fit_scaling(&curve).kind, RB_UNCLEAR);
}

TEST(a_slope_is_judged_on_the_unfavourable_end_of_its_interval) {
    rb_rate rate = {.kind = RB_POWER, .slope = -1, .slope_low = -1.1, .slope_high = -0.9};
    assert_int_equal(rb_judge_slope(&rate, -INFINITY, -0.9), RB_HOLDS);
    assert_int_equal(rb_judge_slope(&rate, -INFINITY, -0.95), RB_INCONCLUSIVE);
    assert_int_equal(rb_judge_slope(&rate, -INFINITY, -1.05), RB_INCONCLUSIVE);
    assert_int_equal(rb_judge_slope(&rate, -INFINITY, -1.2), RB_VIOLATED);
    assert_int_equal(rb_judge_slope(&rate, -1.2, -0.8), RB_HOLDS);
    assert_int_equal(rb_judge_slope(&rate, -1.05, -0.8), RB_INCONCLUSIVE);
    assert_int_equal(rb_judge_slope(&rate, -0.8, -0.5), RB_VIOLATED);
    assert_int_equal(rb_judge_slope(&rate, -INFINITY, NAN), RB_INCONCLUSIVE);
}

TEST(only_linear_and_finite_curves_meet_a_limit_without_a_slope) {
    const rb_verdict verdicts[] = {
        [RB_UNCLEAR] = RB_INCONCLUSIVE, [RB_POWER] = RB_INCONCLUSIVE, [RB_LINEAR] = RB_HOLDS,
        [RB_FINITE] = RB_HOLDS,         [RB_STALLED] = RB_VIOLATED,   [RB_DIVERGED] = RB_VIOLATED};
    for (rb_rate_kind kind = RB_UNCLEAR; kind <= RB_DIVERGED; kind++) {
        rb_rate rate = {kind, NAN, NAN, NAN};
        assert_int_equal(rb_judge_slope(&rate, -INFINITY, -1), verdicts[kind]);
        assert_int_not_equal(rb_judge_slope(&rate, -1.1, -0.9), RB_HOLDS);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_interval_of_a_shifted_power_law_holds_its_limit),
        cmocka_unit_test(the_power_law_family_has_its_slopes),
        cmocka_unit_test(gradient_descent_on_a_strongly_convex_quadratic_has_its_factor),
        cmocka_unit_test(deep_troughs_do_not_hide_an_accelerated_rate),
        cmocka_unit_test(a_factor_is_found_behind_many_close_eigenvalues),
        cmocka_unit_test(ripples_that_reach_the_floor_are_linear),
        cmocka_unit_test(the_fit_stops_short_of_the_floor_whether_or_not_it_is_known),
        cmocka_unit_test(a_curve_that_levels_off_above_its_floor_has_stalled),
        cmocka_unit_test(other_shapes_are_unclear),
        cmocka_unit_test(too_few_points_give_no_rate),
        cmocka_unit_test(a_curve_inside_a_wide_error_in_the_optimum_is_unclear),
        cmocka_unit_test(a_sudden_drop_to_the_floor_is_finite),
        cmocka_unit_test(growth_and_overflow_are_divergence),
        cmocka_unit_test(stray_values_are_left_out_and_counted),
        cmocka_unit_test(steps_against_the_condition_number_have_a_rising_power_law),
        cmocka_unit_test(a_slope_is_judged_on_the_unfavourable_end_of_its_interval),
        cmocka_unit_test(only_linear_and_finite_curves_meet_a_limit_without_a_slope),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
