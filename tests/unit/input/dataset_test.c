#include "input/dataset.h"

#include <archive.h>
#include <archive_entry.h>

#include "support/input_files.h"

enum { ROWS = 8, COLUMNS = 4 };
static const double clean_matrix[ROWS][COLUMNS] = {
    {0, 0, 0, 0},        {1.5, -0.25, 0, 2}, {-0.5, 0, 1.25, 0},  {0, 0.75, -1, 0.5},
    {1, 0.5, 0.25, 1.5}, {0.25, 0, 0.5, 0},  {0, -1.5, 0, -0.75}, {-1, 2, 0, 0.125}};

static double entry_of(const rb_data *data, size_t row, size_t column) {
    if (!data->starts) {
        return data->values[row * data->stride + column];
    }
    double found = 0;
    for (size_t k = data->starts[row]; k < data->starts[row + 1]; k++) {
        assert_true(k == data->starts[row] || data->indices[k] > data->indices[k - 1]);
        found = data->indices[k] == column ? data->values[k] : found;
    }
    return found;
}

static rb_data *must_read(const char *path, dataset_options options) {
    rb_error error = {0};
    rb_data *data = dataset_read(path, &options, &error);
    assert_string_equal(error.message, "");
    assert_non_null(data);
    return data;
}

/* Frees the data. */
static void assert_holds(rb_data *data, size_t rows, size_t columns, const double *matrix,
                         const double *labels) {
    assert_int_equal(data->rows, rows);
    assert_int_equal(data->columns, columns);
    for (size_t i = 0; i < rows; i++) {
        assert_near(data->labels[i], labels[i], 0);
        for (size_t j = 0; j < columns; j++) {
            assert_near(entry_of(data, i, j), matrix[i * columns + j], 0);
        }
    }
    rb_data_free(data);
}

static void assert_clean(const char *path, double low, double high) {
    assert_holds(must_read(path, (dataset_options){0}), ROWS, COLUMNS, (const double *)clean_matrix,
                 (double[]){low, high, low, high, low, high, low, high});
}

static void assert_small(const char *text, dataset_options options) {
    assert_holds(must_read(file_of(text), options), 2, 2, (double[]){0.5, 0, 3, 4}, (double[]){1, -1});
}

static void assert_refused(const char *path, const char *pattern) {
    rb_error error = {0};
    assert_null(dataset_read(path, NULL, &error));
    assert_bad_input(&error, pattern);
}

TEST(awkward_files_hold_the_clean_data) {
    static const char *const names[] = {
        "clean.svm",    "label-only-row.svm", "index-zero.svm",       "qid.svm",
        "comments.svm", "bom-crlf.svm",       "unsorted-indices.svm", "quoted-header.csv"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_build_filename("data/awkward", names[i], NULL);
        assert_clean(path, -1, 1);
    }
}

TEST(labels_stay_as_written) {
    assert_clean("data/awkward/labels-0-1.svm", 0, 1);
    assert_clean("data/awkward/labels-1-2.svm", 1, 2);
}

TEST(libsvm_may_be_spaced_and_ended_in_any_way) {
    assert_small("\n  1\t1:.5 \r\r-1.0  1: 3 +2:4e0#x", (dataset_options){0});
    assert_small("1 1:0,5\n-1,0 1:3 2:4\n", (dataset_options){.table.decimal = ","});
}

TEST(bad_libsvm_is_refused_at_its_line) {
    assert_refused("data/awkward/repeated-index.svm", "*.svm:4: index 3 is repeated*");
    assert_refused("data/awkward/nan-value.svm", "*.svm:6: '3:nan'*finite*");
    static const char *const pairs[] = {"1:inf", "1:1e999", "1:1.5x", "-1:1",  "2.5:1",
                                        "3:",    "3",       "1:0,5",  "3: 4:1"};
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        g_autofree char *text = g_strconcat("1 1:1\n-1 ", pairs[i], NULL);
        assert_refused(file_of(text), "*:2: '*");
    }
    assert_refused(file_of("1 1:1\nnan 1:2\n"), "*:2: 'nan' is no label*");
    assert_refused(file_of("1,2 1:1\n"), "*:1: *one label*");
    assert_refused(file_of("1\n2\n"), "*no features*");
}

