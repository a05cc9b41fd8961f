#include "worst_case/tiles.h"

#include <cblas.h>
#include <glib.h>
#include <lapacke.h>
#include <math.h>

enum { TILE = 96, BAND = 192, STRIP = 8, WORTH_THREADS = 600 };

/* rows ← rows·L⁻ᵀ. OpenBLAS multiplies several times faster than it solves, so most of it is products. */
static void solve_rows(const double *L, size_t width, double *rows, size_t count, size_t stride) {
    if (width <= STRIP) {
        cblas_dtrsm(CblasRowMajor, CblasRight, CblasLower, CblasTrans, CblasNonUnit, count, width, 1, L,
                    stride, rows, stride);
        return;
    }
    size_t half = (width / 2 + STRIP - 1) / STRIP * STRIP;
    solve_rows(L, half, rows, count, stride);
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, count, width - half, half, -1, rows, stride,
                L + half * stride, stride, 1, rows + half, stride);
    solve_rows(L + half * stride + half, width - half, rows + half, count, stride);
}

/* Finishes the `rest` rows under a factored corner, and takes their products off what remains. */
static void eliminate(double *corner, size_t rest, size_t stride, int threads) {
    double *panel = corner + TILE * stride;
    size_t bands = (rest + BAND - 1) / BAND;
#pragma omp parallel num_threads(threads) if (stride >= WORTH_THREADS)
    {
#pragma omp for schedule(dynamic)
        for (size_t band = 0; band < bands; band++) {
            solve_rows(corner, TILE, panel + band * BAND * stride, MIN(BAND, rest - band * BAND), stride);
        }
#pragma omp for schedule(dynamic)
        for (size_t band = 0; band < bands; band++) {
            size_t first = (bands - 1 - band) * BAND, count = MIN(BAND, rest - first);
            double *rows = panel + first * stride;
            cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, count, first, TILE, -1, rows, stride, panel,
                        stride, 1, rows + TILE, stride);
            cblas_dsyrk(CblasRowMajor, CblasLower, CblasNoTrans, count, TILE, -1, rows, stride, 1,
                        rows + TILE + first, stride);
        }
    }
}

bool rb_factor_by_tiles(double *matrix, size_t order, int threads) {
    for (size_t first = 0; first < order; first += TILE) {
        double *corner = matrix + first * order + first;
        if (LAPACKE_dpotrf_work(LAPACK_COL_MAJOR, 'U', MIN(TILE, order - first), corner, order)) {
            return false;
        }
        if (order - first > TILE) {
            eliminate(corner, order - first - TILE, order, MAX(threads, 1));
        }
    }
    return isfinite(matrix[order * order - 1]); /* a NaN passes OpenBLAS's test, and spreads to the end */
}

void rb_solve_factored(const double *factor, size_t order, double *x) {
    cblas_dtrsv(CblasRowMajor, CblasLower, CblasNoTrans, CblasNonUnit, order, factor, order, x, 1);
    cblas_dtrsv(CblasRowMajor, CblasLower, CblasTrans, CblasNonUnit, order, factor, order, x, 1);
}
