/* Dense Newton systems, which may be singular or badly scaled. */
#pragma once

#include "problems/optimum/pool.h"

/* Up to RB_SMALL columns a factorisation is the first choice, and past RB_DENSE_LIMIT none is made. */
enum { RB_SMALL = 500, RB_DENSE_LIMIT = 2000 };

typedef struct rb_cholesky {
    size_t order;
    double *matrix; /* the upper triangle, column-major: the caller fills it in before each factorisation */
    double *scale;
} rb_cholesky;

rb_cholesky rb_cholesky_take(rb_pool *pool, size_t order);

/* Sets the matrix to `base`, or to 0 if that is NULL. */
void rb_cholesky_reset(rb_cholesky *system, const double *base);

/* Raises the diagonal by as few units in the last place as make the matrix definite. */
void rb_cholesky_factor(rb_cholesky *system);

/* Replaces the right-hand side by the solution. */
void rb_cholesky_solve(const rb_cholesky *system, double *x);
