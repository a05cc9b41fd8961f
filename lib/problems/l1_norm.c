/* f(x) = Σwⱼ|xⱼ|, for which G = ‖w‖: √d, not 1, where every weight is 1. */
#include "problems/analytic.h"

static double at_point(const rb_problem *problem, const double *x, double *g,
                       __attribute__((unused)) double *scratch) {
    const double *w = problem->state;
    double f = 0;
    for (size_t j = 0; j < problem->dimension; j++) {
        g[j] = x[j] == 0 ? 0 : copysign(w[j], x[j]);
        f += w[j] * fabs(x[j]);
    }
    return f;
}

static rb_problem *build(const rb_request *request, rb_error *error) {
    static const rb_oracles oracles = {.at_point = at_point, .free_state = free};
    size_t rows = 0, length = 0, d = rb_dimension_of(request->values, "weights", error);
    const double *weights = rb_array(request->values, "weights", &rows, &length);
    rb_problem *problem = d ? rb_analytic_new(&oracles, d * sizeof(double), d, error) : NULL;
    if (!problem) {
        return NULL;
    }
    double *w = problem->state;
    for (size_t j = 0; j < d; j++) {
        w[j] = weights ? weights[j] : 1;
        if (w[j] <= 0) {
            rb_fail(error, RB_BAD_INPUT, "entry %zu of 'weights' must be above 0, but is %g", j + 1, w[j]);
            return rb_abandon(problem);
        }
    }
    problem->facts.traits = RB_CONVEX;
    problem->facts.G = rb_norm_up(w, d);
    problem->facts.G_max = rb_largest_entry(w, d);
    rb_set_optimum_at_origin(problem, rb_number(request->values, "R"));
    return problem;
}

const rb_problem_type rb_l1_norm = {
    .name = "l1-norm",
    .summary = "The weighted sum of the absolute coordinates",
    .parameters = {{"weights", RB_ARRAY, NULL, "a weight for each coordinate; 1 without it"},
                   RB_DIMENSION_PARAMETER("10"),
                   RB_R_PARAMETER},
    .build = build,
};
