#include "report/rows.h"

#include <math.h>

struct rows {
    table *source;
    rb_error *error;
    GHashTable *columns; /* from the address of a name to its column plus 2 */
};

rows *rows_open(const folder *results, const char *name, rb_error *error) {
    g_autofree char *path = folder_path(results, name);
    rows *opened = g_new0(rows, 1);
    opened->error = error;
    opened->columns = g_hash_table_new(NULL, NULL);
    if (!error->status && g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        opened->source = table_open(path, &(table_options){.ours = true}, error);
    }
    return opened;
}

void rows_free(rows *source) {
    g_clear_pointer(&source->source, table_free);
    g_hash_table_unref(source->columns);
    g_free(source);
}

bool rows_next(rows *source) {
    return source->source && table_next(source->source, source->error);
}

size_t rows_width(const rows *source) {
    return source->source ? table_width(source->source) : 0;
}

const char *rows_name(const rows *source, size_t column) {
    return table_name(source->source, column);
}

static long column_of(rows *source, const char *name) {
    long known = GPOINTER_TO_INT(g_hash_table_lookup(source->columns, name));
    if (!known) {
        known = table_find(source->source, name) + 2;
        g_hash_table_insert(source->columns, (char *)name, GINT_TO_POINTER(known));
    }
    return known - 2;
}

const char *rows_text(rows *source, const char *name) {
    long column = column_of(source, name);
    return column < 0 ? "" : table_text(source->source, column);
}

double rows_number(rows *source, const char *name) {
    long column = column_of(source, name);
    double value = NAN;
    if (column >= 0) {
        table_number(source->source, column, &value);
    }
    return value;
}

bool rows_equal(rows *source, const char *name, const char *text) {
    return g_str_equal(rows_text(source, name), text);
}
