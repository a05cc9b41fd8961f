/* A quadratic in its eigenbasis. */
#pragma once

#include <ratebench/problem.h>

/* f* + ½Σ curvatureⱼ·xⱼ² with the facts of `original`; `start` is x₀ − x* in that basis. Both are copied. */
rb_problem *rb_diagonal_problem(const rb_problem *original, const double *curvature, const double *start,
                                size_t dimension, rb_error *error);
