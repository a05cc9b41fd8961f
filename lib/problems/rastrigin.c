/* f(x) = βΣ(p·xⱼ²/2 + (1 − p)w²(1 − cos(xⱼ/w))), with w = period/2π: ripples on a bowl. f″ ≤ β, and for p
 * below 0.178 there are local minima beside the global one at 0. */
#include "problems/analytic.h"

typedef struct rastrigin {
    double beta, p, w;
} rastrigin;

static double at_point(const rb_problem *problem, const double *x, double *g,
                       __attribute__((unused)) double *scratch) {
    const rastrigin *r = problem->state;
    double f = 0;
    for (size_t j = 0; j < problem->dimension; j++) {
        /* Half angles keep 1 − cos from cancelling near the minimum. */
        double half = x[j] / (2 * r->w), chord = 2 * r->w * sin(half);
        g[j] = r->beta * (r->p * x[j] + (1 - r->p) * chord * cos(half));
        f += r->p * x[j] * x[j] + (1 - r->p) * chord * chord;
    }
    return r->beta * f / 2;
}

static rb_problem *build(const rb_request *request, rb_error *error) {
    static const rb_oracles oracles = {.at_point = at_point, .free_state = free};
    const rb_values *values = request->values;
    rastrigin r = {rb_number(values, "beta"), rb_number(values, "bowl"),
                   rb_number(values, "period") / (2 * M_PI)};
    if (r.p > 1) {
        rb_fail(error, RB_BAD_INPUT, "'bowl' is a share, so can be at most 1, but is %g", r.p);
        return NULL;
    }
    rb_problem *problem = rb_analytic_new(&oracles, sizeof r, (size_t)rb_number(values, "dimension"), error);
    if (problem) {
        *(rastrigin *)problem->state = r;
        problem->cost *= 20;
        problem->facts.beta = r.beta;
        rb_set_optimum_at_origin(problem, rb_number(values, "R"));
    }
    return problem;
}

const rb_problem_type rb_rastrigin = {
    .name = "rastrigin",
    .summary = "Ripples on a bowl: smooth, not convex, with many local minima",
    .parameters =
        {
            RB_BETA_PARAMETER,
            RB_R_PARAMETER,
            RB_DIMENSION_PARAMETER("2"),
            {"period", RB_POSITIVE, "0.3*R", "the length of a ripple"},
            {"bowl", RB_POSITIVE, "0.02", "the bowl's share of the curvature"},
        },
    .build = build,
};
