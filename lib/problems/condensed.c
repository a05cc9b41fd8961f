/* Let AᵀA/n = VᵀΛV have rank r. The r rows of M = √(rΛ)·V have the same Hessian as the data. Their labels and
 * a constant are set to match the gradient and the value at the minimiser, so that small gaps lose no
 * accuracy. */
#include "problems/condensed.h"

#include <math.h>

#include "problems/analytic.h"
#include "problems/model.h"
#include "problems/optimum/rows.h"
#include "problems/optimum/spectrum.h"
#include "problems/start.h"

typedef struct condensed {
    rb_model model;
    rb_data *rows;
    double constant;
} condensed;

static void evaluate(const rb_problem *problem, const rb_query *query) {
    const condensed *self = problem->state;
    rb_model_evaluate(&self->model, query);
    *query->f += self->constant;
}

static void free_state(void *state) {
    rb_data_free(((condensed *)state)->rows);
    g_free(state);
}

/* g is the gradient of f at x. */
static void fill_rows(rb_data *rows, const rb_spectrum *spectrum, double ridge, const double *x, double *g) {
    for (size_t j = 0; j < rows->columns; j++) {
        g[j] -= 2 * ridge * x[j];
    }
    rb_spectrum_analyse(spectrum, g, rows->labels);
    for (size_t k = 0; k < rows->rows; k++) {
        double length = sqrt(rows->rows * spectrum->values[k]),
               residual = rows->rows * rows->labels[k] / length;
        for (size_t j = 0; j < rows->columns; j++) {
            rows->values[k * rows->stride + j] = length * spectrum->vectors[k * rows->columns + j];
        }
        rows->labels[k] = rb_row_dot(rb_row_of(rows, k), x) - residual;
    }
}

/* Rounding moves an eigenvalue by ε·λ_max through AᵀA, which serves up to a condition number of 1e5, and
 * otherwise by ε·√(λ·λ_max). Either way a gap must stay right to well within the 1e-9 of a tight bound. */
static bool is_accurate(const rb_spectrum *spectrum) {
    return spectrum->is_accurate && spectrum->rank &&
           spectrum->values[spectrum->rank - 1] > 1e-8 * spectrum->values[0];
}

rb_problem *rb_condense_squares(const rb_problem *problem, rb_error *error) {
    static const rb_oracles oracles = {.evaluate = evaluate, .free_state = free_state};
    const rb_model *model = problem->model;
    size_t d = problem->dimension;
    g_auto(rb_pool) pool = {error};
    rb_spectrum spectrum;
    if (rb_data_size(model->data) < 2 * d * d || !rb_spectrum_is_affordable(model->data) ||
        rb_spectrum_take(&pool, model->data, &spectrum) || !is_accurate(&spectrum)) {
        return NULL;
    }
    double *g = rb_take(&pool, d),
           *scratch = g ? rb_adopt(&pool, rb_problem_scratch(problem, 1, error)) : NULL;
    rb_data *rows = scratch ? rb_data_new_dense(spectrum.rank, d, error) : NULL;
    if (!rows) {
        return NULL;
    }
    double value = rb_problem_at(problem, problem->minimiser, g, scratch);
    fill_rows(rows, &spectrum, model->ridge, problem->minimiser, g);
    condensed *self = g_new(condensed, 1);
    *self = (condensed){{rows, rows->labels, RB_SQUARED_LOSS, model->ridge}, rows};
    rb_problem *same = rb_problem_alloc(&oracles, self, d, error);
    if (!same) {
        return NULL;
    }
    memcpy(same->start, problem->start, d * sizeof(double));
    memcpy(same->minimiser, problem->minimiser, d * sizeof(double));
    same->constraint = g_memdup2(problem->constraint, sizeof *problem->constraint);
    same->scratch = rb_model_scratch(&self->model);
    same->cost = 2 * rb_pass_cost(rows);
    same->l1 = problem->l1;
    same->model = model;
    same->facts = problem->facts;
    scratch = rb_adopt(&pool, rb_problem_scratch(same, 1, error));
    if (!scratch) {
        return rb_abandon(same);
    }
    self->constant = value - rb_problem_at(same, same->minimiser, NULL, scratch);
    return rb_measure_start(same, error) ? rb_abandon(same) : same;
}
