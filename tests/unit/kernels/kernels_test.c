/* Every variant that this processor can run, against the portable one and against the formulas as written. */
#include <glib.h>
#include <stdlib.h>

#include "base/random.h"
#include "kernels/kernels.h"
#include "problems/model.h"
#include "support/testing.h"

enum { ROOM = 160 * RB_LANES };

static const size_t widths[] = {1, 8, 16}, dimensions[] = {1, 2, 3, 7, 8, 9, 31, 33, 70};

typedef struct trial {
    const rb_kernels *kernel;
    size_t d, width;
    double x[ROOM], y[ROOM], shared[ROOM];
    rb_lanes a, b;
} trial;

static void fill(gsl_rng *random, double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        numbers[i] = 4 * gsl_rng_uniform(random) - 2;
    }
}

static void for_each_trial(void (*check)(trial *)) {
    gsl_rng *random = rb_random_new(1, RB_FOR_CHECK);
    for (const rb_kernels *const *kernel = rb_kernel_variants(); *kernel; kernel++) {
        for (size_t i = 0; i < G_N_ELEMENTS(widths) * G_N_ELEMENTS(dimensions); i++) {
            trial given = {*kernel, dimensions[i / G_N_ELEMENTS(widths)], widths[i % G_N_ELEMENTS(widths)]};
            fill(random, given.x, given.d * given.width);
            fill(random, given.y, given.d * given.width);
            fill(random, given.shared, ROOM);
            fill(random, (double *)&given.a, RB_LANES);
            fill(random, (double *)&given.b, RB_LANES);
            check(&given);
        }
    }
    gsl_rng_free(random);
}

static void check_points(trial *given) {
    size_t d = given->d, width = given->width;
    double combined[ROOM] = {0}, slope[ROOM] = {0}, shrunk[ROOM];
    rb_lanes dot, norm1, f, threshold = given->a * given->a, sums[3] = {0};
    memcpy(shrunk, given->x, sizeof shrunk);
    given->kernel->combine(combined, &given->a, given->x, &given->b, given->y, d, width);
    given->kernel->dot(&dot, given->x, given->y, d, width);
    given->kernel->norm1(&norm1, given->x, d, width);
    given->kernel->diagonal(&f, slope, given->shared, given->x, d, width);
    given->kernel->soft_threshold(shrunk, &threshold, d, width);
    for (size_t i = 0; i < d * width; i++) {
        size_t k = i % width;
        double x = given->x[i], curvature = given->shared[i / width];
        assert_near(combined[i], given->a[k] * x + given->b[k] * given->y[i], 1e-14);
        assert_near(slope[i], curvature * x, 0);
        assert_near(shrunk[i], copysign(fmax(fabs(x) - threshold[k], 0), x), 1e-15);
        sums[0][k] += x * given->y[i];
        sums[1][k] += fabs(x);
        sums[2][k] += curvature * x * x / 2;
    }
    for (size_t k = 0; k < width; k++) {
        assert_near(dot[k], sums[0][k], 1e-12);
        assert_near(norm1[k], sums[1][k], 1e-12);
        assert_near(f[k], sums[2][k], 1e-12);
    }
    assert_near(fabs(combined[d * width]) + fabs(slope[d * width]), 0, 0);
}

TEST(kernels_on_points_follow_their_formulas) {
    for_each_trial(check_points);
}

static rb_data *random_data(size_t rows, size_t columns, double density) {
    rb_error error;
    gsl_rng *random = rb_random_new(rows + columns, RB_FOR_PROBLEM);
    size_t *starts = calloc(rows + 1, sizeof *starts), count = 0;
    uint32_t *indices = calloc(rows * columns, sizeof *indices);
    double *values = calloc(rows * columns, sizeof *values), *labels = calloc(rows, sizeof *labels);
    for (size_t i = 0; i < rows; starts[++i] = count) {
        labels[i] = gsl_rng_uniform(random) < 0.5 ? -1 : 1;
        for (size_t j = 0; j < columns; j++) {
            indices[count] = j;
            fill(random, &values[count], 1);
            count += gsl_rng_uniform(random) < density;
        }
    }
    gsl_rng_free(random);
    return rb_data_new(rows, columns, starts, indices, values, labels, &error);
}

static double entry_of(const rb_data *data, size_t row, size_t column) {
    if (!data->starts) {
        return data->values[row * data->stride + column];
    }
    for (size_t p = data->starts[row]; p < data->starts[row + 1]; p++) {
        if (data->indices[p] == column) {
            return data->values[p];
        }
    }
    return 0;
}

static double loss_of(rb_loss loss, double z, double y, double *slope) {
    *slope = loss == RB_SQUARED_LOSS ? z - y
             : loss == RB_HINGE_LOSS ? -y * (y * z < 1)
                                     : -y / (1 + exp(y * z));
    return loss == RB_SQUARED_LOSS ? (z - y) * (z - y) / 2
           : loss == RB_HINGE_LOSS ? fmax(0, 1 - y * z)
                                   : log1p(exp(-y * z));
}

