/* f(x) = Σ(β/i²)xᵢ²/2 from x₀ᵢ = i^(1/2 − s). Until the smallest eigenvalue is felt, the gap falls like
 * T^(−s) under gradient descent, and like T^(−min(2s, s + 3/2)) under Nesterov's method. */
#include <cblas.h>

#include "problems/analytic.h"
#include "problems/quadratic.h"

static rb_problem *build(const rb_request *request, rb_error *error) {
    const rb_values *values = request->values;
    double beta = rb_number(values, "beta"), s = rb_number(values, "s"), d = rb_number(values, "dimension");
    rb_problem *problem = rb_quadratic_new((size_t)d, beta, beta / (d * d), error);
    if (!problem) {
        return NULL;
    }
    double *spectrum = problem->state, R = rb_number(values, "R");
    for (size_t j = 0; j < problem->dimension; j++) {
        double i = (double)j + 1;
        spectrum[j] = beta / (i * i);
        problem->start[j] = pow(i, 0.5 - s);
    }
    if (!isnan(R)) {
        cblas_dscal((int)d, R / rb_norm_up(problem->start, problem->dimension), problem->start, 1);
        problem->facts.R = R;
    }
    rb_set_optimum(problem, 0);
    return problem;
}

const rb_problem_type rb_power_law = {
    .name = "power-law",
    .summary = "A quadratic on which gradient descent's gap falls like T^(-s)",
    .parameters =
        {
            {"s", RB_POSITIVE, "1", "the exponent"},
            RB_BETA_PARAMETER,
            RB_DIMENSION_PARAMETER("20000"),
            {"R", RB_POSITIVE, NULL, "scales the start to this norm"},
        },
    .build = build,
};
