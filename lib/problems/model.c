#include "problems/model.h"

#include <fenv.h>
#include <glib.h>

#include "kernels/kernels.h"

enum { MOST_PARTS = 64, SMALLEST_HALF = 20000, SMALLEST_PART = 150000 };

/* Each part is worth a gradient of its own. A stored non-zero costs about three dense entries. */
size_t rb_data_parts(const rb_data *data) {
    size_t parts = 1, work = rb_data_size(data) * (data->starts ? 3 : 1);
    while (parts < MOST_PARTS && data->rows >= 16 * parts &&
           work >= 2 * parts * MAX(parts == 1 ? SMALLEST_HALF : SMALLEST_PART, 8 * data->columns)) {
        parts *= 2;
    }
    return parts;
}

static size_t padded_columns(const rb_data *data) {
    return data->starts ? (data->columns + 7) / 8 * 8 : data->stride;
}

size_t rb_model_scratch(const rb_model *model) {
    return (rb_data_parts(model->data) + 1) * padded_columns(model->data);
}

static void sum_part(const rb_model *model, const rb_query *query, const double *x, size_t part, size_t parts,
                     rb_lanes *f) {
    size_t rows = model->data->rows, width = query->x->width, size = padded_columns(model->data) * width;
    size_t first = rows * part / parts / 8 * 8,
           end = part + 1 < parts ? rows * (part + 1) / parts / 8 * 8 : rows;
    double *g = query->g ? memset(query->scratch + part * size, 0, size * sizeof(double)) : NULL;
    *f = rb_all(0);
    rb_kernel()->rows(model, first, end, f, g, x, width);
}

void rb_model_evaluate(const rb_model *model, const rb_query *query) {
    const rb_kernels *kernel = rb_kernel();
    const rb_data *data = model->data;
    size_t d = data->columns, width = query->x->width;
    size_t parts = rb_data_parts(data), size = padded_columns(data) * width;
    const double *x = query->x->data;
    if (width == 1 && !data->starts) {
        double *padded = memcpy(query->scratch + parts * size, x, d * sizeof(double));
        memset(padded + d, 0, (size - d) * sizeof(double));
        x = padded;
    }

    rb_lanes losses[MOST_PARTS], norm2 = {0};
    if (query->threads > 1 && parts > 1) {
        fenv_t ours;
        fegetenv(&ours);
#pragma omp parallel num_threads(MIN((size_t)query->threads, parts))
        {
            fenv_t theirs;
            fegetenv(&theirs);
            fesetenv(&ours);
#pragma omp for schedule(static) nowait
            for (size_t part = 0; part < parts; part++) {
                sum_part(model, query, x, part, parts, &losses[part]);
            }
            fesetenv(&theirs);
        }
    } else {
        for (size_t part = 0; part < parts; part++) {
            sum_part(model, query, x, part, parts, &losses[part]);
        }
    }

    for (size_t part = 1; part < parts; part++) {
        losses[0] += losses[part];
        if (query->g) {
            kernel->combine(query->scratch, NULL, query->scratch, NULL, query->scratch + part * size, d,
                            width);
        }
    }
    kernel->dot(&norm2, x, x, d, width);
    *query->f = losses[0] / (double)data->rows + model->ridge * norm2;
    if (query->g) {
        rb_lanes share = rb_all(1.0 / data->rows), ridge = rb_all(2 * model->ridge);
        kernel->combine(query->g->data, &share, query->scratch, &ridge, x, d, width);
    }
}

void rb_diagonal_evaluate(const double *curvature, const rb_query *query) {
    const rb_batch *x = query->x;
    rb_kernel()->diagonal(query->f, query->g ? query->g->data : NULL, curvature, x->data, x->dimension,
                          x->width);
}
