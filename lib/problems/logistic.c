/* mean log(1 + exp(−y·a·x)) + λ‖x‖². */
#include <math.h>

#include "problems/fitted.h"
#include "problems/optimum/solvers.h"

static void record_no_minimiser(rb_facts *facts, rb_attainment attainment) {
    if (attainment == RB_SEPARATED) {
        facts->f_star = facts->f_star_low = 0;
    }
    facts->x_error = facts->sample_noise = NAN;
    g_snprintf(facts->remark, sizeof facts->remark,
               "%s separable, so with lambda 0 there is no minimiser and no R; f* is the infimum",
               attainment == RB_SEPARATED ? "the data is" : "some rows of the data are");
}

static rb_status certify(rb_problem *problem, rb_error *error) {
    g_auto(rb_pool) pool = {error};
    rb_enclosure enclosure;

    rb_status status = rb_fitted_constants(problem, error);
    if (status || (status = rb_fitted_find_beta(problem, error)) || problem->constraint ||
        (status = rb_enclosure_take(&pool, problem, &enclosure)) || (status = rb_solve(&enclosure, error))) {
        return status;
    }
    if (enclosure.attainment == RB_ATTAINED) {
        status = rb_fitted_approach_start(&enclosure, error);
    }
    rb_fitted_record(&enclosure, problem);
    if (enclosure.attainment != RB_ATTAINED) {
        record_no_minimiser(&problem->facts, enclosure.attainment);
    }
    return status;
}

static rb_problem *build(const rb_request *request, rb_error *error) {
    static const rb_oracles oracles = {
        .evaluate = rb_fitted_evaluate, .certify = certify, .free_state = rb_fitted_free};
    rb_fit fit = {.loss = RB_LOGISTIC_LOSS,
                  .ridge = rb_number(request->values, "lambda"),
                  .noise = rb_number(request->values, "noise"),
                  .support = 1};
    return rb_fitted_new(request, &fit, &oracles, error);
}

const rb_problem_type rb_logistic = {
    .name = "logistic",
    .summary = "Mean of log(1 + exp(-y a.x)), plus lambda |x|^2",
    .flags = RB_READS_DATA | RB_RANDOM,
    .parameters = {{"lambda", RB_NON_NEGATIVE, "0", "the weight of |x|^2"},
                   RB_GENERATED_PARAMETERS,
                   {"noise", RB_NON_NEGATIVE, "1", "in generated labels, relative to the signal"}},
    .build = build,
};
