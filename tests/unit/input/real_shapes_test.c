#include <stdlib.h>

#include "input/dataset.h"
#include "support/input_files.h"

TEST(real_data_sets_have_their_known_shapes) {
    static const struct {
        const char *name;
        size_t rows, columns;
    } sets[] = {{"heart_scale", 270, 13},
                {"a1a", 1605, 119}, /* published as 123 columns, but its largest index is 119 */
                {"mushrooms", 8124, 112},
                {"diabetes.csv", 442, 10}};
    for (size_t i = 0; i < G_N_ELEMENTS(sets); i++) {
        g_autofree char *path = g_build_filename(getenv("RATEBENCH_DATA"), sets[i].name, NULL);
        rb_error error = {0};
        rb_data *data = dataset_read(path, NULL, &error);
        assert_string_equal(error.message, "");
        assert_int_equal(data->rows, sets[i].rows);
        assert_int_equal(data->columns, sets[i].columns);
        rb_data_free(data);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(real_data_sets_have_their_known_shapes)};
    return getenv("RATEBENCH_DATA") ? cmocka_run_group_tests(tests, NULL, NULL) : 77;
}
