#include "run/backlog.h"

#include <glib.h>

#include "run/gauge.h"

rb_status rb_backlog_start(rb_backlog *backlog, const rb_job *job, rb_error *error) {
    if (!(job->recipes->method->flags & RB_STOCHASTIC) || !rb_passes_over_rows(job->problem)) {
        return RB_OK;
    }
    const rb_data *data = job->problem->model->data;
    /* The copies are to take no more than half the memory of the data. */
    size_t batches = MIN(rb_data_size(data) / (data->columns * 2 * RB_LANES), RB_BATCHES_AT_ONCE);
    for (size_t i = 0; i < batches; i++) {
        if (!(backlog->iterates[i] = rb_batch_new(data->columns, RB_LANES, error))) {
            return error->status;
        }
    }
    backlog->lanes = job->lanes;
    backlog->room = batches * RB_LANES / job->lanes;
    backlog->points = rb_allocate(batches * RB_LANES, sizeof *backlog->points, error);
    return backlog->points ? RB_OK : error->status;
}

void rb_backlog_clear(rb_backlog *backlog) {
    for (size_t i = 0; i < RB_BATCHES_AT_ONCE; i++) {
        rb_batch_free(backlog->iterates[i]);
    }
    free(backlog->points);
}

rb_point *rb_backlog_add(rb_backlog *backlog, const rb_batch *x) {
    size_t first = backlog->count++ * backlog->lanes;
    RB_EACH_LANE (k, x) {
        double *copy = backlog->iterates[(first + k) / RB_LANES]->data + (first + k) % RB_LANES;
        for (size_t j = 0; j < x->dimension; j++) {
            copy[j * RB_LANES] = x->data[j * x->width + k];
        }
    }
    return backlog->points + first;
}

void rb_backlog_evaluate(const rb_backlog *backlog, const rb_job *job, rb_lanes *f) {
    size_t count = backlog->count * backlog->lanes, batches = (count + RB_LANES - 1) / RB_LANES;
    rb_lanes values[RB_BATCHES_AT_ONCE], whole;
    rb_model_values(job->problem->model, backlog->iterates, batches, values, job->threads);
    for (size_t i = 0; i < batches; i++) {
        values[i] =
            *rb_whole_value(job->problem, backlog->iterates[i], &values[i], &whole) - job->problem->offset;
    }
    for (size_t i = 0; i < count; i++) {
        f[i / backlog->lanes][i % backlog->lanes] = values[i / RB_LANES][i % RB_LANES];
    }
}
