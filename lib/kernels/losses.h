/* Kernels for a loss over rows: margins, losses and gradient in one pass, while a block is in cache. */
#pragma once

#include "kernels/products.h"

/* The factors 1 + e ≤ 2 of a stretch of rows cannot overflow. */
enum { STRETCH = 512 };

/* exp(−|z|), for the logistic loss. */
INLINE vector tail_of(vector z) {
    return vector_exp(-magnitude(z));
}

/* Returns the loss's derivative at z, and adds the loss to `sum`. The logistic term log(1 + e) goes to
 * `product` instead, which holds Π(1 + e) − 1, so that a stretch takes one logarithm. A label of 0 marks
 * padding, which adds nothing. */
INLINE vector slope_at(rb_loss loss, vector z, vector y, vector e, vector *sum, vector *product) {
    vector margin = y * z;
    switch (loss) {
    case RB_SQUARED_LOSS:
        *sum += 0.5 * (z - y) * (z - y);
        return z - y;
    case RB_HINGE_LOSS:
        *sum += larger(splat(0), y * y - margin);
        return where_less(margin, splat(1), -y, splat(0));
    default:
        e *= y * y;
        *sum -= smaller(splat(0), margin);
        *product = *product * e + (*product + e);
        return -y * where_less(splat(0), margin, e, splat(1)) / (1 + e);
    }
}

/* Replaces the margins z by the losses' derivatives, and adds the losses to `sum` and `product`. */
INLINE void block_losses(rb_loss loss, double *z, const double *labels, size_t count, vector sum[SLOTS],
                         vector product[SLOTS], size_t width) {
    _Alignas(64) double tails[BLOCK * RB_LANES];
    if (loss == RB_LOGISTIC_LOSS) {
        WALK(count * width, put(tails + at, VECTOR, tail_of(get(z + at, n))));
    }
    WALK(count * width, {
        vector y = per_coordinate(labels, base, v, n, width);
        vector e = loss == RB_LOGISTIC_LOSS ? get(tails + at, VECTOR) : y;
        put(z + at, VECTOR, slope_at(loss, get(z + at, n), y, e, &sum[v], &product[v]));
    });
}

/* Adds the losses of up to STRETCH rows to `whole`. */
INLINE void stretch_of_rows(const rb_model *model, size_t first, size_t end, vector whole[SLOTS], double *g,
                            const double *x, size_t width) {
    _Alignas(64) double z[BLOCK * RB_LANES];
    vector sum[SLOTS] = {0}, product[SLOTS] = {0};
    for (size_t block = block_rows(model->data, width); first < end; first += block) {
        size_t count = end - first < block ? end - first : block;
        const double *labels = model->labels + first;
        block_times(z, model->data, first, count, x, width);
        if (model->loss == RB_LOGISTIC_LOSS) {
            block_losses(RB_LOGISTIC_LOSS, z, labels, count, sum, product, width);
        } else if (model->loss == RB_HINGE_LOSS) {
            block_losses(RB_HINGE_LOSS, z, labels, count, sum, product, width);
        } else {
            block_losses(RB_SQUARED_LOSS, z, labels, count, sum, product, width);
        }
        if (g) {
            add_block(g, model->data, first, count, z, width);
        }
    }
    UNROLLED(size_t v = 0; v < SLOTS; v++) {
        whole[v] += model->loss == RB_LOGISTIC_LOSS ? sum[v] + vector_log1p(product[v]) : sum[v];
    }
}

INLINE void rows_at(const rb_model *model, size_t first, size_t end, rb_lanes *f, double *g, const double *x,
                    size_t width) {
    vector whole[SLOTS] = {0};
    for (; first < end; first += STRETCH) {
        stretch_of_rows(model, first, end - first < STRETCH ? end : first + STRETCH, whole, g, x, width);
    }
    fold(f, whole, width);
}

static void rows(const rb_model *model, size_t first, size_t end, rb_lanes *f, double *g, const double *x,
                 size_t width) {
    AT_WIDTH(rows_at, model, first, end, f, g, x);
}

static void slopes(rb_lanes *z, rb_loss loss, double label, size_t width) {
    for (size_t v = 0; v * VECTOR < width; v++) {
        vector at = per_lane(z, v, RB_LANES), sum = {0}, product = {0};
        vector e = loss == RB_LOGISTIC_LOSS ? tail_of(at) : at;
        put((double *)z + v * VECTOR, VECTOR, slope_at(loss, at, splat(label), e, &sum, &product));
    }
}
