/* What a method may know of the problem matrix-factorization. */
#pragma once

#include <ratebench/problem.h>

/* A point holds X (rows × rank) and then Y (columns × rank). Every matrix is stored by rows. */
typedef struct rb_factorization {
    size_t rows, columns, rank;
    double matrix[];
} rb_factorization;

/* NULL for any other problem. */
const rb_factorization *rb_factorization_of(const rb_problem *problem);
