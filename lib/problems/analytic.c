#include "problems/analytic.h"

#include <cblas.h>
#include <lapacke.h>
#include <string.h>

rb_problem *rb_analytic_new(const rb_oracles *oracles, size_t state_size, size_t dimension, rb_error *error) {
    const size_t largest_dimension = 100000000;
    if (dimension > largest_dimension) {
        rb_fail(error, RB_BAD_INPUT, "the dimension is %zu, and the limit is 1e8", dimension);
        return NULL;
    }
    void *state = rb_allocate(1, state_size, error);
    return state ? rb_problem_alloc(oracles, state, dimension, error) : NULL;
}

size_t rb_dimension_of(const rb_values *values, const char *array, rb_error *error) {
    size_t rows = 0, length = 0, dimension = (size_t)rb_number(values, "dimension");
    if (!rb_array(values, array, &rows, &length)) {
        return dimension;
    }
    if (rows != 1) {
        rb_fail(error, RB_BAD_INPUT, "'%s' must be a plain list of numbers", array);
        return 0;
    }
    if (rb_given(values, "dimension") && dimension != length) {
        rb_fail(error, RB_BAD_INPUT, "'dimension' is %zu, but '%s' has length %zu; leave 'dimension' out",
                dimension, array, length);
        return 0;
    }
    return length;
}

void rb_set_optimum(rb_problem *problem, double f_star) {
    problem->facts.f_star = problem->facts.f_star_low = f_star;
    problem->facts.f_size = fabs(f_star);
    problem->facts.x_error = 0;
}

void rb_start_on_diagonal(rb_problem *problem, double R) {
    double coordinate = R / sqrt((double)problem->dimension);
    for (size_t j = 0; j < problem->dimension; j++) {
        problem->start[j] = coordinate;
    }
}

void rb_set_optimum_at_origin(rb_problem *problem, double R) {
    rb_start_on_diagonal(problem, R);
    problem->facts.R = R;
    rb_set_optimum(problem, 0);
}

double rb_round_up(long double x) {
    double nearest = (double)x;
    return nearest < x ? nextafter(nearest, INFINITY) : nearest;
}

double rb_norm_up(const double *x, size_t count) {
    long double sum = 0;
    for (size_t j = 0; j < count; j++) {
        sum += (long double)x[j] * x[j];
    }
    return rb_round_up(sqrtl(sum));
}

double rb_largest_entry(const double *x, size_t count) {
    return fabs(x[cblas_idamax((int)count, x, 1)]);
}

double rb_distance(const double *x, const double *y, size_t count) {
    long double sum = 0;
    for (size_t j = 0; j < count; j++) {
        sum += (long double)(x[j] - y[j]) * (x[j] - y[j]);
    }
    return (double)sqrtl(sum);
}

double *rb_singular_values(const double *matrix, size_t rows, size_t columns, rb_error *error) {
    size_t count = rows < columns ? rows : columns;
    double *values = rb_allocate(count + rows * columns, sizeof(double), error);
    if (!values) {
        return NULL;
    }
    double *transpose = memcpy(values + count, matrix, rows * columns * sizeof(double));
    if (LAPACKE_dgesdd(LAPACK_COL_MAJOR, 'N', (int)columns, (int)rows, transpose, (int)columns, values, NULL,
                       1, NULL, 1)) {
        rb_fail(error, RB_FAILURE, "the singular values of a %zu x %zu matrix were not found", rows, columns);
        free(values);
        return NULL;
    }
    return values;
}

rb_status rb_attach_constraint(rb_problem *problem, const rb_constraint_type *type, rb_arguments arguments,
                               const rb_scope *scope, rb_error *error) {
    rb_constraint *set = problem->constraint = rb_allocate(1, sizeof *set, error);
    if (!set) {
        return error->status;
    }
    *set = (rb_constraint){.type = type, .dimension = problem->dimension};
    rb_values values;
    if (rb_values_read(&values, type->parameters, arguments, scope, error) ||
        type->build(set, &values, error)) {
        return rb_fail_in(error, "constraint %s", type->name);
    }
    problem->facts.D = set->diameter;
    problem->facts.traits |= RB_CONSTRAINED;
    if (strcmp(type->name, "simplex") == 0 && set->radius == 1) {
        problem->facts.traits |= RB_ON_SIMPLEX;
    }
    return RB_OK;
}

rb_problem *rb_abandon(rb_problem *problem) {
    rb_problem_free(problem);
    return NULL;
}

size_t rb_nested_scratch(const rb_problem *part) {
    return part->scratch + 2 * part->dimension;
}
