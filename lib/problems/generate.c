/* Rows with normal entries, labelled by a planted w with entries ±1. A sparse row has one entry in each of
 * several equal runs of columns. */
#include <gsl/gsl_randist.h>
#include <math.h>

#include "base/random.h"
#include "problems/fitted.h"

typedef struct generator {
    const rb_fit *fit;
    size_t rows, columns, filled;
    double *planted, *scales;
    gsl_rng *random;
} generator;

static double number_or(const rb_values *values, const char *name, double fallback) {
    double value = rb_number(values, name);
    return isnan(value) ? fallback : value;
}

/* Returns the label. */
static double draw_row(const generator *source, uint32_t *indices, double *values) {
    const rb_fit *fit = source->fit;
    double product = 0, scale = 1 / sqrt(source->filled * fit->support);
    for (size_t k = 0; k < source->filled; k++) {
        size_t first = k * source->columns / source->filled, end = (k + 1) * source->columns / source->filled;
        indices[k] = end - first > 1 ? first + gsl_rng_uniform_int(source->random, end - first) : first;
        values[k] = gsl_ran_gaussian_ziggurat(source->random, 1);
        product += scale * values[k] * source->planted[indices[k]];
    }
    double noisy = product + fit->noise * gsl_ran_gaussian_ziggurat(source->random, 1);
    double label = fit->loss == RB_SQUARED_LOSS ? noisy : copysign(1, noisy);
    for (size_t k = 0; k < source->filled; k++) {
        values[k] += label * fit->margin * scale * source->planted[indices[k]];
        values[k] *= source->scales[indices[k]];
    }
    return label;
}

static rb_data *draw_rows(const generator *source, rb_error *error) {
    size_t n = source->rows, filled = source->filled;
    size_t *starts = rb_allocate(n + 1, sizeof *starts, error);
    double *values = starts ? rb_allocate(n * filled, sizeof *values, error) : NULL;
    uint32_t *indices = values ? rb_allocate(n * filled, sizeof *indices, error) : NULL;
    double *labels = indices ? rb_allocate(n, sizeof *labels, error) : NULL;
    if (!labels) {
        free(starts);
        free(values);
        free(indices);
        return NULL;
    }
    for (size_t i = 0; i < n; i++) {
        labels[i] = draw_row(source, indices + i * filled, values + i * filled);
        starts[i + 1] = (i + 1) * filled;
    }
    return rb_data_new(n, source->columns, starts, indices, values, labels, error);
}

rb_data *rb_generate_data(const rb_request *request, const rb_fit *fit, rb_error *error) {
    double rows = number_or(request->values, "rows", 200),
           columns = number_or(request->values, "columns", 20);
    double density = rb_number(request->values, "density"), decay = rb_number(request->values, "decay");
    if (rows > 2e8 || columns > 1e8) {
        rb_fail(error, RB_BAD_INPUT, "%g rows by %g columns is past the limit of 2e8 by 1e8", rows, columns);
        return NULL;
    }
    if (density > 1 || fit->support > 1) {
        rb_fail(error, RB_BAD_INPUT, "'%s' is a share, so make it at most 1",
                density > 1 ? "density" : "support");
        return NULL;
    }
    g_auto(rb_pool) pool = {error};
    generator source = {fit, rows, columns, fmax(1, round(density * columns))};
    source.planted = rb_take(&pool, source.columns);
    source.scales = rb_take(&pool, source.columns);
    if (pool.status) {
        return NULL;
    }
    source.random = rb_random_new(request->seed, RB_FOR_PROBLEM);
    for (size_t j = 0; j < source.columns; j++) {
        bool is_used = ceil((j + 1) * fit->support) > ceil(j * fit->support);
        source.planted[j] = is_used * (gsl_rng_uniform(source.random) < 0.5 ? -1 : 1);
        source.scales[j] = pow(j + 1, -decay);
    }
    rb_data *data = draw_rows(&source, error);
    gsl_rng_free(source.random);
    return data;
}
