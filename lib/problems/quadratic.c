/* f(x) = ½Σλⱼxⱼ². For a method that commutes with rotations, this is every convex quadratic. */
#include <string.h>

#include "problems/analytic.h"
#include "problems/member.h"
#include "problems/model.h"
#include "problems/quadratic.h"

static void evaluate(const rb_problem *problem, const rb_query *query) {
    rb_diagonal_evaluate(problem->state, query);
}

rb_problem *rb_quadratic_new(size_t dimension, double beta, double mu, rb_error *error) {
    static const rb_oracles oracles = {.evaluate = evaluate, .free_state = free};
    rb_problem *problem = rb_analytic_new(&oracles, dimension * sizeof(double), dimension, error);
    if (problem) {
        problem->facts.traits = RB_CONVEX | RB_QUADRATIC;
        problem->facts.beta = beta;
        problem->facts.mu = mu;
    }
    return problem;
}

/* beta and mu default to the ends of the spectrum, and may be stated more loosely. */
static rb_problem *from_spectrum(const rb_values *values, const double *spectrum, size_t d, rb_error *error) {
    double least = INFINITY, largest = 0;
    for (size_t j = 0; j < d; j++) {
        least = fmin(least, spectrum[j]);
        largest = fmax(largest, spectrum[j]);
    }
    double beta = rb_given(values, "beta") ? rb_number(values, "beta") : largest;
    double mu = rb_given(values, "mu") ? rb_number(values, "mu") : least;
    if (least < 0 || largest == 0) {
        rb_fail(error, RB_BAD_INPUT, "'spectrum' must have no negative entry, and a positive one");
    } else if (rb_given(values, "kappa") || beta < largest || mu > least) {
        rb_fail(error, RB_BAD_INPUT, "'spectrum' runs from %g to %g; leave 'kappa', 'beta' and 'mu' out",
                least, largest);
    } else {
        rb_problem *problem = rb_quadratic_new(d, beta, mu, error);
        if (problem) {
            memcpy(problem->state, spectrum, d * sizeof(double));
        }
        return problem;
    }
    return NULL;
}

/* The eigenvalue a share s of the way from β to μ. */
static double eigenvalue(const char *spacing, double beta, double mu, double s) {
    if (strcmp(spacing, "log") == 0 && mu > 0) {
        return fmax(mu, beta * pow(mu / beta, s));
    }
    double share = strcmp(spacing, "chebyshev") == 0 ? (1 - cos(M_PI * s)) / 2 : s;
    return fmin(beta, fmax(mu, beta * (1 - share) + mu * share));
}

static rb_problem *from_ends(const rb_values *values, size_t d, rb_error *error) {
    double beta = rb_number(values, "beta"), mu = rb_number(values, "mu"), kappa = rb_number(values, "kappa");
    if (isnan(kappa)) {
        if (rb_check_class_constants(values, error)) {
            return NULL;
        }
    } else if (kappa < 1) {
        rb_fail(error, RB_BAD_INPUT, "'kappa' is beta/mu, so must be at least 1, but is %g", kappa);
        return NULL;
    } else if (!rb_given(values, "mu")) {
        mu = beta / kappa;
    } else if (!rb_given(values, "beta") && mu > 0) {
        beta = mu * kappa;
    } else {
        rb_fail(error, RB_BAD_INPUT, "'kappa' is beta/mu; give it with 'beta' or a positive 'mu', not both");
        return NULL;
    }
    rb_problem *problem = rb_quadratic_new(d, beta, mu, error);
    if (problem) {
        double *spectrum = problem->state;
        const char *spacing = rb_word(values, "spacing");
        spectrum[d - 1] = mu;
        spectrum[0] = beta;
        for (size_t j = 1; j + 1 < d; j++) {
            spectrum[j] = eigenvalue(spacing, beta, mu, (double)j / (double)(d - 1));
        }
    }
    return problem;
}

static rb_problem *build(const rb_request *request, rb_error *error) {
    const rb_values *values = request->values;
    size_t rows = 0, d = 0;
    const double *spectrum = rb_array(values, "spectrum", &rows, &d);
    if (!(d = rb_dimension_of(values, "spectrum", error))) {
        return NULL;
    }
    rb_problem *problem = spectrum ? from_spectrum(values, spectrum, d, error) : from_ends(values, d, error);
    if (problem) {
        rb_set_optimum_at_origin(problem, rb_number(values, "R"));
    }
    return problem;
}

const rb_problem_type rb_quadratic = {
    .name = "quadratic",
    .summary = "A convex quadratic with a chosen spectrum or condition number",
    .parameters =
        {
            {"spectrum", RB_ARRAY, NULL, "the eigenvalues; without it they run from beta down to mu"},
            RB_BETA_PARAMETER,
            {"mu", RB_NON_NEGATIVE, "0.1", "the least eigenvalue"},
            {"kappa", RB_POSITIVE, NULL, "the condition number beta/mu, in place of one of the two"},
            RB_DIMENSION_PARAMETER("100"),
            {"spacing", RB_WORD, "log", "how the eigenvalues are spread",
             (const char *const[]){"log", "linear", "chebyshev", NULL}},
            RB_R_PARAMETER,
        },
    .build = build,
};
