/* Polyak's step (1969): gd with η = (f − f*)/‖g‖². */
#include "methods/methods.h"

static void step(rb_run *run, void *state) {
    const rb_batch *g = rb_gradient(run, run->x);
    rb_lanes f = *rb_value(run, run->x), grad2 = rb_dot(run, g, g);
    RB_EACH_LANE (k, g) {
        /* A gap that is mere rounding, over a tiny gradient, would throw x far away. */
        double gap = f[k] - (run->facts.f_star - run->problem->offset);
        run->step[k] *= grad2[k] > 0 && gap > rb_value_noise(run, f[k]) ? gap / grad2[k] : 0;
    }
    rb_gd_step(run, state);
}

const rb_method rb_polyak = {
    .name = "polyak",
    .summary = "Gradient or subgradient descent with Polyak's step, which uses f*",
    .flags = RB_ISOTROPIC | RB_SPAN | RB_PROJECTS,
    .settings = {[RB_STEP] = {"step", "1", "a factor on Polyak's step", RB_POSITIVE}},
    .needs = "f_star == f_star",
    .step = step,
};
