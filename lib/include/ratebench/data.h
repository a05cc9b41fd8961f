/* A data set, and the objectives that are a mean loss over its rows. */
#pragma once

#include <stdbool.h>

#include <ratebench/batch.h>

typedef struct rb_data {
    size_t rows, columns;
    double *labels;
    double *values;
    size_t stride;     /* dense: row i is values + i * stride, padded with zeros */
    size_t *starts;    /* sparse: row i is values[starts[i] .. starts[i + 1]); NULL where dense */
    uint32_t *indices; /* sparse: the column of each value, rising within a row */
} rb_data;

/* Takes over four arrays from malloc that hold compressed rows, even on failure, and stores them
 * dense or sparse, whichever is faster. */
rb_data *rb_data_new(size_t rows, size_t columns, size_t *starts, uint32_t *indices, double *values,
                     double *labels, rb_error *error);
/* Dense and all zero, for the caller to fill in. */
rb_data *rb_data_new_dense(size_t rows, size_t columns, rb_error *error);
void rb_data_free(rb_data *data);

/* How many values are stored. */
size_t rb_data_size(const rb_data *data);

/* Sums over the rows are taken in this many parts, which threads can share. The number depends on the data
 * alone, so the sums do not depend on the threads. */
size_t rb_data_parts(const rb_data *data);

/* With z = a·x and label y: (z − y)²/2, log(1 + exp(−yz)) and max(0, 1 − yz). */
typedef enum rb_loss { RB_SQUARED_LOSS, RB_LOGISTIC_LOSS, RB_HINGE_LOSS } rb_loss;

/* f(x) = mean of loss(aᵢ·x, labelsᵢ) + ridge·‖x‖². It owns nothing. */
typedef struct rb_model {
    const rb_data *data;
    const double *labels; /* ±1 for the logistic and hinge losses */
    rb_loss loss;
    double ridge;
} rb_model;
