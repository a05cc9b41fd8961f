/* Collects a data set row by row, within the limits. Private to the readers of data sets. */
#pragma once

#include "input/dataset.h"
#include "input/lines.h"

typedef struct row_store {
    const lines *in;
    size_t rows, entries;
    size_t *starts;
    double *labels;
    uint32_t *indices;
    double *values;
    size_t row_room, entry_room;
} row_store;

void rows_clear(row_store *store);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(row_store, rows_clear)

/* Makes room for the row on line `number`, with up to `entries` values. */
bool rows_begin(row_store *store, size_t number, size_t entries, rb_error *error);

static inline void rows_put(row_store *store, uint32_t index, double value) {
    store->indices[store->entries] = index;
    store->values[store->entries++] = value;
}

static inline void rows_end(row_store *store, double label) {
    store->labels[store->rows++] = label;
    store->starts[store->rows] = store->entries;
}

rb_data *rows_finish(row_store *store, size_t columns, rb_error *error);

/* The readers of the two formats. */
bool is_libsvm(lines *in);
rb_data *libsvm_read(lines *in, char decimal, rb_error *error);
/* For a table. Takes over `in`. */
rb_data *columns_read(lines *in, const dataset_options *options, rb_error *error);
