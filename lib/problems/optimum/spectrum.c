/* Forming AᵀA squares the condition number, so it serves only well-conditioned data. Otherwise A is reduced
 * by QR to a matrix M of full row rank with MᵀM = AᵀA/n, whose singular values are taken. */
#include "problems/optimum/spectrum.h"

#include <cblas.h>
#include <float.h>
#include <lapacke.h>
#include <math.h>

#include "problems/optimum/cholesky.h"
#include "problems/optimum/rows.h"

/* M: column-major until its rank is revealed, and row-major after. */
typedef struct root {
    double *entries;
    size_t rows;
    double spread; /* the ratio of the longest column to the shortest that is not 0 */
    size_t filled; /* the columns that are not 0 */
} root;

bool rb_spectrum_is_affordable(const rb_data *data) {
    double n = data->rows, d = data->columns, side = fmin(n, d);
    return side <= 1000 && side * d <= 4e6 && n * d * side <= 2e10 + 1000 * rb_pass_cost(data);
}

static rb_status check(rb_pool *pool, lapack_int info) {
    return info ? rb_fail(pool->error, RB_FAILURE, "LAPACK could not factorise the data (code %d)", info)
                : RB_OK;
}

/* Leaves the rank at 0 where the data is too ill-conditioned. */
static rb_status from_gram(rb_pool *pool, const rb_data *data, rb_spectrum *spectrum) {
    size_t d = data->columns;
    double *values = spectrum->values;
    rb_gram_add(data, NULL, spectrum->vectors);
    cblas_dscal(d * d, -1, spectrum->vectors, 1); /* LAPACK's eigenvalues rise */
    rb_status status =
        check(pool, LAPACKE_dsyevd(LAPACK_COL_MAJOR, 'V', 'U', d, spectrum->vectors, d, values));
    cblas_dscal(d, -1, values, 1);
    if (!status && values[d - 1] > 1e-5 * values[0]) {
        spectrum->rank = d;
        spectrum->least = values[d - 1] - (8 + d) * DBL_EPSILON * values[0];
    }
    return status;
}

/* Copies rows of A/√n into a column-major matrix. */
static void gather(const rb_data *data, size_t first, size_t count, double *matrix) {
    double scale = 1 / sqrt(data->rows);
    memset(matrix, 0, count * data->columns * sizeof *matrix);
    for (size_t i = 0; i < count; i++) {
        rb_row row = rb_row_of(data, first + i);
        for (size_t k = 0; k < row.count; k++) {
            matrix[rb_column_of(row, k) * count + i] = scale * row.values[k];
        }
    }
}

/* The triangle of a QR factorisation, built up block by block, or the rows themselves if they are fewer. */
static rb_status compress(rb_pool *pool, const rb_data *data, root *m) {
    enum { BLOCK = 1024, PANEL = 16 };
    size_t n = data->rows, d = data->columns, panel = MIN(d, PANEL);
    m->rows = MIN(n, d);
    m->entries = rb_take(pool, m->rows * d);
    double *block = rb_take(pool, n > d ? BLOCK * d : 0), *work = rb_take(pool, n > d ? 2 * panel * d : 0);
    if (pool->status) {
        return pool->status;
    }
    if (n <= d) {
        gather(data, 0, n, m->entries);
        return RB_OK;
    }
    for (size_t first = 0; first < n; first += BLOCK) {
        size_t count = MIN(BLOCK, n - first);
        gather(data, first, count, block);
        LAPACKE_dtpqrt_work(LAPACK_COL_MAJOR, count, d, 0, panel, m->entries, d, block, count, work, panel,
                            work + panel * d);
    }
    return RB_OK;
}

/* Drops the rows that are rounding. Columns are given length 1 for this, so that their units do not matter.
 */
