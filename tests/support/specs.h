/* Building problems from descriptions, and running one method on them. */
#pragma once

#include <glib.h>

#include <ratebench/property.h>
#include <ratebench/trace.h>

#include "methods/methods.h"
#include "problems/analytic.h"
#include "problems/types.h"
#include "support/testing.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(rb_problem, rb_problem_free)

#define COUNT_OF(type, ...) (sizeof((type[]){__VA_ARGS__}) / sizeof(type))

/* Pieces of an rb_spec. */
#define LIST(key, ...) MATRIX(key, 1, __VA_ARGS__)
#define MATRIX(key, rows, ...)                                                                               \
    { key, NULL, (const double[]){__VA_ARGS__}, rows, COUNT_OF(double, __VA_ARGS__) / (rows) }
#define START(...) .start = (const double[]){__VA_ARGS__}, .start_count = COUNT_OF(double, __VA_ARGS__)
#define OF(...) .parts = (const rb_spec[]){__VA_ARGS__}, .part_count = COUNT_OF(rb_spec, __VA_ARGS__)

/* A method with a formula for its step. */
#define WITH_STEP(method, formula) ((rb_recipe){&(method), {[RB_STEP] = {(const char *const[]){formula}, 1}}})

/* NULL, and the error, where the problem cannot be built or certified. */
static inline rb_problem *try_to_build(rb_spec spec, rb_context context, rb_error *error) {
    context.calculator = rb_calculator_new();
    rb_problem *problem = rb_problem_new(&spec, &context, error);
    rb_calculator_free(context.calculator);
    return problem && rb_problem_certify(problem, error) ? rb_abandon(problem) : problem;
}

static inline rb_problem *built_in(rb_spec spec, rb_context context) {
    rb_error error;
    rb_problem *problem = try_to_build(spec, context, &error);
    if (!problem) {
        fail_msg("%s: %s", spec.type->name, error.message);
        abort();
    }
    return problem;
}

#define BUILT(...) built_in((rb_spec){__VA_ARGS__}, (rb_context){.horizon = 10})

static inline void assert_mentions(const char *text, const char *words) {
    if (!strstr(text, words)) {
        fail_msg("\"%s\" does not mention \"%s\"", text, words);
    }
}

static inline void check_refused(const char *words, rb_spec spec) {
    rb_error error = {0};
    g_autoptr(rb_problem) problem = try_to_build(spec, (rb_context){.horizon = 10}, &error);
    assert_null(problem);
    assert_int_equal(error.status, RB_BAD_INPUT);
    assert_mentions(error.message, words);
}

#define assert_refused(words, ...) check_refused(words, (rb_spec){__VA_ARGS__})

static inline double value_at(const rb_problem *problem, const double *x, double *g) {
    rb_error error;
    g_autofree double *scratch = rb_problem_scratch(problem, 1, &error);
    return rb_problem_at(problem, x, g, scratch) + problem->offset;
}

static inline rb_status keep_last_point(void *last, const rb_point *points, G_GNUC_UNUSED rb_error *error) {
    *(rb_point *)last = points[0];
    return RB_OK;
}

/* Every measure after T steps. */
static inline rb_point end_of_run(const rb_problem *problem, rb_recipe recipe, uint64_t T) {
    rb_point last = {0};
    rb_job job = {problem, &recipe, .lanes = 1, .horizon = T, .calculator = rb_calculator_new()};
    rb_watch watch = {&T, 1, .wanted = (1U << RB_MEASURES) - 1, .context = &last, .record = keep_last_point};
    rb_outcome outcome;
    rb_error error;
    if (rb_trace(&job, &watch, &outcome, &error)) {
        fail_msg("%s", error.message);
    }
    rb_calculator_free(job.calculator);
    return last;
}

/* The same on the instance that is built for this run. */
static inline rb_point end_of_run_on(rb_spec spec, rb_recipe recipe, uint64_t T) {
    g_autoptr(rb_problem) problem = built_in(spec, (rb_context){.horizon = T, .recipe = &recipe});
    return end_of_run(problem, recipe, T);
}

static inline rb_finding finding_with(const char *name, const rb_problem *problem, const rb_facts *facts) {
    rb_error error;
    rb_finding finding = {0};
    const rb_property *property = rb_property_named(name, &error);
    if (!property || rb_check_property(property, problem, facts, 0, &finding, &error)) {
        fail_msg("%s", error.message);
    }
    return finding;
}

static inline rb_verdict verdict_on(const char *name, const rb_problem *problem) {
    return finding_with(name, problem, &problem->facts).verdict;
}

/* Sampling refutes nothing that the problem states. */
static inline void assert_conforms(const char *name, const rb_problem *problem) {
    rb_error error;
    if (rb_problem_verify(problem, &error)) {
        fail_msg("%s: %s", name, error.message);
    }
    for (const rb_property *property = rb_properties; property->name; property++) {
        const char *const of_convexity[] = {"convexity", "first-order-lower", "monotone-gradient",
                                            "hessian",   "local-minima",      NULL};
        bool unclaimed = g_strv_contains(of_convexity, property->name)
                             ? !(problem->facts.traits & RB_CONVEX)
                             : g_str_equal(property->name, "quadratic");
        rb_finding finding =
            unclaimed ? (rb_finding){0} : finding_with(property->name, problem, &problem->facts);
        if (finding.verdict > RB_HOLDS) {
            fail_msg("%s, %s: %s", name, property->name, finding.reason);
        }
    }
}
