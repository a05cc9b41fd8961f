/* f′(x) is 25x for x < 1, x + 24 for x < 2, and 25x − 24 beyond. From 3.3, the heavy ball that is tuned for
 * quadratics with μ = 1 and β = 25 ends in a cycle of three points (Lessard, Recht and Packard 2016). */
#include "problems/analytic.h"

static double at_point(__attribute__((unused)) const rb_problem *problem, const double *point, double *g,
                       __attribute__((unused)) double *scratch) {
    double x = *point;
    if (x < 1) {
        *g = 25 * x;
        return 12.5 * x * x;
    }
    if (x < 2) {
        *g = x + 24;
        return x * x / 2 + 24 * x - 12;
    }
    *g = 25 * x - 24;
    return 12.5 * x * x - 24 * x + 36;
}

static rb_problem *build(__attribute__((unused)) const rb_request *request, rb_error *error) {
    static const rb_oracles oracles = {.at_point = at_point};
    rb_problem *problem = rb_problem_alloc(&oracles, NULL, 1, error);
    if (problem) {
        problem->facts.traits = RB_CONVEX;
        problem->facts.beta = 25;
        problem->facts.mu = 1;
        rb_set_optimum_at_origin(problem, 3.3);
    }
    return problem;
}

const rb_problem_type rb_cycle = {
    .name = "cycle",
    .summary = "A smooth, strongly convex function on which the heavy ball never converges",
    .build = build,
};
