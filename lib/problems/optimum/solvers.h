/* The solvers that narrow an enclosure. Each stops when it is closed, or when its work is spent; work is
 * counted in multiplications, so the outcome does not depend on the machine's speed. */
#pragma once

#include "problems/optimum/enclosure.h"

/* How many iterations of this cost a first-order solver may take: at least 2000. */
static inline size_t rb_iterations_allowed(double cost) {
    return 2000 + (size_t)(4e9 / (cost + 5000));
}

typedef rb_status rb_solver(rb_enclosure *enclosure, rb_error *error);

/* Newton's method for a squared or logistic loss with no constraint or l1 term. */
rb_status rb_solve_newton(rb_enclosure *enclosure, rb_error *error);

/* The logistic loss's second derivative over n, at each margin aᵢ·x. */
void rb_logistic_weights(size_t rows, const double *margins, double *weights);

/* FISTA with restarts, for any smooth problem. */
rb_status rb_solve_accelerated(rb_enclosure *enclosure, rb_error *error);

/* Dual coordinate ascent for margins, with no constraint but a ball. */
rb_status rb_solve_dual_ascent(rb_enclosure *enclosure, rb_error *error);

/* A primal-dual interior-point method for a model or a quadratic. Hard margins need a point in hand. */
rb_status rb_solve_interior(rb_enclosure *enclosure, rb_error *error);

/* For any convex problem on a set: a proximal bundle method, and subgradient steps with their mean cut. */
rb_status rb_solve_bundle(rb_enclosure *enclosure, rb_error *error);
rb_status rb_solve_subgradient(rb_enclosure *enclosure, rb_error *error);

/* Runs a solver on a model with no constraint or l1 term, in the eigenbasis of its data. */
rb_status rb_solve_rotated(rb_enclosure *enclosure, rb_solver *solver, rb_error *error);

/* Runs those of the above that suit the problem, the cheapest first, until one settles it. */
rb_status rb_solve(rb_enclosure *enclosure, rb_error *error);
