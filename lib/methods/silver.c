/* Silver steps (Altschuler and Parrilo 2023): gd with ηₜ = (1 + ρ^(v−1))/β, where ρ = 1 + √2 and t + 1 has
 * v trailing zero bits. */
#include "methods/methods.h"

static void step(rb_run *run, void *state) {
    run->step *= 1 + pow(1 + M_SQRT2, __builtin_ctzll(run->t + 1) - 1);
    rb_gd_step(run, state);
    run->landmark = ((run->t + 2) & (run->t + 1)) == 0; /* its bound speaks of T = 2ᵏ − 1 */
}

const rb_method rb_silver = {
    .name = "silver",
    .summary = "Gradient descent with the silver schedule of long steps",
    .flags = FIXED_FIRST_ORDER | RB_PROXIMAL,
    .settings = {[RB_STEP] = {"step", "1/beta", "the unit of the schedule", RB_POSITIVE}},
    .step = step,
};
