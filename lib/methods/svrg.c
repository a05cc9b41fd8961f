/* SVRG (Johnson and Zhang 2013): steps along ∇fᵢ(x) − ∇fᵢ(z) + ∇f(z). After an epoch, z and x become the
 * mean of its iterates. */
#include <ratebench/sampling.h>

#include "methods/methods.h"

enum { EPOCH = RB_OWN, RECORDED_EPOCHS = 60 };

RB_LANEWISE static void step(rb_run *run, void *state) {
    (void)state;
    rb_batch *z = run->vectors[0], *mean_loss_gradient = run->vectors[1], *sum = run->vectors[2];
    uint64_t M = (uint64_t)run->setting[EPOCH][0];
    double ridge = 2 * run->problem->model->ridge;
    if (run->t % M == 0) {
        rb_copy(z, run->x);
        rb_combine(sum, rb_all(0), z, rb_all(0), z);
        rb_move(mean_loss_gradient, rb_gradient(run, z), rb_all(-ridge), z);
    }
    size_t i = rb_draw(run);
    rb_lanes change = rb_slope(run, i, run->x) - rb_slope(run, i, z);
    rb_drift(run, mean_loss_gradient, sum);
    rb_add_row(run, run->x, -run->step * change, i);
    rb_prox(run, run->x, run->step);
    if ((run->t + 1) % M == 0) {
        rb_settle(run);
        rb_combine(run->x, rb_all(1.0 / M), sum, rb_all(0), z);
        run->landmark = run->t < RECORDED_EPOCHS * M;
    }
}

const rb_method rb_svrg = {
    .name = "svrg",
    .summary = "Stochastic gradients, corrected by a full gradient each epoch",
    .flags = RB_STOCHASTIC | RB_PROXIMAL,
    .settings = {STEP_SIZE("0.1/beta"), [EPOCH] = {"epoch", "min(ceil(50*beta/mu), 2*n); 2*n",
                                                   "steps in an epoch", RB_COUNT}},
    .vectors = 3,
    .refuses = rb_needs_rows,
    .step = step,
};
