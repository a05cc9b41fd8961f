/* f(x) = (β/8)(x₁² + Σ(xᵢ − xᵢ₊₁)² + x_d² − 2x₁). From 0, each gradient reaches one coordinate further, which
 * gives the lower bound for smooth convex functions (Nesterov 2003). */
#include "problems/analytic.h"

static double at_point(const rb_problem *problem, const double *x, double *g,
                       __attribute__((unused)) double *scratch) {
    double beta = *(const double *)problem->state;
    size_t d = problem->dimension;
    /* With 1 to the left of the chain and 0 to its right, f = (β/8)(Σ link² − 1). */
    double link = 1 - x[0], sum = link * link;
    for (size_t j = 0; j < d; j++) {
        double next = x[j] - (j + 1 < d ? x[j + 1] : 0);
        g[j] = beta / 4 * (next - link);
        sum += next * next;
        link = next;
    }
    return beta / 8 * (sum - 1);
}

static rb_problem *build(const rb_request *request, rb_error *error) {
    static const rb_oracles oracles = {.at_point = at_point, .free_state = free};
    double beta = rb_number(request->values, "beta"), d = rb_number(request->values, "dimension");
    rb_problem *problem = rb_analytic_new(&oracles, sizeof beta, (size_t)d, error);
    if (!problem) {
        return NULL;
    }
    for (size_t j = 0; j < problem->dimension; j++) {
        problem->minimiser[j] = (d - (double)j) / (d + 1);
    }
    problem->cost = 3 * d;
    problem->facts.traits = RB_CONVEX | RB_QUADRATIC | (problem->dimension % 2 ? RB_CHAIN : 0);
    problem->facts.beta = *(double *)problem->state = beta;
    rb_set_optimum(problem, -beta * d / (8 * (d + 1)));
    return problem;
}

const rb_problem_type rb_chain = {
    .name = "chain",
    .summary = "The tridiagonal quadratic on which no first-order method beats 1/T^2",
    .parameters = {RB_BETA_PARAMETER, RB_DIMENSION_PARAMETER("2*T + 1")},
    .build = build,
};
