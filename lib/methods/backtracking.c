/* Backtracking: halve the last η until f(x − ηg) ≤ f(x) − η‖g‖²/2. */
#include "methods/methods.h"

static void step(rb_run *run, void *state) {
    rb_lanes *eta = state, settled = {0};
    rb_batch *g = run->vectors[0], *trial = run->vectors[1];
    if (run->t == 0) {
        *eta = run->step;
    }
    rb_copy(g, rb_gradient(run, run->x));
    rb_lanes f = *rb_value(run, run->x), grad2 = rb_dot(run, g, g);
    for (bool searching = true; searching;) {
        searching = false;
        rb_move(trial, run->x, -*eta, g);
        rb_lanes fall = f - *rb_value(run, trial);
        run->passes -= settled; /* they only wait for the other lanes */
        RB_EACH_LANE (k, g) {
            /* Without this allowance, rounding would halve η to 0 at the optimum. */
            settled[k] = fall[k] + rb_value_noise(run, f[k]) >= (*eta)[k] * grad2[k] / 2 || (*eta)[k] == 0;
            (*eta)[k] /= settled[k] ? 1 : 2;
            searching |= !settled[k];
        }
    }
    rb_copy(run->x, trial);
    run->step = *eta;
}

const rb_method rb_backtracking = {
    .name = "backtracking",
    .summary = "Gradient descent that halves its step until f falls enough",
    .flags = RB_ISOTROPIC | RB_SPAN,
    .settings = {[RB_STEP] = {"step", "64/beta; 1", "the first step size to try", RB_POSITIVE}},
    .vectors = 2,
    .state_size = sizeof(rb_lanes),
    .step = step,
};
