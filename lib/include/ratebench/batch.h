/* Runs move in lockstep: a batch holds one point for each run, and each run is a lane. */
#pragma once

#include <stdint.h>

#include <ratebench/error.h>

enum { RB_LANES = 16 };

/* A number for each lane. Arithmetic works lane by lane, also with plain doubles: 1 - eta * mu. */
typedef double rb_lanes __attribute__((vector_size(RB_LANES * sizeof(double)), aligned(16)));

typedef struct rb_batch {
    size_t dimension;
    size_t lanes;     /* those in use; the others, up to the width, may hold anything */
    size_t width;     /* 1, 8 or 16 */
    double *data;     /* coordinate j of lane k is data[j * width + k] */
    uint64_t version; /* counts writes, so that an oracle's answer can be reused */
} rb_batch;

#define RB_EACH_LANE(k, batch) for (size_t k = 0; (k) < (batch)->lanes; (k)++)

/* The same number in every lane. */
#define rb_all(value) ((rb_lanes){0} + (double)(value))

/* All zero. */
rb_batch *rb_batch_new(size_t dimension, size_t lanes, rb_error *error);
void rb_batch_free(rb_batch *batch);

/* A batch of one over the caller's array. */
rb_batch rb_batch_over(double *point, size_t dimension);

void rb_get_lane(const rb_batch *batch, size_t lane, double *point);
void rb_set_lane(rb_batch *batch, size_t lane, const double *point);
void rb_copy(rb_batch *out, const rb_batch *x);

/* out = a·x + b·y, where out may be x or y. Lanes cross the library's boundary by address, because
 * compilers disagree on how to pass them by value. */
void rb_combine_by(rb_batch *out, const rb_lanes *a, const rb_batch *x, const rb_lanes *b, const rb_batch *y);

static inline void rb_combine(rb_batch *out, rb_lanes a, const rb_batch *x, rb_lanes b, const rb_batch *y) {
    rb_combine_by(out, &a, x, &b, y);
}

/* x += y */
void rb_add(rb_batch *x, const rb_batch *y);

/* out = x + b·y */
void rb_move_by(rb_batch *out, const rb_batch *x, const rb_lanes *b, const rb_batch *y);

static inline void rb_move(rb_batch *out, const rb_batch *x, rb_lanes b, const rb_batch *y) {
    rb_move_by(out, x, &b, y);
}
