/* Solving a program: start from its core rows, and add the others as they are violated. */
#pragma once

#include "worst_case/program.h"

/* The widths at which an interval counts as converged. */
#define RB_RELATIVE_WIDTH 1e-6
#define RB_ABSOLUTE_WIDTH 1e-9

typedef struct rb_solve_options {
    int threads;
    bool strict;     /* the point must satisfy every row with room to spare */
    bool every_row;  /* start from the full program */
    double attained; /* a value that some function is known to reach */
} rb_solve_options;

typedef struct rb_solution {
    double lower, upper;
    double estimate;     /* between them */
    double *multipliers; /* that prove `upper`: for each row of the program, then for each f ≥ 0 */
    double *vectors, *f; /* a nearly optimal point, as in evidence.h */
    bool has_point;      /* only if it beats what was attained */
    size_t too_large;    /* the size of a Newton system that was over the limit, or 0 */
    size_t iterations;
    double flops;
} rb_solution;

/* Fails only for lack of memory. The pool owns the solution. */
rb_status rb_solve_rounds(const rb_sdp *program, rb_solve_options options, rb_solution *solution,
                          rb_pool *pool);
