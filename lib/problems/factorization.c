/* f(X, Y) = ‖M − XYᵀ‖² in the Frobenius norm. It is convex in each factor but not in both, and has no β. */
#include "problems/factorization.h"

#include <glib.h>
#include <gsl/gsl_cblas.h>
#include <gsl/gsl_randist.h>

#include "base/random.h"
#include "problems/analytic.h"

static double at_point(const rb_problem *problem, const double *x, double *g, double *scratch) {
    const rb_factorization *f = problem->state;
    int n = (int)f->rows, m = (int)f->columns, r = (int)f->rank;
    const double *X = x, *Y = x + f->rows * f->rank;
    double *residual = memcpy(scratch, f->matrix, f->rows * f->columns * sizeof(double));
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, n, m, r, -1, X, r, Y, r, 1, residual, m);
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, n, r, m, -2, residual, m, Y, r, 0, g, r);
    cblas_dgemm(CblasRowMajor, CblasTrans, CblasNoTrans, m, r, n, -2, residual, m, X, r, 0, g + (Y - X), r);
    return cblas_ddot(n * m, residual, 1, residual, 1);
}

/* Eckart and Young: f* is the sum of the squared singular values after the first `rank`. */
static rb_status certify(rb_problem *problem, rb_error *error) {
    const rb_factorization *f = problem->state;
    double *sigma = rb_singular_values(f->matrix, f->rows, f->columns, error);
    if (!sigma) {
        return error->status;
    }
    double rounding = 8 * DBL_EPSILON * sigma[0], low = 0, high = 0;
    for (size_t i = MIN(f->rows, f->columns); i-- > f->rank;) {
        low += pow(fmax(0, sigma[i] - rounding), 2);
        high += pow(sigma[i] + rounding, 2);
    }
    free(sigma);
    rb_facts *facts = &problem->facts;
    facts->f_star = high;
    facts->f_star_low = low;
    /* The residual has an error of about ε‖M‖, more where the factors are ill-conditioned. */
    double size = rb_norm_up(f->matrix, f->rows * f->columns);
    facts->f_size = 2 * size * sqrt(high) + 1e-8 * size * size;
    g_strlcpy(facts->remark, "the best factors are not unique, so there is no R", sizeof facts->remark);
    return RB_OK;
}

static const rb_oracles oracles = {.at_point = at_point, .certify = certify, .free_state = free};

const rb_factorization *rb_factorization_of(const rb_problem *problem) {
    return problem->oracles == &oracles ? problem->state : NULL;
}

static void copy_features(rb_factorization *f, const rb_data *data) {
    for (size_t i = 0; i < f->rows; i++) {
        double *row = f->matrix + i * f->columns;
        if (!data->starts) {
            memcpy(row, data->values + i * data->stride, f->columns * sizeof(double));
            continue;
        }
        for (size_t k = data->starts[i]; k < data->starts[i + 1]; k++) {
            row[data->indices[k]] = data->values[k];
        }
    }
}

static void draw_normal(double *x, size_t count, double deviation, gsl_rng *random) {
    for (size_t i = 0; i < count; i++) {
        x[i] = gsl_ran_gaussian(random, deviation);
    }
}

/* A product of normal factors, with entries of about 1, plus noise. `factors` has room for a point. */
static void draw_matrix(rb_factorization *f, double noise, double *factors, gsl_rng *random) {
    int n = (int)f->rows, m = (int)f->columns, r = (int)f->rank;
    draw_normal(factors, (f->rows + f->columns) * f->rank, 1, random);
    draw_normal(f->matrix, f->rows * f->columns, noise, random);
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, n, m, r, 1 / sqrt(r), factors, r,
                factors + f->rows * f->rank, r, 1, f->matrix, m);
}

static rb_status read_shape(const rb_request *request, rb_factorization *shape, rb_error *error) {
    const rb_values *values = request->values;
    bool has_matrix = rb_array(values, "matrix", &shape->rows, &shape->columns);
    bool draws = rb_given(values, "rows") || rb_given(values, "columns") || rb_given(values, "noise");
    if (has_matrix + draws + !!request->data > 1) {
        return rb_fail(error, RB_BAD_INPUT,
                       "give only one of 'data', 'matrix', and the 'rows', 'columns' and 'noise' to draw");
    }
    if (!has_matrix) {
        shape->rows = request->data ? request->data->rows : (size_t)rb_number(values, "rows");
        shape->columns = request->data ? request->data->columns : (size_t)rb_number(values, "columns");
    }
    shape->rank = (size_t)rb_number(values, "rank");
    if ((double)shape->rows * (double)shape->columns > 5e7) {
        return rb_fail(error, RB_BAD_INPUT, "the matrix is %zu x %zu, and the limit is 5e7 entries",
                       shape->rows, shape->columns);
    }
    if (shape->rank > MIN(shape->rows, shape->columns)) {
        return rb_fail(error, RB_BAD_INPUT, "'rank' is %zu, which is too large for a %zu x %zu matrix",
                       shape->rank, shape->rows, shape->columns);
    }
    return RB_OK;
}

static rb_problem *build(const rb_request *request, rb_error *error) {
    rb_factorization shape = {0};
    if (read_shape(request, &shape, error)) {
        return NULL;
    }
    size_t entries = shape.rows * shape.columns, d = (shape.rows + shape.columns) * shape.rank;
    rb_problem *problem = rb_analytic_new(&oracles, sizeof shape + entries * sizeof(double), d, error);
    if (!problem) {
        return NULL;
    }
    rb_factorization *f = problem->state;
    *f = shape;
    problem->scratch = entries;
    problem->cost = 3 * (double)entries * (double)f->rank;
    gsl_rng *random = rb_random_new(request->seed, RB_FOR_PROBLEM);
    const double *matrix = rb_array(request->values, "matrix", &shape.rows, &shape.columns);
    if (matrix) {
        memcpy(f->matrix, matrix, entries * sizeof(double));
    } else if (request->data) {
        copy_features(f, request->data);
    } else {
        draw_matrix(f, rb_number(request->values, "noise"), problem->start, random);
    }
    /* 0 is a saddle point, so start at random factors whose product is about as large as M. */
    double entry = rb_norm_up(f->matrix, entries) / sqrt((double)entries * (double)f->rank);
    draw_normal(problem->start, d, entry > 0 ? sqrt(entry) : 1, random);
    gsl_rng_free(random);
    return problem;
}

const rb_problem_type rb_matrix_factorization = {
    .name = "matrix-factorization",
    .summary = "The squared distance from a matrix to a product of two thin factors",
    .flags = RB_READS_DATA | RB_RANDOM,
    .parameters =
        {
            {"rank", RB_COUNT, "2", "the number of columns of each factor"},
            {"matrix", RB_ARRAY, NULL, "the matrix, in place of the features of 'data'"},
            {"rows", RB_COUNT, "20", "the rows of a matrix that is drawn from the seed"},
            {"columns", RB_COUNT, "10", "its columns"},
            {"noise", RB_NON_NEGATIVE, "0.5", "the deviation of what is added to its entries of about 1"},
        },
    .build = build,
};
