#include "input/rows.h"

#include <stdlib.h>

/* A file that reaches this many rows is counted to its end before more memory is taken. */
enum { MANY_ROWS = 1 << 20 };

void rows_clear(row_store *store) {
    free(store->starts);
    free(store->labels);
    free(store->indices);
    free(store->values);
}

static void *resized(void *array, size_t count, size_t size, bool *done) {
    void *moved = reallocarray(array, count, size);
    *done &= moved != NULL;
    return moved ? moved : array;
}

static bool make_room(row_store *store, size_t entries) {
    bool done = true;
    if (store->rows == store->row_room) {
        store->row_room += store->row_room / 2 + 1024;
        store->starts = resized(store->starts, store->row_room + 1, sizeof *store->starts, &done);
        store->labels = resized(store->labels, store->row_room, sizeof *store->labels, &done);
    }
    if (store->entries + entries >= store->entry_room) {
        store->entry_room = store->entries + store->entries / 2 + entries + (1 << 16);
        store->indices = resized(store->indices, store->entry_room, sizeof *store->indices, &done);
        store->values = resized(store->values, store->entry_room, sizeof *store->values, &done);
    }
    return done;
}

bool rows_begin(row_store *store, size_t number, size_t entries, rb_error *error) {
    const char *path = lines_path(store->in);
    if (store->rows == DATASET_MAX_ROWS ||
        (store->rows == MANY_ROWS && lines_exceed(store->in, number, DATASET_MAX_ROWS - MANY_ROWS))) {
        return !rb_fail(error, RB_BAD_INPUT, "%s: more rows than the limit of %d (2e8); use a sample of them",
                        path, DATASET_MAX_ROWS);
    }
    if (!make_room(store, entries)) {
        size_t bytes = store->row_room * (sizeof *store->starts + sizeof *store->labels) +
                       store->entry_room * (sizeof *store->indices + sizeof *store->values);
        return !rb_fail(error, RB_FAILURE, "%s:%zu: out of memory: %zu MB are needed to read on from here",
                        path, number, bytes / 1000000);
    }
    store->starts[store->rows] = store->entries;
    return true;
}

rb_data *rows_finish(row_store *store, size_t columns, rb_error *error) {
    const char *path = lines_path(store->in);
    if (!store->rows || !columns) {
        rb_fail(error, RB_BAD_INPUT, "%s: %s", path,
                store->rows ? "there are labels but no features; each row needs both"
                            : "the data set is empty: the file has no rows");
        return NULL;
    }
    row_store full = *store;
    *store = (row_store){0};
    rb_data *data =
        rb_data_new(full.rows, columns, full.starts, full.indices, full.values, full.labels, error);
    if (!data) {
        rb_fail_in(error, "%s", path);
    }
    return data;
}
