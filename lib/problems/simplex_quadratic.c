/* f(x) = β‖x‖²/2 on the unit simplex, from a vertex. Frank-Wolfe adds one vertex a step, so its gap cannot
 * fall faster than 1/T while T < d (Jaggi 2013). */
#include "problems/analytic.h"
#include "problems/quadratic.h"

static rb_problem *build(const rb_request *request, rb_error *error) {
    double beta = rb_number(request->values, "beta"), d = rb_number(request->values, "dimension");
    rb_problem *problem = rb_quadratic_new((size_t)d, beta, beta, error);
    rb_scope scope = {request->calculator};
    if (!problem || rb_attach_constraint(problem, &rb_simplex, (rb_arguments){0}, &scope, error)) {
        return rb_abandon(problem);
    }
    double *spectrum = problem->state;
    for (size_t j = 0; j < problem->dimension; j++) {
        spectrum[j] = beta;
        problem->minimiser[j] = 1 / d;
    }
    problem->start[0] = 1;
    problem->facts.G = beta;
    rb_set_optimum(problem, beta / (2 * d));
    return problem;
}

const rb_problem_type rb_simplex_quadratic = {
    .name = "simplex",
    .summary = "The squared norm on the simplex, on which Frank-Wolfe's gap falls like 1/T",
    .parameters = {RB_BETA_PARAMETER, RB_DIMENSION_PARAMETER("2*T")},
    .build = build,
};
