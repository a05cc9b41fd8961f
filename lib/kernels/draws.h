/* The rows that a stochastic run samples. They are drawn ahead, so that each is in cache when it is needed.
 */
#pragma once

#include <glib.h>

#include <ratebench/data.h>

enum { RB_DRAWS_AHEAD = 16 };

typedef struct rb_draws {
    GRand *random; /* GLib's Mersenne twister gives the numbers of GSL's in half the time */
    uint32_t choices, share;
    size_t taken;
    uint32_t ring[RB_DRAWS_AHEAD];
} rb_draws;

/* Uniform, by rejecting what lies past the last whole share. */
static inline uint32_t rb_draws_fresh(const rb_draws *draws) {
    uint32_t row = 0;
    do {
        row = g_rand_int(draws->random) / draws->share;
    } while (row >= draws->choices);
    return row;
}

static inline rb_draws rb_draws_start(uint32_t seed, uint32_t choices) {
    rb_draws draws = {g_rand_new_with_seed(seed), choices, UINT32_MAX / choices};
    for (size_t i = 0; i < RB_DRAWS_AHEAD; i++) {
        draws.ring[i] = rb_draws_fresh(&draws);
    }
    return draws;
}

static inline void rb_draws_clear(rb_draws *draws) {
    g_clear_pointer(&draws->random, g_rand_free);
}

/* The row that will be taken after `skipped` others. */
static inline size_t rb_draws_peek(const rb_draws *draws, size_t skipped) {
    return draws->ring[(draws->taken + skipped) % RB_DRAWS_AHEAD];
}

static inline void rb_fetch(const void *start, size_t bytes) {
    for (size_t at = 0; at < MIN(bytes, 2048); at += 64) {
        __builtin_prefetch((const char *)start + at);
    }
}

/* It also starts a coming row on its way into the cache, and finds out where a later sparse one lies. */
static inline size_t rb_draws_take(rb_draws *draws, const rb_model *model) {
    const rb_data *data = model->data;
    size_t taken = rb_draws_peek(draws, 0), coming = rb_draws_peek(draws, RB_DRAWS_AHEAD / 2);
    size_t last = rb_draws_fresh(draws);
    draws->ring[draws->taken++ % RB_DRAWS_AHEAD] = last;
    __builtin_prefetch(&model->labels[coming]);
    if (data->starts) {
        size_t first = data->starts[coming], count = data->starts[coming + 1] - first;
        __builtin_prefetch(&data->starts[last]);
        rb_fetch(data->values + first, count * sizeof *data->values + 63);
        rb_fetch(data->indices + first, count * sizeof *data->indices + 63);
    } else {
        rb_fetch(data->values + coming * data->stride, data->columns * sizeof *data->values);
    }
    return taken;
}
