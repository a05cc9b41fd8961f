/* Reading a LIBSVM or CSV data set, compressed or not. */
#pragma once

#include <ratebench/data.h>

#include "input/table.h"

typedef struct dataset_options {
    const char *target; /* a table's label column; NULL for the last */
    table_options table;
} dataset_options;

/* The caller frees the data. Labels stay as written. */
rb_data *dataset_read(const char *path, const dataset_options *options, rb_error *error);
