/* Stochastic gradient descent: x⁺ = P(x − η·mean of ∇fᵢ(x) over a batch of drawn rows). */
#include <stdlib.h>

#include <ratebench/sampling.h>

#include "methods/methods.h"

enum { BATCH = RB_OWN };

typedef struct minibatch {
    size_t size;
    struct draw {
        rb_lanes slope;
        size_t row;
    } * draws;
} minibatch;

static rb_status start(rb_run *run, void *state, rb_error *error) {
    minibatch *batch = state;
    batch->size = (size_t)run->setting[BATCH][0];
    batch->draws = rb_allocate(batch->size, sizeof *batch->draws, error);
    return batch->draws ? RB_OK : error->status;
}

RB_LANEWISE static void step(rb_run *run, void *state) {
    const minibatch *batch = state;
    struct draw *draws = batch->draws;
    if (!run->problem->model) { /* a sum of one term */
        rb_gd_step(run, NULL);
        return;
    }
    for (size_t i = 0; i < batch->size; i++) {
        draws[i].row = rb_draw(run);
        rb_slope_into(run, &draws[i].slope, draws[i].row, run->x);
    }
    rb_lanes push = run->step * (-1.0 / batch->size);
    rb_drift(run, NULL, NULL);
    for (size_t i = 0; i < batch->size; i++) {
        rb_add_row(run, run->x, push * draws[i].slope, draws[i].row);
    }
    rb_prox(run, run->x, run->step);
}

static void stop(void *state) {
    free(((minibatch *)state)->draws);
}

const rb_method rb_sgd = {
    .name = "sgd",
    .summary = "Stochastic gradient descent",
    .flags = RB_STOCHASTIC | RB_PROXIMAL,
    .settings = {STEP_SIZE("1/(2*beta); R/(G*sqrt(T))"), [BATCH] = {"batch", "1", "rows drawn for a step",
                                                                    RB_COUNT}},
    .state_size = sizeof(minibatch),
    .start = start,
    .step = step,
    .stop = stop,
};
