/* Products of a block of rows with a batch: z = A·x, and g += Aᵀ·w. */
#pragma once

#include <glib.h>

#include "kernels/sparse.h"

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

/* Too few lanes to fill a vector are kept apart, as points that are padded like a row, and the vectors run
 * along the rows. A group of points shares each load of a row. Point k has z + k·BLOCK for its margins. */
enum { GROUP = 3 };

INLINE void rows_times_points(double *z, const double *a, size_t stride, const double *x, size_t height,
                              size_t points) {
    vector sum[GROUP][VECTOR] = {0};
    for (size_t j = 0; j < stride; j += VECTOR) {
        UNROLLED(size_t i = 0; i < height; i++) {
            vector row = in_register(get(a + i * stride + j, VECTOR), points > 1);
            UNROLLED(size_t k = 0; k < points; k++) {
                sum[k][i] += row * get(x + k * stride + j, VECTOR);
            }
        }
    }
    UNROLLED(size_t k = 0; k < points; k++) {
        put(z + k * BLOCK, height, height == 1 ? splat(total(sum[k][0])) : totals_of(sum[k]));
    }
}

/* `next` is fetched meanwhile. */
INLINE void add_rows_to_points(double *g, const double *a, size_t stride, const double *w, const double *next,
                               size_t height, size_t points) {
    vector weight[GROUP][VECTOR];
    UNROLLED(size_t k = 0; k < points; k++) {
        UNROLLED(size_t i = 0; i < height; i++) {
            weight[k][i] = splat(w[k * BLOCK + i]);
        }
    }
    for (size_t j = 0; j < stride; j += VECTOR) {
        vector sum[GROUP]; /* g comes last, so that a tile need not wait for the one before */
        UNROLLED(size_t i = 0; i < height; i++) {
            vector row = in_register(get(a + i * stride + j, VECTOR), points > 1);
            UNROLLED(size_t k = 0; k < points; k++) {
                sum[k] = i ? sum[k] + weight[k][i] * row : weight[k][i] * row;
            }
            if (i * VECTOR % 8 == 0) {
                __builtin_prefetch(next + j * height + i * VECTOR);
            }
        }
        UNROLLED(size_t k = 0; k < points; k++) {
            put(g + k * stride + j, VECTOR, get(g + k * stride + j, VECTOR) + sum[k]);
        }
    }
}

/* Runs BODY on each tile of `height` rows from row i, and `group` points from point k. */
#define EACH_TILE(count, points, BODY)                                                                       \
    for (size_t k = 0; k < (points); k += GROUP) {                                                           \
        UNROLLED(size_t group = 1; group <= GROUP; group++) {                                                \
            size_t i = MIN((points)-k, GROUP) == group ? 0 : (count);                                        \
            for (const size_t height = VECTOR; i + height <= (count); i += height) {                         \
                BODY;                                                                                        \
            }                                                                                                \
            for (const size_t height = 1; i < (count); i++) {                                                \
                BODY;                                                                                        \
            }                                                                                                \
        }                                                                                                    \
    }

/* Points that are apart are held back by the second cache, so two of their blocks are to fit in the first. */
INLINE size_t block_rows(const rb_data *data, size_t width) {
    return width > 1 || data->starts ? BLOCK : CLAMP(2048 / data->stride / 8 * 8, 8, BLOCK);
}

INLINE void dense_times_at(double *z, const rb_data *data, size_t first, size_t count, const double *x,
                           size_t points, size_t width) {
    const size_t stride = data->stride;
    const double *a = data->values + first * stride;
    if (width > 1) {
        multiply(z, (view){a, stride, 1, data->columns}, count, x, false, width);
        return;
    }
    EACH_TILE(count, points,
              rows_times_points(z + k * BLOCK + i, a + i * stride, stride, x + k * stride, height, group));
}

INLINE void add_dense_at(double *g, const rb_data *data, size_t first, size_t count, const double *w,
                         size_t points, size_t width) {
    const size_t stride = data->stride;
    const double *a = data->values + first * stride;
    if (width > 1) {
        multiply(g, (view){a, 1, stride, count}, data->columns, w, true, width);
        return;
    }
    EACH_TILE(count, points,
              add_rows_to_points(g + k * stride, a + i * stride, stride, w + k * BLOCK + i,
                                 a + (i + count) * stride, height, group));
}

/* Each product has a function of its own, so that its loop has all the registers. */
static RB_OUT_OF_LINE void dense_times(double *z, const rb_data *data, size_t first, size_t count,
                                       const double *x, size_t points, size_t width) {
    AT_WIDTH(dense_times_at, z, data, first, count, x, points);
}

static RB_OUT_OF_LINE void add_dense(double *g, const rb_data *data, size_t first, size_t count,
                                     const double *w, size_t points, size_t width) {
    AT_WIDTH(add_dense_at, g, data, first, count, w, points);
}

static void times(double *z, const rb_data *data, size_t first, size_t count, const double *x, size_t points,
                  size_t width) {
    data->starts ? sparse_times(z, data, first, count, x, width)
                 : dense_times(z, data, first, count, x, points, width);
}

static void add_times(double *g, const rb_data *data, size_t first, size_t count, const double *w,
                      size_t points, size_t width) {
    data->starts ? add_sparse(g, data, first, count, w, width)
                 : add_dense(g, data, first, count, w, points, width);
}
