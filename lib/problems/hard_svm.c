/* ‖x‖²/2 subject to y·a·x ≥ 1. */
#include <cblas.h>
#include <math.h>

#include "problems/fitted.h"
#include "problems/model.h"
#include "problems/optimum/solvers.h"

static double at_point(const rb_problem *problem, const double *x, double *g,
                       __attribute__((unused)) double *scratch) {
    memcpy(g, x, problem->dimension * sizeof *x);
    return cblas_ddot(problem->dimension, x, 1, x, 1) / 2;
}

static rb_status certify(rb_problem *problem, rb_error *error);

static const rb_oracles oracles = {.at_point = at_point, .certify = certify, .free_state = rb_fitted_free};

const rb_model *rb_hard_margins(const rb_problem *problem) {
    return problem->oracles == &oracles ? problem->state : NULL;
}

/* The logistic loss decides: its infimum is 0 if the data is separable, and at least ln 2/n if not. */
static rb_status separate(const rb_problem *problem, double *x, rb_separability *answer, rb_error *error) {
    static const rb_oracles logistic_oracles = {.evaluate = rb_fitted_evaluate};
    const rb_model *rows = problem->state;
    rb_model model = {rows->data, rows->labels, RB_LOGISTIC_LOSS};
    rb_problem logistic = {.oracles = &logistic_oracles,
                           .dimension = problem->dimension,
                           .scratch = rb_model_scratch(&model),
                           .model = &model,
                           .start = x,
                           .facts.f_size = M_LN2};
    g_auto(rb_pool) pool = {error};
    rb_enclosure enclosure;

    if (rb_enclosure_take(&pool, &logistic, &enclosure) || rb_solve(&enclosure, error)) {
        return error->status;
    }
    memcpy(x, enclosure.best, problem->dimension * sizeof *x);
    *answer = rb_least_margin(&model, x) > 0           ? RB_SEPARABLE
              : enclosure.low > 0.5 / model.data->rows ? RB_NOT_SEPARABLE
                                                       : RB_UNDECIDED;
    return RB_OK;
}

rb_status rb_widest_margin(rb_problem *problem, rb_separability *answer, rb_error *error) {
    rb_model rows = *(const rb_model *)problem->state;
    rows.ridge = 0.5;
    g_auto(rb_pool) pool = {error};
    rb_problem hard = {.oracles = &oracles,
                       .state = &rows,
                       .dimension = problem->dimension,
                       .start = rb_take(&pool, problem->dimension),
                       .facts.mu = 1};
    rb_enclosure enclosure;
    rb_status status = pool.status;
    if (status || (status = separate(problem, hard.start, answer, error)) || *answer != RB_SEPARABLE ||
        (status = rb_enclosure_take(&pool, &hard, &enclosure)) || (status = rb_solve(&enclosure, error))) {
        return status;
    }
    rb_enclosure_record(&enclosure, problem);
    return RB_OK;
}

static rb_status certify(rb_problem *problem, rb_error *error) {
    if (problem->constraint) {
        return rb_fail(error, RB_BAD_INPUT, "hard-svm takes no constraint; remove it, or use soft-svm");
    }
    rb_separability answer = RB_UNDECIDED;
    rb_status status = rb_widest_margin(problem, &answer, error);
    if (answer != RB_SEPARABLE) {
        g_strlcpy(problem->facts.remark,
                  answer == RB_NOT_SEPARABLE
                      ? "the data is not separable, so no point is feasible and there is no f*; use soft-svm"
                      : "the data seems not separable: no feasible point was found, so there is no f*",
                  sizeof problem->facts.remark);
    }
    return status;
}

static rb_problem *build(const rb_request *request, rb_error *error) {
    rb_fit fit = {
        .loss = RB_HINGE_LOSS, .ridge = 0.5, .margin = rb_number(request->values, "margin"), .support = 1};
    rb_problem *problem = rb_fitted_new(request, &fit, &oracles, error);
    if (problem) {
        problem->model = NULL;
        problem->facts.traits |= RB_INEQUALITIES;
        problem->facts.n = problem->facts.beta = problem->facts.mu = 1;
    }
    return problem;
}

const rb_problem_type rb_hard_svm = {
    .name = "hard-svm",
    .summary = "|x|^2/2 subject to y a.x >= 1",
    .flags = RB_READS_DATA | RB_RANDOM,
    .parameters = {RB_GENERATED_PARAMETERS,
                   {"margin", RB_POSITIVE, "0.1", "the least distance of generated rows from a plane"}},
    .build = build,
};
