/* Telling apart the runs that share one file. */
#pragma once

#include "traces/frame.h"

typedef struct point {
    double T;
    size_t row;
    uint32_t curve, run; /* a curve is the mean of runs that are repetitions of each other */
} point;

typedef struct grouping {
    point *points;
    size_t count;
    size_t replaced, replacing_row; /* the rows that gave way to later ones, and the first of those */
    bool *splits, *pools;           /* for each column, whether it tells curves apart, or repetitions */
} grouping;

/* Numbers the curves and runs by the columns marked in `splits`, by those that name a solver, and by any
 * other that explains why the steps go back; and marks those. It passes over the columns in `taken`. */
rb_status group_points(const frame *data, const bool *taken, grouping *groups, rb_error *error);

/* Sorts the points by curve and T. Of a run's rows for one T, only the last is kept. Refuses where that
 * would splice two runs that each start from the beginning. */
rb_status order_points(const frame *data, grouping *groups, rb_error *error);
