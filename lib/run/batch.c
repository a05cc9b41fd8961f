#include <ratebench/batch.h>

#include <stdlib.h>
#include <string.h>

#include "kernels/kernels.h"

rb_batch *rb_batch_new(size_t dimension, size_t lanes, rb_error *error) {
    size_t width = lanes == 1 ? 1 : lanes <= RB_LANES / 2 ? RB_LANES / 2 : RB_LANES;
    rb_batch *batch = rb_allocate(1, sizeof *batch, error);
    double *data = batch ? rb_allocate(dimension, width * sizeof(double), error) : NULL;
    if (!data) {
        free(batch);
        return NULL;
    }
    *batch = (rb_batch){.dimension = dimension, .lanes = lanes, .width = width, .data = data};
    return batch;
}

void rb_batch_free(rb_batch *batch) {
    if (batch) {
        free(batch->data);
        free(batch);
    }
}

rb_batch rb_batch_over(double *point, size_t dimension) {
    return (rb_batch){.dimension = dimension, .lanes = 1, .width = 1, .data = point};
}

void rb_get_lane(const rb_batch *batch, size_t lane, double *point) {
    for (size_t j = 0; j < batch->dimension; j++) {
        point[j] = batch->data[j * batch->width + lane];
    }
}

void rb_set_lane(rb_batch *batch, size_t lane, const double *point) {
    for (size_t j = 0; j < batch->dimension; j++) {
        batch->data[j * batch->width + lane] = point[j];
    }
    batch->version++;
}

void rb_copy(rb_batch *out, const rb_batch *x) {
    memmove(out->data, x->data, x->dimension * x->width * sizeof(double));
    out->version++;
}

void rb_combine_by(rb_batch *out, const rb_lanes *a, const rb_batch *x, const rb_lanes *b,
                   const rb_batch *y) {
    rb_kernel()->combine(out->data, a, x->data, b, y->data, x->dimension, x->width);
    out->version++;
}

void rb_move_by(rb_batch *out, const rb_batch *x, const rb_lanes *b, const rb_batch *y) {
    rb_combine_by(out, NULL, x, b, y);
}

void rb_add(rb_batch *x, const rb_batch *y) {
    rb_combine_by(x, NULL, x, NULL, y);
}
