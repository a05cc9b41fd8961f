/* Gradient descent: x⁺ = P(x − ηg). With a subgradient, a projection or a proximal map, the same. */
#include "methods/methods.h"

RB_LANEWISE void rb_gd_step(rb_run *run, void *state) {
    (void)state;
    rb_move(run->x, run->x, -run->step, rb_gradient(run, run->x));
    rb_prox(run, run->x, run->step);
}

const rb_method rb_gd = {
    .name = "gd",
    .summary = "Gradient or subgradient descent, projected or proximal as the problem needs",
    .flags = FIXED_FIRST_ORDER | RB_PROXIMAL,
    .settings = {STEP_SIZE("1/beta; R/(G*sqrt(T))")},
    .step = rb_gd_step,
};
