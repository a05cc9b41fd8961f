/* What the columns of another tool's file are for, where the user did not say. */
#pragma once

#include "traces/frame.h"

typedef enum column_role {
    ROLE_OTHER,
    ROLE_STEP,
    ROLE_CLOCK,
    ROLE_SOLVER,
    ROLE_REPETITION,
    ROLE_OPTIMUM,
    ROLE_GAP,
    ROLE_BAND, /* W&B's least and greatest value beside each metric */
    ROLE_UNNAMED
} column_role;

/* What the column's name suggests. */
column_role role_of(const frame *data, size_t column);

/* Each takes the one column that fits, or refuses with the choices. `taken` marks columns that have
 * another use. */
rb_status guess_x(const frame *data, const bool *taken, size_t *x, rb_error *error);
rb_status guess_y(const frame *data, const bool *taken, size_t *y, rb_error *error);

/* The quoted names of the marked columns, parted by commas. The caller frees it. */
char *column_list(const frame *data, const bool *marked);
