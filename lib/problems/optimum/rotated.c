/* Correlated columns can defeat a Newton system, but their scales cannot. In the eigenbasis of AᵀA the
 * columns are orthogonal, and a problem with no constraint or l1 term is the same there. */
#include <math.h>

#include "problems/model.h"
#include "problems/optimum/rows.h"
#include "problems/optimum/solvers.h"
#include "problems/optimum/spectrum.h"

static rb_data *rotate(const rb_data *data, const rb_spectrum *spectrum, rb_error *error) {
    rb_data *rotated = rb_data_new_dense(data->rows, spectrum->rank, error);
    for (size_t i = 0; rotated && i < data->rows; i++) {
        for (size_t k = 0; k < spectrum->rank; k++) {
            const double *vector = spectrum->vectors + k * spectrum->dimension;
            rotated->values[i * rotated->stride + k] = rb_row_dot(rb_row_of(data, i), vector);
        }
    }
    return rotated;
}

static rb_status solve_on(rb_pool *pool, rb_enclosure *enclosure, rb_solver *solver,
                          const rb_spectrum *spectrum, const rb_data *data) {
    rb_model model = *enclosure->model;
    model.data = data;
    rb_problem problem = *enclosure->problem;
    problem.state = &model;
    problem.model = problem.model ? &model : NULL;
    problem.dimension = spectrum->rank;
    problem.scratch = rb_model_scratch(&model);
    problem.start = rb_take(pool, spectrum->rank);
    double *x = rb_take(pool, spectrum->dimension);
    if (pool->status) {
        return pool->status;
    }
    rb_spectrum_analyse(spectrum, enclosure->best, problem.start);
    rb_enclosure inner;
    if (rb_enclosure_take(pool, &problem, &inner) || solver(&inner, pool->error)) {
        return pool->error->status;
    }
    rb_spectrum_add(spectrum, 1, inner.best, x);
    rb_try_point(enclosure, x);
    enclosure->low = fmax(enclosure->low, inner.low);
    enclosure->attainment = inner.attainment;
    if (inner.attainment == RB_SEPARATED) {
        memcpy(enclosure->best, x, spectrum->dimension * sizeof *x);
    }
    return RB_OK;
}

rb_status rb_solve_rotated(rb_enclosure *enclosure, rb_solver *solver, rb_error *error) {
    const rb_data *data = enclosure->model->data;
    if (!rb_spectrum_is_affordable(data) || (double)data->rows * data->columns > 3e7 + rb_pass_cost(data)) {
        return RB_OK;
    }
    g_auto(rb_pool) pool = {error};
    rb_spectrum spectrum;
    rb_status status = rb_spectrum_take(&pool, data, &spectrum);
    if (status || !spectrum.rank || !spectrum.is_accurate) {
        return status;
    }
    rb_data *rotated = rotate(data, &spectrum, error);
    status = rotated ? solve_on(&pool, enclosure, solver, &spectrum, rotated) : error->status;
    rb_data_free(rotated);
    return status;
}
