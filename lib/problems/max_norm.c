/* f(x) = G·max|xᵢ|. The subgradient is that of the first largest coordinate alone, so each step can deal with
 * only one coordinate (Nesterov 2003; Drori and Teboulle 2016). */
#include <cblas.h>
#include <string.h>

#include "problems/analytic.h"

static void evaluate(const rb_problem *problem, const rb_query *query) {
    const rb_batch *x = query->x;
    double G = *(const double *)problem->state;
    if (query->g) {
        memset(query->g->data, 0, x->dimension * x->width * sizeof(double));
    }
    RB_EACH_LANE (k, x) {
        size_t first = cblas_idamax((int)x->dimension, x->data + k, (int)x->width) * x->width + k;
        (*query->f)[k] = G * fabs(x->data[first]);
        if (query->g && x->data[first] != 0) {
            query->g->data[first] = copysign(G, x->data[first]);
        }
    }
}

static rb_problem *build(const rb_request *request, rb_error *error) {
    static const rb_oracles oracles = {.evaluate = evaluate, .free_state = free};
    const rb_values *values = request->values;
    rb_problem *problem =
        rb_analytic_new(&oracles, sizeof(double), (size_t)rb_number(values, "dimension"), error);
    if (problem) {
        problem->facts.traits = RB_CONVEX | RB_MAX_NORM;
        problem->facts.G = *(double *)problem->state = rb_number(values, "G");
        rb_set_optimum_at_origin(problem, rb_number(values, "R"));
    }
    return problem;
}

const rb_problem_type rb_max_norm = {
    .name = "max-norm",
    .summary = "The largest absolute coordinate: the worst case of the subgradient method",
    .parameters = {RB_G_PARAMETER, RB_R_PARAMETER, RB_DIMENSION_PARAMETER("T")},
    .build = build,
};
