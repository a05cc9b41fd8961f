/* mean max(0, 1 − y·a·x) + λ‖x‖². */
#include "problems/fitted.h"
#include "problems/optimum/solvers.h"

/* With λ = 0, separable data has f* = 0, and the minimiser nearest 0 is that of the widest margin. */
static rb_status try_widest_margin(rb_enclosure *enclosure, rb_error *error) {
    rb_problem copy = *enclosure->problem;
    copy.minimiser = enclosure->work[2];
    rb_separability answer = RB_UNDECIDED;
    rb_status status = rb_widest_margin(&copy, &answer, error);
    if (!status && answer == RB_SEPARABLE) {
        rb_try_point(enclosure, copy.minimiser);
    }
    return status;
}

static rb_status certify(rb_problem *problem, rb_error *error) {
    g_auto(rb_pool) pool = {error};
    rb_enclosure enclosure;
    rb_status status = rb_fitted_constants(problem, error);
    if (status || problem->constraint || (status = rb_enclosure_take(&pool, problem, &enclosure)) ||
        (problem->model->ridge == 0 && (status = try_widest_margin(&enclosure, error))) ||
        (status = rb_solve(&enclosure, error)) || (status = rb_fitted_approach_start(&enclosure, error))) {
        return status;
    }
    rb_fitted_record(&enclosure, problem);
    return RB_OK;
}

static rb_problem *build(const rb_request *request, rb_error *error) {
    static const rb_oracles oracles = {
        .evaluate = rb_fitted_evaluate, .certify = certify, .free_state = rb_fitted_free};
    rb_fit fit = {.loss = RB_HINGE_LOSS,
                  .ridge = rb_number(request->values, "lambda"),
                  .noise = rb_number(request->values, "noise"),
                  .support = 1};
    return rb_fitted_new(request, &fit, &oracles, error);
}

const rb_problem_type rb_soft_svm = {
    .name = "soft-svm",
    .summary = "Mean of max(0, 1 - y a.x), plus lambda |x|^2",
    .flags = RB_READS_DATA | RB_RANDOM,
    .parameters = {{"lambda", RB_NON_NEGATIVE, "0", "the weight of |x|^2"},
                   RB_GENERATED_PARAMETERS,
                   {"noise", RB_NON_NEGATIVE, "1", "in generated labels, relative to the signal"}},
    .build = build,
};
