/* The optimum of a convex problem over its constraint. */
#pragma once

#include <ratebench/problem.h>

/* Replaces f_star, f_star_low, f_size, x_error and the minimiser, which may hold the unconstrained ones, and
 * makes R unknown unless the minimiser stays. Gives G and G_max over the set where beta allows. */
rb_status rb_certify_constrained(rb_problem *problem, rb_error *error);
