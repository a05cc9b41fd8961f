/* f* and R of the data problems, on ordinary and on hard data. */
#include "unit/models/data_sets.h"

static const char *const unregularised[] = {"least-squares", "logistic", "soft-svm"};

TEST(a_small_file_has_the_optima_that_other_solvers_find) {
    const char *const files[] = {"clean.svm", "labels-0-1.svm", "labels-1-2.svm"};
    const char *const types[] = {"logistic", "soft-svm", "least-squares", "lasso"};
    const double optima[] = {0.515419563661, 0.539262158000, 0.320648498727, 0.328447017169};
    for (size_t file = 0; file < G_N_ELEMENTS(files); file++) {
        g_autoptr(rb_data) data = read_data("data/awkward", files[file]);
        for (size_t k = 0; k < (file ? 2 : 4); k++) { /* only classifiers recode the labels */
            g_autoptr(rb_problem) problem = certified(data, 0, "%s lambda=0.01", types[k]);
            expect_optimum(problem, optima[k], 1e-12);
        }
    }
}

TEST(regression_takes_labels_as_written) {
    g_autoptr(rb_data) data = tabled(2, 1, (double[]){1, 1, 1, 2});
    g_autoptr(rb_problem) problem = certified(data, 0, "least-squares");
    expect_optimum(problem, 0.125, 1e-16);
    assert_close(problem->facts.R, 1.5, 1e-14);
}

TEST(a_classifier_lists_its_labels_unless_there_are_two) {
    g_autoptr(rb_data) one = tabled(2, 1, (double[]){1, 7, 2, 7});
    g_autoptr(rb_data) three = tabled(3, 1, (double[]){1, 0, 2, 1, 3, 2.5});
    rb_error error = {0};
    assert_null(attempt("logistic", one, 0, &error));
    assert_non_null(strstr(error.message, "has only 7;"));
    assert_null(attempt("hard-svm", three, 0, &error));
    assert_non_null(strstr(error.message, "has 0, 1, 2.5;"));
    assert_int_equal(error.status, RB_BAD_INPUT);
}

enum { ROWS = 120, COLUMNS = 8 };

typedef double recoding(const double *row, size_t j);

static double as_it_is(const double *row, size_t j) {
    return j < COLUMNS ? row[j] : j == COLUMNS;
}

static double huge(const double *row, size_t j) {
    return 1e8 * as_it_is(row, j);
}

static double tiny(const double *row, size_t j) {
    return 1e-8 * as_it_is(row, j);
}

static double graded(const double *row, size_t j) {
    return pow(100, (double)j - 4) * as_it_is(row, j);
}

static double repeated(const double *row, size_t j) {
    return as_it_is(row, j > COLUMNS ? j - 3 : j);
}

static double graded_and_repeated(const double *row, size_t j) {
    return graded(row, j > COLUMNS ? j - 3 : j);
}

static double off_centre(const double *row, size_t j) {
    return as_it_is(row, j) + (j < COLUMNS ? 1e5 : 0);
}

/* The same column space each time, with a constant column and two more that are 0 or repeats. */
static rb_data *recoded(recoding *entry) {
    g_autoptr(rb_problem) source = certified(NULL, 5, "logistic rows=%d columns=%d", ROWS, COLUMNS);
    const rb_data *plain = source->model->data;
    rb_data *data = dense_data(ROWS, COLUMNS + 3);
    for (size_t i = 0; i < ROWS; i++) {
        for (size_t j = 0; j < data->columns; j++) {
            data->values[i * data->stride + j] = entry(plain->values + i * plain->stride, j);
        }
        data->labels[i] = plain->labels[i];
    }
    return data;
}

TEST(with_no_ridge_only_the_column_space_matters) {
    recoding *const recodings[] = {huge, tiny, graded, repeated, graded_and_repeated, off_centre};
    g_autoptr(rb_data) plain = recoded(as_it_is);
    for (size_t k = 0; k < G_N_ELEMENTS(unregularised); k++) {
        g_autoptr(rb_problem) reference = certified(plain, 0, "%s", unregularised[k]);
        for (size_t r = 0; r < G_N_ELEMENTS(recodings); r++) {
            g_autoptr(rb_data) data = recoded(recodings[r]);
            g_autoptr(rb_problem) problem = certified(data, 0, "%s", unregularised[k]);
            /* Adding 1e5 rounds the data itself. */
            expect_optimum(problem, reference->facts.f_star, recodings[r] == off_centre ? 1e-9 : 1e-13);
            assert_true(isfinite(problem->facts.R));
        }
    }
}

