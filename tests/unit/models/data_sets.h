/* Data for the tests, and what every optimum must satisfy. */
#pragma once

#include "input/dataset.h"
#include "unit/models/described.h"

static inline rb_data *read_data(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    rb_error error = {0};
    rb_data *data = dataset_read(path, &(dataset_options){0}, &error);
    assert_string_equal(error.message, "");
    return data;
}

static inline rb_data *dense_data(size_t rows, size_t columns) {
    rb_error error;
    rb_data *data = rb_data_new_dense(rows, columns, &error);
    assert_non_null(data);
    return data;
}

/* Each row of cells ends with its label. */
static inline rb_data *tabled(size_t rows, size_t columns, const double *cells) {
    rb_data *data = dense_data(rows, columns);
    for (size_t i = 0; i < rows; i++) {
        memcpy(data->values + i * data->stride, cells + i * (columns + 1), columns * sizeof *cells);
        data->labels[i] = cells[i * (columns + 1) + columns];
    }
    return data;
}

/* The enclosure is narrow, belongs to the minimiser, and holds a value that is known to this accuracy. */
static inline void expect_optimum(const rb_problem *problem, double f_star, double accuracy) {
    const rb_facts *facts = &problem->facts;
    assert_near(facts->f_star, f_star, accuracy);
    assert_at_most(facts->f_star_low, f_star + accuracy);
    assert_at_most(facts->f_star_low, facts->f_star);
    assert_at_most(width_of(problem), 1e-11);
    assert_near(value_at(problem, problem->minimiser), facts->f_star, 1e-15 * facts->f_size);
}
