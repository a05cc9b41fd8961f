#include "problems/optimum/rows.h"

#include <cblas.h>
#include <glib.h>
#include <math.h>
#include <omp.h>

#include "base/share.h"
#include "kernels/kernels.h"
#include "problems/model.h"

double rb_row_dot(rb_row row, const double *x) {
    if (!row.indices) {
        return cblas_ddot(row.count, row.values, 1, x, 1);
    }
    double sum = 0;
    for (size_t k = 0; k < row.count; k++) {
        sum += row.values[k] * x[row.indices[k]];
    }
    return sum;
}

void rb_row_add(rb_row row, double factor, double *out) {
    if (!row.indices) {
        cblas_daxpy(row.count, factor, row.values, 1, out, 1);
        return;
    }
    for (size_t k = 0; k < row.count; k++) {
        out[row.indices[k]] += factor * row.values[k];
    }
}

double rb_row_norm2(rb_row row) {
    return cblas_ddot(row.count, row.values, 1, row.values, 1);
}

/* Mere halves are too short to gather threads for. */
static size_t parts_worth_sharing(const rb_data *data) {
    size_t parts = rb_data_parts(data);
    return parts > 2 ? parts : 1;
}

int rb_threads_for(const rb_data *data) {
    return parts_worth_sharing(data) > 1 ? omp_get_max_threads() : 1;
}

/* A job on the rows, in parts that the data alone decides. */
typedef struct job {
    void (*add)(const struct job *work, size_t first, size_t end, double *out);
    const rb_data *data;
    const double *in;
    double *out;
    size_t size; /* of the sum in `out`; 0 where each row has a place of its own */
    size_t parts;
    double *sums; /* of the parts after the first */
} job;

static void do_part(void *context, size_t part) {
    const job *work = context;
    work->add(work, rb_part_start(work->data, part, work->parts),
              rb_part_start(work->data, part + 1, work->parts),
              part && work->size ? work->sums + (part - 1) * work->size : work->out);
}

/* The sums of the parts take at most a quarter of the memory of the data. */
static void share_rows(job work) {
    enum { MOST_PARTS = 8 };
    work.parts = MIN(parts_worth_sharing(work.data), MOST_PARTS);
    while (work.parts > 1 && 4 * work.parts * work.size > rb_data_size(work.data)) {
        work.parts /= 2;
    }
    g_autofree double *sums = work.sums = g_new0(double, (work.parts - 1) * work.size);
    rb_share(rb_threads_for(work.data), work.parts, do_part, &work);
    for (size_t part = 1; part < work.parts && work.size; part++) {
        cblas_daxpy(work.size, 1, sums + (part - 1) * work.size, 1, work.out, 1);
    }
}

static void apply(const job *work, size_t first, size_t end, double *out) {
    const rb_data *data = work->data;
    if (!data->starts) {
        cblas_dgemv(CblasRowMajor, CblasNoTrans, end - first, data->columns, 1, rb_row_of(data, first).values,
                    data->stride, work->in, 1, 0, out + first, 1);
        return;
    }
    rb_kernel()->times(out + first, data, first, end - first, work->in, 1, 1);
}

void rb_rows_apply(const rb_data *data, const double *x, double *out) {
    share_rows((job){apply, data, x, out});
}

static void add_rows(const job *work, size_t first, size_t end, double *out) {
    const rb_data *data = work->data;
    if (!data->starts) {
        cblas_dgemv(CblasRowMajor, CblasTrans, end - first, data->columns, 1, rb_row_of(data, first).values,
                    data->stride, work->in + first, 1, 1, out, 1);
        return;
    }
    rb_kernel()->add_times(out, data, first, end - first, work->in + first, 1, 1);
}

void rb_rows_add(const rb_data *data, const double *v, double *out) {
    share_rows((job){add_rows, data, v, out, data->columns});
}

static double weight_of(const job *work, size_t i) {
    return work->in ? work->in[i] : 1.0 / work->data->rows;
}

static void add_squares(const job *work, size_t first, size_t end, double *diagonal) {
    for (size_t i = first; i < end; i++) {
        rb_row row = rb_row_of(work->data, i);
        double weight = weight_of(work, i);
        for (size_t k = 0; k < row.count; k++) {
            diagonal[rb_column_of(row, k)] += weight * row.values[k] * row.values[k];
        }
    }
}

void rb_gram_diagonal(const rb_data *data, const double *weights, double *diagonal) {
    memset(diagonal, 0, data->columns * sizeof *diagonal);
    share_rows((job){add_squares, data, weights, diagonal, data->columns});
}

static void add_sparse_gram(const job *work, size_t first, size_t end, double *matrix) {
    for (size_t i = first; i < end; i++) {
        rb_row row = rb_row_of(work->data, i);
        double weight = weight_of(work, i);
        for (size_t k = 0; k < row.count; k++) {
            double factor = weight * row.values[k],
                   *column = matrix + rb_column_of(row, k) * work->data->columns;
            for (size_t l = 0; l <= k; l++) {
                column[rb_column_of(row, l)] += factor * row.values[l];
            }
        }
    }
}

static void add_dense_gram(const job *work, size_t first, size_t end, double *matrix) {
    enum { BLOCK = 128 };
    size_t d = work->data->columns;
    g_autofree double *block = g_new(double, MIN(BLOCK, end - first) * d);
    for (; first < end; first += BLOCK) {
        size_t count = MIN(BLOCK, end - first);
        for (size_t i = 0; i < count; i++) {
            const double *row = rb_row_of(work->data, first + i).values;
            double root = sqrt(weight_of(work, first + i));
#pragma omp simd
            for (size_t j = 0; j < d; j++) {
                block[i * d + j] = root * row[j];
            }
        }
        cblas_dsyrk(CblasColMajor, CblasUpper, CblasNoTrans, d, count, 1, block, d, 1, matrix, d);
    }
}

void rb_gram_add(const rb_data *data, const double *weights, double *matrix) {
    share_rows((job){data->starts ? add_sparse_gram : add_dense_gram, data, weights, matrix,
                     data->columns * data->columns});
}

double rb_pass_cost(const rb_data *data) {
    return (double)rb_data_size(data) + data->rows + data->columns;
}

double rb_gram_cost(const rb_data *data) {
    double size = rb_data_size(data);
    return size * size / data->rows / 2;
}
