/* From a request to its curves, with a note on each thing that was assumed or left out. */
#pragma once

#include "traces/trace.h"

typedef struct trace_set {
    GPtrArray *frames, *traces;
} trace_set;

/* `reserved` names columns that formulas read, which are not guessed to be x or y. The set needs clearing
 * even after a failure. */
rb_status traces_load(trace_set *set, const request *asked, const GPtrArray *reserved, rb_error *error);
void trace_set_clear(trace_set *set);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(trace_set, trace_set_clear)
