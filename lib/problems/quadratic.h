/* The diagonal quadratic that several problem types are. */
#pragma once

#include <ratebench/problem.h>

/* f(x) = ½Σλⱼxⱼ². Its state is the array λ, for the caller to fill with numbers from mu to beta. */
rb_problem *rb_quadratic_new(size_t dimension, double beta, double mu, rb_error *error);
