/* Oracles for stochastic methods, on a problem with a model: ∇fᵢ(x) = slopeᵢ(x)·aᵢ + 2·ridge·x. */
#pragma once

#include <ratebench/method.h>

/* A row, uniformly and with replacement. The lanes share it. */
size_t rb_draw(rb_run *run);

void rb_slope_into(rb_run *run, rb_lanes *slope, size_t row, const rb_batch *x);

static inline rb_lanes rb_slope(rb_run *run, size_t row, const rb_batch *x) {
    rb_lanes slope = {0};
    rb_slope_into(run, &slope, row, x);
    return slope;
}

/* x = keep·x + push·aᵢ; a NULL keep is 1. */
void rb_blend_row_by(const rb_run *run, rb_batch *x, const rb_lanes *keep, const rb_lanes *push, size_t row);

static inline void rb_blend_row(const rb_run *run, rb_batch *x, rb_lanes keep, rb_lanes push, size_t row) {
    rb_blend_row_by(run, x, &keep, &push, row);
}

static inline void rb_add_row(const rb_run *run, rb_batch *x, rb_lanes push, size_t row) {
    rb_blend_row_by(run, x, NULL, &push, row);
}

/* For a method's `refuses`. */
const char *rb_needs_rows(const rb_problem *problem);
