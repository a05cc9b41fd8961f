#include <ratebench/data.h>

#include <glib.h>
#include <stdlib.h>

#include "kernels/kernels.h"

/* Whole cache lines, and never a multiple of 128, at which the rows of a tile would share cache sets. */
static size_t stride_for(size_t columns) {
    size_t stride = rb_padded(columns);
    return stride % 128 ? stride : stride + 8;
}

rb_data *rb_data_new_dense(size_t rows, size_t columns, rb_error *error) {
    rb_data *data = g_new(rb_data, 1);
    *data = (rb_data){.rows = rows, .columns = columns, .stride = stride_for(columns)};
    if (!(data->values = rb_allocate(rows, data->stride * sizeof(double), error)) ||
        !(data->labels = rb_allocate(rows, sizeof(double), error))) {
        rb_data_free(data);
        return NULL;
    }
    return data;
}

rb_data *rb_data_new(size_t rows, size_t columns, size_t *starts, uint32_t *indices, double *values,
                     double *labels, rb_error *error) {
    rb_data *sparse = g_new(rb_data, 1);
    *sparse = (rb_data){rows, columns, labels, values, 0, starts, indices};
    /* A stored non-zero costs about three dense entries. */
    if (3.0 * starts[rows] < (double)rows * columns) {
        return sparse;
    }
    rb_data *dense = rb_data_new_dense(rows, columns, error);
    for (size_t i = 0; dense && i < rows; i++) {
        dense->labels[i] = labels[i];
        for (size_t p = starts[i]; p < starts[i + 1]; p++) {
            dense->values[i * dense->stride + indices[p]] = values[p];
        }
    }
    rb_data_free(sparse);
    return dense;
}

void rb_data_free(rb_data *data) {
    if (data) {
        free(data->labels);
        free(data->values);
        free(data->starts);
        free(data->indices);
        g_free(data);
    }
}

size_t rb_data_size(const rb_data *data) {
    return data->starts ? data->starts[data->rows] : data->rows * data->columns;
}
