/* AdaGrad-Norm: gd with ηₜ = D/√(2Σ‖gₛ‖²), over s = 0 .. t. */
#include "methods/methods.h"

static void step(rb_run *run, void *state) {
    rb_lanes *sum = state;
    const rb_batch *g = rb_gradient(run, run->x);
    *sum += rb_dot(run, g, g);
    RB_EACH_LANE (k, g) {
        run->step[k] = (*sum)[k] > 0 ? run->step[k] / sqrt((*sum)[k]) : 0;
    }
    rb_gd_step(run, NULL);
}

const rb_method rb_adagrad_norm = {
    .name = "adagrad-norm",
    .summary = "Gradient descent whose step shrinks with the gradients seen",
    .flags = RB_ISOTROPIC | RB_SPAN | RB_PROXIMAL,
    .settings = {[RB_STEP] = {"step", "D/sqrt(2); R; 1", "the length of the first step", RB_POSITIVE}},
    .state_size = sizeof(rb_lanes),
    .step = step,
};