TEST(singular_data_gives_the_minimiser_nearest_the_start) {
    /* All three losses want x₁ − x₂ = t, and x₃ is free. */
    g_autoptr(rb_data) data = tabled(3, 3, (double[]){1, -1, 0, 1, 1, -1, 0, 1, 1, -1, 0, -1});
    const double t[] = {1.0 / 3, M_LN2, 1};
    for (size_t k = 0; k < G_N_ELEMENTS(unregularised); k++) {
        g_autoptr(rb_problem) problem = certified(data, 0, "%s start=5", unregularised[k]);
        assert_close(problem->facts.R, t[k] / M_SQRT2, 1e-12);
    }
}

TEST(singular_least_squares_has_its_least_positive_eigenvalue_for_mu_only_when_alone) {
    g_autoptr(rb_data) data = tabled(1, 2, (double[]){3, 4, 1});
    g_autoptr(rb_problem) alone = certified(data, 0, "least-squares");
    g_autoptr(rb_problem) ridged = certified(data, 0, "least-squares lambda=0.5");
    g_autoptr(rb_problem) boxed = certified(data, 0, "least-squares box");
    g_autoptr(rb_problem) lasso = certified(data, 0, "lasso lambda=0.5");
    assert_close(alone->facts.mu, 25.0, 1e-12);
    assert_near(ridged->facts.mu, 1, 0);
    assert_near(boxed->facts.mu, 0, 0);
    assert_near(lasso->facts.mu, 0, 0);
}

TEST(separable_data_has_a_widest_margin_and_no_logistic_minimiser) {
    g_autoptr(rb_data) data = tabled(3, 2, (double[]){2, 0, 1, 0, -1, -1, 5, 5, 1});
    g_autoptr(rb_problem) hard = certified(data, 0, "hard-svm");
    g_autoptr(rb_problem) soft = certified(data, 0, "soft-svm");
    g_autoptr(rb_problem) logistic = certified(data, 0, "logistic");
    expect_optimum(hard, (0.25 + 1) / 2, 1e-14);
    expect_optimum(soft, 0, 1e-15);
    assert_close(soft->facts.R, sqrt(1.25), 1e-12);
    assert_near(logistic->facts.f_star, 0, 0);
    assert_true(isnan(logistic->facts.R));
    assert_non_null(strstr(logistic->facts.remark, "separable"));
}

TEST(partly_separable_data_has_a_logistic_infimum_and_no_hard_margin) {
    g_autoptr(rb_data) data = tabled(3, 2, (double[]){1, 1, 1, 1, 1, -1, 1, 2, 1});
    g_autoptr(rb_problem) logistic = certified(data, 0, "logistic");
    g_autoptr(rb_problem) soft = certified(data, 0, "soft-svm");
    g_autoptr(rb_problem) hard = certified(data, 0, "hard-svm");
    expect_optimum(logistic, 2 * M_LN2 / 3, 1e-13);
    assert_true(isnan(logistic->facts.R));
    expect_optimum(soft, 2.0 / 3, 1e-13);
    assert_non_null(strstr(hard->facts.remark, "is not separable"));
    assert_true(isnan(hard->facts.f_star));
}

TEST(an_outlier_does_not_pass_for_separation) {
    /* For a while the far row looks separable, but the others pull x to ln 2, where its loss is 0. */
    g_autoptr(rb_data) data = tabled(4, 1, (double[]){1e8, 1, 1, 1, 1, 1, 1, -1});
    g_autoptr(rb_problem) problem = certified(data, 0, "logistic");
    expect_optimum(problem, (2 * log(1.5) + log(3)) / 4, 1e-14);
    assert_close(problem->facts.R, M_LN2, 1e-7);
}

