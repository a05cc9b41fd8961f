/* A problem as a plug-in: f(x) = Σ √(1 + xᵢ²) − 1, from f and its gradient at one point. */
#include <math.h>
#include <stdlib.h>

#include <ratebench/ratebench.h>

static double evaluate(const double *x, double *g, size_t dimension, void *data) {
    (void)data;
    double f = 0;
    for (size_t i = 0; i < dimension; i++) {
        double root = hypot(1, x[i]);
        f += x[i] * x[i] / (root + 1); /* root − 1, without the cancellation */
        g[i] = x[i] / root;
    }
    return f;
}

static rb_problem *build(const rb_request *request, rb_error *error) {
    size_t dimension = (size_t)rb_number(request->values, "dimension");
    double *origin = rb_allocate(dimension, sizeof *origin, error);
    if (!origin) {
        return NULL;
    }
    /* What is stated here is put through the sampled checks before any run. */
    rb_function function = {
        .dimension = dimension, .evaluate = evaluate, .convex = true, .beta = 1, .minimiser = origin};
    rb_problem *problem = rb_function_problem(&function, error);
    free(origin);
    return problem;
}

static const rb_problem_type pseudo_huber = {
    .name = "pseudo-huber",
    .summary = "A smoothed l1 norm",
    .parameters = {{"dimension", RB_COUNT, "10", "the number of variables"}},
    .build = build,
};

RB_PLUGIN(.problems = {&pseudo_huber});
