/* Cholesky's factorisation by tiles. Matrices are stored by rows, and only their lower triangle is used. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* False if the matrix is not positive definite. The result does not depend on the threads. */
bool rb_factor_by_tiles(double *matrix, size_t order, int threads);
void rb_solve_factored(const double *factor, size_t order, double *x);
