/* The optima of public data sets, each of which two other solvers agree on. */
#include "unit/models/data_sets.h"

static const char *folder;

static void expect_row(const rb_data *data, char **cells) {
    bool has_lambda = *cells[2];
    g_autoptr(rb_problem) problem =
        certified(data, 0, "%s%s%s", cells[1], has_lambda ? " lambda=" : "", cells[2]);
    const rb_facts *facts = &problem->facts;
    double f_star = g_ascii_strtod(cells[3], NULL), R = g_ascii_strtod(cells[4], NULL);
    expect_optimum(problem, f_star, 1e-11 * f_star);
    assert_at_most(R * (1 - 1e-6), facts->R);
    if (problem->l1 == 0 || facts->mu > 0) { /* singular lasso has many minimisers */
        assert_close(facts->x_size, R, 1e-6);
        assert_close(facts->R, R, 1e-5);
    }
    if (*cells[5]) {
        assert_close(facts->beta, g_ascii_strtod(cells[5], NULL), 1e-11);
    }
}

TEST(every_reference_optimum_is_met) {
    g_autofree char *path = g_build_filename(folder, "optima.csv", NULL), *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
    assert_true(g_strv_length(lines) > 30);
    for (char **line = lines + 1; *line; line++) {
        g_auto(GStrv) cells = g_strsplit(*line, ",", -1);
        g_autoptr(rb_data) data = read_data(folder, cells[0]);
        expect_row(data, cells);
    }
}

TEST(heart_scale_and_a1a_are_not_separable) {
    const char *const names[] = {"heart_scale", "a1a"};
    for (size_t k = 0; k < G_N_ELEMENTS(names); k++) {
        g_autoptr(rb_data) data = read_data(folder, names[k]);
        g_autoptr(rb_problem) problem = certified(data, 0, "hard-svm");
        assert_non_null(strstr(problem->facts.remark, "is not separable"));
        assert_true(isnan(problem->facts.f_star));
    }
}

TEST(logistic_on_mushrooms_and_a1a_has_no_minimiser) {
    const char *const names[] = {"mushrooms", "a1a"};
    for (size_t k = 0; k < G_N_ELEMENTS(names); k++) {
        g_autoptr(rb_data) data = read_data(folder, names[k]);
        g_autoptr(rb_problem) problem = certified(data, 0, "logistic");
        assert_true(isnan(problem->facts.R));
        assert_at_most(width_of(problem), 1e-12);
    }
}

TEST(the_degenerate_hinge_loss_of_a1a_matches_the_simplex_method) {
    g_autoptr(rb_data) data = read_data(folder, "a1a");
    g_autoptr(rb_problem) problem = certified(data, 0, "soft-svm");
    expect_optimum(problem, 0.32225965369847104, 1e-13); /* SciPy's linprog */
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_reference_optimum_is_met),
        cmocka_unit_test(heart_scale_and_a1a_are_not_separable),
        cmocka_unit_test(logistic_on_mushrooms_and_a1a_has_no_minimiser),
        cmocka_unit_test(the_degenerate_hinge_loss_of_a1a_matches_the_simplex_method),
    };
    folder = getenv("RATEBENCH_DATA");
    return folder ? cmocka_run_group_tests(tests, NULL, NULL) : 77;
}
