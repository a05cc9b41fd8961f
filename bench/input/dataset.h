/* Reading a LIBSVM or CSV data set, compressed or not. */
#pragma once

#include <ratebench/data.h>

#include "input/table.h"

enum { DATASET_MAX_FEATURES = 100000000, DATASET_MAX_ROWS = 200000000 };

typedef struct dataset_options {
    const char *target; /* a table's label column; NULL for the last */
    table_options table;
} dataset_options;

/* The caller frees the data. Labels stay as written, but two words become −1 and +1 in alphabetical order. */
rb_data *dataset_read(const char *path, const dataset_options *options, rb_error *error);
