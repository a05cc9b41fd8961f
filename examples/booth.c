/* A function written for GSL's minimisers, as a problem: f(x, y) = (x + 2y − 7)² + (2x + y − 5)². */
#include <gsl/gsl_multimin.h>

#include <ratebench/ratebench.h>

static void booth_fdf(const gsl_vector *point, void *params, double *f, gsl_vector *g) {
    (void)params;
    double x = gsl_vector_get(point, 0), y = gsl_vector_get(point, 1);
    double a = x + 2 * y - 7, b = 2 * x + y - 5;
    *f = a * a + b * b;
    gsl_vector_set(g, 0, 2 * a + 4 * b);
    gsl_vector_set(g, 1, 4 * a + 2 * b);
}

static rb_problem *build(const rb_request *request, rb_error *error) {
    (void)request;
    gsl_multimin_function_fdf fdf = {.n = 2, .fdf = booth_fdf};
    /* The Hessian's eigenvalues are 18 and 2. The minimiser is left to be found and certified. */
    return rb_gsl_problem(&fdf, &(rb_function){.beta = 18, .mu = 2}, error);
}

static const rb_problem_type booth = {.name = "booth", .summary = "Booth's function", .build = build};

RB_PLUGIN(.problems = {&booth});
