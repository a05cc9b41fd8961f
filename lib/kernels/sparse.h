/* Products of sparse rows with a batch. */
#pragma once

#include "kernels/simd.h"

/* z = aᵢ·x. Alternate entries go to two sums, which halves the chain of additions. */
INLINE void sparse_dot(double *z, const rb_data *data, size_t row, const double *x, size_t width) {
    const uint32_t *indices = data->indices;
    const double *values = data->values;
    size_t p = data->starts[row], end = data->starts[row + 1];
    if (width == 1) {
        double even = 0, odd = 0;
        for (; p + 1 < end; p += 2) {
            even += values[p] * x[indices[p]];
            odd += values[p + 1] * x[indices[p + 1]];
        }
        *z = (p < end ? even + values[p] * x[indices[p]] : even) + odd;
        return;
    }
    vector even[RB_LANES / VECTOR] = {0}, odd[RB_LANES / VECTOR] = {0};
    for (; p + 1 < end; p += 2) {
        UNROLLED(size_t v = 0; v < width / VECTOR; v++) {
            even[v] += values[p] * get(x + indices[p] * width + v * VECTOR, VECTOR);
            odd[v] += values[p + 1] * get(x + indices[p + 1] * width + v * VECTOR, VECTOR);
        }
    }
    UNROLLED(size_t v = 0; v < width / VECTOR; v++) {
        if (p < end) {
            even[v] += values[p] * get(x + indices[p] * width + v * VECTOR, VECTOR);
        }
        put(z + v * VECTOR, VECTOR, even[v] + odd[v]);
    }
}

/* g += w·aᵢ */
INLINE void sparse_add(double *g, const rb_data *data, size_t row, const double *w, size_t width) {
    const uint32_t *indices = data->indices;
    const double *values = data->values;
    const double first = w[0];
    vector weight[RB_LANES / VECTOR];
    UNROLLED(size_t v = 0; v < width / VECTOR; v++) {
        weight[v] = get(w + v * VECTOR, VECTOR);
    }
    for (size_t p = data->starts[row], end = data->starts[row + 1]; p < end; p++) {
        double *to = g + indices[p] * width, value = values[p];
        if (width == 1) {
            *to += value * first;
        }
        UNROLLED(size_t v = 0; v < width / VECTOR; v++) {
            put(to + v * VECTOR, VECTOR, get(to + v * VECTOR, VECTOR) + value * weight[v]);
        }
    }
}

INLINE void sparse_times_at(double *z, rb_data data, size_t first, size_t count, const double *x,
                            size_t width) {
    for (size_t i = 0; i < count; i++) {
        sparse_dot(z + i * width, &data, first + i, x, width);
    }
}

/* One point passes over the rows whose weight is 0, as many are under the hinge loss. */
INLINE void add_sparse_at(double *g, rb_data data, size_t first, size_t count, const double *w,
                          size_t width) {
    for (size_t i = 0; i < count; i++) {
        if (width > 1 || w[i] != 0) {
            sparse_add(g, &data, first + i, w + i * width, width);
        }
    }
}

static RB_OUT_OF_LINE void sparse_times(double *z, const rb_data *data, size_t first, size_t count,
                                        const double *x, size_t width) {
    AT_WIDTH(sparse_times_at, z, *data, first, count, x);
}

static RB_OUT_OF_LINE void add_sparse(double *g, const rb_data *data, size_t first, size_t count,
                                      const double *w, size_t width) {
    AT_WIDTH(add_sparse_at, g, *data, first, count, w);
}
