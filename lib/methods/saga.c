/* SAGA (Defazio, Bach and Lacoste-Julien 2014): steps along ∇fᵢ(x) − aᵢ + mean(a), then stores aᵢ = ∇fᵢ(x).
 * Only each loss's slope is stored, n numbers in place of n·d; the ridge term's gradient is always fresh. */
#include <stdlib.h>

#include <ratebench/sampling.h>

#include "methods/methods.h"

/* Its step and its bound need each fᵢ to be strongly convex. */
static void restate(rb_facts *facts, const rb_problem *problem, const char *const *words) {
    (void)words;
    facts->mu = problem->model ? 2 * problem->model->ridge : facts->mu;
}

static rb_status start(rb_run *run, void *state, rb_error *error) {
    size_t n = run->problem->model->data->rows;
    rb_lanes *stored = *(rb_lanes **)state = rb_allocate(n, sizeof(rb_lanes), error);
    for (size_t i = 0; stored && i < n; i++) {
        stored[i] = rb_slope(run, i, run->x);
        rb_add_row(run, run->vectors[0], stored[i] / (double)n, i);
    }
    return stored ? RB_OK : error->status;
}

RB_LANEWISE static void step(rb_run *run, void *state) {
    rb_lanes *stored = *(rb_lanes **)state;
    rb_batch *mean = run->vectors[0];
    size_t i = rb_draw(run);
    rb_lanes slope = rb_slope(run, i, run->x), change = slope - stored[i];
    rb_drift(run, mean, NULL);
    rb_add_row(run, run->x, -run->step * change, i);
    rb_prox(run, run->x, run->step);
    rb_add_row(run, mean, change * (1 / run->facts.n), i);
    stored[i] = slope;
}

static void stop(void *state) {
    free(*(rb_lanes **)state);
}

const rb_method rb_saga = {
    .name = "saga",
    .summary = "Stochastic gradients, corrected by the last one seen for each row",
    .flags = RB_STOCHASTIC | RB_PROXIMAL,
    .settings = {STEP_SIZE("mu > 0 ? 1/(2*(mu*n + beta)) : 1/(3*beta)")},
    .vectors = 1,
    .state_size = sizeof(rb_lanes *),
    .refuses = rb_needs_rows,
    .restate = restate,
    .start = start,
    .step = step,
    .stop = stop,
};
