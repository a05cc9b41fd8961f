/* Frank and Wolfe (1956): x⁺ = x + η(s − x), where s minimises ∇f(x)·s over the set. */
#include "methods/methods.h"

static void step(rb_run *run, void *state) {
    (void)state;
    rb_batch *s = run->vectors[0];
    RB_EACH_LANE (k, s) {
        run->step[k] = fmin(run->step[k], 1); /* a longer step would leave the set */
    }
    rb_linear_minimiser(run, s, rb_gradient(run, run->x));
    rb_combine(run->x, 1 - run->step, run->x, run->step, s);
}

const rb_method rb_frank_wolfe = {
    .name = "frank-wolfe",
    .summary = "The conditional gradient method, which needs no projection",
    .flags = RB_FIXED_STEPS | RB_NEEDS_SET,
    .settings = {STEP_SIZE("2/(t + 2)")},
    .vectors = 1,
    .step = step,
};
