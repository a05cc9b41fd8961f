/* The rows of a data set as a matrix A, whether they are stored dense or sparse. */
#pragma once

#include <ratebench/data.h>

typedef struct rb_row {
    const double *values;
    const uint32_t *indices; /* NULL where dense */
    size_t count;
} rb_row;

static inline rb_row rb_row_of(const rb_data *data, size_t i) {
    if (!data->starts) {
        return (rb_row){data->values + i * data->stride, NULL, data->columns};
    }
    size_t start = data->starts[i];
    return (rb_row){data->values + start, data->indices + start, data->starts[i + 1] - start};
}

static inline size_t rb_column_of(rb_row row, size_t k) {
    return row.indices ? row.indices[k] : k;
}

double rb_row_dot(rb_row row, const double *x);
/* out += factor·row */
void rb_row_add(rb_row row, double factor, double *out);
double rb_row_norm2(rb_row row);

/* The threads for work on all rows, as below: those that OpenMP allows the caller, if the data is large. No
 * result depends on them. */
int rb_threads_for(const rb_data *data);

/* out = Ax */
void rb_rows_apply(const rb_data *data, const double *x, double *out);
/* out += Aᵀv */
void rb_rows_add(const rb_data *data, const double *v, double *out);

/* The diagonal of AᵀWA, where W is the diagonal matrix of the weights, or I/n if they are NULL. */
void rb_gram_diagonal(const rb_data *data, const double *weights, double *diagonal);

/* Adds AᵀWA to the upper triangle of a column-major matrix. */
void rb_gram_add(const rb_data *data, const double *weights, double *matrix);

/* The multiplications in one product with A, and in rb_gram_add, roughly. */
double rb_pass_cost(const rb_data *data);
double rb_gram_cost(const rb_data *data);
