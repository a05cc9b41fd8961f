/* Kernels for one sampled row. */
#pragma once

#include "kernels/losses.h"

INLINE void row_add_at(double *x, const rb_lanes *push, const rb_data *data, size_t row, size_t width) {
    if (data->starts) {
        sparse_add(x, data, row, (const double *)push, width);
        return;
    }
    const double *a = data->values + row * data->stride;
    vector weight[SLOTS];
    UNROLLED(size_t v = 0; v < SLOTS; v++) {
        weight[v] = per_lane(push, v, width);
    }
    WALK(data->columns * width,
         put(x + at, n, get(x + at, n) + weight[v] * per_coordinate(a, base, v, n, width)));
}

static void row_add(double *x, const rb_lanes *push, const rb_data *data, size_t row, size_t width) {
    AT_WIDTH(row_add_at, x, push, data, row);
}

INLINE void row_dot_at(rb_lanes *z, const rb_data *data, size_t row, const double *x, size_t width) {
    if (data->starts) {
        sparse_dot((double *)z, data, row, x, width);
        return;
    }
    const double *a = data->values + row * data->stride;
    vector sum[SLOTS] = {0};
    WALK(data->columns * width, sum[v] += per_coordinate(a, base, v, n, width) * get(x + at, n));
    fold(z, sum, width);
}

static void row_dot(rb_lanes *z, const rb_data *data, size_t row, const double *x, size_t width) {
    AT_WIDTH(row_dot_at, z, data, row, x);
}

INLINE vector slope_of_row(const rb_model *model, size_t row, vector z) {
    return slope_at(model->loss, z, splat(model->labels[row]), &(tally){0}, false);
}

static void slopes(rb_lanes *z, const rb_model *model, size_t row, size_t width) {
    for (size_t v = 0; v * VECTOR < width; v++) {
        OF(*z) = slope_of_row(model, row, per_lane(z, v, width));
    }
}
