/* Takes the measures of a run. */
#pragma once

#include <ratebench/trace.h>

#include "kernels/kernels.h"
#include "run/driver.h"

enum { RB_COMPARED = 3 };

typedef struct rb_gauge {
    rb_driver *driver;
    uint32_t wanted;
    bool every_step; /* whether each iterate is evaluated */
    bool has_gradient;
    rb_totals totals;
    rb_note note;
    _Alignas(64) rb_lanes f;
    rb_lanes fw_gap, fw_gap_best;
    rb_batch *x_sum, *spare;
    double *z, z_gap[RB_COMPARED]; /* the points of comparison of any_z */
} rb_gauge;

/* The gauge starts as zeros, and is cleared even after a failure. */
rb_status rb_gauge_start(rb_gauge *gauge, rb_driver *driver, uint32_t wanted, rb_error *error);
void rb_gauge_clear(rb_gauge *gauge);

/* Adds the run's present step to the totals. Returns whether a live lane reached its target or overflowed. */
bool rb_gauge_note(rb_gauge *gauge, bool evaluate, bool at_horizon);

/* After a note: a point for each lane. */
void rb_gauge_read(rb_gauge *gauge, bool at_horizon, rb_point *points);

/* Whether a point can be read from a note that did not evaluate, and be given its f later. */
bool rb_gauge_can_wait(const rb_gauge *gauge, bool at_horizon);
void rb_gauge_read_value(rb_gauge *gauge, const rb_lanes *f, rb_point *points);

/* f with the l1 term added: f itself, or `sum`. */
const rb_lanes *rb_whole_value(const rb_problem *problem, const rb_batch *x, const rb_lanes *f,
                               rb_lanes *sum);
