#include "fuzz/checks.h"

static void read_cells(table *source, rb_error *error) {
    size_t column = 0;
    rb_error ignored;
    g_assert(table_column(source, "loss", &column, &ignored) || column < table_width(source));
    for (size_t line = 0; table_next(source, error); line = table_line(source)) {
        g_assert(table_line(source) > line);
        for (size_t j = 0; j < table_width(source); j++) {
            double value = 0;
            g_assert(table_number(source, j, &value) == CELL_NUMBER || isnan(value));
        }
    }
}

/* The length picks the settings, so that sample files serve as seeds unchanged. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    static const table_options settings[] = {{0},
                                             {0},
                                             {0},
                                             {.ours = true},
                                             {.header = "yes"},
                                             {.header = "no"},
                                             {.header = "2"},
                                             {.separator = "space"},
                                             {.separator = ";", .decimal = ","}};
    dataset_options options = {.table = settings[count % G_N_ELEMENTS(settings)]};
    const char *path = file_of_bytes(bytes, count);
    rb_error error = {0};
    g_autoptr(table) source = table_open(path, &options.table, &error);
    if (source) {
        read_cells(source, &error);
    }
    if (!source || error.status) {
        check_refusal(&error);
    }
    options.target = count % 4 ? NULL : "1";
    check_data(dataset_read(path, &options, &error), &error);
    return 0;
}
