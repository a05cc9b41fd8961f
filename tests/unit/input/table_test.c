#include "input/table.h"

#include "results/csv.h"
#include "support/input_files.h"

/* The table as "name|name/cell|cell/...", with numbers as %g and missing cells as "_". NULL if refused. */
static char *outline(const char *text, table_options options, rb_error *error) {
    g_autoptr(table) source = table_open(file_of(text), &options, error);
    g_autoptr(GString) out = g_string_new(NULL);
    for (size_t j = 0; source && j < table_width(source); j++) {
        g_string_append_printf(out, "%s%s", j ? "|" : "", table_name(source, j));
    }
    while (source && table_next(source, error)) {
        for (size_t j = 0; j < table_width(source); j++) {
            double value = 0;
            cell_kind kind = table_number(source, j, &value);
            g_string_append_c(out, j ? '|' : '/');
            if (kind == CELL_NUMBER) {
                g_string_append_printf(out, "%g", value);
            } else {
                g_string_append(out, kind == CELL_TEXT ? table_text(source, j) : "_");
            }
        }
    }
    return error->status ? NULL : g_strdup(out->str);
}

static void assert_reads_with(table_options options, const char *text, const char *expected) {
    rb_error error = {0};
    g_autofree char *found = outline(text, options, &error);
    if (g_strcmp0(found, expected) != 0) {
        fail_msg("%s\nreads as %s%s, not %s", text, found ? found : "", error.message, expected);
    }
}

static void assert_reads(const char *text, const char *expected) {
    assert_reads_with((table_options){0}, text, expected);
}

static void assert_refused(const char *text, const char *pattern) {
    rb_error error = {0};
    assert_null(outline(text, (table_options){.setting = "--"}, &error));
    assert_bad_input(&error, pattern);
}

TEST(a_table_reads_the_same_however_it_was_saved) {
    static const char *const forms[] = {
        "t,gap,f\n1,0.5,3\n2,0.25,-4\n",
        "t,gap,f\r\n1,0.5,3\r\n2,0.25,-4",
        "t,gap,f\r1,0.5,3\r2,0.25,-4\r",
        "\uFEFF\"t\",\"gap\",\"f\"\n\"1\",\"0.5\",\"3\"\n\"2\",\"0.25\",\"-4\"",
        "t;gap;f\n1;0,5;3\n2;2,5e-01;-4\n",
        "t;gap;f\n1;0.5;3\n2;.25;\u22124\n",
        "t\tgap\tf\n1\t0,5\t3\n2\t0,25\t-4\n",
        "t,gap,f\n1,\"0,5\",3\n2,\"0,25\",-4\n",
        "  t   gap\tf\n  1   0.5\t3 \n  2  2.5D-01  -4\n",
        "t gap f\n1 0,5 3\n2 0,25 -4\n",
        " t , gap , f\n1 , 0.5 , +3\n2, 0.25,\u00A0-4\u00A0\n",
        "t|gap|f\n-|---|--\n1|0.5|3\n2|0.25|-4\n",
        "sep=:\nt:gap:f\n1:0.5:3\n2:0.25:-4\n",
        "\n\nt,gap,f\n\n1,0.5,3\n,,\n \n2,0.25,-4\n,,\n\n",
        "t,gap,f,\n1,0.5,3,\n2,0.25,-4,\n",
        "t,gap,f\n1,0.5,3,,\n2,0.25,-4\n",
        "Run 3 of 4, final\nlambda,0.01\n\nt,gap,f\n1,0.5,3\n2,0.25,-4\n",
        "\"Best\" run;;\nDate;today;\n;;\nt;gap;f\n1;0,5;3\n2;0,25;-4\n",
        "t,gap,f\n[1],(m),(s)\n1,0.5,3\n2,0.25,-4\n",
        "# a \"note\nt,gap,f\n1,0.5,3 # so, far\n#9,9,9\n2,0.25,-4\n",
        "# made today\n# t gap f\n1 0.5 3\n2 0.25 -4\n",
        "# t gap f\n1,0.5,3\n2,0.25,-4\n",
        "t,gap,f\n1,0.5,3\n\uFEFFt,gap,f\n2,0.25,-4\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        assert_reads(forms[i], "t|gap|f/1|0.5|3/2|0.25|-4");
    }
}

