/* The rows that a stochastic run samples. They are drawn ahead, so that each is in cache when it is needed.
 */
#pragma once

#include <glib.h>
#include <stdint.h>

#include <ratebench/error.h>

enum { RB_DRAWS = 512 };

typedef struct rb_draws {
    GRand *random;
    uint32_t choices, *rows;
    size_t next, room; /* rows[next .. room) are still to be taken */
} rb_draws;

/* The draws start as zeros, and are cleared even after a failure. */
rb_status rb_draws_start(rb_draws *draws, uint64_t seed, size_t choices, rb_error *error);
void rb_draws_clear(rb_draws *draws);

/* Before the first take: allows takes of this many rows. Up to RB_DRAWS are allowed anyway. */
rb_status rb_draws_reserve(rb_draws *draws, size_t count, rb_error *error);

/* The next rows, valid until the next take. RB_ROWS_AHEAD more follow them. */
const uint32_t *rb_draws_take(rb_draws *draws, size_t count);
