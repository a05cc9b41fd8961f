#include "problems/optimum/cholesky.h"

#include <cblas.h>
#include <float.h>
#include <lapacke.h>
#include <math.h>

rb_cholesky rb_cholesky_take(rb_pool *pool, size_t order) {
    rb_cholesky system = {.order = order};
    system.matrix = rb_take(pool, order * order);
    system.scale = rb_take(pool, order);
    return system;
}

void rb_cholesky_reset(rb_cholesky *system, const double *base) {
    size_t bytes = system->order * system->order * sizeof *base;
    if (base) {
        memcpy(system->matrix, base, bytes);
    } else {
        memset(system->matrix, 0, bytes);
    }
}

/* Fills the lower triangle with the matrix, scaled to a unit diagonal so that the units of the unknowns do
 * not matter, and shifted. The upper triangle is left for another try. */
static void mirror(rb_cholesky *system, double shift) {
    size_t d = system->order;
    for (size_t j = 0; j < d; j++) {
        double *column = system->matrix + j * d;
        column[j] = 1 + shift;
        for (size_t i = j + 1; i < d; i++) {
            column[i] = system->matrix[i * d + j] * system->scale[i] * system->scale[j];
        }
    }
}

void rb_cholesky_factor(rb_cholesky *system) {
    size_t d = system->order;
    for (size_t j = 0; j < d; j++) {
        double diagonal = system->matrix[j * d + j];
        system->scale[j] = diagonal > 0 ? 1 / sqrt(diagonal) : 0;
    }
    double shift = 2 * DBL_EPSILON;
    do {
        mirror(system, shift);
        shift *= 8;
    } while (LAPACKE_dpotrf_work(LAPACK_COL_MAJOR, 'L', d, system->matrix, d) && shift < 1);
}

void rb_cholesky_solve(const rb_cholesky *system, double *x) {
    size_t d = system->order;
    for (size_t j = 0; j < d; j++) {
        x[j] *= system->scale[j];
    }
    cblas_dtrsv(CblasColMajor, CblasLower, CblasNoTrans, CblasNonUnit, d, system->matrix, d, x, 1);
    cblas_dtrsv(CblasColMajor, CblasLower, CblasTrans, CblasNonUnit, d, system->matrix, d, x, 1);
    for (size_t j = 0; j < d; j++) {
        x[j] *= system->scale[j];
    }
}
