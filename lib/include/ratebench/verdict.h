/* Turning comparisons into a verdict. Both `holds` and `violated` need the unfavourable end of every
 * interval, and nothing passes by default. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* In rising order of precedence: the verdict on several things is the largest of theirs. */
typedef enum rb_verdict { RB_NOT_APPLICABLE, RB_HOLDS, RB_INCONCLUSIVE, RB_VIOLATED } rb_verdict;

const char *rb_verdict_name(rb_verdict verdict);

/* A tight bound holds within this relative distance. */
#define RB_TIGHT 1e-9

/* One instance of "small ≤ large" at step T. */
typedef struct rb_comparison {
    double T;
    double small, large;
    double below, above; /* small − large may truly be this much lower, or this much higher */
    double floor;        /* the rounding error of small − large */
    bool at_least;       /* what was measured is the large side */
} rb_comparison;

/* Start from all zeros. */
typedef struct rb_tally {
    rb_verdict verdict;
    size_t points;            /* comparisons judged */
    size_t under_floor;       /* those left out, because both sides lie under the rounding floor */
    double worst_ratio, at_T; /* the largest small/large, once points > 0 */
    rb_comparison first;      /* the first comparison that gave the verdict */
} rb_tally;

/* A NaN that was measured is a violation; one in the limit is inconclusive. */
void rb_tally_add(rb_tally *tally, const rb_comparison *comparison);
