/* f(x) = c·x */
#include <cblas.h>
#include <string.h>

#include "problems/analytic.h"

static double at_point(const rb_problem *problem, const double *x, double *g,
                       __attribute__((unused)) double *scratch) {
    memcpy(g, problem->state, problem->dimension * sizeof(double));
    return cblas_ddot((int)problem->dimension, g, 1, x, 1);
}

static rb_status certify(rb_problem *problem, __attribute__((unused)) rb_error *error) {
    const rb_constraint *set = problem->constraint;
    if (set) {
        set->type->minimise(set, problem->state, problem->minimiser);
        rb_set_optimum(problem,
                       cblas_ddot((int)problem->dimension, problem->state, 1, problem->minimiser, 1));
        problem->facts.f_size = problem->facts.G * rb_norm_up(problem->minimiser, problem->dimension);
    }
    return RB_OK;
}

static rb_problem *build(const rb_request *request, rb_error *error) {
    static const rb_oracles oracles = {.at_point = at_point, .certify = certify, .free_state = free};
    const rb_values *values = request->values;
    size_t rows = 0, length = 0, d = rb_dimension_of(values, "coefficients", error);
    const double *given = rb_array(values, "coefficients", &rows, &length);
    if (given && rb_given(values, "G")) {
        rb_fail(error, RB_BAD_INPUT, "'coefficients' decide G; leave 'G' out");
        return NULL;
    }
    rb_problem *problem = d ? rb_analytic_new(&oracles, d * sizeof(double), d, error) : NULL;
    if (!problem) {
        return NULL;
    }
    double *c = problem->state;
    for (size_t j = 0; j < d; j++) {
        c[j] = given ? given[j] : (double)j + 1;
    }
    problem->facts.G = given ? rb_norm_up(c, d) : rb_number(values, "G");
    if (!given) {
        cblas_dscal((int)d, problem->facts.G / rb_norm_up(c, d), c, 1);
    }
    problem->facts.G_max = rb_largest_entry(c, d);
    problem->facts.beta = rb_number(values, "beta");
    problem->facts.traits = RB_CONVEX;
    return problem;
}

const rb_problem_type rb_linear = {
    .name = "linear",
    .summary = "A linear function, under a constraint or as a part",
    .flags = RB_NEEDS_CONSTRAINT,
    .parameters =
        {
            {"coefficients", RB_ARRAY, NULL, "the gradient; without it, (1, 2, 3, ...) scaled to the norm G"},
            RB_DIMENSION_PARAMETER("10"),
            RB_G_PARAMETER,
            {"beta", RB_NON_NEGATIVE, "1", "the smoothness that methods and bounds are told; any is true"},
        },
    .build = build,
};
