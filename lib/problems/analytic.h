/* What the problems that are given by a formula have in common. */
#pragma once

#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "problems/values.h"

/* The parameters that many types share. */
#define RB_BETA_PARAMETER                                                                                    \
    { "beta", RB_POSITIVE, "1", "the Lipschitz constant of the gradient" }
#define RB_G_PARAMETER                                                                                       \
    { "G", RB_POSITIVE, "1", "the largest norm of a subgradient" }
#define RB_R_PARAMETER                                                                                       \
    { "R", RB_POSITIVE, "1", "the distance from the start to the minimiser" }
#define RB_DIMENSION_PARAMETER(fallback)                                                                     \
    { "dimension", RB_COUNT, fallback, "the number of variables" }

/* The arguments of a description written in C: RB_ARGUMENTS({"beta", "2"}, {"R", "1/T"}). */
#define RB_ARGUMENTS(...)                                                                                    \
    { (const rb_argument[]){__VA_ARGS__}, sizeof((const rb_argument[]){__VA_ARGS__}) / sizeof(rb_argument) }

/* A problem whose state is `state_size` zeroed bytes, which the oracles must release with free(). */
rb_problem *rb_analytic_new(const rb_oracles *oracles, size_t state_size, size_t dimension, rb_error *error);

/* The length of an array that has an entry for each variable, or else the parameter `dimension`. 0 on error.
 */
size_t rb_dimension_of(const rb_values *values, const char *array, rb_error *error);

/* Records that problem->minimiser is exact, and that f is `f_star` there. */
void rb_set_optimum(rb_problem *problem, double f_star);

/* Starts at distance R from 0, along (1, ..., 1). */
void rb_start_on_diagonal(rb_problem *problem, double R);

/* For f ≥ 0 = f(0): records the optimum, and starts on the diagonal. */
void rb_set_optimum_at_origin(rb_problem *problem, double R);

/* The least double that is not below x. */
double rb_round_up(long double x);

/* The Euclidean norm, rounded up, and the largest absolute entry. */
double rb_norm_up(const double *x, size_t count);
double rb_largest_entry(const double *x, size_t count);

/* ‖x − y‖ */
double rb_distance(const double *x, const double *y, size_t count);

/* The min(rows, columns) singular values, largest first, of a matrix stored by rows; released with free(). */
double *rb_singular_values(const double *matrix, size_t rows, size_t columns, rb_error *error);

/* Puts the problem under a constraint. It moves neither the start nor the optimum. */
rb_status rb_attach_constraint(rb_problem *problem, const rb_constraint_type *type, rb_arguments arguments,
                               const rb_scope *scope, rb_error *error);

/* Frees the problem and returns NULL, for a `build` that has filled in the error. */
rb_problem *rb_abandon(rb_problem *problem);

/* The scratch doubles that one lane of a problem needs when another problem evaluates it. */
size_t rb_nested_scratch(const rb_problem *part);
