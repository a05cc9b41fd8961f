/* Oracles for stochastic methods, on a problem with a model: ∇fᵢ(x) = slopeᵢ(x)·aᵢ + 2·ridge·x.
 *
 * A step costs no more than its row, however many columns there are, because rb_drift is put off. While it
 * is, run->x is out of date for all but these functions and rb_prox; rb_settle brings it up to date. */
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

/* x += push·aᵢ */
void rb_add_row_by(rb_run *run, rb_batch *x, const rb_lanes *push, size_t row);

static inline void rb_add_row(rb_run *run, rb_batch *x, rb_lanes push, size_t row) {
    rb_add_row_by(run, x, &push, row);
}

/* The dense part of a step: run->x −= step·(2·ridge·run->x + mean), after adding run->x to `sum`. Either
 * batch may be NULL. Until rb_settle they must stay the same batches, and only rb_add_row may change `mean`.
 */
void rb_drift(rb_run *run, const rb_batch *mean, rb_batch *sum);

void rb_settle(rb_run *run);

/* For a method's `refuses`. */
const char *rb_needs_rows(const rb_problem *problem);
