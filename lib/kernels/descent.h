/* Stochastic gradient descent. Its step is so short that calls to the sampling oracles would double its time,
 * so this kernel takes many steps in a row.
 *
 * Dense rows go in rounds. One pass over v adds the rows of the last round and takes the products with those
 * of the next. Within a round, a row b that v is still owed adds owed·(a·b) to the product with a row a. */
#pragma once

#include "kernels/points.h"
#include "kernels/samples.h"

/* As many rows as the registers can serve. */
enum { ROUND = VECTOR == 8 ? RB_ROUND : 2 };

INLINE void take_overlaps(rb_descent *x, const double *const a[ROUND], size_t stride) {
    vector sum[ROUND][ROUND] = {0};
    for (size_t j = 0; j < stride; j += VECTOR) {
        UNROLLED(size_t i = 0; i < ROUND; i++) {
            UNROLLED(size_t k = 0; k < i; k++) {
                sum[i][k] += get(a[i] + j, VECTOR) * get(a[k] + j, VECTOR);
            }
        }
    }
    UNROLLED(size_t i = 0; i < ROUND; i++) {
        UNROLLED(size_t k = 0; k < i; k++) {
            x->overlaps[i][k] = total(sum[i][k]);
        }
    }
}

INLINE void start_round(rb_descent *x, const rb_data *data, const rb_draws *draws, size_t width) {
    const double *last[ROUND], *next[ROUND];
    double *point = x->v;
    vector sum[ROUND][SLOTS] = {0}, owed[ROUND][SLOTS];
    UNROLLED(size_t i = 0; i < ROUND; i++) {
        last[i] = data->values + x->rows[i] * data->stride;
        x->rows[i] = rb_draws_peek(draws, i);
        next[i] = data->values + x->rows[i] * data->stride;
        UNROLLED(size_t v = 0; v < SLOTS; v++) {
            owed[i][v] = per_lane(&x->owed[i], v, width);
        }
    }
    take_overlaps(x, next, data->stride);
    const size_t vectors = MAX(width / VECTOR, 1);
    vector of_last[ROUND] = {0}, of_next[ROUND] = {0};
    WALK(data->columns * width, {
        vector value = get(point + at, n);
        UNROLLED(size_t i = 0; i < ROUND; i++) {
            if (starts_coordinate(v, width)) {
                of_last[i] = per_coordinate(last[i], base, v, n, width);
                of_next[i] = per_coordinate(next[i], base, v, n, width);
            }
            value += owed[i][v] * of_last[i];
        }
        put(point + at, n, value);
        UNROLLED(size_t i = 0; i < ROUND; i++) {
            sum[i][v % MAX(vectors, 2)] += value * of_next[i];
        }
    });
    UNROLLED(size_t i = 0; i < ROUND; i++) {
        fold(&x->products[i], sum[i], width);
    }
    x->done = 0;
}

/* Draws a row, and takes its slope at x. */
INLINE void take_slope(rb_sampled *sample, rb_descent *x, const rb_model *model, rb_draws *draws,
                       bool in_rounds, size_t width) {
    if (in_rounds && x->done % ROUND == 0) {
        start_round(x, model->data, draws, width);
    }
    const size_t row = sample->row = rb_draws_take(draws, model);
    if (!in_rounds) {
        row_dot_at(x->products, model->data, row, x->v, width);
    }
    const size_t done = in_rounds ? x->done : 0;
    EACH_VECTOR (v) {
        vector product = per_lane(&x->products[done], v, width);
        UNROLLED(size_t k = 0; k < ROUND - 1; k++) {
            if (k < done) {
                product += x->overlaps[done][k] * OF(x->owed[k]);
            }
        }
        OF(sample->slope) = slope_of_row(model, row, OF(x->alpha) * product);
    }
}

/* x += push·slope·aᵢ */
INLINE void add_slope(rb_descent *x, const rb_lanes *push, const rb_sampled *sample, const rb_data *data,
                      bool in_rounds, size_t width) {
    rb_lanes *owed = &x->owed[in_rounds ? x->done++ : 0];
    EACH_VECTOR (v) {
        OF(*owed) = per_lane(push, v, width) / OF(x->alpha) * OF(sample->slope);
    }
    if (!in_rounds) {
        row_add_at(x->v, owed, data, sample->row, width);
    }
}

static RB_OUT_OF_LINE void take_over_alpha(rb_descent *x, size_t d, size_t width) {
    combine(x->v, &x->alpha, x->v, &(rb_lanes){0}, x->v, d, width);
    for (size_t i = 0; i < ROUND; i++) {
        x->owed[i] *= x->alpha;
        x->products[i] *= x->alpha;
    }
    x->alpha = rb_all(1);
}

/* x = keep·x. Long before v could overflow for the sake of a tiny α, it takes α over. */
INLINE void shrink(rb_descent *x, const rb_lanes *keep, size_t d, size_t width) {
    vector tiny = {0};
    EACH_VECTOR (v) {
        OF(x->alpha) *= OF(*keep);
        tiny += where_less(splat(1e-6), OF(x->alpha), splat(0), splat(1));
    }
    if (__builtin_expect(any_positive(tiny), false)) {
        take_over_alpha(x, d, width);
    }
}

/* x⁺ = (1 − 2·ridge·η)·x − η·mean of slopeᵢ(x)·aᵢ over the step's rows. */
INLINE void descend_at(rb_descent *x, const rb_model *given, const rb_lanes *step, rb_draws *draws,
                       uint64_t steps, bool in_rounds, size_t width) {
    /* Of copies, the compiler knows that writing to v leaves them alone. */
    rb_data data = *given->data;
    data.starts = in_rounds ? NULL : data.starts;
    const rb_model model = {&data, given->labels, given->loss};
    const size_t batch = in_rounds ? 1 : x->batch;
    _Alignas(64) rb_lanes keep, push;
    rb_sampled only, *sampled = in_rounds ? &only : x->sampled;
    EACH_VECTOR (v) {
        OF(keep) = 1 - 2 * given->ridge * per_lane(step, v, width);
        OF(push) = per_lane(step, v, width) * (-1.0 / batch);
    }
    for (; steps; steps--) {
        for (size_t i = 0; i < batch; i++) {
            take_slope(&sampled[i], x, &model, draws, in_rounds, width);
        }
        shrink(x, &keep, data.columns, width);
        for (size_t i = 0; i < batch; i++) {
            add_slope(x, &push, &sampled[i], &data, in_rounds, width);
        }
    }
}

static void descend(rb_descent *x, const rb_model *model, const rb_lanes *step, rb_draws *draws,
                    uint64_t steps, size_t width) {
    x->in_rounds ? AT_WIDTH(descend_at, x, model, step, draws, steps, true)
                 : AT_WIDTH(descend_at, x, model, step, draws, steps, false);
}
