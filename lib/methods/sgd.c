/* Stochastic gradient descent: x⁺ = P(x − η·mean of ∇fᵢ(x) over a batch of drawn rows). All but P is in
 * kernels/descent.h. */
#include <stdlib.h>

#include "methods/methods.h"
#include "run/driver.h"

enum { BATCH = RB_OWN };

static rb_status start(rb_run *run, void *state, rb_error *error) {
    const rb_model *model = run->problem->model;
    rb_descent *x = state;
    rb_batch *v = rb_has_prox(run->problem) ? run->x : run->vectors[0];
    size_t batch = (size_t)run->setting[BATCH][0];
    if (!model) {
        return RB_OK;
    }
    rb_copy(v, run->x);
    *x = (rb_descent){.alpha = rb_all(1),
                      .batch = batch,
                      .v = v->data,
                      .sampled = rb_allocate(batch, sizeof *x->sampled, error),
                      .in_rounds = v != run->x && batch == 1 && !model->data->starts};
    rb_driver_of(run)->descent = v == run->x ? NULL : x;
    return x->sampled ? RB_OK : error->status;
}

RB_LANEWISE static void step(rb_run *run, void *state) {
    rb_driver *driver = rb_driver_of(run);
    rb_descent *x = state;
    if (!run->problem->model) { /* a sum of one term */
        rb_gd_step(run, NULL);
        return;
    }
    uint64_t steps = rb_has_prox(run->problem) ? 1 : 1 + driver->unwatched;
    rb_kernel()->descend(x, run->problem->model, &run->step, &driver->draws, steps, run->x->width);
    run->t += steps - 1;
    run->passes = rb_all((run->t + 1.0) * x->batch / run->facts.n);
    if (rb_has_prox(run->problem)) {
        rb_write_descent(run, x);
        x->alpha = rb_all(1);
        rb_prox(run, run->x, run->step);
    }
}

static void stop(void *state) {
    free(((rb_descent *)state)->sampled);
}

const rb_method rb_sgd = {
    .name = "sgd",
    .summary = "Stochastic gradient descent",
    .flags = RB_STOCHASTIC | RB_PROXIMAL,
    .settings = {STEP_SIZE("1/(2*beta); R/(G*sqrt(T))"), [BATCH] = {"batch", "1", "rows drawn for a step",
                                                                    RB_COUNT}},
    .vectors = 1,
    .state_size = sizeof(rb_descent),
    .start = start,
    .step = step,
    .stop = stop,
};
