#include "input/dataset.h"

#include "input/layout.h"
#include "input/rows.h"

rb_data *dataset_read(const char *path, const dataset_options *options, rb_error *error) {
    options = options ? options : &(const dataset_options){0};
    error->status = RB_OK;
    layout given = {0};
    g_autoptr(lines) in =
        layout_from_settings(&given, &options->table, error) ? lines_open(path, error) : NULL;
    if (!in) {
        return NULL;
    }
    if (options->table.separator || !is_libsvm(in)) {
        return columns_read(g_steal_pointer(&in), options, error);
    }
    if (options->target) {
        rb_fail(error, RB_BAD_INPUT, "%s: a LIBSVM file starts each row with its label; remove `target`",
                path);
        return NULL;
    }
    return libsvm_read(in, given.decimal ? given.decimal : '.', error);
}