TEST(without_a_header_the_first_row_is_data) {
    assert_reads("1,2.5\n2,3\n", "1|2/1|2.5/2|3");
    assert_reads("1,5;2,5\n2,5;3,5\n", "1|2/1.5|2.5/2.5|3.5");
    assert_reads("gd,1,NA\ngd,2,3\n", "1|2|3/gd|1|_/gd|2|3");
    assert_reads("My results\n1,2.5\n2,3\n", "1|2/1|2.5/2|3");
    assert_reads("1,nan\n2,inf\n", "1|2/1|nan/2|inf");
}

TEST(row_numbers_of_pandas_and_r_are_a_column_without_a_name) {
    assert_reads(",loss\n0,3\n1,2\n", "1|loss/0|3/1|2");
    assert_reads(",0,1\n0,3,4\n1,2,5\n", "1|0|1/0|3|4/1|2|5");
    assert_reads("0,1,y\n0,3,4\n1,2,5\n", "0|1|y/0|3|4/1|2|5");
    assert_reads("\"x\" \"y\"\n\"1\" 5 6\n\"2\" 7 8\n", "1|x|y/1|5|6/2|7|8");
}

TEST(other_separators_inside_text_do_not_mislead) {
    assert_reads("x,t,f\n[0.125 0.25 0.375 0.5 1],1,2\n", "x|t|f/[0.125 0.25 0.375 0.5 1]|1|2");
    assert_reads("name;t;f\nrun #1, 2, 3, 4;1;2\n5\" disk;2;3\n",
                 "name|t|f/run #1, 2, 3, 4|1|2/5\" disk|2|3");
    assert_reads("a\tb\tc\n\t\"x\ny\"\t1\n", "a|b|c/_|x\ny|1");
}

TEST(empty_and_na_cells_are_missing_and_never_zero) {
    assert_reads("t,a,b\n1,,NA\n2,N/A,\n3,1,2\n", "t|a|b/1|_|_/2|_|_/3|1|2");
}

TEST(a_spreadsheet_error_starts_no_comment) {
    assert_reads("a,b\n1,2\n#DIV/0!,3\n#N/A,4\n", "a|b/1|2/#DIV/0!|3/_|4");
}

TEST(thousands_are_read_once_the_decimal_mark_is_known) {
    assert_reads("t;f\n1.000;0,5\n10 000;1.234,5\n", "t|f/1000|0.5/10000|1234.5");
    assert_reads("t,f\n\"1,000\",0.5\n", "t|f/1000|0.5");
    assert_refused("t;f\n1;2\n2;1,234\n", "*:3: *'1,234'*--decimal*");
    assert_reads_with((table_options){.decimal = ","}, "t;f\n2;1,234\n", "t|f/2|1.234");
    assert_reads_with((table_options){.decimal = "."}, "t;f\n2;1,234\n", "t|f/2|1234");
}

TEST(each_column_may_have_its_own_decimal_mark) {
    assert_reads("a;b\n0.5;5,125\n0.25;0,5\n", "a|b/0.5|5.125/0.25|0.5");
    assert_reads("t\tf\n1.000\t0,5\n", "t|f/1000|0.5");
    assert_refused("a;b\n0.5;5,125\n", "*:2: *'5,125'*--decimal*");
    assert_refused("a;b;t\n0.5;0,5;1.066\n", "*:2: *'1.066'*--decimal*");
}

TEST(a_closing_row_of_totals_is_not_taken_for_data) {
    assert_refused("m,t,f\ngd,1,2\ngd,2,1\nTotal,3,3\n", "*:4: *sum up*");
    assert_reads("m,f\ntotal,1\nl2,2\ntotal,3\n", "m|f/total|1/l2|2/total|3");
}