TEST(a_table_may_have_row_names_a_margin_or_no_header) {
    static const char *const forms[] = {
        "0.5,0,1\n3,4,-1\n",
        "0.5 0 1\n3 4 -1\n",
        ",a,b,y\n7,0.5,0,1\n2,3,4,-1\n",
        ",Unnamed: 0,a,b,y\n0,0,0.5,0,1\n1,1,3,4,-1\n",
        "\"\";\"a\";\"b\";\"y\"\n\"Ann\";0,5;0;1\n\"Bo\";3;4;-1\n",
        "\"a\" \"b\" \"y\"\n\"1\" 0.5 0 1\n\"2\" 3 4 -1\n",
        ",Title,,,,\n,a,b,,y,\n,0.5,0,,1,\n,3,4,,-1,\n",
        ",b,y\n0.5,0,1\n3,4,-1\n",
        "a,b,y\n0.5,0,yes\n3,4,No\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        assert_small(forms[i], (dataset_options){0});
    }
}

TEST(target_chooses_the_label_column) {
    assert_small("Class,a,b\n1,0.5,0\n-1,3,4\n", (dataset_options){.target = "class"});
    assert_small("0.5,1,0\n3,-1,4\n", (dataset_options){.target = "2"});
    rb_error error = {0};
    assert_null(dataset_read(file_of("a,label\n1,2\n"), &(dataset_options){.target = "lable"}, &error));
    assert_bad_input(&error, "*nearest is 'label'*`target`");
}

TEST(a_bad_cell_is_refused_with_its_line_and_column) {
    assert_refused(file_of("a,b,y\n1,2,3\n1,2\n"), "*:3: *column 'y'*");
    assert_refused(file_of("a,b,y\n1,2,3\n1,,3\n"), "*:3: column 'b' is empty*");
    assert_refused(file_of("a,b,y\n1,2,\n1,2,3\n"), "*:2: column 'y' is empty*");
    assert_refused(file_of("a,b,y\n1,two,3\n1,2,3\n"), "*:2: column 'b' holds 'two'*");
    assert_refused(file_of("a,b,y\n1,2,3\ninf,2,3\n"), "*:3: column 'a' holds 'inf'*finite*");
    assert_refused(file_of("a;y\n0,5;1\n0,5;1\n0.5;1\n"), "*:4: column 'a'*`decimal: '.'`");
    assert_refused(file_of("a,y\n1,x\n2,1\n3,2\n"), "*:2: column 'y'*'x', '1'*");
    assert_refused(file_of("a,y\n1,p\n2,q\n3,r\n"), "*:4: column 'y'*'p', 'q', 'r'*");
    assert_refused(file_of(",a,y\n1,1,1\n1.5,1,1\n"), "*:3: column 1 has no name*");
    assert_refused(file_of("1,2,\n3,4,5\n"), "*:1: column '3' is empty*");
}

TEST(what_is_no_data_file_is_refused_as_what_it_is) {
    assert_refused(file_of(""), "*empty*");
    assert_refused(file_of("# nothing\n\n"), "*empty*");
    assert_refused(file_of("a,b,y\n"), "*no rows*");
    assert_refused("data/none.svm", "data/none.svm: no such file*");
    assert_refused("data", "data: *folder*");
}

static GString *compressed(const char *text, size_t length, int (*add_filter)(struct archive *)) {
    GString *out = g_string_set_size(g_string_new(NULL), 1 << 16);
    struct archive *archive = archive_write_new();
    struct archive_entry *entry = archive_entry_new();
    assert_int_equal(add_filter(archive), ARCHIVE_OK);
    archive_write_set_format_raw(archive);
    archive_write_open_memory(archive, out->str, out->len, &out->len);
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_write_header(archive, entry);
    assert_int_equal(archive_write_data(archive, text, length), length);
    assert_int_equal(archive_write_free(archive), ARCHIVE_OK);
    archive_entry_free(entry);
    return out;
}

