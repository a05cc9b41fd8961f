/* Least squares on tall data, through a matrix with no more rows than columns. */
#pragma once

#include <ratebench/problem.h>

/* The oracle `condense` of a problem whose model has the squared loss. */
rb_problem *rb_condense_squares(const rb_problem *problem, rb_error *error);
