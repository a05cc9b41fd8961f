/* A primal-dual interior-point method on some rows of a program: Mehrotra's predictor and corrector with the
 * scaling of Nesterov and Todd, from an infeasible start. */
#pragma once

#include "worst_case/newton.h"

/* X = RΛRᵀ and the dual's matrix is R⁻ᵀΛR⁻¹. The iterate is kept in the basis R, where both are Λ. */
typedef struct rb_iterate {
    double *R;
    double *primal; /* Λ, f, and the slack of each row */
    double *dual;   /* Λ, the multipliers of f ≥ 0, and those of the rows, y */
    size_t rows;    /* how many of the map's rows it covers */
} rb_iterate;

typedef struct rb_interior {
    rb_map map; /* rows may be appended, after which rb_interior_adopt is due */
    rb_iterate now;
    double value, bound; /* the primal and dual objectives */
    double gap;          /* the complementarity */
    size_t iterations;
    double flops;
    struct rb_workspace *work;
} rb_interior;

/* The pool owns these. An iterate has room for all the rows of the program. */
rb_interior *rb_interior_new(const rb_sdp *program, rb_pool *pool);
rb_iterate rb_iterate_new(const rb_sdp *program, rb_pool *pool);
void rb_iterate_copy(const rb_sdp *program, rb_iterate *to, const rb_iterate *from);

/* Moves to a centred start with no rows, `reach` times as far out as the program's guesses. */
void rb_interior_start(rb_interior *method, double reach);
/* Extends the iterate to the rows that it lacks, and keeps it centred. */
void rb_interior_adopt(rb_interior *method);

/* One iteration. False where it cannot move. */
bool rb_interior_advance(rb_interior *method, rb_newton *system);

/* The program's vectors at the iterate, in an orthonormal basis. */
void rb_interior_vectors(const rb_interior *method, double *vectors);
/* The length there of each vector of the program's basis. */
void rb_interior_lengths(const rb_interior *method, double *lengths);
