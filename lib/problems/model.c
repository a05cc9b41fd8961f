#include "problems/model.h"

#include <glib.h>

#include "base/share.h"
#include "kernels/kernels.h"

enum { MOST_PARTS = 64, SMALLEST_HALF = 4000, SMALLEST_PART = 150000 };

/* Each part is worth a gradient of its own. A stored non-zero costs about three dense entries. */
size_t rb_data_parts(const rb_data *data) {
    size_t parts = 1, work = rb_data_size(data) * (data->starts ? 3 : 1);
    while (parts < MOST_PARTS && data->rows >= 16 * parts &&
           work >= 2 * parts * MAX(parts == 1 ? SMALLEST_HALF : SMALLEST_PART, 8 * data->columns)) {
        parts *= 2;
    }
    return parts;
}

size_t rb_part_start(const rb_data *data, size_t part, size_t parts) {
    return part < parts ? data->rows * part / parts / 8 * 8 : data->rows;
}

static size_t padded_columns(const rb_data *data) {
    return data->starts ? rb_padded(data->columns) : data->stride;
}

/* Doubles left free between the arrays of the parts. Otherwise a core that fetches ahead along one array
 * keeps taking the next one's cache lines from the core that writes to them. */
static size_t moat_between(size_t parts) {
    return parts > 1 ? 512 : 0;
}

size_t rb_model_scratch(const rb_model *model) {
    size_t parts = rb_data_parts(model->data);
    return (parts + 1) * (padded_columns(model->data) + moat_between(parts));
}

/* Whether a batch is faster as points apart, whose cost goes with the lanes in use and not with the width.
 * The costs are vector operations for eight rows. */
static bool goes_apart(const rb_data *data, const rb_batch *x) {
    size_t d = data->columns, apart = 2 * data->stride + 60 + 32 * d / data->rows;
    return !data->starts && (x->width == 1 || x->lanes * apart < x->width * (2 * d + 25));
}

typedef struct evaluation {
    const rb_model *model;
    const double *x;
    double *g; /* `size` numbers for each part, `spacing` apart, or NULL */
    size_t parts, size, spacing, points, width;
    struct {
        _Alignas(64) rb_lanes f;
    } of[MOST_PARTS];
} evaluation;

static void sum_part(void *context, size_t part) {
    evaluation *sum = context;
    const rb_data *data = sum->model->data;
    double *g = sum->g ? memset(sum->g + part * sum->spacing, 0, sum->size * sizeof *g) : NULL;
    sum->of[part].f = rb_all(0);
    rb_kernel()->rows(sum->model, rb_part_start(data, part, sum->parts),
                      rb_part_start(data, part + 1, sum->parts), &sum->of[part].f, g, sum->x, sum->points,
                      sum->width);
}

static void add_ridge_to_mean(const rb_model *model, const rb_batch *x, const rb_lanes *losses, rb_lanes *f) {
    rb_lanes norm2 = {0};
    rb_kernel()->dot(&norm2, x->data, x->data, x->dimension, x->width);
    *f = *losses / (double)model->data->rows + model->ridge * norm2;
}

RB_LANEWISE void rb_model_evaluate(const rb_model *model, const rb_query *query) {
    const rb_kernels *kernel = rb_kernel();
    const rb_data *data = model->data;
    const rb_batch *x = query->x;
    size_t d = data->columns, padded = padded_columns(data);
    bool apart = goes_apart(data, x);
    evaluation sum;
    sum.model = model;
    sum.parts = rb_data_parts(data);
    sum.points = apart ? x->lanes : 1;
    sum.width = apart ? 1 : x->width;
    sum.size = padded * sum.points * sum.width;
    sum.spacing = sum.size + moat_between(sum.parts);
    sum.g = query->g ? query->scratch + sum.spacing : NULL;
    sum.x = apart ? query->scratch : x->data;
    if (apart) {
        kernel->take_apart(query->scratch, padded, x);
    }

    rb_share(query->threads, sum.parts, sum_part, &sum);

    for (size_t part = 1; part < sum.parts; part++) {
        sum.of[0].f += sum.of[part].f;
        if (sum.g) {
            kernel->combine(sum.g, NULL, sum.g, NULL, sum.g + part * sum.spacing, sum.size, 1);
        }
    }
    add_ridge_to_mean(model, x, &sum.of[0].f, query->f);
    if (query->g) {
        rb_lanes share = rb_all(1.0 / data->rows), ridge = rb_all(2 * model->ridge);
        if (sum.width < x->width) {
            kernel->put_together(query->g, sum.g, padded);
        }
        kernel->combine(query->g->data, &share, sum.width < x->width ? query->g->data : sum.g, &ridge,
                        x->data, d, x->width);
    }
}

typedef struct valuation {
    const rb_model *model;
    rb_batch *const *x;
    size_t batches, parts;
    rb_lanes f[MOST_PARTS][RB_BATCHES_AT_ONCE];
} valuation;

/* The batches take turns on each stretch of rows, while it is in cache. */
static void value_part(void *context, size_t part) {
    enum { CACHED = 16384 };
    valuation *sum = context;
    const rb_data *data = sum->model->data;
    size_t end = rb_part_start(data, part + 1, sum->parts);
    size_t stretch = (CACHED * data->rows / (rb_data_size(data) + 1) / 64 + 1) * 64;
    for (size_t first = rb_part_start(data, part, sum->parts); first < end; first += stretch) {
        for (size_t i = 0; i < sum->batches; i++) {
            rb_kernel()->rows(sum->model, first, MIN(first + stretch, end), &sum->f[part][i], NULL,
                              sum->x[i]->data, 1, RB_LANES);
        }
    }
}

void rb_model_values(const rb_model *model, rb_batch *const *x, size_t batches, rb_lanes *f, int threads) {
    valuation sum = {model, x, batches, rb_data_parts(model->data)};
    rb_share(threads, sum.parts, value_part, &sum);
    for (size_t i = 0; i < batches; i++) {
        for (size_t part = 1; part < sum.parts; part++) {
            sum.f[0][i] += sum.f[part][i];
        }
        add_ridge_to_mean(model, x[i], &sum.f[0][i], &f[i]);
    }
}

void rb_diagonal_evaluate(const double *curvature, const rb_query *query) {
    const rb_batch *x = query->x;
    rb_kernel()->diagonal(query->f, query->g ? query->g->data : NULL, curvature, x->data, x->dimension,
                          x->width);
}
