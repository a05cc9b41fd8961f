/* What an iterate proves. These checks start from the program's own numbers and trust nothing of the solver.
 */
#pragma once

#include "worst_case/program.h"

typedef struct rb_evidence {
    const rb_sdp *program;
    double *vectors; /* the primal point: the program's vectors in an orthonormal basis */
    double *excess;  /* for each row of the program, its side less its limit */
    double *size;    /* and the size of its terms */
    double *table, *slack, *doubt, *lengths, *scratch;
} rb_evidence;

/* The pool owns it. */
rb_evidence rb_evidence_new(const rb_sdp *program, rb_pool *pool);

/* Fills in `excess` and `size` from `vectors` and f. True if every row holds by more than its rounding. */
bool rb_check_primal(rb_evidence *evidence, const double *f);

/* The upper bound that multipliers y of some rows prove, or infinity. Leaves those of f ≥ 0 at the end of
 * `slack`. Any positive `lengths` are valid; those of the basis at the optimum lose least. */
double rb_check_dual(rb_evidence *evidence, const rb_map *rows, const double *y);
