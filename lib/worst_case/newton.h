/* The Newton system of the interior-point method. With positive diagonals Θ and E, find (w, y) such that
 *
 *     w + Θ·Aᵀy = a   and   −A·w + E·y = b.
 *
 * Eliminating w leaves an equation for each row; eliminating y leaves one for each unknown. A program with
 * all its rows has twice as many rows as unknowns, so the second form then costs an eighth of the first. */
#pragma once

#include "worst_case/program.h"

enum { RB_LARGEST_SYSTEM = 12000 };

typedef struct rb_newton rb_newton;

/* The number of equations in the smaller form, for this many rows. */
size_t rb_newton_order(const rb_sdp *program, size_t rows);

/* For the map's present rows. The pool owns it. NULL when memory runs out. */
rb_newton *rb_newton_new(const rb_map *map, int threads, rb_pool *pool);

/* `theta` is Θ, which is 1 on the matrix, followed by E. False if the system is singular. */
bool rb_newton_factor(rb_newton *system, const double *theta, double *flops);

/* `right` is (a, b). Writes (w, −A·w) to `primal` and (Aᵀy, y) to `dual`. */
void rb_newton_solve(const rb_newton *system, const double *right, double *primal, double *dual);
