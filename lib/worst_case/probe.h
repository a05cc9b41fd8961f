/* The hardest of a few simple functions. A program that lacks rows often has the right value, but at a point
 * that no function passes through; one of these then closes the interval without the other rows. */
#pragma once

#include "worst_case/transcript.h"

typedef struct rb_probe {
    double value;    /* of the metric, rounded down; 0 where the class has no such functions */
    rb_data *points; /* as in rb_worst_case, in the program's units; the pool owns them */
} rb_probe;

rb_status rb_probe_class(const rb_transcript *transcript, rb_probe *probe, rb_pool *pool);