static rb_status reveal_rank(rb_pool *pool, size_t d, double noise, root *m) {
    size_t rows = m->rows, rank = 0, filled = 0;
    double *lengths = rb_take(pool, d), *reflectors = rb_take(pool, rows), *kept = rb_take(pool, rows * d);
    lapack_int *pivots = rb_take_items(pool, d, sizeof *pivots);
    if (pool->status) {
        return pool->status;
    }
    double longest = 0, shortest = INFINITY;
    for (size_t j = 0; j < d; j++) {
        lengths[j] = cblas_dnrm2(rows, m->entries + j * rows, 1);
        if (lengths[j] > 0) {
            cblas_dscal(rows, 1 / lengths[j], m->entries + j * rows, 1);
            filled++;
            longest = fmax(longest, lengths[j]);
            shortest = fmin(shortest, lengths[j]);
        }
    }
    rb_status status =
        check(pool, LAPACKE_dgeqp3(LAPACK_COL_MAJOR, rows, d, m->entries, rows, pivots, reflectors));
    while (!status && rank < rows && fabs(m->entries[rank * rows + rank]) > noise) {
        rank++;
    }
    for (size_t k = 0; k < d && rank > 0; k++) {
        const double *column = m->entries + k * rows;
        size_t j = pivots[k] - 1, used = MIN(k + 1, rank);
        while (used > 0 && fabs(column[used - 1]) <= noise) {
            used--;
        }
        for (size_t i = 0; i < used; i++) {
            kept[i * d + j] = lengths[j] * column[i];
        }
    }
    *m = (root){kept, rank, longest / shortest, filled};
    return status;
}

/* Takes Mᵀ. Jacobi's method is slower, but finds small singular values under any scaling of A's columns. */
static rb_status decompose(rb_pool *pool, const root *m, double noise, rb_spectrum *spectrum) {
    size_t d = spectrum->dimension, rank = m->rows;
    double *values = spectrum->values, *right = rb_take(pool, rank * rank), scales[7] = {1, 1};
    if (pool->status) {
        return pool->status;
    }
    lapack_int counts[3];
    rb_status status =
        check(pool, m->spread > 1e4
                        ? LAPACKE_dgejsv(LAPACK_COL_MAJOR, 'F', 'U', 'V', 'N', 'N', 'N', d, rank, m->entries,
                                         d, values, spectrum->vectors, d, right, rank, scales, counts)
                        : LAPACKE_dgesdd(LAPACK_COL_MAJOR, 'S', d, rank, m->entries, d, values,
                                         spectrum->vectors, d, right, rank));
    cblas_dscal(rank, scales[0] / scales[1], values, 1);
    spectrum->least = pow(fmax(0, values[rank - 1] - noise * values[0]), 2);
    for (size_t k = 0; k < rank && values[k] * values[k] > 0; k++) {
        values[k] *= values[k];
        spectrum->rank++;
    }
    return status;
}

rb_status rb_spectrum_take(rb_pool *pool, const rb_data *data, rb_spectrum *spectrum) {
    size_t n = data->rows, d = data->columns;
    *spectrum = (rb_spectrum){.dimension = d, .is_accurate = true};
    spectrum->values = rb_take(pool, MIN(n, d));
    spectrum->vectors = rb_take(pool, MIN(n, d) * d);
    g_auto(rb_pool) work = {pool->error};
    rb_status status = pool->status;
    if (!status && n >= d) {
        status = from_gram(&work, data, spectrum);
    }
    if (status || spectrum->rank) {
        return status;
    }
    root m = {0};
    double noise = DBL_EPSILON * (32 + 2 * sqrt(n + d));
    if ((status = compress(&work, data, &m)) || (status = reveal_rank(&work, d, noise, &m)) || !m.rows) {
        return status;
    }
    spectrum->is_accurate = m.rows == m.filled || m.spread <= 1e6;
    return decompose(&work, &m, noise, spectrum);
}

void rb_spectrum_analyse(const rb_spectrum *spectrum, const double *x, double *coordinates) {
    size_t d = spectrum->dimension;
    cblas_dgemv(CblasRowMajor, CblasNoTrans, spectrum->rank, d, 1, spectrum->vectors, d, x, 1, 0, coordinates,
                1);
}

void rb_spectrum_add(const rb_spectrum *spectrum, double factor, const double *coordinates, double *x) {
    size_t d = spectrum->dimension;
    cblas_dgemv(CblasRowMajor, CblasTrans, spectrum->rank, d, factor, spectrum->vectors, d, coordinates, 1, 1,
                x, 1);
}
