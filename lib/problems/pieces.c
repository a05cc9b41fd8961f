#include "problems/pieces.h"

#include <glib.h>
#include <gsl/gsl_cblas.h>
#include <gsl/gsl_randist.h>
#include <string.h>

#include "base/random.h"
#include "kernels/kernels.h"
#include "problems/optimum/rows.h"

static rb_problem *allocate(const rb_oracles *oracles, size_t count, size_t d, rb_error *error) {
    if ((double)count * (double)d > 1e9) {
        rb_fail(error, RB_BAD_INPUT, "%zu pieces of dimension %zu are more than the limit of 1e9 slopes",
                count, d);
        return NULL;
    }
    rb_problem *problem =
        rb_analytic_new(oracles, sizeof(rb_pieces) + count * (d + 1) * sizeof(double), d, error);
    if (problem) {
        rb_pieces *pieces = problem->state;
        *pieces =
            (rb_pieces){.count = count, .slopes = pieces->storage, .offsets = pieces->storage + count * d};
        problem->scratch = count;
        problem->cost = (double)(count * d);
        problem->facts.traits = RB_CONVEX;
    }
    return problem;
}

static rb_problem *from_matrix(const rb_oracles *oracles, const rb_values *values, rb_error *error) {
    size_t count = 0, d = 0, rows = 0, columns = 0;
    const double *matrix = rb_array(values, "matrix", &count, &d);
    const double *offsets = rb_array(values, "offsets", &rows, &columns);
    if (rb_given(values, "dimension") || rb_given(values, "pieces") || rb_given(values, "G")) {
        rb_fail(error, RB_BAD_INPUT, "'matrix' decides 'dimension', 'pieces' and 'G'; leave them out");
        return NULL;
    }
    if (offsets && rows * columns != count) {
        rb_fail(error, RB_BAD_INPUT,
                "'offsets' has %zu numbers, but needs one for each of the %zu rows of 'matrix'",
                rows * columns, count);
        return NULL;
    }
    rb_problem *problem = allocate(oracles, count, d, error);
    if (problem) {
        rb_pieces *pieces = problem->state;
        memcpy(pieces->slopes, matrix, count * d * sizeof(double));
        if (offsets) {
            memcpy(pieces->offsets, offsets, count * sizeof(double));
        }
    }
    return problem;
}

static rb_problem *from_seed(const rb_oracles *oracles, const rb_request *request, rb_error *error) {
    const rb_values *values = request->values;
    size_t count = (size_t)rb_number(values, "pieces"), d = (size_t)rb_number(values, "dimension");
    if (rb_given(values, "offsets")) {
        rb_fail(error, RB_BAD_INPUT, "'offsets' needs a 'matrix' of slopes; give both or neither");
        return NULL;
    }
    if (count <= d) {
        rb_fail(error, RB_BAD_INPUT, "%zu pieces enclose no minimum in dimension %zu; raise 'pieces'", count,
                d);
        return NULL;
    }
    rb_problem *problem = allocate(oracles, count, d, error);
    if (!problem) {
        return NULL;
    }
    rb_pieces *pieces = problem->state;
    pieces->drawn = true;
    double depth = rb_number(values, "G") * rb_number(values, "R") / 3;
    gsl_rng *random = rb_random_new(request->seed, RB_FOR_PROBLEM);
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < d; j++) {
            pieces->slopes[i * d + j] = gsl_ran_ugaussian(random);
        }
        pieces->offsets[i] = -depth * gsl_rng_uniform(random);
    }
    gsl_rng_free(random);
    return problem;
}

rb_problem *rb_pieces_new(const rb_oracles *oracles, const rb_request *request, rb_error *error) {
    return rb_given(request->values, "matrix") ? from_matrix(oracles, request->values, error)
                                               : from_seed(oracles, request, error);
}

rb_problem *rb_pieces_finish(rb_problem *problem, const rb_values *values, rb_error *error) {
    rb_pieces *pieces = problem->state;
    size_t d = problem->dimension;
    double steepest = 0, R = rb_number(values, "R");
    for (size_t i = 0; i < pieces->count; i++) {
        steepest = fmax(steepest, rb_norm_up(pieces->slopes + i * d, d));
    }
    if (steepest == 0) {
        rb_fail(error, RB_BAD_INPUT, "'matrix' is all zero, so f is constant; give it a slope");
        return rb_abandon(problem);
    }
    rb_facts *facts = &problem->facts;
    facts->G = pieces->drawn ? rb_number(values, "G") : steepest;
    cblas_dscal((int)(pieces->count * d), facts->G / steepest, pieces->slopes, 1);
    facts->G_max = rb_largest_entry(pieces->slopes, pieces->count * d);
    if (pieces->drawn) {
        rb_set_optimum_at_origin(problem, R);
        return problem;
    }
    facts->f_size = rb_largest_entry(pieces->offsets, pieces->count);
    /* Only the search for the minimum could tell whether 0 is optimal, and it needs the start. */
    if (facts->f_size == 0 || rb_given(values, "R")) {
        rb_start_on_diagonal(problem, R);
    }
    return problem;
}

double rb_pieces_centre(rb_problem *problem, double (*weight)(const rb_pieces *pieces, double offset)) {
    rb_pieces *pieces = problem->state;
    int d = (int)problem->dimension;
    double *sum = problem->start, total = 0; /* the start is zero, and not yet in use */
    for (size_t i = 0; i < pieces->count; i++) {
        double share = weight(pieces, pieces->offsets[i]);
        cblas_daxpy(d, share, pieces->slopes + i * d, 1, sum, 1);
        total += share;
    }
    for (size_t i = 0; i < pieces->count; i++) {
        cblas_daxpy(d, -1 / total, sum, 1, pieces->slopes + i * d, 1);
    }
    return total;
}

static rb_data slopes_of(const rb_problem *problem) {
    const rb_pieces *pieces = problem->state;
    return (rb_data){pieces->count, problem->dimension, .values = pieces->slopes,
                     .stride = problem->dimension};
}

void rb_pieces_at(const rb_problem *problem, const rb_batch *x, double *values) {
    const rb_pieces *pieces = problem->state;
    rb_data a = slopes_of(problem);
    if (x->width == 1) {
        rb_rows_apply(&a, x->data, values);
    } else {
        rb_kernel()->times(values, &a, 0, a.rows, x->data, 1, x->width);
    }
    for (size_t i = 0; i < a.rows; i++, values += x->width) {
        double offset = pieces->offsets[i];
#pragma omp simd
        for (size_t k = 0; k < x->width; k++) {
            values[k] += offset;
        }
    }
}

void rb_pieces_mix(const rb_problem *problem, rb_batch *g, const double *weights) {
    enum { CACHED = 64 };
    rb_data a = slopes_of(problem);
    memset(g->data, 0, g->dimension * g->width * sizeof(double));
    if (g->width == 1) {
        rb_rows_add(&a, weights, g->data);
        return;
    }
    for (size_t i = 0; i < a.rows; i += CACHED) {
        rb_kernel()->add_times(g->data, &a, i, MIN(a.rows - i, CACHED), weights + i * g->width, 1, g->width);
    }
}
