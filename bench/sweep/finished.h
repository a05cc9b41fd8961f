/* A finished batch in the store: chunks of points, each lane by lane; then the steps to each epsilon, lane by
 * lane; then a trailer. */
#pragma once

#include "sweep/plan.h"

enum { CHUNK_POINTS = 256 };

typedef struct record_trailer {
    rb_facts facts; /* as the method sees them */
    uint64_t points;
    uint64_t reads_iterate;
} record_trailer;

typedef struct finished_batch {
    const plan *sweep;
    const store_record *stored; /* NULL where the batch is not finished */
    batch runs;
    record_trailer trailer;
} finished_batch;

/* Takes any record that kept at least the measures that the crew wants. */
rb_status finished_find(const plan *sweep, batch runs, finished_batch *record, rb_error *error);
/* Whether the measures that need every iterate are there. */
bool finished_has_every_step(const finished_batch *record);
/* Points first .. first + count − 1 of a lane, within one chunk, with only the measures that the crew wants.
 */
rb_status finished_read(const finished_batch *record, size_t lane, uint64_t first, size_t count,
                        rb_point *points, rb_error *error);
rb_status finished_read_reached(const finished_batch *record, size_t lane, double *reached, rb_error *error);

/* Runs a batch and commits its record. `watch` needs only its `advance` and `context`. */
rb_status finished_make(const plan *sweep, batch runs, const rb_job *job, rb_watch watch, rb_error *error);
