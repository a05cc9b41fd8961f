/* Turning a batch into points that lie apart, one after another, and back. */
#pragma once

#include <glib.h>

#include "kernels/simd.h"

INLINE void transpose(vector a[VECTOR]) {
    UNROLLED(size_t stage = 0; stage < STAGES; stage++) {
        vector before[VECTOR];
        UNROLLED(size_t i = 0; i < VECTOR; i++) {
            before[i] = a[i];
        }
        UNROLLED(size_t i = 0; i < VECTOR / 2; i++) {
            a[i] = alternate(before[2 * i], before[2 * i + 1], stage, false);
            a[i + VECTOR / 2] = alternate(before[2 * i], before[2 * i + 1], stage, true);
        }
    }
}

/* out[k·out_stride + i] = in[i·in_stride + k] for k < out_rows and i < out_columns; 0 where `in` has none. */
INLINE void transpose_tile(double *out, size_t out_stride, size_t out_rows, size_t out_columns,
                           const double *in, size_t in_stride, size_t in_rows, size_t in_columns) {
    vector tile[VECTOR];
    UNROLLED(size_t i = 0; i < VECTOR; i++) {
        tile[i] = i < in_rows ? get(in + i * in_stride, in_columns) : splat(0);
    }
    transpose(tile);
    UNROLLED(size_t k = 0; k < VECTOR; k++) {
        if (k < out_rows) {
            put(out + k * out_stride, out_columns, tile[k]);
        }
    }
}

static void take_apart(double *points, size_t stride, const rb_batch *x) {
    const size_t d = x->dimension, width = x->width;
    if (width == 1) {
        memset(mempcpy(points, x->data, d * sizeof *points), 0, (stride - d) * sizeof *points);
        return;
    }
    for (size_t j = 0; j < stride; j += VECTOR) {
        for (size_t k = 0; k < x->lanes; k += VECTOR) {
            transpose_tile(points + k * stride + j, stride, x->lanes - k, MIN(stride - j, VECTOR),
                           x->data + j * width + k, width, d - MIN(j, d), VECTOR);
        }
    }
}

static void put_together(rb_batch *x, const double *points, size_t stride) {
    const size_t d = x->dimension, width = x->width;
    x->version++;
    if (width == 1) {
        memcpy(x->data, points, d * sizeof *points);
        return;
    }
    for (size_t j = 0; j < d; j += VECTOR) {
        for (size_t k = 0; k < x->lanes; k += VECTOR) {
            transpose_tile(x->data + j * width + k, width, d - j, VECTOR, points + k * stride + j, stride,
                           x->lanes - k, MIN(d - j, VECTOR));
        }
    }
}
