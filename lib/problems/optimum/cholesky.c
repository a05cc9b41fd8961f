#include "problems/optimum/cholesky.h"

#include <cblas.h>
#include <float.h>
#include <math.h>

#include "problems/optimum/rows.h"

rb_cholesky rb_cholesky_take(rb_pool *pool, size_t order) {
    rb_cholesky system = {.order = order};
    system.matrix = rb_take(pool, order * order);
    system.block = rb_take(pool, order * RB_GRAM_BLOCK);
    system.scale = rb_take(pool, order);
    system.work = rb_take(pool, 2 * order);
    system.pivots = rb_take_items(pool, order, sizeof *system.pivots);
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

/* The diagonal is scaled to 1 first, so that the rank does not depend on the units of the unknowns. */
void rb_cholesky_factor(rb_cholesky *system) {
    size_t d = system->order;
    double *scale = system->scale;
    for (size_t j = 0; j < d; j++) {
        double *column = system->matrix + j * d;
        scale[j] = column[j] > 0 ? 1 / sqrt(column[j]) : 0;
        for (size_t i = 0; i <= j; i++) {
            column[i] = column[i] * scale[i] * scale[j];
        }
    }
    LAPACKE_dpstrf_work(LAPACK_COL_MAJOR, 'U', d, system->matrix, d, system->pivots, &system->rank,
                        8 * DBL_EPSILON, system->work);
}

void rb_cholesky_solve(const rb_cholesky *system, double *x) {
    size_t d = system->order, rank = system->rank;
    for (size_t k = 0; k < rank; k++) {
        size_t j = system->pivots[k] - 1;
        system->work[k] = system->scale[j] * x[j];
    }
    cblas_dtrsv(CblasColMajor, CblasUpper, CblasTrans, CblasNonUnit, rank, system->matrix, d, system->work,
                1);
    cblas_dtrsv(CblasColMajor, CblasUpper, CblasNoTrans, CblasNonUnit, rank, system->matrix, d, system->work,
                1);
    memset(x, 0, d * sizeof *x);
    for (size_t k = 0; k < rank; k++) {
        size_t j = system->pivots[k] - 1;
        x[j] = system->scale[j] * system->work[k];
    }
}
