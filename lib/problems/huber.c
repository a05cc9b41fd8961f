/* f(x) = (β − μ)·H(x) + μx²/2, where H(x) is x²/2 for |x| ≤ δ and δ(|x| − δ/2) beyond. With the default δ it
 * is the worst case of gradient descent (Drori and Teboulle 2014; Kim 2024 for μ > 0). */
#include "problems/analytic.h"
#include "problems/member.h"

typedef struct huber {
    double beta, mu, delta;
} huber;

static double at_point(const rb_problem *problem, const double *x, double *g,
                       __attribute__((unused)) double *scratch) {
    const huber *f = problem->state;
    double clipped = fabs(*x) <= f->delta ? *x : copysign(f->delta, *x);
    *g = (f->beta - f->mu) * clipped + f->mu * *x;
    return (f->beta - f->mu) * clipped * (*x - clipped / 2) + f->mu * *x * *x / 2;
}

static rb_problem *build(const rb_request *request, rb_error *error) {
    static const rb_oracles oracles = {.at_point = at_point, .free_state = free};
    const rb_values *values = request->values;
    huber f = {rb_number(values, "beta"), rb_number(values, "mu"), rb_number(values, "delta")};
    if (rb_check_class_constants(values, error)) {
        return NULL;
    }
    if (f.delta == 0 && f.mu == 0) {
        rb_fail(error, RB_BAD_INPUT, "'delta' must be above 0 where 'mu' is 0");
        return NULL;
    }
    rb_problem *problem = rb_analytic_new(&oracles, sizeof f, 1, error);
    if (!problem) {
        return NULL;
    }
    *(huber *)problem->state = f;
    problem->facts.traits = RB_CONVEX;
    problem->facts.beta = f.beta;
    problem->facts.mu = f.mu;
    /* The default δ depends on the step, so a step must not be able to depend on it through G. */
    if (f.mu == 0 && rb_given(values, "delta")) {
        problem->facts.G = rb_round_up((long double)f.beta * f.delta);
    }
    rb_set_optimum_at_origin(problem, rb_number(values, "R"));
    return problem;
}

const rb_problem_type rb_huber = {
    .name = "huber",
    .summary = "Quadratic near 0 and linear beyond: the worst case of gradient descent",
    .parameters =
        {
            RB_BETA_PARAMETER,
            {"mu", RB_NON_NEGATIVE, "0", "the strong convexity"},
            RB_R_PARAMETER,
            {"delta", RB_NON_NEGATIVE,
             "R/(1 + max(0, mu > 0 ? (abs(1 - mu*S/(beta*T))^(-2*T) - 1)*beta/mu : 2*S))",
             "where the quadratic part ends; the default is the hardest for the method"},
        },
    .build = build,
};
