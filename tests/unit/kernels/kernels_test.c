/* Every variant that this processor can run, against the portable one and against the formulas as written. */
#include <float.h>
#include <glib.h>
#include <stdlib.h>

#include "base/random.h"
#include "kernels/kernels.h"
#include "problems/model.h"
#include "support/testing.h"

enum { ROOM = 160 * RB_LANES };

static const size_t widths[] = {1, 8, 16}, dimensions[] = {1, 2, 3, 7, 8, 9, 31, 33, 70};

/* The variants that this processor can run, ending with the portable one and NULL. */
static const rb_kernels *const *variants(void) {
    static const rb_kernels *const all[] = {
#ifdef __x86_64__
        &rb_kernels_avx512, &rb_kernels_avx2,
#endif
        &rb_kernels_portable, NULL};
    const rb_kernels *const *best = all;
    while (*best && *best != rb_kernel()) {
        best++;
    }
    return best;
}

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
    for (const rb_kernels *const *kernel = variants(); *kernel; kernel++) {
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

static void check_softmax(trial *given) {
    size_t d = given->d, width = given->width;
    double shifted[ROOM], weights[ROOM];
    rb_lanes largest, sum;
    for (size_t i = 0; i < d * width; i++) {
        shifted[i] = given->x[i] - 10;
    }
    given->kernel->softmax(weights, &largest, &sum, shifted, 0.25, d, width);
    for (size_t k = 0; k < width; k++) {
        double top = -INFINITY, total = 0;
        for (size_t i = k; i < d * width; i += width) {
            top = fmax(top, given->x[i]);
            total += exp(4 * given->x[i]);
        }
        assert_near(largest[k], top - 10, 0);
        assert_close(sum[k], total / exp(4 * top), 1e-13);
        for (size_t i = k; i < d * width; i += width) {
            assert_close(weights[i], exp(4 * given->x[i]) / total, 1e-13);
            assert_near(shifted[i], given->x[i] - top, 1e-14);
        }
    }
}

TEST(softmax_follows_its_formula) {
    for_each_trial(check_softmax);
}

static void check_taking_apart(trial *given) {
    size_t d = given->d, width = given->width, lanes = 1 + 5 * d % width, stride = d + d % 11;
    double points[ROOM], back[ROOM] = {0};
    memcpy(points, given->shared, sizeof points);
    given->kernel->take_apart(points, stride, &(rb_batch){d, lanes, width, given->x});
    given->kernel->put_together(&(rb_batch){d, lanes, width, back}, points, stride);
    for (size_t i = 0; i < lanes * stride; i++) {
        size_t j = i % stride, k = i / stride;
        assert_near(points[i], j < d ? given->x[j * width + k] : 0, 0);
        assert_near(back[j * width + k], points[i], 0);
    }
    assert_near(points[lanes * stride], given->shared[lanes * stride], 0);
}

TEST(lanes_come_apart_and_back_together) {
    for_each_trial(check_taking_apart);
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

static double product_of(const rb_data *data, size_t row, const double *x, size_t width) {
    double z = 0;
    for (size_t j = 0; j < data->columns; j++) {
        z += entry_of(data, row, j) * x[j * width];
    }
    return z;
}

/* Checks the sums of the losses and of their gradients at one point, whose coordinates lie `width` apart. */
static void check_sums(const rb_model *model, const double *x, double f, const double *g, size_t width) {
    const rb_data *data = model->data;
    double expected_f = 0, expected_g[ROOM] = {0}, slope = 0;
    for (size_t i = 0; i < data->rows; i++) {
        expected_f += loss_of(model->loss, product_of(data, i, x, width), model->labels[i], &slope);
        for (size_t j = 0; j < data->columns; j++) {
            expected_g[j] += slope * entry_of(data, i, j);
        }
    }
    assert_close(f, expected_f, 1e-13);
    for (size_t j = 0; j < data->columns; j++) {
        assert_near(g[j * width], expected_g[j], 1e-10);
    }
}

static void check_whole_model(const trial *given, const rb_model *model) {
    double g[ROOM] = {0};
    rb_lanes f = {0};
    given->kernel->rows(model, 0, model->data->rows, &f, g, given->x, 1, given->width);
    for (size_t k = 0; k < given->width; k++) {
        check_sums(model, given->x + k, f[k], g + k, given->width);
    }
}

static void check_points_apart(const trial *given, const rb_model *model) {
    size_t stride = model->data->stride, points = 1 + (given->d + given->width) % RB_LANES;
    double x[ROOM] = {0}, g[ROOM] = {0};
    rb_lanes f = {0};
    for (size_t k = 0; k < points; k++) {
        memcpy(x + k * stride, given->shared + k * given->d, given->d * sizeof *x);
    }
    given->kernel->rows(model, 0, model->data->rows, &f, g, x, points, 1);
    for (size_t k = 0; k < points; k++) {
        check_sums(model, x + k * stride, f[k], g + k * stride, 1);
    }
}

static void check_one_row(const trial *given, const rb_model *model) {
    size_t width = given->width;
    double pushed[ROOM], expected = 0;
    rb_lanes slope = {0};
    memcpy(pushed, given->x, sizeof pushed);
    given->kernel->row_dot(&slope, model->data, 5, given->x, width);
    given->kernel->slopes(&slope, model, 5, width);
    given->kernel->row_add(pushed, &given->b, model->data, 0, width);
    for (size_t k = 0; k < width; k++) {
        loss_of(model->loss, product_of(model->data, 5, given->x + k, width), model->labels[5], &expected);
        assert_near(slope[k], expected, 1e-13);
    }
    for (size_t i = 0; i < given->d * width; i++) {
        assert_near(pushed[i], given->x[i] + given->b[i % width] * entry_of(model->data, 0, i / width),
                    1e-14);
    }
}

enum { STEPS = 41, LARGEST_BATCH = 3 };

/* One lane's steps, as the formula has them. */
static void descend_plainly(const rb_model *model, double *x, double eta, const uint32_t *rows, size_t batch,
                            size_t width) {
    for (size_t t = 0; t < STEPS; t++, rows += batch) {
        double slopes[LARGEST_BATCH];
        for (size_t i = 0; i < batch; i++) {
            loss_of(model->loss, product_of(model->data, rows[i], x, width), model->labels[rows[i]],
                    &slopes[i]);
        }
        for (size_t j = 0; j < model->data->columns; j++) {
            x[j * width] *= 1 - 2 * model->ridge * eta;
            for (size_t i = 0; i < batch; i++) {
                x[j * width] -= eta * slopes[i] * entry_of(model->data, rows[i], j) / batch;
            }
        }
    }
}

/* The lanes' factors 1 − 2·ridge·η run from 0.9 through 0 to −0.5, and the steps come in two calls. The rows
 * expected are GSL's draws. */
static void check_descent(const trial *given, rb_model model, size_t batch) {
    size_t width = given->width;
    double v[ROOM], expected[ROOM];
    uint32_t rows[STEPS * LARGEST_BATCH];
    rb_sampled sampled[LARGEST_BATCH];
    rb_lanes step = {0};
    model.ridge = 64;
    for (size_t k = 0; k < width; k++) {
        step[k] = (1.0 + k % 15) / 10 / (2 * model.ridge);
    }
    gsl_rng *random = rb_random_new(7, RB_FOR_METHOD);
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        rows[i] = gsl_rng_uniform_int(random, model.data->rows);
    }
    gsl_rng_free(random);
    rb_draws draws = rb_draws_start(rb_stream_seed(7, RB_FOR_METHOD), model.data->rows);
    memcpy(v, given->x, sizeof v);
    memcpy(expected, given->x, sizeof v);
    rb_descent x = {rb_all(1), .batch = batch, .v = v, .sampled = sampled,
                    .in_rounds = batch == 1 && !model.data->starts};
    given->kernel->descend(&x, &model, &step, &draws, 7, width);
    given->kernel->descend(&x, &model, &step, &draws, STEPS - 7, width);
    rb_draws_clear(&draws);
    for (size_t k = 0; k < width; k++) {
        descend_plainly(&model, expected + k, step[k], rows, batch, width);
        for (size_t j = 0; j < given->d; j++) {
            double coordinate = v[j * width + k];
            for (size_t i = 0; i < x.done; i++) {
                coordinate += x.owed[i][k] * entry_of(model.data, x.rows[i], j);
            }
            assert_near(x.alpha[k] * coordinate, expected[j * width + k], 1e-14);
        }
    }
}

static void check_model(const trial *given, const rb_model *model) {
    check_whole_model(given, model);
    if (!model->data->starts) {
        check_points_apart(given, model);
    }
    check_one_row(given, model);
    check_descent(given, *model, 1);
    check_descent(given, *model, LARGEST_BATCH);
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
        kernel->note(totals, &(rb_note){t, t > 0, &step, &f, given->x, given->y, x_sum, 0.125}, given->d,
                     given->width);
    }
}

