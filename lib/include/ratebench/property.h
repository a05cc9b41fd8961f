/* Properties checked by sampling, which can refute but never prove. */
#pragma once

#include <ratebench/problem.h>
#include <ratebench/verdict.h>

typedef struct rb_finding {
    rb_verdict verdict;
    double worst_ratio; /* NaN where the property has none */
    size_t points;
    char reason[512]; /* the witness, the assumption that fails, or "no counterexample found" */
} rb_finding;

typedef struct rb_property {
    const char *name, *statement;
    const struct rb_sampler *sampler;
} rb_property;

/* Ends with a NULL name. */
extern const rb_property rb_properties[];

/* NULL, and the nearest name, where there is none. */
const rb_property *rb_property_named(const char *name, rb_error *error);

/* Tests a certified problem against the constants in `facts`, which need not be its own. */
rb_status rb_check_property(const rb_property *property, const rb_problem *problem, const rb_facts *facts,
                            uint64_t seed, rb_finding *finding, rb_error *error);

/* Fails, with a witness, where sampling refutes the problem's gradient or a fact that it states. */
rb_status rb_problem_verify(const rb_problem *problem, rb_error *error);
