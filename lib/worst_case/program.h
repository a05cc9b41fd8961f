/* A performance-estimation program. Its unknowns are the Gram matrix X ⪰ 0 of a basis, and numbers f ≥ 0:
 *
 *     maximise Σ gainᵢ·fᵢ   where each row has   uᵀX(v − w) + Σ weight·f ≤ limit.
 *
 * u, v and w come from one short table of vectors, which is the structure that the solver lives on. Every
 * program has a bounded feasible set, so its dual has an interior, whose points can be verified. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "problems/optimum/pool.h"

/* What an inequality is called in the proof, and the factor from its multiplier to its weight there. */
typedef struct rb_label {
    const char *inequality; /* NULL where it only defines a variable */
    const char *i, *j;
    double factor;
} rb_label;

typedef struct rb_term {
    size_t variable;
    double weight;
} rb_term;

typedef struct rb_sdp_row {
    uint32_t u, v, w; /* vector 0 is zero */
    bool core;        /* the solver starts from these, which must bound the feasible set by themselves */
    double limit;
    const rb_term *terms;
    size_t term_count;
    rb_label label;
} rb_sdp_row;

typedef struct rb_unknown {
    double gain;
    double size;    /* a guess at its magnitude */
    rb_label label; /* of f ≥ 0 */
} rb_unknown;

typedef struct rb_sdp {
    size_t order;    /* of X */
    double *lengths; /* a guess at the length of each basis vector */
    double *vectors; /* by rows of `order` coordinates */
    rb_unknown *variables;
    rb_sdp_row *rows;
    size_t vector_count, variable_count, row_count;
} rb_sdp;

/* Some rows of a program as a linear map A, in any basis. A point is a symmetric matrix followed by f. */
typedef struct rb_map {
    const rb_sdp *program;
    const rb_sdp_row **rows;
    size_t count;
    double *vectors; /* the program's, in that basis */
    double *scratch; /* as large as `vectors` */
} rb_map;

static inline size_t rb_point_size(const rb_sdp *program) {
    return program->order * program->order + program->variable_count;
}

/* Σ weight·f */
double rb_row_linear(const rb_sdp_row *row, const double *f);

/* sides = A·point */
void rb_map_apply(const rb_map *map, const double *point, double *sides);
/* point = Aᵀ·y */
void rb_map_adjoint(const rb_map *map, const double *y, double *point);
/* matrix = the symmetric part of vectorsᵀ·scratch */
void rb_map_gather(const rb_map *map, double *matrix);

/* matrix += matrixᵀ */
void rb_add_transpose(double *matrix, size_t order);
