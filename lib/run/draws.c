#include "run/draws.h"

#include "base/random.h"
#include "kernels/kernels.h"

rb_status rb_draws_start(rb_draws *draws, uint64_t seed, size_t choices, rb_error *error) {
    if (choices > UINT32_MAX) {
        return rb_fail(error, RB_BAD_INPUT, "a stochastic method takes at most 4e9 rows");
    }
    /* GLib's Mersenne twister gives the numbers of GSL's in half the time. */
    draws->random = g_rand_new_with_seed(rb_stream_seed(seed, RB_FOR_METHOD));
    draws->choices = choices;
    return rb_draws_reserve(draws, RB_DRAWS, error);
}

void rb_draws_clear(rb_draws *draws) {
    g_clear_pointer(&draws->random, g_rand_free);
    free(draws->rows);
}

rb_status rb_draws_reserve(rb_draws *draws, size_t count, rb_error *error) {
    free(draws->rows);
    draws->next = draws->room = MAX(count, RB_DRAWS) + RB_ROWS_AHEAD;
    draws->rows = rb_allocate(draws->room, sizeof *draws->rows, error);
    return draws->rows ? RB_OK : error->status;
}

/* Uniform, by rejecting what lies past the last whole share. */
static RB_OUT_OF_LINE void refill(rb_draws *draws) {
    const uint32_t share = UINT32_MAX / draws->choices;
    size_t kept = draws->room - draws->next;
    memmove(draws->rows, draws->rows + draws->next, kept * sizeof *draws->rows);
    while (kept < draws->room) {
        uint32_t row = g_rand_int(draws->random) / share;
        if (row < draws->choices) {
            draws->rows[kept++] = row;
        }
    }
    draws->next = 0;
}

const uint32_t *rb_draws_take(rb_draws *draws, size_t count) {
    if (draws->next + count + RB_ROWS_AHEAD > draws->room) {
        refill(draws);
    }
    draws->next += count;
    return draws->rows + draws->next - count;
}
