/* The differences between two results folders, in time linear in their size. */
#pragma once

#include "diff/compare.h"

typedef struct difference {
    change_kind kind;
    topic what;
    const char *label, *detail;
} difference;

typedef struct differences {
    GArray *found; /* of difference */
    size_t compared;
    GStringChunk *texts;
} differences;

/* `tolerance` is the relative change of a gap that still counts as rounding. The result needs clearing even
 * after a failure. */
rb_status diff_folders(differences *result, const char *old_path, const char *new_path, double tolerance,
                       rb_error *error);
void differences_clear(differences *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(differences, differences_clear)
