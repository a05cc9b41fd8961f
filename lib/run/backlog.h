/* Recorded points that still lack their f. For a stochastic method a pass over the data costs as much as
 * thousands of steps, so the iterates of several recorded steps wait here and share one. */
#pragma once

#include <ratebench/trace.h>

#include "problems/model.h"

typedef struct rb_backlog {
    size_t lanes, count, room; /* steps that wait, and that may; no room means that waiting does not pay */
    rb_batch *iterates[RB_BATCHES_AT_ONCE]; /* lane k of step i is number i·lanes + k, counting across them */
    rb_point *points;                       /* in the same order */
} rb_backlog;

/* The backlog starts as zeros, and is cleared even after a failure. */
rb_status rb_backlog_start(rb_backlog *backlog, const rb_job *job, rb_error *error);
void rb_backlog_clear(rb_backlog *backlog);

/* Keeps a copy of x, and returns room for its points. */
rb_point *rb_backlog_add(rb_backlog *backlog, const rb_batch *x);

/* Writes f − offset, l1 term included, for each step that waits. */
void rb_backlog_evaluate(const rb_backlog *backlog, const rb_job *job, rb_lanes *f);
