/* Judging --at-most and --slope-at-most on other tools' curves. */
#pragma once

#include <ratebench/formula.h>

#include "results/layout.h"
#include "traces/trace.h"

/* One claim on one curve. */
typedef struct finding {
    check_result result;
    double failed_at; /* the first step with that verdict, unless it holds */
    double *bound;    /* at each of the curve's steps, or NULL */
} finding;

typedef struct trace_claim {
    char *name;                /* the claim in words */
    const rb_formula *formula; /* NULL for a claim on the slope */
    finding *findings;         /* for each curve */
    check_summary summary;
} trace_claim;

typedef struct claim_set {
    rb_calculator *calculator;
    GPtrArray *constants; /* the names that --let gave */
    GPtrArray *columns;   /* the other names that formulas read */
    trace_claim *claims;
    size_t count, curves;
} claim_set;

/* The set needs clearing even after a failure. */
rb_status claims_compile(claim_set *set, const request *asked, rb_error *error);
rb_status claims_judge(claim_set *set, const request *asked, const GPtrArray *traces, rb_error *error);
void claim_set_clear(claim_set *set);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(claim_set, claim_set_clear)
