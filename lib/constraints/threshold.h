/* What the simplex and the l1 ball share. */
#pragma once

#include <stddef.h>

/* The nearest point with entries ≥ 0 that add up to a given sum is max(0, (v − shift) − level). The two
 * are kept apart so that a huge entry does not swallow the sum. */
typedef struct rb_threshold {
    double shift, level;
} rb_threshold;

/* Overwrites `values`. The threshold is NaN where one of them is NaN or +∞. */
rb_threshold rb_find_threshold(double *values, size_t count, double sum);

static inline double rb_above(rb_threshold threshold, double value) {
    double excess = (value - threshold.shift) - threshold.level;
    return excess < 0 ? 0 : excess;
}
