/* Computing the batches that the store lacks. */
#pragma once

#include "sweep/plan.h"

typedef struct shard {
    size_t index, count; /* a count of 0 is the whole sweep */
} shard;

rb_status schedule_run(plan *sweep, shard share, rb_error *error);

/* Prints what the sweep would take. */
void schedule_estimate(const plan *sweep, bool as_csv);
