#include "worst_case/builder.h"

#include <math.h>

enum { VECTORS_OF_A_POINT = 8, VARIABLES_OF_A_POINT = 3 };

bool rb_builder_start(rb_builder *build, size_t order, size_t points, size_t rows, size_t terms,
                      rb_pool *pool) {
    *build->program = (rb_sdp){
        .order = order,
        .lengths = rb_take(pool, order),
        .vectors = rb_take(pool, VECTORS_OF_A_POINT * points * order),
        .variables = rb_take_items(pool, VARIABLES_OF_A_POINT * points, sizeof(rb_unknown)),
        .rows = rb_take_items(pool, rows, sizeof(rb_sdp_row)),
        .vector_count = 1,
    };
    build->next_term = rb_take_items(pool, terms, sizeof(rb_term));
    return !pool->status;
}

double *rb_vector_at(const rb_builder *build, uint32_t vector) {
    return build->program->vectors + vector * build->program->order;
}

uint32_t rb_add_vector(rb_builder *build, double a, const double *x, double b, const double *y) {
    double *vector = rb_vector_at(build, build->program->vector_count);
    for (size_t i = 0; i < build->program->order; i++) {
        vector[i] = a * x[i] + (y ? b * y[i] : 0);
    }
    return build->program->vector_count++;
}

uint32_t rb_add_multiple(rb_builder *build, double a, uint32_t v) {
    return a == 1 ? v : rb_add_vector(build, a, rb_vector_at(build, v), 0, NULL);
}

uint32_t rb_add_basis_vector(rb_builder *build, size_t basis) {
    rb_vector_at(build, build->program->vector_count)[basis] = 1;
    return build->program->vector_count++;
}

double rb_vector_length(const rb_builder *build, uint32_t vector) {
    double length = 1;
    for (size_t i = 0; i < build->program->order; i++) {
        length = fmax(length, fabs(rb_vector_at(build, vector)[i]) * build->program->lengths[i]);
    }
    return length;
}

size_t rb_add_variable(rb_builder *build, double size, rb_label label) {
    build->program->variables[build->program->variable_count] = (rb_unknown){.size = size, .label = label};
    return build->program->variable_count++;
}

void rb_begin_row(rb_builder *build, rb_sdp_row row) {
    row.terms = build->next_term;
    build->program->rows[build->program->row_count++] = row;
}

void rb_add_term(rb_builder *build, size_t variable, double weight) {
    *build->next_term++ = (rb_term){variable, weight};
    build->program->rows[build->program->row_count - 1].term_count++;
}
