/* Kernels for a loss over rows: margins, losses and gradient in one pass, while a block is in cache. */
#pragma once

#include "kernels/exp.h"
#include "kernels/products.h"

/* The factors 1 + e ≤ 2 of a stretch of rows cannot overflow. */
enum { STRETCH = 512 };

/* A sum of losses. The logistic terms log(1 + e) go to `product`, which holds Π(1 + e) − 1, so that a stretch
 * takes one logarithm. */
typedef struct tally {
    vector sum, product;
} tally;

/* Returns the loss's derivative at z, and adds the loss. A label of 0 marks padding, which adds nothing. */
INLINE vector slope_at(rb_loss loss, vector z, vector y, tally *losses, bool padded) {
    vector margin = y * z;
    if (loss == RB_SQUARED_LOSS) {
        losses->sum += 0.5 * (z - y) * (z - y);
        return z - y;
    }
    if (loss == RB_HINGE_LOSS) {
        losses->sum += larger(splat(0), (padded ? y * y : splat(1)) - margin);
        return where_less(margin, splat(1), -y, splat(0));
    }
    vector e = exp_of_negative(-magnitude(z)), counted = padded ? e * y * y : e;
    losses->sum -= smaller(splat(0), margin);
    losses->product = losses->product * counted + (losses->product + counted);
    return where_less(splat(0), margin, -y * e, -y) / (1 + e);
}

/* Adds the losses at the margins z, and replaces those by the derivatives if they are `wanted`. */
INLINE void block_losses(rb_loss loss, double *z, const double *labels, size_t count, tally *losses,
                         bool wanted, size_t width) {
    const size_t vectors = MAX(width / VECTOR, 1);
    tally own[RB_LANES / VECTOR];
    UNROLLED(size_t v = 0; v < vectors; v++) {
        own[v] = losses[v];
    }
    WALK(count * width, {
        vector y = per_coordinate(labels, base, v, n, width);
        vector slope = slope_at(loss, get(z + at, n), y, &own[v % vectors], n < VECTOR);
        if (wanted) {
            put(z + at, VECTOR, slope);
        }
    });
    UNROLLED(size_t v = 0; v < vectors; v++) {
        losses[v] = own[v];
    }
}

/* Adds the losses of up to STRETCH rows to f. */
INLINE void stretch_of_rows(const rb_model *model, size_t first, size_t end, rb_lanes *f, double *g,
                            const double *x, size_t points, size_t width) {
    _Alignas(64) double margins[BLOCK * RB_LANES];
    const size_t tallies = width > 1 ? width / VECTOR : points;
    tally losses[RB_LANES];
    for (size_t v = 0; v < tallies; v++) {
        losses[v].sum = losses[v].product = in_register(splat(0), true); /* or GCC calls a slow memset */
    }
    for (size_t block = block_rows(model->data, width); first < end; first += block) {
        size_t count = MIN(end - first, block);
        const double *labels = model->labels + first;
        times(margins, model->data, first, count, x, points, width);
        for (size_t k = 0; k < points; k++) {
            double *z = margins + k * BLOCK;
            if (model->loss == RB_LOGISTIC_LOSS) {
                g ? block_losses(RB_LOGISTIC_LOSS, z, labels, count, losses + k, true, width)
                  : block_losses(RB_LOGISTIC_LOSS, z, labels, count, losses + k, false, width);
            } else if (model->loss == RB_HINGE_LOSS) {
                block_losses(RB_HINGE_LOSS, z, labels, count, losses + k, true, width);
            } else {
                block_losses(RB_SQUARED_LOSS, z, labels, count, losses + k, true, width);
            }
        }
        if (g) {
            add_times(g, model->data, first, count, margins, points, width);
        }
    }
    for (size_t v = 0; v < tallies; v++) {
        if (model->loss == RB_LOGISTIC_LOSS) {
            losses[v].sum += vector_log1p(losses[v].product);
        }
        if (width > 1) {
            OF(*f) += losses[v].sum;
        } else {
            (*f)[v] += total(losses[v].sum);
        }
    }
}

INLINE void rows_at(const rb_model *model, size_t first, size_t end, rb_lanes *f, double *g, const double *x,
                    size_t points, size_t width) {
    for (; first < end; first += STRETCH) {
        stretch_of_rows(model, first, MIN(first + STRETCH, end), f, g, x, width > 1 ? 1 : points, width);
    }
}

static void rows(const rb_model *model, size_t first, size_t end, rb_lanes *f, double *g, const double *x,
                 size_t points, size_t width) {
    AT_WIDTH(rows_at, model, first, end, f, g, x, points);
}
