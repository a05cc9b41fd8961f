/* Fitting a convergence rate to a curve. */
#pragma once

#include <ratebench/verdict.h>

typedef enum rb_rate_kind {
    RB_UNCLEAR,
    RB_POWER,
    RB_LINEAR,
    RB_FINITE,
    RB_STALLED,
    RB_DIVERGED
} rb_rate_kind;

/* Numbers that do not apply to the kind are NaN. */
typedef struct rb_rate {
    rb_rate_kind kind;
    double slope, slope_low, slope_high; /* of log y against log t, with its 95% interval */
    double factor;                       /* per step, where linear */
    double from, to;    /* the window of t that was fitted; where finite, the step that ended it */
    size_t left_out;    /* points that were not finite, or not above the floor */
    const char *reason; /* a constant text on why there is no rate, or a rough one; or NULL */
} rb_rate;

typedef struct rb_curve {
    const double *t, *y; /* t rises; points with t ≤ 0 are passed over */
    size_t count;
    double floor; /* values up to this are rounding, or error in f*; 0 where unknown */
} rb_curve;

const char *rb_rate_kind_name(rb_rate_kind kind);

/* The rate of a curve that is expected to fall, in a window past the transient and above the floor. */
rb_rate rb_fit_rate(const rb_curve *curve);

/* The power law of a few points that may rise, such as the steps needed against κ or ε. */
rb_rate rb_fit_scaling(const rb_curve *curve);

/* The verdict on "low ≤ slope ≤ high"; low is −INFINITY for slope_at_most. */
rb_verdict rb_judge_slope(const rb_rate *rate, double low, double high);