TEST(a_decimal_mark_that_first_shows_late_is_recognised) {
    g_autoptr(GString) text = g_string_new("t;f\n"), expected = g_string_new("t|f");
    for (int i = 0; i < 1000; i++) {
        g_string_append(text, "1;2\n");
        g_string_append(expected, "/1|2");
    }
    assert_reads(g_string_append(text, "1;0,5\n2;1,234\n")->str,
                 g_string_append(expected, "/1|0.5/2|1.234")->str);
}

TEST(a_doubtful_header_is_refused_with_the_setting_that_decides) {
    assert_refused("t,0.1,0.2\n1,2,3\n2,3,4\n", "*:1: column 1 holds 't'*--header yes*");
    assert_reads_with((table_options){.header = "yes"}, "t,0.1,0.2\n1,2,3\n", "t|0.1|0.2/1|2|3");
    assert_refused("0,1,2,3\n5,6,7,8\n", "*:1: *--header yes or --header no");
    assert_refused("0,1\n0.5,1.5\n", "*:1: *--header yes or --header no");
    assert_reads("0,1\n1,0.5\n", "1|2/0|1/1|0.5");
    assert_reads_with((table_options){.header = "no"}, "0,1,2,3\n", "1|2|3|4/0|1|2|3");
    assert_refused("a,b,c\nm,s,kg\n1,2,3\n", "*:1: *line 2*--header LINE*");
    assert_reads_with((table_options){.header = "1"}, "a,b,c\nm,s,kg\n1,2,3\n", "a|b|c/1|2|3");
    assert_reads_with((table_options){.header = "2"}, "a,b,c\nm,s,kg\n1,2,3\n", "m|s|kg/1|2|3");
}

TEST(decimal_commas_between_commas_are_refused) {
    assert_refused("t,f\n1,0,5\n2,0,25\n", "*:1: *2 names but line 2 has 3 cells*decimal commas*");
    assert_refused("f\n0,5\n0,25\n", "*:1: *decimal commas*");
    assert_refused("t,f\n1,2\n2,1\n3,0,5\n", "*:4: *3 cells for 2 columns*");
}

TEST(a_damaged_row_is_refused_at_its_line) {
    assert_refused("a,b,c\n1,2,3\n1,2\n", "*:3: *column 'c'*");
    assert_refused("a,b,c\n1,2,3\n1,2,3,4\n", "*:3: *4 cells for 3 columns*");
    assert_refused("1,2\n1,2,3\n4,5,6\n", "*:1: *column '3'*");
    assert_refused("a,b\n1,2\n\"x,2\n3,4\n", "*:3: *quotes*");
    assert_refused("a,b\n1,2\nb,a\n2,1\n", "*:3: *header*other columns*");
    assert_refused("\n# nothing\n", "*empty*");
}

TEST(utf_16_is_refused_as_such) {
    rb_error error = {0};
    assert_null(table_open(file_of_bytes("\xFF\xFEt\0,\0f\0\n\0", 10), NULL, &error));
    assert_bad_input(&error, "*:1: *not UTF-8*");
}

TEST(a_column_is_found_by_loose_name_or_by_position) {
    rb_error error = {0};
    g_autoptr(table) source = table_open(file_of("T,t, Train Loss ,x,x\n1,2,3,4,5\n"), NULL, &error);
    const char *const names[] = {"T", "t", "train_loss", "4"};
    size_t column = 0;
    for (size_t j = 0; j < G_N_ELEMENTS(names); j++) {
        assert_int_equal(table_column(source, names[j], &column, &error), RB_OK);
        assert_int_equal(column, j);
    }
    table_column(source, "x", &column, &error);
    assert_bad_input(&error, "*columns 4 and 5*");
    table_column(source, "6", &column, &error);
    assert_bad_input(&error, "*unknown column '6'*T, t, Train Loss, x, x*");
}

