#include "problems/optimum/rows.h"

#include <cblas.h>
#include <glib.h>
#include <math.h>

double rb_row_dot(rb_row row, const double *x) {
    if (!row.indices) {
        return cblas_ddot(row.count, row.values, 1, x, 1);
    }
    double sum = 0;
    for (size_t k = 0; k < row.count; k++) {
        sum += row.values[k] * x[row.indices[k]];
    }
    return sum;
}

void rb_row_add(rb_row row, double factor, double *out) {
    if (!row.indices) {
        cblas_daxpy(row.count, factor, row.values, 1, out, 1);
        return;
    }
    for (size_t k = 0; k < row.count; k++) {
        out[row.indices[k]] += factor * row.values[k];
    }
}

double rb_row_norm2(rb_row row) {
    return cblas_ddot(row.count, row.values, 1, row.values, 1);
}

void rb_rows_apply(const rb_data *data, const double *x, double *out) {
    if (!data->starts) {
        cblas_dgemv(CblasRowMajor, CblasNoTrans, data->rows, data->columns, 1, data->values, data->stride, x,
                    1, 0, out, 1);
        return;
    }
    for (size_t i = 0; i < data->rows; i++) {
        out[i] = rb_row_dot(rb_row_of(data, i), x);
    }
}

void rb_rows_add(const rb_data *data, const double *v, double *out) {
    if (!data->starts) {
        cblas_dgemv(CblasRowMajor, CblasTrans, data->rows, data->columns, 1, data->values, data->stride, v, 1,
                    1, out, 1);
        return;
    }
    for (size_t i = 0; i < data->rows; i++) {
        rb_row_add(rb_row_of(data, i), v[i], out);
    }
}

static double weight_of(const rb_data *data, const double *weights, size_t i) {
    return weights ? weights[i] : 1.0 / data->rows;
}

void rb_gram_diagonal(const rb_data *data, const double *weights, double *diagonal) {
    memset(diagonal, 0, data->columns * sizeof *diagonal);
    for (size_t i = 0; i < data->rows; i++) {
        rb_row row = rb_row_of(data, i);
        double weight = weight_of(data, weights, i);
        for (size_t k = 0; k < row.count; k++) {
            diagonal[rb_column_of(row, k)] += weight * row.values[k] * row.values[k];
        }
    }
}

static void add_sparse_gram(const rb_data *data, const double *weights, double *matrix) {
    for (size_t i = 0; i < data->rows; i++) {
        rb_row row = rb_row_of(data, i);
        double weight = weight_of(data, weights, i);
        for (size_t k = 0; k < row.count; k++) {
            double factor = weight * row.values[k], *column = matrix + row.indices[k] * data->columns;
            for (size_t l = 0; l <= k; l++) {
                column[row.indices[l]] += factor * row.values[l];
            }
        }
    }
}

void rb_gram_add(const rb_data *data, const double *weights, double *matrix, double *block) {
    if (data->starts) {
        add_sparse_gram(data, weights, matrix);
        return;
    }
    size_t d = data->columns;
    for (size_t first = 0; first < data->rows; first += RB_GRAM_BLOCK) {
        size_t count = MIN(RB_GRAM_BLOCK, data->rows - first);
        for (size_t i = 0; i < count; i++) {
            const double *row = rb_row_of(data, first + i).values;
            double root = sqrt(weight_of(data, weights, first + i));
#pragma omp simd
            for (size_t j = 0; j < d; j++) {
                block[i * d + j] = root * row[j];
            }
        }
        cblas_dsyrk(CblasColMajor, CblasUpper, CblasNoTrans, d, count, 1, block, d, 1, matrix, d);
    }
}

double rb_pass_cost(const rb_data *data) {
    return (double)rb_data_size(data) + data->rows + data->columns;
}

double rb_gram_cost(const rb_data *data) {
    double size = rb_data_size(data);
    return size * size / data->rows / 2;
}
