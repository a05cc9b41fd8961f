/* Worst cases against PEPit's values and against closed forms. */
#include "config/registry.h"
#include "input/table.h"
#include "unit/worst_case/questions.h"

static const char CONVEX[] = "smooth-convex", STRONG[] = "smooth-strongly-convex";
static const char LIPSCHITZ[] = "lipschitz-convex";

static const char *cell(const table *source, const char *column) {
    return table_text(source, table_find(source, column));
}

/* The parameters are "h=1;m=0.5" or "schedule=best". */
static void check_reference_row(const table *source, const registry *known) {
    rb_error error;
    rb_recipe recipe = {registry_method(known, cell(source, "method"), &error)};
    g_auto(GStrv) parameters = g_strsplit_set(cell(source, "parameters"), "=;", -1);
    for (char **pair = parameters; *pair; pair += 2) {
        recipe.settings[g_str_equal(*pair, "m") ? RB_MOMENTUM : RB_STEP] =
            (rb_schedule){(const char *const *)pair + 1, 1};
    }
    bool closed = *cell(source, "closed_form");
    check_answer(ASK(recipe, cell(source, "class"), cell(source, "metric"),
                     (uint64_t)g_ascii_strtod(cell(source, "T"), NULL),
                     .mu = g_ascii_strtod(cell(source, "mu"), NULL)),
                 g_ascii_strtod(cell(source, closed ? "closed_form" : "value"), NULL), closed ? 1e-11 : 1e-6);
}

TEST(every_reference_value_is_matched) {
    rb_error error = {0};
    g_autoptr(registry) known = registry_new(NULL, &error);
    g_autoptr(table) source = table_open("data/worst-case-values.csv", &(table_options){0}, &error);
    size_t rows = 0;
    for (; source && table_next(source, &error); rows++) {
        check_reference_row(source, known);
    }
    assert_int_equal(rows, 82);
}

static const uint64_t HORIZONS[] = {1, 2, 7, 24, 100};

#define EACH_HORIZON(T)                                                                                      \
    for (uint64_t place = 0, T; place < G_N_ELEMENTS(HORIZONS) && ((T) = HORIZONS[place]); place++)

static rb_recipe gd_with(const rb_binding *h) {
    static const char *const step[] = {"h/beta"};
    return (rb_recipe){&rb_gd, {{step, 1}}, h, 1};
}

TEST(gd_meets_its_tight_bounds_on_convex_functions) {
    static const rb_binding steps[] = {{"h", 1}, {"h", 1.9}};
    for (const rb_binding *step = steps; step < steps + G_N_ELEMENTS(steps); step++) {
        EACH_HORIZON(T) {
            double h = step->value, overshoot = pow(1 - h, 2.0 * T);
            assert_worst_case(fmax(1 / (2 * T * h + 1), overshoot) / 2, gd_with(step), CONVEX, "gap", T);
            assert_worst_case(fmax(pow(T * h + 1, -2), overshoot), gd_with(step), CONVEX, "grad2", T);
        }
    }
}

TEST(gd_meets_its_tight_bounds_on_strongly_convex_functions) {
    double q = 0.02, h = 1.2;
    rb_recipe recipe = gd_with(&(rb_binding){"h", h});
    EACH_HORIZON(T) {
        double contraction = pow(1 - q * h, 2.0 * T);
        assert_worst_case(q / (q - 1 + 1 / contraction) / 2, recipe, STRONG, "gap", T, .mu = q);
        assert_worst_case(contraction, recipe, STRONG, "dist2", T, .mu = q);
    }
}

TEST(gd_meets_its_tight_bounds_without_convexity_and_with_a_second_part) {
    double h = 0.75;
    rb_recipe recipe = gd_with(&(rb_binding){"h", h});
    EACH_HORIZON(T) {
        assert_worst_case(4 / ((T - 1) * h * (4 - h) + 2), recipe, "smooth", "grad2_best", T);
        assert_worst_case(1 / (4 * T * h), recipe, T % 2 ? "constrained" : "composite", "gap", T);
    }
}

