#include "worst_case/program.h"

#include <cblas.h>

double rb_row_linear(const rb_sdp_row *row, const double *f) {
    double sum = 0;
    for (size_t e = 0; e < row->term_count; e++) {
        sum += row->terms[e].weight * f[row->terms[e].variable];
    }
    return sum;
}

void rb_map_apply(const rb_map *map, const double *point, double *sides) {
    size_t n = map->program->order;
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, map->program->vector_count, n, n, 1, map->vectors,
                n, point, n, 0, map->scratch, n);
    for (size_t k = 0; k < map->count; k++) {
        const rb_sdp_row *row = map->rows[k];
        const double *u = map->scratch + row->u * n;
        const double *v = map->vectors + row->v * n, *w = map->vectors + row->w * n;
        double sum = 0;
#pragma omp simd reduction(+ : sum)
        for (size_t a = 0; a < n; a++) {
            sum += u[a] * (v[a] - w[a]);
        }
        sides[k] = sum + rb_row_linear(row, point + n * n);
    }
}

void rb_add_transpose(double *matrix, size_t order) {
    for (size_t a = 0; a < order; a++) {
        for (size_t b = 0; b <= a; b++) {
            matrix[a * order + b] = matrix[b * order + a] = matrix[a * order + b] + matrix[b * order + a];
        }
    }
}

void rb_map_gather(const rb_map *map, double *matrix) {
    size_t n = map->program->order;
    cblas_dgemm(CblasRowMajor, CblasTrans, CblasNoTrans, n, n, map->program->vector_count, 0.5, map->vectors,
                n, map->scratch, n, 0, matrix, n);
    rb_add_transpose(matrix, n);
}

void rb_map_adjoint(const rb_map *map, const double *y, double *point) {
    size_t n = map->program->order;
    double *f = point + n * n;
    memset(map->scratch, 0, map->program->vector_count * n * sizeof(double));
    memset(f, 0, map->program->variable_count * sizeof(double));
    for (size_t k = 0; k < map->count; k++) {
        const rb_sdp_row *row = map->rows[k];
        const double *v = map->vectors + row->v * n, *w = map->vectors + row->w * n, weight = y[k];
        double *partner = map->scratch + row->u * n;
#pragma omp simd
        for (size_t a = 0; a < n; a++) {
            partner[a] += weight * (v[a] - w[a]);
        }
        for (size_t e = 0; e < row->term_count; e++) {
            f[row->terms[e].variable] += weight * row->terms[e].weight;
        }
    }
    rb_map_gather(map, point);
}
