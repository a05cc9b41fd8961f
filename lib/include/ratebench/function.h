/* A problem from a plain C function, or from one written for GSL. A plug-in's `build` returns one, and its
 * type sets RB_UNVERIFIED, so that what it states is put through the sampled checks. */
#pragma once

#include <ratebench/problem.h>

/* A constant that is left at 0 is not stated. */
typedef struct rb_function {
    size_t dimension;
    /* Returns f(x) and writes a subgradient to g. Several threads may call it at once. */
    double (*evaluate)(const double *x, double *g, size_t dimension, void *data);
    void *data;
    void (*free_data)(void *data); /* optional; called even if the problem cannot be built */

    bool convex; /* implied by mu */
    double beta, mu, G;

    /* Both are copied, and both are optional. The default start is 0, or a point at distance 1 if 0 is
     * optimal. Without a minimiser, that of a convex function is searched for and certified. */
    const double *start, *minimiser;
    /* The least value, where it is known but no minimiser is. */
    bool has_f_star;
    double f_star;
} rb_function;

rb_problem *rb_function_problem(const rb_function *function, rb_error *error);

/* gsl_multimin_function_fdf, of <gsl/gsl_multimin.h> */
struct gsl_multimin_function_fdf_struct;

/* The same with the dimension, f and gradient of `fdf`, which is copied. `stated` gives the rest and may be
 * NULL; its `free_data` is called on fdf->params. */
rb_problem *rb_gsl_problem(const struct gsl_multimin_function_fdf_struct *fdf, const rb_function *stated,
                           rb_error *error);
