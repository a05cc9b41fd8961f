/* ‖Ax − b‖²/2n + λ‖x‖², and the squared loss's part in lasso. */
#include <cblas.h>
#include <math.h>

#include "problems/condensed.h"
#include "problems/diagonal.h"
#include "problems/fitted.h"
#include "problems/optimum/solvers.h"
#include "problems/optimum/spectrum.h"

/* Singular data makes f flat along A's null space. Only with no other term do the gradients never point
 * there, so that the least positive eigenvalue serves as mu. */
static double strong_convexity(const rb_problem *problem, const rb_spectrum *spectrum) {
    double ridge = 2 * problem->model->ridge;
    bool is_alone = ridge == 0 && problem->l1 == 0 && !problem->constraint;
    bool is_definite = spectrum->rank == problem->dimension && spectrum->least > 1e-10 * spectrum->values[0];
    return ridge + (spectrum->is_accurate && (is_definite || is_alone) ? spectrum->least : 0);
}

/* Newton steps in the eigenbasis, of which all but the first remove rounding. They leave the part of x in
 * the null space as it is: that of the start with no ridge, and otherwise 0. */
static rb_status solve_by_spectrum(rb_pool *pool, rb_enclosure *enclosure, const rb_spectrum *spectrum) {
    const rb_problem *problem = enclosure->problem;
    double ridge = 2 * problem->model->ridge, gap = INFINITY, last = INFINITY;
    double *x = rb_take(pool, problem->dimension), *step = rb_take(pool, spectrum->rank);
    if (pool->status) {
        return pool->status;
    }
    if (ridge == 0 && spectrum->rank < problem->dimension) {
        memcpy(x, problem->start, problem->dimension * sizeof *x);
    }
    for (int round = 0;; round++) {
        rb_prefer_point(enclosure, x);
        rb_spectrum_analyse(spectrum, enclosure->g, step);
        gap = 0;
        for (size_t k = 0; k < spectrum->rank; k++) {
            gap += step[k] * step[k] / (spectrum->values[k] + ridge) / 2;
            step[k] /= spectrum->values[k] + ridge;
        }
        if (round == 10 || !(gap < last / 4)) {
            break;
        }
        rb_spectrum_add(spectrum, -1, step, x);
        last = gap;
    }
    enclosure->low = fmax(0, rb_try_point(enclosure, x) - 4 * gap);
    return RB_OK;
}

static rb_status certify(rb_problem *problem, rb_error *error) {
    g_auto(rb_pool) pool = {error};
    rb_spectrum spectrum = {0};
    bool has_spectrum = rb_spectrum_is_affordable(problem->model->data);
    rb_status status = rb_fitted_constants(problem, error);
    if (!status && !has_spectrum) {
        status = rb_fitted_find_beta(problem, error);
    } else if (!status && !(status = rb_spectrum_take(&pool, problem->model->data, &spectrum))) {
        rb_fitted_set_beta(problem, spectrum.rank ? spectrum.values[0] : 0);
        problem->facts.mu = strong_convexity(problem, &spectrum);
    }
    rb_enclosure enclosure;
    if (status || problem->constraint || (status = rb_enclosure_take(&pool, problem, &enclosure))) {
        return status;
    }
    if (problem->l1 == 0 && spectrum.is_accurate) {
        status = solve_by_spectrum(&pool, &enclosure, &spectrum);
    } else if (!(status = rb_solve(&enclosure, error)) && problem->l1 == 0) {
        status = rb_fitted_approach_start(&enclosure, error);
    }
    rb_fitted_record(&enclosure, problem);
    return status;
}

/* All of the null space has the curvature 2λ, so one coordinate stands for it. */
static rb_problem *diagonalise(const rb_problem *problem, rb_error *error) {
    const rb_model *model = problem->model;
    size_t d = problem->dimension;
    g_auto(rb_pool) pool = {error};
    rb_spectrum spectrum;
    if (!rb_spectrum_is_affordable(model->data) || rb_spectrum_take(&pool, model->data, &spectrum) ||
        !spectrum.is_accurate) {
        return NULL;
    }
    size_t rank = spectrum.rank;
    double *away = rb_take(&pool, d), *start = rb_take(&pool, rank + 1),
           *curvature = rb_take(&pool, rank + 1);
    if (pool.status) {
        return NULL;
    }
    for (size_t j = 0; j < d; j++) {
        away[j] = problem->start[j] - problem->minimiser[j];
    }
    rb_spectrum_analyse(&spectrum, away, start);
    rb_spectrum_add(&spectrum, -1, start, away);
    start[rank] = model->ridge > 0 ? cblas_dnrm2(d, away, 1) : 0;
    for (size_t k = 0; k <= rank; k++) {
        curvature[k] = (k < rank ? spectrum.values[k] : 0) + 2 * model->ridge;
    }
    return rb_diagonal_problem(problem, curvature, start, MIN(rank + 1, d), error);
}

rb_problem *rb_squared_loss_new(const rb_request *request, const rb_fit *fit, rb_error *error) {
    static const rb_oracles oracles = {.evaluate = rb_fitted_evaluate,
                                       .certify = certify,
                                       .diagonalise = diagonalise,
                                       .condense = rb_condense_squares,
                                       .free_state = rb_fitted_free};
    rb_problem *problem = rb_fitted_new(request, fit, &oracles, error);
    if (problem && fit->l1 == 0) {
        problem->facts.traits |= RB_QUADRATIC;
    }
    return problem;
}

static rb_problem *build(const rb_request *request, rb_error *error) {
    rb_fit fit = {.loss = RB_SQUARED_LOSS,
                  .ridge = rb_number(request->values, "lambda"),
                  .noise = rb_number(request->values, "noise"),
                  .support = 1};
    return rb_squared_loss_new(request, &fit, error);
}

const rb_problem_type rb_least_squares = {
    .name = "least-squares",
    .summary = "|Ax - b|^2/(2n) + lambda |x|^2",
    .flags = RB_READS_DATA | RB_RANDOM,
    .parameters = {{"lambda", RB_NON_NEGATIVE, "0", "the weight of |x|^2"},
                   RB_GENERATED_PARAMETERS,
                   {"noise", RB_NON_NEGATIVE, "0.1", "in generated labels, relative to the signal"}},
    .build = build,
};
