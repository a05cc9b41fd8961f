/* The largest eigenvalue of AᵀA/n: from the matrix itself where that is cheap, else by Lanczos' method. */
#include <cblas.h>
#include <lapacke.h>
#include <math.h>

#include "base/random.h"
#include "problems/optimum/cholesky.h"
#include "problems/optimum/rows.h"
#include "problems/optimum/spectrum.h"

enum { LANCZOS_STEPS = 1000 };

static rb_status by_gram(rb_pool *pool, const rb_data *data, double *value) {
    size_t d = data->columns;
    rb_cholesky gram = rb_cholesky_take(pool, d);
    if (pool->status) {
        return pool->status;
    }
    rb_gram_add(data, NULL, gram.matrix);
    lapack_int found = 0, support[2];
    if (LAPACKE_dsyevr(LAPACK_COL_MAJOR, 'N', 'I', 'U', d, gram.matrix, d, 0, 0, d, d, 0, &found, gram.scale,
                       NULL, 1, support)) {
        return rb_fail(pool->error, RB_FAILURE, "LAPACK could not find the data's largest singular value");
    }
    *value = gram.scale[0];
    return RB_OK;
}

/* The tridiagonal matrix's top eigenvalue, and the residual of its Ritz vector, which bounds its error. */
static double ritz_value(size_t order, const double *diagonal, const double *beside, double *residual) {
    double a[LANCZOS_STEPS], b[LANCZOS_STEPS], values[LANCZOS_STEPS], vector[LANCZOS_STEPS];
    lapack_int found = 0, failed[LANCZOS_STEPS];
    memcpy(a, diagonal, order * sizeof *a);
    memcpy(b, beside, order * sizeof *b);
    if (LAPACKE_dstevx(LAPACK_COL_MAJOR, 'V', 'I', order, a, b, 0, 0, order, order, 0, &found, values, vector,
                       order, failed)) {
        *residual = INFINITY;
        return 0;
    }
    *residual = fabs(beside[order - 1] * vector[order - 1]);
    return values[0];
}

static rb_status by_lanczos(rb_pool *pool, const rb_data *data, double *value) {
    size_t d = data->columns;
    double *v = rb_take(pool, d), *next = rb_take(pool, d), *image = rb_take(pool, data->rows);
    if (pool->status) {
        return pool->status;
    }
    gsl_rng *random = rb_random_new(1, RB_FOR_CHECK);
    for (size_t j = 0; j < d; j++) {
        v[j] = gsl_rng_uniform(random) - 0.5;
    }
    gsl_rng_free(random);
    cblas_dscal(d, 1 / cblas_dnrm2(d, v, 1), v, 1);
    double diagonal[LANCZOS_STEPS], beside[LANCZOS_STEPS], residual = INFINITY, top = 0;
    for (size_t k = 0; k < LANCZOS_STEPS && residual > 1e-12 * top; k++) {
        if (k > 0) {
            cblas_dswap(d, v, 1, next, 1);
            cblas_dscal(d, 1 / beside[k - 1], v, 1);
            cblas_dscal(d, -beside[k - 1], next, 1);
        }
        rb_rows_apply(data, v, image);
        cblas_dscal(data->rows, 1.0 / data->rows, image, 1);
        rb_rows_add(data, image, next);
        diagonal[k] = cblas_ddot(d, v, 1, next, 1);
        cblas_daxpy(d, -diagonal[k], v, 1, next, 1);
        beside[k] = cblas_dnrm2(d, next, 1);
        top = ritz_value(k + 1, diagonal, beside, &residual);
    }
    *value = top + residual;
    return RB_OK;
}

rb_status rb_largest_eigenvalue(const rb_data *data, double *value, rb_error *error) {
    g_auto(rb_pool) pool = {error};
    bool is_small = pow(data->columns, 3) <= 1e6 + 30 * rb_pass_cost(data) && data->columns <= RB_SMALL;
    return is_small ? by_gram(&pool, data, value) : by_lanczos(&pool, data, value);
}
