/* The constants of a mean loss, from the sizes of its rows. */
#include <cblas.h>
#include <float.h>
#include <math.h>

#include "problems/fitted.h"
#include "problems/optimum/rows.h"
#include "problems/optimum/spectrum.h"

typedef struct row_sizes {
    double mean, root_mean_square, largest; /* of ‖aᵢ‖ */
    double column;                          /* the largest mean of |aᵢⱼ| over a column */
} row_sizes;

/* Squares of gradients hold fourth powers of the data, which must neither overflow nor vanish. */
static rb_status measure_rows(const rb_data *data, row_sizes *sizes, rb_error *error) {
    g_auto(rb_pool) pool = {error};
    double *columns = rb_take(&pool, data->columns), n = data->rows;
    if (pool.status) {
        return pool.status;
    }
    for (size_t i = 0; i < data->rows; i++) {
        rb_row row = rb_row_of(data, i);
        double norm2 = rb_row_norm2(row);
        sizes->mean += sqrt(norm2) / n;
        sizes->root_mean_square += norm2 / n;
        sizes->largest = fmax(sizes->largest, sqrt(norm2));
        for (size_t k = 0; k < row.count; k++) {
            columns[rb_column_of(row, k)] += fabs(row.values[k]);
        }
    }
    sizes->root_mean_square = sqrt(sizes->root_mean_square);
    for (size_t j = 0; j < data->columns; j++) {
        if (columns[j] / n > 1e60 || (columns[j] > 0 && columns[j] / n < 1e-100)) {
            return rb_fail(
                error, RB_BAD_INPUT,
                "column %zu of the data has values of size %g; rescale it to between 1e-100 and 1e60", j + 1,
                columns[j] / n);
        }
        sizes->column = fmax(sizes->column, columns[j] / n);
    }
    return RB_OK;
}

/* Any positive number bounds a constant that is 0, and this one can be divided by. */
static double rounded_up(const rb_data *data, double constant) {
    return constant == 0 ? 1 : constant * (1 + DBL_EPSILON * (16 + 2 * sqrt(data->rows + data->columns)));
}

/* For a loss whose slope is at most 1. Without a set, steps with 2λη ≤ 1 keep 2λ‖x‖ under the larger of its
 * first value and the loss's gradient. */
static void bound_gradients(rb_problem *problem, const row_sizes *sizes) {
    const rb_model *model = problem->model;
    rb_facts *facts = &problem->facts;
    double ridge = 2 * model->ridge, exact = 0, sampled = 0;
    if (problem->constraint) {
        exact = sampled = ridge * problem->constraint->reach;
    } else if (ridge > 0 && model->loss == RB_HINGE_LOSS) {
        double first = ridge * cblas_dnrm2(problem->dimension, problem->start, 1);
        exact = fmax(first, sizes->mean);
        sampled = fmax(first, sizes->largest);
        facts->traits |= RB_LOCAL_G;
    } else if (ridge > 0) {
        return;
    }
    facts->G = rounded_up(model->data, sizes->mean + exact);
    facts->G_max = rounded_up(model->data, sizes->column + exact);
    facts->sample_G = rounded_up(model->data, sizes->root_mean_square + sampled);
}

static double smoothness(const rb_model *model, double eigenvalue) {
    return rounded_up(model->data,
                      (model->loss == RB_LOGISTIC_LOSS ? 0.25 : 1) * eigenvalue + 2 * model->ridge);
}

rb_status rb_fitted_constants(rb_problem *problem, rb_error *error) {
    const rb_model *model = problem->model;
    const rb_data *data = model->data;
    rb_facts *facts = &problem->facts;
    row_sizes sizes = {0};
    rb_status status = measure_rows(data, &sizes, error);
    if (status) {
        return status;
    }
    facts->mu = 2 * model->ridge;
    facts->f_size = model->loss == RB_HINGE_LOSS ? 1 : M_LN2;
    if (model->loss == RB_SQUARED_LOSS) {
        facts->f_size = cblas_ddot(data->rows, model->labels, 1, model->labels, 1) / (2.0 * data->rows);
    } else {
        bound_gradients(problem, &sizes);
    }
    if (facts->f_size > 1e120) {
        return rb_fail(error, RB_BAD_INPUT, "the labels are too large; rescale them to under 1e60");
    }
    if (model->loss != RB_HINGE_LOSS) {
        facts->sample_beta = smoothness(model, sizes.largest * sizes.largest);
    }
    return RB_OK;
}

void rb_fitted_set_beta(rb_problem *problem, double eigenvalue) {
    problem->facts.beta = smoothness(problem->model, eigenvalue);
}

rb_status rb_fitted_find_beta(rb_problem *problem, rb_error *error) {
    double eigenvalue = NAN;
    rb_status status = rb_largest_eigenvalue(problem->model->data, &eigenvalue, error);
    rb_fitted_set_beta(problem, eigenvalue);
    return status;
}

static double loss_slope(rb_loss loss, double product, double label) {
    if (loss == RB_SQUARED_LOSS) {
        return product - label;
    }
    return -label * (loss == RB_HINGE_LOSS ? label * product < 1 + 1e-6 : 1 / (1 + exp(label * product)));
}

void rb_fitted_record(rb_enclosure *enclosure, rb_problem *problem) {
    const rb_model *model = problem->model;
    size_t n = model->data->rows, d = problem->dimension;
    const double *x = enclosure->best;
    double *products = enclosure->row_work, ridge = 2 * model->ridge, noise = 0, slopes2 = 0, terms2 = 0;
    rb_rows_apply(model->data, x, products);
    for (size_t i = 0; i < n; i++) {
        double slope = loss_slope(model->loss, products[i], model->labels[i]);
        noise += slope * (slope * rb_row_norm2(rb_row_of(model->data, i)) + 2 * ridge * products[i]) / n;
        slopes2 += slope * slope / n;
    }
    for (size_t j = 0; j < d; j++) {
        terms2 += pow(enclosure->columns[j] * x[j], 2);
    }
    /* Each a·x is rounded like its terms, and the loss passes that on with its slope. */
    enclosure->size += sqrt(slopes2 * terms2);
    rb_enclosure_record(enclosure, problem);
    if (model->loss == RB_HINGE_LOSS || problem->l1 > 0 || problem->constraint) {
        return;
    }
    problem->facts.sample_noise = fmax(0, noise + ridge * ridge * cblas_ddot(d, x, 1, x, 1));
    if (problem->facts.mu > 0) {
        /* ‖x − x*‖ ≤ ‖g‖/mu, with as much again for the rounding of g. */
        rb_problem_at(problem, x, enclosure->g, enclosure->scratch);
        double distance = 2 * cblas_dnrm2(d, enclosure->g, 1) / problem->facts.mu;
        problem->facts.x_error = fmin(problem->facts.x_error, distance + DBL_EPSILON * cblas_dnrm2(d, x, 1));
    }
}
