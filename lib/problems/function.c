#include <ratebench/function.h>

#include <glib.h>
#include <gsl/gsl_multimin.h>

#include "problems/analytic.h"
#include "problems/minimum.h"

static double at_point(const rb_problem *problem, const double *x, double *g,
                       __attribute__((unused)) double *scratch) {
    const rb_function *function = problem->state;
    return function->evaluate(x, g, problem->dimension, function->data);
}

static void free_function(void *state) {
    rb_function *function = state;
    if (function->free_data) {
        function->free_data(function->data);
    }
    g_free(function);
}

static const char *fault_in(const rb_function *function) {
    if (!function->evaluate || function->dimension == 0) {
        return "needs a dimension, and a way to evaluate f and its gradient";
    }
    if (function->beta < 0 || function->mu < 0 || function->G < 0) {
        return "states a negative beta, mu or G";
    }
    return function->beta > 0 && function->mu > function->beta ? "states a mu above its beta" : NULL;
}

static double if_stated(double constant) {
    return constant > 0 && isfinite(constant) ? constant : NAN;
}

static rb_status place(rb_problem *problem, const rb_function *function, rb_error *error) {
    size_t d = problem->dimension;
    double *g = rb_allocate(d, sizeof(double), error);
    if (!g) {
        return error->status;
    }
    if (function->minimiser) {
        memcpy(problem->minimiser, function->minimiser, d * sizeof(double));
        rb_set_optimum(problem, at_point(problem, problem->minimiser, g, NULL));
    } else if (function->has_f_star) {
        problem->facts.f_star = problem->facts.f_star_low = function->f_star;
    }
    if (function->start) {
        memcpy(problem->start, function->start, d * sizeof(double));
    } else if (at_point(problem, problem->start, g, NULL) <= problem->facts.f_star ||
               rb_largest_entry(g, d) == 0) {
        rb_start_on_diagonal(problem, 1);
    }
    /* The terms of f are hidden, and may cancel at the optimum; its value at the start tells their size. */
    problem->facts.f_size = fabs(at_point(problem, problem->start, g, NULL));
    free(g);
    return RB_OK;
}

rb_problem *rb_function_problem(const rb_function *function, rb_error *error) {
    static const rb_oracles oracles = {
        .at_point = at_point, .certify = rb_find_minimum, .free_state = free_function};
    rb_function *copy = g_memdup2(function, sizeof *function);
    if (fault_in(function)) {
        rb_fail(error, RB_BAD_INPUT, "the function %s", fault_in(function));
        free_function(copy);
        return NULL;
    }
    rb_problem *problem = rb_problem_alloc(&oracles, copy, function->dimension, error);
    if (!problem || place(problem, function, error)) {
        return rb_abandon(problem);
    }
    problem->facts.traits = function->convex || function->mu > 0 ? RB_CONVEX : 0;
    problem->facts.beta = if_stated(function->beta);
    problem->facts.mu = if_stated(function->mu);
    problem->facts.G = if_stated(function->G);
    return problem;
}

typedef struct gsl_function_copy {
    gsl_multimin_function_fdf fdf;
    void (*free_params)(void *params);
} gsl_function_copy;

static double evaluate_gsl(const double *x, double *g, size_t dimension, void *data) {
    const gsl_multimin_function_fdf *fdf = &((const gsl_function_copy *)data)->fdf;
    gsl_vector_const_view point = gsl_vector_const_view_array(x, dimension);
    gsl_vector_view gradient = gsl_vector_view_array(g, dimension);
    if (!fdf->fdf) {
        fdf->df(&point.vector, fdf->params, &gradient.vector);
        return fdf->f(&point.vector, fdf->params);
    }
    double f = NAN;
    fdf->fdf(&point.vector, fdf->params, &f, &gradient.vector);
    return f;
}

static void free_gsl(void *data) {
    gsl_function_copy *copy = data;
    if (copy->free_params) {
        copy->free_params(copy->fdf.params);
    }
    g_free(copy);
}

rb_problem *rb_gsl_problem(const gsl_multimin_function_fdf *fdf, const rb_function *stated, rb_error *error) {
    rb_function function = stated ? *stated : (rb_function){0};
    gsl_function_copy copy = {*fdf, function.free_data};
    function.dimension = fdf->n;
    function.evaluate = fdf->fdf || (fdf->f && fdf->df) ? evaluate_gsl : NULL;
    function.data = g_memdup2(&copy, sizeof copy);
    function.free_data = free_gsl;
    return rb_function_problem(&function, error);
}
