/* Writing down a program, piece by piece. */
#pragma once

#include "worst_case/program.h"

typedef struct rb_builder {
    rb_sdp *program;
    rb_term *next_term;
} rb_builder;

/* An empty program with room for so many points, each with a few vectors and variables, and so many rows and
 * terms. */
bool rb_builder_start(rb_builder *build, size_t order, size_t points, size_t rows, size_t terms,
                      rb_pool *pool);

double *rb_vector_at(const rb_builder *build, uint32_t vector);
/* Add a·x + b·y, where y may be NULL; a·v; and a basis vector. */
uint32_t rb_add_vector(rb_builder *build, double a, const double *x, double b, const double *y);
uint32_t rb_add_multiple(rb_builder *build, double a, uint32_t v);
uint32_t rb_add_basis_vector(rb_builder *build, size_t basis);
/* A guess at its length, and at least 1. */
double rb_vector_length(const rb_builder *build, uint32_t vector);

size_t rb_add_variable(rb_builder *build, double size, rb_label label);
void rb_begin_row(rb_builder *build, rb_sdp_row row);
/* To the last row. */
void rb_add_term(rb_builder *build, size_t variable, double weight);
