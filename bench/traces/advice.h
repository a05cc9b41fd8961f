/* Notes on what was assumed about another tool's file, and on what to give if that was wrong. */
#pragma once

#include "traces/trace.h"

/* `by` marks the columns that the user grouped by. The points are in order. */
void advise_on_groups(const frame *data, const grouping *groups, const bool *by, size_t x, size_t y,
                      bool offset_unknown);

/* For the curves of one file. */
void advise_on_values(const trace *const *curves, size_t count);