static void check_model(const trial *given, const rb_model *model) {
    size_t d = given->d, width = given->width, rows = model->data->rows;
    double g[ROOM] = {0}, expected_g[ROOM] = {0}, pushed[ROOM];
    rb_lanes f, last_slope;
    memcpy(pushed, given->x, sizeof pushed);
    given->kernel->rows(model, 0, rows, &f, g, given->x, width);
    given->kernel->row_dot(&last_slope, model->data, rows - 1, pushed, NULL, width);
    given->kernel->slopes(&last_slope, model->loss, model->labels[rows - 1], width);
    given->kernel->row_add(pushed, &given->b, model->data, 0, width);
    double fused[ROOM];
    rb_lanes at_once, in_turn;
    memcpy(fused, given->x, sizeof fused);
    given->kernel->row_dot(&at_once, model->data, 1, fused, &(rb_owed_row){given->b, 0}, width);
    given->kernel->row_dot(&in_turn, model->data, 1, pushed, NULL, width);
    assert_memory_equal(fused, pushed, sizeof fused);
    assert_memory_equal(&at_once, &in_turn, width * sizeof(double));
    for (size_t k = 0; k < width; k++) {
        double expected_f = 0, slope = 0;
        for (size_t i = 0; i < rows; i++) {
            double z = 0;
            for (size_t j = 0; j < d; j++) {
                z += entry_of(model->data, i, j) * given->x[j * width + k];
            }
            expected_f += loss_of(model->loss, z, model->labels[i], &slope);
            for (size_t j = 0; j < d; j++) {
                expected_g[j * width + k] += slope * entry_of(model->data, i, j);
            }
        }
        assert_close(f[k], expected_f, 1e-13);
        assert_near(last_slope[k], slope, 1e-13);
    }
    for (size_t i = 0; i < d * width; i++) {
        double row = entry_of(model->data, 0, i / width);
        assert_near(g[i], expected_g[i], 1e-10);
        assert_near(pushed[i], given->x[i] + given->b[i % width] * row, 1e-14);
    }
}

static void check_rows(trial *given) {
    for (int sparse = 0; sparse < 2; sparse++) {
        rb_data *data = random_data(64 + 3 * given->d % 40, given->d, sparse ? 0.15 : 1);
        assert_int_equal(data->starts != NULL, sparse);
        for (rb_loss loss = RB_SQUARED_LOSS; loss <= RB_HINGE_LOSS; loss++) {
            check_model(given, &(rb_model){data, data->labels, loss});
        }
        rb_data_free(data);
    }
}

TEST(kernels_on_rows_follow_their_formulas) {
    for_each_trial(check_rows);
}

static void accumulate(const trial *given, const rb_kernels *kernel, rb_totals *totals, double *x_sum) {
    rb_lanes step = given->a * given->a;
    totals->gap_best = totals->grad2_best = totals->step_min = rb_all(INFINITY);
    for (int t = 0; t < 4; t++) {
        rb_lanes f = given->b * given->b / (t + 1.0);
        kernel->note(totals, &(rb_note){t, &step, &f, given->x, given->y, x_sum, 0.125}, given->d,
                     given->width);
    }
}

static void check_totals(trial *given) {
    const rb_kernels *const *portable = rb_kernel_variants();
    while (portable[1]) {
        portable++;
    }
    rb_totals totals[2] = {0};
    double x_sum[2][ROOM] = {0};
    accumulate(given, given->kernel, &totals[0], x_sum[0]);
    accumulate(given, *portable, &totals[1], x_sum[1]);
    for (size_t k = 0; k < given->width; k++) {
        for (size_t total = 0; total < sizeof(rb_totals) / sizeof(rb_lanes); total++) {
            assert_close(((rb_lanes *)&totals[0])[total][k], ((rb_lanes *)&totals[1])[total][k], 1e-12);
        }
        assert_near(totals[0].gap_sum[k], given->b[k] * given->b[k] * 11 / 6 - 0.375, 1e-14);
        assert_near(x_sum[0][k], 4 * given->x[k], 1e-15);
    }
}

TEST(every_variant_keeps_the_totals_of_the_portable_one) {
    for_each_trial(check_totals);
}

TEST(the_logistic_loss_neither_overflows_nor_loses_small_terms) {
    rb_error error;
    rb_data *data = rb_data_new_dense(1, 1, &error);
    data->values[0] = data->labels[0] = 1;
    for (const rb_kernels *const *kernel = rb_kernel_variants(); *kernel; kernel++) {
        double x[8] = {-1000, 50}, g[8] = {0};
        rb_lanes f;
        (*kernel)->rows(&(rb_model){data, data->labels, RB_LOGISTIC_LOSS}, 0, 1, &f, g, x, 8);
        assert_near(f[0], 1000, 0);
        assert_near(g[0], -1, 0);
        assert_close(f[1], exp(-50), 1e-15);
    }
    rb_data_free(data);
}

TEST(threads_do_not_change_a_bit_of_a_large_sum) {
    rb_error error;
    rb_data *data = random_data(9001, 50, 1);
    rb_model model = {data, data->labels, RB_LOGISTIC_LOSS, 0.01};
    rb_batch *x = rb_batch_new(50, 5, &error),
             *g[] = {rb_batch_new(50, 5, &error), rb_batch_new(50, 5, &error)};
    double *scratch = rb_allocate(rb_model_scratch(&model) * x->width, sizeof(double), &error);
    rb_lanes f[2];
    memcpy(x->data, data->values, 50 * x->width * sizeof(double));
    rb_model_evaluate(&model, &(rb_query){x, &f[0], g[0], scratch, 1});
    rb_model_evaluate(&model, &(rb_query){x, &f[1], g[1], scratch, 3});
    assert_memory_equal(&f[0], &f[1], 5 * sizeof(double));
    assert_memory_equal(g[0]->data, g[1]->data, 50 * x->width * sizeof(double));
    free(scratch);
    rb_batch_free(x);
    rb_batch_free(g[0]);
    rb_batch_free(g[1]);
    rb_data_free(data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kernels_on_points_follow_their_formulas),
        cmocka_unit_test(kernels_on_rows_follow_their_formulas),
        cmocka_unit_test(every_variant_keeps_the_totals_of_the_portable_one),
        cmocka_unit_test(the_logistic_loss_neither_overflows_nor_loses_small_terms),
        cmocka_unit_test(threads_do_not_change_a_bit_of_a_large_sum),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
