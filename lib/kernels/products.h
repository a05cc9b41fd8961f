/* Products of a block of rows with a batch: z = A·x, and g += Aᵀ·w. */
#pragma once

#include "kernels/simd.h"

/* A block of rows stays in cache between its two products, the second of which fetches the next block. */
enum { BLOCK = 64 };

/* A tile of sums fills half the vector registers. */
enum { TILE = VECTOR == 8 ? 8 : 4 };

/* A matrix read by rows or by columns: entry (i, k) is at[i * across + k * along]. */
typedef struct view {
    const double *at;
    size_t across, along, length;
} view;

/* out (+)= a·in, for `height` rows of a and up to two vectors of lanes. */
INLINE void tile(double *out, view a, const double *in, bool add, size_t height, size_t width) {
    const size_t vectors = width > VECTOR ? 2 : 1;
    vector sum[TILE][2];
    UNROLLED(size_t i = 0; i < height; i++) {
        UNROLLED(size_t v = 0; v < vectors; v++) {
            sum[i][v] = add ? get(out + i * width + v * VECTOR, VECTOR) : splat(0);
        }
    }
    for (size_t k = 0; k < a.length; k++, a.at += a.along, in += width) {
        __builtin_prefetch(add ? a.at + BLOCK * a.along : a.at + 2 * height * a.across + k * (height - 1), 0,
                           2);
        UNROLLED(size_t i = 0; i < height; i++) {
            UNROLLED(size_t v = 0; v < vectors; v++) {
                sum[i][v] += splat(a.at[i * a.across]) * get(in + v * VECTOR, VECTOR);
            }
        }
    }
    UNROLLED(size_t i = 0; i < height; i++) {
        UNROLLED(size_t v = 0; v < vectors; v++) {
            put(out + i * width + v * VECTOR, VECTOR, sum[i][v]);
        }
    }
}

INLINE void multiply(double *out, view a, size_t rows, const double *in, bool add, size_t width) {
    UNROLLED(size_t halvings = 0; halvings < 4; halvings++) {
        const size_t height = TILE >> halvings;
        for (; height && rows >= height; rows -= height, out += height * width, a.at += height * a.across) {
            for (size_t lane = 0; lane < width; lane += 2 * VECTOR) {
                tile(out + lane, a, in + lane, add, height, width);
            }
        }
    }
}

/* A batch of one has no lanes to fill a vector, so its vectors run along the padded rows. */
INLINE void rows_times_point(double *z, const double *a, size_t stride, const double *x, size_t height) {
    vector sum[TILE] = {0};
    for (size_t j = 0; j < stride; j += VECTOR) {
        UNROLLED(size_t i = 0; i < height; i++) {
            sum[i] += get(a + i * stride + j, VECTOR) * get(x + j, VECTOR);
        }
    }
    UNROLLED(size_t i = 0; i < height; i++) {
        z[i] = total(sum[i]);
    }
}

INLINE void add_rows_to_point(double *g, const double *a, size_t stride, const double *w, const double *next,
                              size_t height) {
    vector weight[TILE];
    UNROLLED(size_t i = 0; i < height; i++) {
        weight[i] = splat(w[i]);
    }
    for (size_t j = 0; j < stride; j += VECTOR) {
        vector sum = get(g + j, VECTOR);
        UNROLLED(size_t i = 0; i < height; i++) {
            sum += weight[i] * get(a + i * stride + j, VECTOR);
            if (i * VECTOR % 8 == 0) {
                __builtin_prefetch(next + j * height + i * VECTOR);
            }
        }
        put(g + j, VECTOR, sum);
    }
}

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

/* A batch of one is held back by the second cache, so two of its blocks are to fit in the first. */
INLINE size_t block_rows(const rb_data *data, size_t width) {
    size_t fitting = width > 1 || data->starts ? BLOCK : 2048 / data->stride / 8 * 8;
    return fitting < 8 ? 8 : fitting > BLOCK ? BLOCK : fitting;
}

INLINE void block_times(double *z, const rb_data *data, size_t first, size_t count, const double *x,
                        size_t width) {
    const size_t stride = data->stride;
    const double *a = data->values + first * stride;
    size_t i = 0;
    if (data->starts) {
        for (; i < count; i++) {
            sparse_dot(z + i * width, data, first + i, x, width);
        }
    } else if (width > 1) {
        multiply(z, (view){a, stride, 1, data->columns}, count, x, false, width);
    } else {
        for (; i + TILE <= count; i += TILE) {
            rows_times_point(z + i, a + i * stride, stride, x, TILE);
        }
        for (; i < count; i++) {
            rows_times_point(z + i, a + i * stride, stride, x, 1);
        }
    }
}

INLINE void add_block(double *g, const rb_data *data, size_t first, size_t count, const double *w,
                      size_t width) {
    const size_t stride = data->stride;
    const double *a = data->values + first * stride;
    size_t i = 0;
    if (data->starts) {
        for (; i < count; i++) {
            sparse_add(g, data, first + i, w + i * width, width);
        }
    } else if (width > 1) {
        multiply(g, (view){a, 1, stride, count}, data->columns, w, true, width);
    } else {
        for (; i + TILE <= count; i += TILE) {
            add_rows_to_point(g, a + i * stride, stride, w + i, a + (i + count) * stride, TILE);
        }
        for (; i < count; i++) {
            add_rows_to_point(g, a + i * stride, stride, w + i, a + (i + count) * stride, 1);
        }
    }
}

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

INLINE void dense_dot(rb_lanes *z, const double *restrict a, const double *restrict b, size_t d,
                      double *restrict x, const rb_owed_row *owed, size_t width) {
    vector sum[SLOTS] = {0}, weight[SLOTS];
    UNROLLED(size_t v = 0; v < SLOTS; v++) {
        weight[v] = owed ? per_lane(&owed->push, v, width) : splat(0);
    }
    WALK(d * width, {
        vector value = get(x + at, n);
        if (owed) {
            value += weight[v] * per_coordinate(b, base, v, n, width);
            put(x + at, n, value);
        }
        sum[v] += per_coordinate(a, base, v, n, width) * value;
    });
    fold(z, sum, width);
}

INLINE void row_dot_at(rb_lanes *z, const rb_data *data, size_t row, double *x, const rb_owed_row *owed,
                       size_t width) {
    if (!data->starts) {
        const double *a = data->values + row * data->stride;
        owed ? dense_dot(z, a, data->values + owed->row * data->stride, data->columns, x, owed, width)
             : dense_dot(z, a, NULL, data->columns, x, NULL, width);
        return;
    }
    if (owed) {
        row_add_at(x, &owed->push, data, owed->row, width);
    }
    sparse_dot((double *)z, data, row, x, width);
}

static void row_dot(rb_lanes *z, const rb_data *data, size_t row, double *x, const rb_owed_row *owed,
                    size_t width) {
    AT_WIDTH(row_dot_at, z, data, row, x, owed);
}
