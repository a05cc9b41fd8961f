/* Dual coordinate ascent (Hsieh et al. 2008), with x = Σ zᵢyᵢaᵢ/2λ. A round is one sweep over all rows, and
 * then several times that work on the rows whose multipliers are still moving. */
#include <cblas.h>
#include <math.h>

#include "base/random.h"
#include "problems/optimum/rows.h"
#include "problems/optimum/solvers.h"

enum { PASSES_A_ROUND = 8 };

typedef struct ascent {
    const rb_model *model;
    double ridge, cap;
    double *x, *multipliers, *norms2;
    uint32_t *order;
    gsl_rng *random;
} ascent;

/* Visits the first `count` rows at random, and leaves there those that moved. Returns their number. */
static size_t sweep(ascent *method, size_t count) {
    size_t moved = 0;
    for (size_t k = 0; k < count; k++) {
        size_t drawn = k + gsl_rng_uniform_int(method->random, count - k);
        uint32_t i = method->order[drawn];
        method->order[drawn] = method->order[k];
        method->order[k] = i;
        rb_row row = rb_row_of(method->model->data, i);
        double label = method->model->labels[i], old = method->multipliers[i];
        double wanted =
            old + 2 * method->ridge * (1 - label * rb_row_dot(row, method->x)) / method->norms2[i];
        double multiplier = method->multipliers[i] = CLAMP(wanted, 0, method->cap);
        if (multiplier != old) {
            rb_row_add(row, label * (multiplier - old) / (2 * method->ridge), method->x);
            method->order[k] = method->order[moved];
            method->order[moved++] = i;
        }
    }
    return moved;
}

/* A ball acts as more ridge: as much as puts x on the sphere. */
static void fit_ball(ascent *method, const rb_constraint *ball) {
    double norm = cblas_dnrm2(ball->dimension, method->x, 1);
    double ridge = fmax(method->model->ridge, method->ridge * fmax(norm / ball->radius, 0.5));
    cblas_dscal(ball->dimension, method->ridge / ridge, method->x, 1);
    method->ridge = ridge;
}

rb_status rb_solve_dual_ascent(rb_enclosure *enclosure, rb_error *error) {
    const rb_model *model = enclosure->model;
    size_t n = model->data->rows;
    g_auto(rb_pool) pool = {error};
    ascent method = {.model = model, .ridge = model->ridge, .cap = enclosure->is_hard ? INFINITY : 1.0 / n};
    method.x = rb_take(&pool, model->data->columns);
    method.multipliers = rb_take(&pool, n);
    method.norms2 = rb_take(&pool, n);
    method.order = rb_take_items(&pool, n, sizeof *method.order);
    if (pool.status) {
        return pool.status;
    }
    double total = 0;
    for (size_t i = 0; i < n; i++) {
        method.order[i] = i;
        total += method.norms2[i] = rb_row_norm2(rb_row_of(model->data, i));
    }
    if (method.ridge == 0) { /* a nearby problem still gives a good point */
        method.ridge = 1e-2 * total / n / n;
    }
    method.random = rb_random_new(1, RB_FOR_CHECK);
    rb_progress progress = {INFINITY};
    size_t rounds = rb_iterations_allowed(8 * rb_pass_cost(model->data)) / PASSES_A_ROUND;
    for (size_t round = 0; round < rounds && !rb_has_stalled(enclosure, round, &progress); round++) {
        size_t moving = n;
        for (size_t visits = 0; moving > 0 && visits < PASSES_A_ROUND * n; visits += moving + n / 256) {
            moving = sweep(&method, moving);
        }
        rb_try_multipliers(enclosure, method.x, method.multipliers);
        if (enclosure->problem->constraint) {
            fit_ball(&method, enclosure->problem->constraint);
        }
    }
    gsl_rng_free(method.random);
    return RB_OK;
}
