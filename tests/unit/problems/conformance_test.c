/* Every type, and every member of every class, passes the sampled checks of what it states. */
#include "support/specs.h"

/* The arguments that a type cannot do without. */
static rb_spec least_spec(const rb_problem_type *type) {
    static const rb_argument three[] = {{"dimension", "3"}},
                             shift[] = {{"dimension", "4"}, {"offset", "0.3"}};
    static const rb_spec parts[] = {{&rb_log_sum_exp, {three, 1}}, {&rb_max_affine, {three, 1}}};
    static const rb_spec nested[] = {{&rb_huber}, {&rb_log_sum_exp}};
    if (type == &rb_affine) {
        return (rb_spec){type, {shift, 2}, .parts = parts, .part_count = 1};
    }
    if (type->flags & RB_HAS_PARTS) {
        return (rb_spec){type, .parts = type == &rb_compose ? nested : parts, .part_count = 2};
    }
    return (rb_spec){type, .constraint = type->flags & RB_NEEDS_CONSTRAINT ? &rb_ball : NULL};
}

/* Lanes of a batch get the answers that single points get. The points lie well away from the minimiser, where
 * a gradient is a sum that cancels and its digits depend on the order of the terms. */
static void check_lanes(const rb_problem *problem) {
    rb_error error;
    size_t d = problem->dimension, lanes = 11;
    rb_batch *x = rb_batch_new(d, lanes, &error), *g = rb_batch_new(d, lanes, &error);
    for (size_t i = 0; i < d * x->width; i++) {
        x->data[i] = fmax(problem->facts.R, 1) * sin((double)i + 1);
    }
    rb_lanes f = {0};
    g_autofree double *scratch = rb_problem_scratch(problem, x->width, &error);
    rb_problem_evaluate(problem, &(rb_query){.x = x, .f = &f, .g = g, .scratch = scratch});
    g_autofree double *point = g_new(double, 3 * d);
    double *alone = point + d, *in_lane = alone + d;
    RB_EACH_LANE (k, x) {
        rb_get_lane(x, k, point);
        rb_get_lane(g, k, in_lane);
        double expected = value_at(problem, point, alone);
        assert_near(f[k] + problem->offset, expected, 1e-12 * (fabs(expected) + problem->facts.gap0));
        assert_at_most(rb_distance(alone, in_lane, d), 1e-12 * rb_norm_up(alone, d));
    }
    rb_batch_free(x);
    rb_batch_free(g);
}

TEST(every_type_conforms) {
    for (const rb_problem_type *const *type = rb_problem_types; *type; type++) {
        if (g_str_equal((*type)->name, "interpolant")) {
            continue; /* it is read from a table of points; worst-case builds the same function */
        }
        rb_context context = {.horizon = 4, .seed = 3, .recipe = &(rb_recipe){&rb_gd}};
        g_autoptr(rb_problem) problem = built_in(least_spec(*type), context);
        assert_conforms((*type)->name, problem);
        assert_true(isfinite(problem->facts.f_star));
        if (!(problem->facts.traits & RB_INEQUALITIES)) {
            assert_true(problem->facts.gap0 > 0);
            check_lanes(problem);
        }
    }
}

static void check_member(const rb_class *class, const struct rb_member *member, double height,
                         double length) {
    g_autofree char *name = g_strdup_printf("%s/%s at %g, %g", class->name, member->name, height, length);
    const rb_binding constants[] = {{"beta", height / length / length},
                                    {"mu", 0.03 * height / length / length},
                                    {"G", height / length},
                                    {"R", length},
                                    {"gap0", height}};
    rb_argument arguments[RB_PARAMETERS];
    rb_spec spec = member->spec;
    spec.member_of = class;
    spec.class_arguments.items = arguments;
    for (const rb_parameter *parameter = class->parameters; parameter->name; parameter++) {
        arguments[spec.class_arguments.count++] = (rb_argument){parameter->name, parameter->name};
    }
    rb_context context = {
        .bindings = constants, .binding_count = 5, .horizon = 6, .recipe = &(rb_recipe){&rb_gd}};
    g_autoptr(rb_problem) problem = built_in(spec, context);
    const rb_facts *facts = &problem->facts;
    const double stated[] = {facts->beta, facts->mu, facts->G, facts->R, facts->gap0};
    for (size_t i = 0; i < spec.class_arguments.count; i++) {
        for (size_t k = 0; k < G_N_ELEMENTS(stated); k++) {
            if (g_str_equal(arguments[i].name, constants[k].name)) {
                assert_close(stated[k], constants[k].value, k == 4 ? 1e-12 : 0);
            }
        }
    }
    if (!g_str_equal(class->name, "smooth")) {
        assert_string_equal(rb_class_of(facts), class->name);
    }
    assert_conforms(name, problem);
    check_lanes(problem);
}

TEST(every_member_has_exactly_the_constants_of_its_class_at_every_scale) {
    const double scales[][2] = {{1, 1}, {3e-8, 7e7}, {3e7, 7e-8}};
    for (const rb_class *const *class = rb_classes; *class; class ++) {
        for (const struct rb_member *member = (*class)->suite; member->name; member++) {
            for (size_t k = 0; k < G_N_ELEMENTS(scales); k++) {
                check_member(*class, member, scales[k][0], scales[k][1]);
            }
        }
    }
}

static double worst_of_suite(const rb_class *class, uint64_t T) {
    double worst = 0;
    for (const struct rb_member *member = class->suite; member->name; member++) {
        rb_spec spec = member->spec;
        spec.member_of = class;
        worst = fmax(worst, end_of_run_on(spec, (rb_recipe){&rb_gd}, T).of[rb_measure_named(class->metric)]);
    }
    return worst;
}

TEST(every_suite_attains_the_worst_case_of_gd_over_its_class) {
    const uint64_t T = 50;
    assert_close(worst_of_suite(rb_classes[0], T), 1.0 / (4 * T + 2), 1e-10);
    assert_close(worst_of_suite(rb_classes[1], T), 0.05 / (pow(0.9, -2.0 * T) - 0.9), 1e-10);
    assert_close(worst_of_suite(rb_classes[2], T), 4.0 / (3 * T - 1), 1e-10);
    assert_close(worst_of_suite(rb_classes[3], T), 1 / sqrt(T), 1e-10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_type_conforms),
        cmocka_unit_test(every_member_has_exactly_the_constants_of_its_class_at_every_scale),
        cmocka_unit_test(every_suite_attains_the_worst_case_of_gd_over_its_class),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
