/* Whether one row of results got worse, beyond what rounding explains. */
#pragma once

#include "diff/snapshot.h"

typedef enum change_kind { REGRESSION, IMPROVEMENT, CHANGE, ADDITION, NO_CHANGE } change_kind;

typedef struct leeway {
    double relative;    /* of a gap */
    bool other_machine; /* the last bits of every step may differ */
} leeway;

/* Describes the change in `detail`. */
change_kind compare_entries(topic what, const entry *old, const entry *new, const leeway *allowed,
                            GString *detail);

/* For a row that the new folder lacks. */
change_kind judge_loss(const entry *old);
