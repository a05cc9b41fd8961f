/* f(x) = G|x| */
#include "problems/analytic.h"

typedef struct absolute {
    double G, kink;
} absolute;

static double at_point(const rb_problem *problem, const double *x, double *g,
                       __attribute__((unused)) double *scratch) {
    const absolute *f = problem->state;
    *g = *x == 0 ? f->G * f->kink : copysign(f->G, *x);
    return f->G * fabs(*x);
}

static rb_problem *build(const rb_request *request, rb_error *error) {
    static const rb_oracles oracles = {.at_point = at_point, .free_state = free};
    absolute f = {rb_number(request->values, "G"), rb_number(request->values, "kink")};
    if (fabs(f.kink) > 1) {
        rb_fail(error, RB_BAD_INPUT, "'kink' is %g, but the subgradients of |x| at 0 run from -1 to 1",
                f.kink);
        return NULL;
    }
    rb_problem *problem = rb_analytic_new(&oracles, sizeof f, 1, error);
    if (problem) {
        *(absolute *)problem->state = f;
        problem->facts.traits = RB_CONVEX;
        problem->facts.G = f.G;
        rb_set_optimum_at_origin(problem, rb_number(request->values, "R"));
    }
    return problem;
}

const rb_problem_type rb_abs = {
    .name = "abs",
    .summary = "The absolute value, on which a fixed step oscillates",
    .parameters = {RB_G_PARAMETER, RB_R_PARAMETER, {"kink", RB_NUMBER, "0", "the subgradient at 0, over G"}},
    .build = build,
};