static void check_totals(trial *given) {
    rb_totals totals[2] = {0};
    double x_sum[2][ROOM] = {0};
    accumulate(given, given->kernel, &totals[0], x_sum[0]);
    accumulate(given, &rb_kernels_portable, &totals[1], x_sum[1]);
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
    for (const rb_kernels *const *kernel = variants(); *kernel; kernel++) {
        double x[8] = {-1000, 50}, g[8] = {0};
        rb_lanes f = {0};
        (*kernel)->rows(&(rb_model){data, data->labels, RB_LOGISTIC_LOSS}, 0, 1, &f, g, x, 1, 8);
        assert_near(f[0], 1000, 0);
        assert_near(g[0], -1, 0);
        assert_close(f[1], exp(-50), 1e-15);
    }
    rb_data_free(data);
}

TEST(the_logistic_slope_is_right_to_its_last_bits_at_every_margin) {
    const rb_model model = {NULL, (double[]){1}, RB_LOGISTIC_LOSS};
    for (const rb_kernels *const *kernel = variants(); *kernel; kernel++) {
        for (int i = -5000; i < 5000; i++) {
            double margin = 707 * pow(i / 5000.0, 3);
            rb_lanes z = {margin, INFINITY, -INFINITY, 1e300, NAN};
            (*kernel)->slopes(&z, &model, 0, 8);
            assert_close(z[0], (double)(-1 / (1 + expl(margin))), 2 * DBL_EPSILON);
            assert_true(z[1] == 0 && z[2] == -1 && z[3] == 0 && isnan(z[4]));
        }
    }
}