TEST(our_own_tables_read_back_exactly) {
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int trial = 0; trial < 300; trial++) {
        size_t width = g_rand_int_range(random, 1, 5), rows = g_rand_int_range(random, 1, 20);
        g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
        g_autoptr(GString) text = g_string_new(NULL);
        for (size_t i = 0; i < rows * width; i++) {
            g_ptr_array_add(cells, random_text(random));
            csv_text(text, cells->pdata[i]);
            if (i % width == width - 1) {
                csv_end(text);
            }
        }
        rb_error error = {0};
        g_autoptr(table) source = table_open(file_of(text->str), &(table_options){.ours = true}, &error);
        assert_int_equal(table_width(source), width);
        for (size_t i = 0; i < rows * width; i++) {
            assert_true(i < width || i % width || table_next(source, &error));
            const char *name = table_is_named(source, i % width) ? table_name(source, i % width) : "";
            assert_string_equal(i < width ? name : table_text(source, i % width), cells->pdata[i]);
        }
        assert_false(table_next(source, &error));
        assert_int_equal(error.status, RB_OK);
    }
}

static void append_row(GString *text, GRand *random, char separator, char mark, const double *values,
                       size_t width) {
    for (size_t j = 0; j < width; j++) {
        g_autofree char *cell = values ? g_strdup_printf("%.17g", values[j]) : g_strdup_printf("x%zu", j);
        const char *quote = separator == mark || g_rand_int_range(random, 0, 9) == 0 ? "\"" : "";
        g_string_append_printf(text, "%s%s%s", quote, g_strdelimit(cell, ".", mark), quote);
        g_string_append_len(text, &separator, j + 1 < width);
    }
    g_string_append(text,
                    (const char *[]){"\n", "\r\n", "\r", "\n\n", "\n# so\n"}[g_rand_int_range(random, 0, 5)]);
}

TEST(random_numbers_in_random_layouts_read_back_exactly) {
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int trial = 0; trial < 400; trial++) {
        size_t width = g_rand_int_range(random, 2, 7),
               rows = trial < 10 ? 3000 : g_rand_int_range(random, 1, 9);
        char separator = ",;\t| "[trial % 5], mark = ".,"[trial % 2];
        g_autofree double *values = g_new(double, rows *width);
        g_autoptr(GString) text = g_string_new(g_rand_boolean(random) ? "Results\n" : "");
        if (g_rand_boolean(random)) {
            append_row(text, random, separator, mark, NULL, width);
        }
        for (size_t i = 0; i < rows * width; i++) {
            values[i] = ldexp(g_rand_double_range(random, -1, 1), g_rand_int_range(random, -60, 20));
            if (i % width == width - 1) {
                append_row(text, random, separator, mark, values + i + 1 - width, width);
            }
        }
        rb_error error = {0};
        g_autoptr(table) source = table_open(file_of(text->str), NULL, &error);
        assert_string_equal(error.message, "");
        assert_int_equal(table_width(source), width);
        for (size_t i = 0; i < rows * width; i++) {
            double value = 0;
            assert_true(i % width || table_next(source, &error));
            assert_int_equal(table_number(source, i % width, &value), CELL_NUMBER);
            assert_near(value, values[i], 0);
        }
        assert_false(table_next(source, &error));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_reads_the_same_however_it_was_saved),
        cmocka_unit_test(without_a_header_the_first_row_is_data),
        cmocka_unit_test(row_numbers_of_pandas_and_r_are_a_column_without_a_name),
        cmocka_unit_test(other_separators_inside_text_do_not_mislead),
        cmocka_unit_test(empty_and_na_cells_are_missing_and_never_zero),
        cmocka_unit_test(a_spreadsheet_error_starts_no_comment),
        cmocka_unit_test(thousands_are_read_once_the_decimal_mark_is_known),
        cmocka_unit_test(each_column_may_have_its_own_decimal_mark),
        cmocka_unit_test(a_closing_row_of_totals_is_not_taken_for_data),
        cmocka_unit_test(a_decimal_mark_that_first_shows_late_is_recognised),
        cmocka_unit_test(a_doubtful_header_is_refused_with_the_setting_that_decides),
        cmocka_unit_test(decimal_commas_between_commas_are_refused),
        cmocka_unit_test(a_damaged_row_is_refused_at_its_line),
        cmocka_unit_test(utf_16_is_refused_as_such),
        cmocka_unit_test(a_column_is_found_by_loose_name_or_by_position),
        cmocka_unit_test(our_own_tables_read_back_exactly),
        cmocka_unit_test(random_numbers_in_random_layouts_read_back_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
