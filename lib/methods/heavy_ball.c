/* Heavy ball (Polyak 1964): x⁺ = x − η∇f(x) + m(x − x⁻). */
#include "methods/methods.h"

static void step(rb_run *run, void *state) {
    (void)state;
    rb_batch *velocity = run->vectors[0];
    rb_combine(velocity, run->momentum, velocity, -run->step, rb_gradient(run, run->x));
    rb_add(run->x, velocity);
}

const rb_method rb_heavy_ball = {
    .name = "heavy-ball",
    .summary = "Gradient descent with momentum",
    .flags = FIXED_FIRST_ORDER,
    .settings = {STEP_SIZE("mu > 0 ? 4/(sqrt(beta) + sqrt(mu))^2 : 1/beta"),
                 MOMENTUM("mu > 0 ? ((sqrt(beta) - sqrt(mu))/(sqrt(beta) + sqrt(mu)))^2 : 0.5; 0.5")},
    .vectors = 1,
    .step = step,
};