TEST(the_optimal_methods_meet_their_bounds) {
    double q = 0.001;
    EACH_HORIZON(T) {
        double theta = 1, A = 0;
        for (uint64_t t = 1; t <= T; t++) {
            theta = (1 + sqrt(1 + (t < T ? 4 : 8) * theta * theta)) / 2;
            A = ((1 + q) * A + 2 + 2 * sqrt((1 + A) * (1 + q * A))) / ((1 - q) * (1 - q));
        }
        assert_worst_case(1 / (2 * theta * theta), (rb_recipe){&rb_ogm}, CONVEX, "gap", T);
        assert_worst_case(1 / (1 + q * A), (rb_recipe){&rb_item}, STRONG, "dist2", T, .mu = q);
    }
    for (int k = 1; k <= 5; k++) {
        assert_worst_case(1 / (4 * pow(1 + M_SQRT2, k) - 2), (rb_recipe){&rb_silver}, CONVEX, "gap",
                          (1U << k) - 1);
    }
}

TEST(the_subgradient_method_meets_its_bounds) {
    EACH_HORIZON(T) {
        assert_worst_case(1 / sqrt(T), WITH_STEP(rb_gd, "constant"), LIPSCHITZ, "gap_mean", T);
        assert_worst_case(1 / sqrt(T + 1), WITH_STEP(rb_gd, "best"), LIPSCHITZ, "gap_best", T);
    }
    /* The last iterate needs the full program. */
    uint64_t T = 24;
    double c = 0.2, root = 1;
    for (uint64_t t = 0; t < T; t++) {
        root += 1 / root;
    }
    double s = root * root;
    assert_worst_case((s / 2 - T) * c + 1 / (2 * s * c), WITH_STEP(rb_gd, "0.2"), LIPSCHITZ, "gap", T);
    assert_worst_case(1 - T * 0.01, WITH_STEP(rb_gd, "0.01"), LIPSCHITZ, "gap", T);
    assert_worst_case(1 / sqrt(T + 1), WITH_STEP(rb_gd, "linear-decay"), LIPSCHITZ, "gap", T);
}

TEST(divergent_and_tiny_steps_keep_their_relative_accuracy) {
    assert_worst_case(pow(2, 60) / 2, WITH_STEP(rb_gd, "3"), CONVEX, "gap", 30);
    assert_worst_case(1 / (4 * 10 * 1e-7 + 2), WITH_STEP(rb_gd, "1e-7"), CONVEX, "gap", 10);
}

TEST(values_scale_with_the_constants) {
    static const double sizes[] = {1e-8, 3, 1e8};
    rb_recipe gd = {&rb_gd};
    for (size_t i = 0; i < 9; i++) {
        double a = sizes[i / 3], R = sizes[i % 3];
        assert_worst_case(a * R * R / 22, gd, CONVEX, "gap", 5, .beta = a, .R = R);
        assert_worst_case(a * a * R * R / 36, gd, CONVEX, "grad2", 5, .beta = a, .R = R);
        assert_worst_case(R * R / 1024, gd, STRONG, "dist2", 5, .beta = a, .mu = a / 2, .R = R);
        assert_worst_case(a * R * 2 / 7, gd, "smooth", "grad2_best", 5, .beta = a, .gap0 = R);
        assert_worst_case(a * R / 2, gd, LIPSCHITZ, "gap_mean", 4, .G = a, .R = R);
        assert_worst_case(a * R * R / 20, gd, "composite", "gap", 5, .beta = a, .R = R);
        assert_worst_case(a * R * R / 2, (rb_recipe){&rb_frank_wolfe}, "constrained", "gap", 1, .beta = a,
                          .D = R);
    }
}

TEST(a_value_too_small_to_resolve_has_only_an_interval) {
    g_autoptr(rb_worst_case) answer = ASK((rb_recipe){&rb_gd}, STRONG, "dist2", 30, .mu = 0.9);
    assert_int_equal(answer->resolution, RB_TOO_SMALL);
    assert_true(isnan(answer->value));
    assert_true(answer->lower <= 1e-60 && 1e-60 <= answer->upper && answer->upper <= 1e-9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_reference_value_is_matched),
        cmocka_unit_test(gd_meets_its_tight_bounds_on_convex_functions),
        cmocka_unit_test(gd_meets_its_tight_bounds_on_strongly_convex_functions),
        cmocka_unit_test(gd_meets_its_tight_bounds_without_convexity_and_with_a_second_part),
        cmocka_unit_test(the_optimal_methods_meet_their_bounds),
        cmocka_unit_test(the_subgradient_method_meets_its_bounds),
        cmocka_unit_test(divergent_and_tiny_steps_keep_their_relative_accuracy),
        cmocka_unit_test(values_scale_with_the_constants),
        cmocka_unit_test(a_value_too_small_to_resolve_has_only_an_interval),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