TEST(all_zero_data_has_constants_that_can_be_divided_by) {
    g_autoptr(rb_data) data = tabled(2, 2, (double[]){0, 0, 1, 0, 0, -1});
    const double optima[] = {0.5, M_LN2, 1};
    for (size_t k = 0; k < G_N_ELEMENTS(unregularised); k++) {
        g_autoptr(rb_problem) problem = certified(data, 0, "%s", unregularised[k]);
        expect_optimum(problem, optima[k], 1e-15);
        assert_near(problem->facts.R, 0, 0);
        assert_true(fmin(problem->facts.beta, problem->facts.G) > 0);
    }
}

TEST(values_whose_squares_would_overflow_are_refused) {
    g_autoptr(rb_data) data = tabled(2, 2, (double[]){1, 1e200, 1, 2, 0, -1});
    rb_error error = {0};
    assert_null(attempt("least-squares", data, 0, &error));
    assert_non_null(strstr(error.message, "column 2"));
}

/* Empty columns change nothing, but put the data past the size at which any matrix is formed. */
TEST(the_matrix_free_solvers_agree_with_the_factorising_ones) {
    const char *const problems[] = {"least-squares", "least-squares lambda=1e-3", "lasso lambda=1e-3",
                                    "logistic",      "logistic lambda=1e-3",      "soft-svm lambda=1e-2",
                                    "soft-svm ball", "logistic l1-ball",          "hard-svm"};
    for (size_t k = 0; k < G_N_ELEMENTS(problems); k++) {
        const char *type = g_str_equal(problems[k], "hard-svm") ? "hard-svm margin=0.5" : "logistic";
        g_autoptr(rb_problem) source = certified(NULL, 2, "%s rows=600 columns=20 density=0.2", type);
        rb_data narrow = *((const rb_model *)source->state)->data, wide = narrow;
        assert_non_null(narrow.starts);
        wide.columns = 8000;
        g_autoptr(rb_problem) small = certified(&narrow, 0, "%s", problems[k]);
        g_autoptr(rb_problem) large = certified(&wide, 0, "%s", problems[k]);
        expect_optimum(large, small->facts.f_star, 1e-11 * small->facts.f_star);
        if (!isnan(small->facts.beta)) {
            assert_close(large->facts.beta, small->facts.beta, 1e-11);
        }
    }
}

TEST(generated_data_has_the_optimum_that_its_type_promises) {
    for (uint64_t seed = 0; seed < 30; seed++) {
        g_autoptr(rb_problem) logistic = certified(NULL, seed, "logistic");
        g_autoptr(rb_problem) hard = certified(NULL, seed, "hard-svm margin=0.25 density=0.3");
        assert_true(isfinite(logistic->facts.R));
        assert_at_most(width_of(hard), 1e-12);
    }
    g_autoptr(rb_problem) hard = certified(NULL, 1, "hard-svm margin=0.25");
    assert_at_most(hard->facts.x_size, 1 / 0.25);
}

TEST(a_size_beside_data_is_refused) {
    g_autoptr(rb_data) data = tabled(1, 1, (double[]){1, 1});
    rb_error error = {0};
    assert_null(attempt("lasso rows=5", data, 0, &error));
    assert_non_null(strstr(error.message, "generated"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_file_has_the_optima_that_other_solvers_find),
        cmocka_unit_test(regression_takes_labels_as_written),
        cmocka_unit_test(a_classifier_lists_its_labels_unless_there_are_two),
        cmocka_unit_test(with_no_ridge_only_the_column_space_matters),
        cmocka_unit_test(singular_data_gives_the_minimiser_nearest_the_start),
        cmocka_unit_test(singular_least_squares_has_its_least_positive_eigenvalue_for_mu_only_when_alone),
        cmocka_unit_test(separable_data_has_a_widest_margin_and_no_logistic_minimiser),
        cmocka_unit_test(partly_separable_data_has_a_logistic_infimum_and_no_hard_margin),
        cmocka_unit_test(an_outlier_does_not_pass_for_separation),
        cmocka_unit_test(all_zero_data_has_constants_that_can_be_divided_by),
        cmocka_unit_test(values_whose_squares_would_overflow_are_refused),
        cmocka_unit_test(the_matrix_free_solvers_agree_with_the_factorising_ones),
        cmocka_unit_test(generated_data_has_the_optimum_that_its_type_promises),
        cmocka_unit_test(a_size_beside_data_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
