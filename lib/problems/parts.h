/* What the problems that are made of other problems have in common. */
#pragma once

#include "problems/analytic.h"

/* The state of such a problem. */
typedef struct rb_parts {
    const char *combinator; /* the name of its type */
    size_t count;
    rb_problem **items;
    size_t scratch;   /* what evaluating any part needs; the whole's own scratch comes after it */
    double numbers[]; /* the type's own */
} rb_parts;

/* Takes over the request's parts. The whole has room for `number_count` numbers, and scratch for a point and
 * a gradient of any part. */
rb_problem *rb_whole_new(const rb_oracles *oracles, const rb_request *request, size_t dimension,
                         size_t number_count, rb_error *error);
/* The `free_state` of its oracles. */
void rb_parts_free(void *state);

/* The same for parts that take the same x. The whole starts where its first part does. */
rb_problem *rb_whole_of_equals(const rb_oracles *oracles, const rb_request *request, size_t number_count,
                               rb_error *error);

/* The name of the type that made a problem from parts, or NULL. */
const char *rb_combinator_of(const rb_problem *problem);

/* The full value of a part, and a subgradient. */
double rb_part_at(const rb_problem *part, const double *x, double *g, double *scratch);

/* A part's G where it holds everywhere, or else NaN. */
double rb_global_G(const rb_problem *part);

/* A part's μ in every direction. That of least squares with no ridge may leave out the null space of its
 * data, which the part's own gradients never enter but those of the whole may. */
double rb_global_mu(const rb_problem *part);

/* Given a lower bound on f*, takes `x` as the minimiser if f there meets the bound up to rounding. */
rb_status rb_try_minimiser(rb_problem *whole, const double *x, double x_error, rb_error *error);
/* Tries the minimiser of each part in turn, where they all take the same x. */
rb_status rb_try_parts_minimisers(rb_problem *whole, rb_error *error);
