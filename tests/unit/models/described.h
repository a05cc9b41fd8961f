/* Problems and barrier runs from one-line descriptions. */
#pragma once

#include <glib.h>

#include <ratebench/run.h>

#include "problems/constrained.h"
#include "problems/fitted.h"
#include "support/testing.h"

extern const rb_method rb_barrier;
extern const rb_problem_type rb_quadratic, rb_linear, rb_max_affine, rb_max_norm, rb_l1_norm, rb_log_sum_exp;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(rb_problem, rb_problem_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(rb_data, rb_data_free)

static inline void describe(rb_spec *spec, char **words, rb_argument *arguments, double *start) {
    static const rb_problem_type *const types[] = {
        &rb_least_squares, &rb_logistic,   &rb_soft_svm, &rb_hard_svm, &rb_lasso,      &rb_quadratic,
        &rb_linear,        &rb_max_affine, &rb_max_norm, &rb_l1_norm,  &rb_log_sum_exp};
    for (size_t k = 0; k < G_N_ELEMENTS(types); k++) {
        spec->type = g_str_equal(types[k]->name, words[0]) ? types[k] : spec->type;
    }
    rb_arguments *current = &spec->arguments;
    current->items = arguments;
    for (char **word = words + 1; *word; word++) {
        char *value = strchr(*word, '=');
        if (g_str_has_prefix(*word, "start=")) {
            *start = g_ascii_strtod(value + 1, NULL);
            spec->start = start;
            spec->start_count = 1;
        } else if (value) {
            *value = '\0';
            *arguments++ = (rb_argument){*word, value + 1};
            current->count++;
        }
        for (const rb_constraint_type *const *set = rb_constraint_types; *set; set++) {
            if (g_str_equal((*set)->name, *word)) {
                spec->constraint = *set;
                current = &spec->constraint_arguments;
                current->items = arguments;
            }
        }
    }
}

/* Builds and certifies "TYPE [NAME=VALUE]... [SET [NAME=VALUE]...]". NULL on an error. */
static inline rb_problem *attempt(const char *text, const rb_data *data, uint64_t seed, rb_error *error) {
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    rb_argument arguments[RB_PARAMETERS];
    double start = 0;
    rb_spec spec = {.data = data};
    describe(&spec, words, arguments, &start);
    rb_context context = {.calculator = rb_calculator_new(), .seed = seed};
    g_autoptr(rb_problem) problem = rb_problem_new(&spec, &context, error);
    rb_calculator_free(context.calculator);
    return problem && !rb_problem_certify(problem, error) ? g_steal_pointer(&problem) : NULL;
}

G_GNUC_PRINTF(3, 4)
static inline rb_problem *certified(const rb_data *data, uint64_t seed, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    rb_error error = {0};
    rb_problem *problem = attempt(text, data, seed, &error);
    if (!problem) {
        fail_msg("%s: %s", text, error.message);
        abort(); /* not reached */
    }
    return problem;
}

/* The whole objective at x. */
static inline double value_at(const rb_problem *problem, const double *x) {
    rb_error error;
    g_autofree double *scratch = rb_problem_scratch(problem, 1, &error);
    double value = rb_problem_at(problem, x, NULL, scratch) + problem->offset;
    for (size_t j = 0; j < problem->dimension; j++) {
        value += problem->l1 * fabs(x[j]);
    }
    return value;
}

/* The enclosure's width, relative to the terms of f. */
static inline double width_of(const rb_problem *problem) {
    return (problem->facts.f_star - problem->facts.f_star_low) / fmax(problem->facts.f_size, 1e-300);
}

typedef struct journey {
    double gap, tau;    /* at the end */
    double worst_ratio; /* of the gap, less its rounding, to the bound barrier-path */
    double lowest_gap;
    uint64_t last_move; /* the last step that changed τ */
} journey;

/* Runs the barrier method, with short steps if `growth` is NULL. */
static inline journey follow(const rb_problem *problem, const char *growth, uint64_t horizon) {
    rb_error error = {0};
    rb_recipe recipe = {.method = &rb_barrier, .settings[RB_OWN] = {&growth, growth != NULL}};
    rb_job job = {problem, &recipe, 1, horizon, .calculator = rb_calculator_new()};
    rb_run *run = rb_run_new(&job, &error);
    journey seen = {.lowest_gap = INFINITY};
    assert_string_equal(error.message, "");
    for (; run && run->t <= horizon; assert_int_equal(rb_run_step(run, &error), RB_OK)) {
        double m = run->inequalities, rounding = 64 * DBL_EPSILON * problem->facts.f_size;
        seen.gap = value_at(problem, run->x->data) - problem->facts.f_star;
        seen.lowest_gap = fmin(seen.lowest_gap, seen.gap);
        seen.worst_ratio =
            fmax(seen.worst_ratio, (seen.gap - rounding) * run->tau / (m + (sqrt(m) + 1.0 / 9) / 8));
        seen.last_move = run->tau != seen.tau ? run->t : seen.last_move;
        seen.tau = run->tau;
    }
    rb_run_free(run);
    rb_calculator_free(job.calculator);
    return seen;
}
