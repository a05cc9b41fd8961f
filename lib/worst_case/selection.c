#include "worst_case/selection.h"

#include <cblas.h>
#include <float.h>
#include <math.h>

#include "worst_case/newton.h"

/* Up to this many equations, rounds save nothing. */
enum { SMALL_SYSTEM = 100 };

static void use_row(rb_selection *selection, size_t k) {
    rb_map *map = selection->map;
    if (!selection->in_use[k]) {
        selection->in_use[k] = true;
        map->rows[map->count++] = &map->program->rows[k];
    }
}

static size_t full_order(const rb_sdp *program) {
    return rb_newton_order(program, program->row_count);
}

rb_selection rb_selection_new(rb_map *map, bool every_row, rb_pool *pool) {
    const rb_sdp *program = map->program;
    rb_selection selection = {.map = map,
                              .in_use = rb_take_items(pool, program->row_count, sizeof(bool)),
                              .flow = rb_take(pool, program->vector_count),
                              .worst = rb_take(pool, program->vector_count)};
    for (size_t k = 0; !pool->status && k < program->row_count; k++) {
        if (program->rows[k].core || every_row || full_order(program) <= SMALL_SYSTEM) {
            use_row(&selection, k);
        }
    }
    return selection;
}

/* From 0, where the row has all the room that its terms allow, through 1 where it is tight, to 2. */
static double urgency(const rb_evidence *evidence, size_t k) {
    return fmax(1 + evidence->excess[k] / evidence->size[k], 0);
}

/* Adds the most urgent row of each vector, taken as u or as v. */
static void use_urgent_rows(rb_selection *selection, const rb_evidence *evidence, bool as_u) {
    const rb_sdp *program = evidence->program;
    memset(selection->worst, 0, program->vector_count * sizeof(double));
    for (int pass = 0; pass < 2; pass++) {
        for (size_t k = 0; k < program->row_count; k++) {
            double *worst = &selection->worst[as_u ? program->rows[k].u : program->rows[k].v];
            if (selection->in_use[k] || urgency(evidence, k) < *worst) {
                continue;
            }
            *worst = pass == 0 ? urgency(evidence, k) : INFINITY;
            if (pass == 1) {
                use_row(selection, k);
            }
        }
    }
}

/* The rows grow by a half in each round, so that the last round is most of the cost. */
void rb_selection_grow(rb_selection *selection, const rb_evidence *evidence) {
    const rb_sdp *program = evidence->program;
    const rb_map *map = selection->map;
    size_t wanted = MIN(map->count + map->count / 2, program->row_count), full = full_order(program);
    while (map->count < wanted) {
        use_urgent_rows(selection, evidence, true);
        use_urgent_rows(selection, evidence, false);
    }
    bool nearly_full = full <= RB_LARGEST_SYSTEM && 10 * map->count > 7 * full;
    for (size_t k = 0; nearly_full && k < program->row_count; k++) {
        use_row(selection, k);
    }
}

/* Relaxing rows by δ raises the optimum by at most y·δ, for optimal multipliers y. A row that is left out has
 * none yet, so the worst of each point is charged those of the point's other rows, or of an average point. */
rb_charges rb_selection_charge(rb_selection *selection, const rb_evidence *evidence, const double *y) {
    const rb_sdp *program = evidence->program;
    double inside = 0, outside = 0, weight = 0, volume = 0;
    memset(selection->flow, 0, program->vector_count * sizeof(double));
    memset(selection->worst, 0, program->vector_count * sizeof(double));
    for (size_t k = 0; k < selection->map->count; k++) {
        size_t row = selection->map->rows[k] - program->rows;
        inside += y[k] * fmax(evidence->excess[row] + 2 * DBL_EPSILON * evidence->size[row], 0);
        selection->flow[program->rows[row].u] += y[k];
        weight += y[k];
        volume += y[k] * evidence->size[row];
    }
    for (size_t k = 0; k < program->row_count; k++) {
        double excess = evidence->excess[k], *worst = &selection->worst[program->rows[k].u];
        if (!selection->in_use[k] && excess > 0) { /* "as much" may be in size, or in proportion */
            outside = fmax(outside, excess * fmin(weight, volume / evidence->size[k]));
            *worst = fmax(*worst, excess);
        }
    }
    double local = cblas_ddot(program->vector_count, selection->flow, 1, selection->worst, 1);
    return (rb_charges){.likely = 2 * inside + fmax(local, outside / program->order), .outside = outside};
}