TEST(compressed_files_read_the_same_and_truncated_ones_are_refused) {
    int (*const filters[])(struct archive *) = {archive_write_add_filter_gzip, archive_write_add_filter_bzip2,
                                                archive_write_add_filter_xz};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(filters); i++) {
        g_autofree char *text = NULL;
        g_file_get_contents(i % 2 ? "data/awkward/clean.svm" : "data/awkward/quoted-header.csv", &text, NULL,
                            NULL);
        g_autoptr(GString) bytes = compressed(text, strlen(text), filters[i / 2]);
        assert_clean(file_of_bytes(bytes->str, bytes->len), -1, 1);
        for (size_t length = 20; length < bytes->len; length++) {
            assert_refused(file_of_bytes(bytes->str, length), "*truncated*");
        }
    }
}

TEST(features_are_limited_to_1e8_without_wrapping_round) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < 50; i++) { /* rows times columns passes 2^32 */
        g_string_append(text, "1 100000000:2\n");
    }
    rb_data *data = must_read(file_of(text->str), (dataset_options){0});
    assert_int_equal(data->columns, 100000000);
    assert_near(entry_of(data, 49, 99999999), 2, 0);
    rb_data_free(data);
    assert_refused(file_of("1 100000001:1"), "*:1: *limit*1e8*");
    assert_refused(file_of("1 4294967297:1"), "*:1: *limit*1e8*");
    assert_refused(file_of("1 18446744073709551617:1"), "*:1: *limit*1e8*");
    assert_refused(file_of("1 100000000:1\n1 0:1"), "*:1: *limit*1e8*");
}

TEST(one_row_more_than_2e8_is_refused) {
    enum { PART = 1000000 };
    g_autoptr(GString) part = g_string_new(NULL),
                       whole = compressed("1 1:1\n", 6, archive_write_add_filter_gzip);
    for (int i = 0; i < PART; i++) {
        g_string_append(part, "1\n");
    }
    g_autoptr(GString) member = compressed(part->str, part->len, archive_write_add_filter_gzip);
    for (int i = 0; i < DATASET_MAX_ROWS / PART; i++) {
        g_string_append_len(whole, member->str, (gssize)member->len);
    }
    assert_refused(file_of_bytes(whole->str, whole->len), "*more rows than the limit*2e8*");
}

TEST(random_matrices_read_back_exactly_from_libsvm) {
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int trial = 0; trial < 200; trial++) {
        size_t rows = trial < 4 ? 2000 : g_rand_int_range(random, 1, 20),
               columns = g_rand_int_range(random, 1, 60);
        double share = g_rand_double(random);
        g_autofree double *matrix = g_new0(double, rows *columns), *labels = g_new(double, rows);
        g_autoptr(GString) text = g_string_new(NULL);
        for (size_t i = 0; i < rows; i++) {
            labels[i] = g_rand_double_range(random, -9, 9);
            g_string_append_printf(text, "%.17g", labels[i]);
            for (size_t k = 0, turn = g_rand_boolean(random) ? g_rand_int(random) : 0; k < columns; k++) {
                size_t j = (k + turn) % columns;
                if (i == 0 || g_rand_double(random) < share) {
                    matrix[i * columns + j] = ldexp(g_rand_double_range(random, -1, 1), (int)j - 30);
                    g_string_append_printf(text, " %zu:%.17g", j + (trial % 50 != 0),
                                           matrix[i * columns + j]);
                }
            }
            g_string_append(text, (const char *[]){"\n", "\r\n", " \r", " # 1:2\n\n"}[(i + trial) % 4]);
        }
        assert_holds(must_read(file_of(text->str), (dataset_options){0}), rows, columns, matrix, labels);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(awkward_files_hold_the_clean_data),
        cmocka_unit_test(labels_stay_as_written),
        cmocka_unit_test(libsvm_may_be_spaced_and_ended_in_any_way),
        cmocka_unit_test(bad_libsvm_is_refused_at_its_line),
        cmocka_unit_test(a_table_may_have_row_names_a_margin_or_no_header),
        cmocka_unit_test(target_chooses_the_label_column),
        cmocka_unit_test(a_bad_cell_is_refused_with_its_line_and_column),
        cmocka_unit_test(what_is_no_data_file_is_refused_as_what_it_is),
        cmocka_unit_test(compressed_files_read_the_same_and_truncated_ones_are_refused),
        cmocka_unit_test(features_are_limited_to_1e8_without_wrapping_round),
        cmocka_unit_test(one_row_more_than_2e8_is_refused),
        cmocka_unit_test(random_matrices_read_back_exactly_from_libsvm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
