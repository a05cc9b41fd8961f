#include "problems/fitted.h"

#include <cblas.h>
#include <math.h>

#include "problems/model.h"
#include "problems/optimum/rows.h"
#include "problems/optimum/spectrum.h"

typedef struct fitted {
    rb_model model;
    rb_data *generated;
    double *signs;
} fitted;

void rb_fitted_free(void *state) {
    fitted *self = state;
    rb_data_free(self->generated);
    free(self->signs);
    free(self);
}

void rb_fitted_evaluate(const rb_problem *problem, const rb_query *query) {
    rb_model_evaluate(problem->model, query);
}

/* Finds the two labels of a classifier's data, or lists what it has. */
static rb_status find_classes(const rb_data *data, double *larger, rb_error *error) {
    enum { SHOWN = 6 };
    double seen[SHOWN + 1] = {0};
    size_t count = 0;
    for (size_t i = 0; i < data->rows && count <= SHOWN; i++) {
        size_t k = 0;
        while (k < count && seen[k] != data->labels[i]) {
            k++;
        }
        seen[k] = data->labels[i];
        count += k == count;
    }
    if (count == 2) {
        *larger = fmax(seen[0], seen[1]);
        return RB_OK;
    }
    g_autoptr(GString) list = g_string_new(NULL);
    for (size_t k = 0; k < MIN(count, SHOWN); k++) {
        g_string_append_printf(list, "%s%.15g", k ? ", " : "", seen[k]);
    }
    return rb_fail(
        error, RB_BAD_INPUT,
        "a classifier needs exactly two labels, but the data has %s%s%s; keep two classes, name the "
        "label column with 'target', or use least-squares",
        count == 1 ? "only " : "", list->str, count > SHOWN ? " and more" : "");
}

static rb_status take_signs(fitted *self, rb_error *error) {
    const rb_data *data = self->model.data;
    double larger = 0;
    if (find_classes(data, &larger, error) ||
        !(self->signs = rb_allocate(data->rows, sizeof(double), error))) {
        return error->status;
    }
    for (size_t i = 0; i < data->rows; i++) {
        self->signs[i] = data->labels[i] == larger ? 1 : -1;
    }
    self->model.labels = self->signs;
    return RB_OK;
}

static rb_status take_data(fitted *self, const rb_request *request, const rb_fit *fit, rb_error *error) {
    const rb_data *data = request->data;
    if (data &&
        !(isnan(rb_number(request->values, "rows")) && isnan(rb_number(request->values, "columns")))) {
        return rb_fail(error, RB_BAD_INPUT,
                       "'rows' and 'columns' are for generated data; remove them, or 'data'");
    }
    if (!data && !(data = self->generated = rb_generate_data(request, fit, error))) {
        return error->status;
    }
    if (!data->rows || !data->columns) {
        return rb_fail(error, RB_BAD_INPUT,
                       "the data needs at least one row, and a column besides the labels");
    }
    self->model = (rb_model){data, data->labels, fit->loss, fit->ridge};
    return request->data && fit->loss != RB_SQUARED_LOSS ? take_signs(self, error) : RB_OK;
}

rb_problem *rb_fitted_new(const rb_request *request, const rb_fit *fit, const rb_oracles *oracles,
                          rb_error *error) {
    fitted *self = rb_allocate(1, sizeof *self, error);
    if (!self) {
        return NULL;
    }
    if (take_data(self, request, fit, error)) {
        rb_fitted_free(self);
        return NULL;
    }
    rb_problem *problem = rb_problem_alloc(oracles, self, self->model.data->columns, error);
    if (problem) {
        problem->model = &self->model;
        problem->scratch = rb_model_scratch(&self->model);
        problem->cost = 2 * rb_pass_cost(self->model.data);
        problem->l1 = fit->l1;
        problem->facts.traits |= RB_CONVEX | (fit->l1 > 0 ? RB_COMPOSITE : 0);
        problem->facts.n = self->model.data->rows;
    }
    return problem;
}

rb_status rb_fitted_approach_start(rb_enclosure *enclosure, rb_error *error) {
    const rb_problem *problem = enclosure->problem;
    const rb_data *data = problem->model->data;
    if (problem->model->ridge > 0 || !rb_spectrum_is_affordable(data)) {
        return RB_OK;
    }
    size_t d = problem->dimension;
    g_auto(rb_pool) pool = {error};
    double *x = rb_take(&pool, d), *coordinates = rb_take(&pool, d);
    rb_spectrum spectrum;
    rb_status status = rb_spectrum_take(&pool, data, &spectrum);
    if (status || spectrum.rank == d || !spectrum.is_accurate) {
        return status;
    }
    for (size_t j = 0; j < d; j++) {
        x[j] = enclosure->best[j] - problem->start[j];
    }
    rb_spectrum_analyse(&spectrum, x, coordinates);
    memcpy(x, problem->start, d * sizeof *x);
    rb_spectrum_add(&spectrum, 1, coordinates, x);
    rb_prefer_point(enclosure, x);
    return RB_OK;
}
