/* The predictor-corrector method of Mehrotra (1992). */
#include <math.h>

#include "problems/optimum/program.h"
#include "problems/optimum/rows.h"
#include "problems/optimum/solvers.h"

/* The longest step, up to 2, that keeps slacks and multipliers positive. */
static double room(const rb_program *program) {
    double fastest = 0.5;
    for (size_t k = 0; k < program->m; k++) {
        double rate = MAX(-program->ds[k] / program->s[k], -program->dz[k] / program->z[k]);
        fastest = MAX(rate, fastest);
    }
    return 1 / fastest;
}

static double gap_after(const rb_program *program, double length) {
    double gap = 0;
    for (size_t k = 0; k < program->m; k++) {
        gap += (program->s[k] + length * program->ds[k]) * (program->z[k] + length * program->dz[k]);
    }
    return gap;
}

void rb_interior_begin(rb_program *program, double gap) {
    program->pull = gap / program->m;
    for (size_t k = 0; k < program->m; k++) {
        program->z[k] = program->pull / program->s[k];
    }
}

/* The ball's curvature comes out of its slack where that has room, and is otherwise made up later. */
static void move(rb_program *program, double length) {
    size_t c = program->coupling_at;
    double *excess = program->excess;
    for (size_t k = 0; k < program->n && program->give > 0; k++) {
        excess[k] -= length * (excess[k] + program->give * program->dz[k]);
    }
    excess[c] += rb_program_bend(program, c, length) - length * excess[c];
    rb_program_advance(program, length);
    for (size_t k = 0; k <= c; k++) {
        program->s[k] += length * program->ds[k];
        program->z[k] += length * program->dz[k];
    }
    if (excess[c] > -program->s[c] / 2) {
        program->s[c] += excess[c];
        excess[c] = 0;
    }
}

double rb_interior_step(rb_program *program, double least) {
    double gap = gap_after(program, 0);
    rb_program_factor(program);
    memset(program->target, 0, program->m * sizeof *program->target);
    rb_program_solve(program);
    double predicted = fmin(1, room(program)), centring = pow(gap_after(program, predicted) / gap, 3);
    double aim = fmax(fmax(centring, 1e-4) * gap, fmin(least, gap)) / program->m;
    double trust =
        predicted < 0.1 ? predicted : 1; /* a short prediction says little about the second order */
    for (size_t k = 0; k < program->m; k++) {
        program->target[k] = aim - trust * program->ds[k] * program->dz[k];
    }
    rb_program_solve(program);
    if (!program->form.smooth) {
        rb_program_refine(program);
    }
    double length = fmin(1, 0.99 * room(program));
    gap = gap_after(program, length);
    if (!isfinite(gap) || length < 1e-10) {
        return 0;
    }
    move(program, length);
    program->pull = gap / program->m;
    return gap;
}

/* Each column's root mean square, as if its non-zeros all had their geometric mean: outliers do not count. */
static double *typical_entries(rb_pool *pool, const rb_data *data) {
    double *typical = rb_take(pool, data->columns), *counts = rb_take(pool, data->columns);
    for (size_t i = 0; i < data->rows && !pool->status; i++) {
        rb_row row = rb_row_of(data, i);
        for (size_t k = 0; k < row.count; k++) {
            if (row.values[k] != 0) {
                typical[rb_column_of(row, k)] += logb(row.values[k]);
                counts[rb_column_of(row, k)]++;
            }
        }
    }
    for (size_t j = 0; j < data->columns && !pool->status; j++) {
        typical[j] = counts[j] > 0 ? exp2(typical[j] / counts[j]) * sqrt(counts[j] / data->rows) : 0;
    }
    return pool->status ? NULL : typical;
}

rb_status rb_solve_interior(rb_enclosure *enclosure, rb_error *error) {
    g_auto(rb_pool) pool = {error};
    rb_form form;
    rb_program program;
    if (rb_form_take(&pool, enclosure->problem, &form) || rb_program_take(&pool, &form, &program)) {
        return pool.status;
    }
    rb_program_centre(&program);
    for (size_t j = 0; j < form.dimension && enclosure->is_hard; j++) {
        program.v[j] = 2 * enclosure->best[j];
    }
    /* The hinge loss's minimisers and multipliers may be far from unique. The anchors keep x from running off
     * along them, and the give keeps the weights within what a factorisation can resolve. */
    if (form.kind == RB_HINGE_ROWS) {
        program.anchors = form.set ? NULL : typical_entries(&pool, form.data);
        program.give = 1e-9 * program.n;
    }
    if (pool.status) {
        return pool.status;
    }
    rb_try_point(enclosure, program.v);
    double height = rb_program_enter(&program, enclosure->size) - enclosure->low;
    rb_interior_begin(&program, height);
    double gap = height;
    for (int k = 0; k < 200 && gap > 1e-21 * enclosure->size && !rb_is_within(enclosure, RB_CLOSED); k++) {
        /* The logistic loss takes steps of its own, which the barrier must not outrun. */
        bool waits = form.kind == RB_CURVED_ROWS && k < 150 && !rb_is_within(enclosure, RB_SETTLED);
        gap = rb_interior_step(&program, waits ? 1e-3 * (enclosure->high - enclosure->low) : 0);
        if (form.smooth) {
            rb_try_point(enclosure, program.v);
        } else {
            rb_try_multipliers(enclosure, program.v, program.z);
        }
        if (gap < 1e-17 * enclosure->size && rb_is_within(enclosure, RB_SETTLED)) {
            break;
        }
    }
    return RB_OK;
}