TEST(every_count_of_lanes_gets_the_values_of_single_points) {
    rb_error error;
    rb_data *data = random_data(203, 37, 1);
    rb_model model = {data, data->labels, RB_LOGISTIC_LOSS, 0.25};
    double *scratch = rb_allocate(rb_model_scratch(&model) * RB_LANES, sizeof(double), &error);
    for (size_t lanes = 2; lanes <= RB_LANES; lanes++) {
        rb_batch *x = rb_batch_new(37, lanes, &error), *g = rb_batch_new(37, lanes, &error);
        double alone[37];
        rb_batch slope = rb_batch_over(alone, 37);
        rb_lanes f, one, at_once[1];
        RB_EACH_LANE (k, x) {
            rb_set_lane(x, k, data->values + k * data->stride);
        }
        rb_model_evaluate(&model, &(rb_query){x, &f, g, scratch});
        if (x->width == RB_LANES) {
            rb_model_values(&model, &x, 1, at_once, 2);
        }
        RB_EACH_LANE (k, x) {
            rb_batch point = rb_batch_over(data->values + k * data->stride, 37);
            rb_model_evaluate(&model, &(rb_query){&point, &one, &slope, scratch});
            assert_close(x->width == RB_LANES ? at_once[0][k] : f[k], one[0], 1e-14);
            assert_close(f[k], one[0], 1e-14);
            for (size_t j = 0; j < 37; j++) {
                assert_near(g->data[j * g->width + k], alone[j], 1e-14);
            }
        }
        rb_batch_free(x);
        rb_batch_free(g);
    }
    free(scratch);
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
        cmocka_unit_test(softmax_follows_its_formula),
        cmocka_unit_test(lanes_come_apart_and_back_together),
        cmocka_unit_test(kernels_on_rows_follow_their_formulas),
        cmocka_unit_test(every_variant_keeps_the_totals_of_the_portable_one),
        cmocka_unit_test(the_logistic_loss_neither_overflows_nor_loses_small_terms),
        cmocka_unit_test(the_logistic_slope_is_right_to_its_last_bits_at_every_margin),
        cmocka_unit_test(every_count_of_lanes_gets_the_values_of_single_points),
        cmocka_unit_test(threads_do_not_change_a_bit_of_a_large_sum),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
