/* Which rows of a program the solver works with, and what the others may be worth. */
#pragma once

#include "worst_case/evidence.h"

typedef struct rb_selection {
    rb_map *map; /* lists the rows in use */
    bool *in_use;
    double *flow, *worst; /* scratch, for each vector */
} rb_selection;

/* The core rows, or all of them. The pool owns it. */
rb_selection rb_selection_new(rb_map *map, bool every_row, rb_pool *pool);

/* Adds the rows that the evidence's point violates most, or comes nearest to. */
void rb_selection_grow(rb_selection *selection, const rb_evidence *evidence);

/* How much the value at the evidence's point may owe to its violations. */
typedef struct rb_charges {
    double likely;
    double outside; /* for the rows left out, if every row were violated as much as the worst of them */
} rb_charges;

rb_charges rb_selection_charge(rb_selection *selection, const rb_evidence *evidence, const double *y);
