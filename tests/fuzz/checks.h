/* What must hold after any input. */
#pragma once

#include "input/dataset.h"
#include "support/input_files.h"

static inline void check_refusal(const rb_error *error) {
    g_assert(error->status == RB_BAD_INPUT && error->message[0]);
}

static inline void check_row(const rb_data *data, size_t row) {
    size_t first = data->starts ? data->starts[row] : row * data->stride;
    size_t end = data->starts ? data->starts[row + 1] : first + data->columns;
    g_assert(isfinite(data->labels[row]));
    for (size_t k = first; k < end; k++) {
        g_assert(isfinite(data->values[k]));
        g_assert(!data->starts || data->indices[k] < data->columns);
        g_assert(!data->starts || k == first || data->indices[k - 1] < data->indices[k]);
    }
}

/* Frees the data. */
static inline void check_data(rb_data *data, const rb_error *error) {
    if (!data) {
        check_refusal(error);
        return;
    }
    g_assert(data->rows > 0 && data->columns > 0 && data->columns <= DATASET_MAX_FEATURES);
    for (size_t i = 0; i < data->rows; i++) {
        check_row(data, i);
    }
    rb_data_free(data);
}
