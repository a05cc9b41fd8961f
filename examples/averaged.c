/* A method as a plug-in: gradient descent with primal averaging.
 *
 *     z⁺ = z − η∇f(x),   x⁺ = m·x + (1 − m)·z⁺
 */
#include <ratebench/plugin.h>

static void step(rb_run *run, void *state) {
    (void)state;
    rb_batch *x = run->x, *z = run->vectors[0];
    if (run->t == 0) {
        rb_copy(z, x);
    }
    rb_move(z, z, -run->step, rb_gradient(run, x));
    rb_combine(x, run->momentum, x, 1 - run->momentum, z);
}

const rb_method averaged = {
    .name = "averaged",
    .summary = "Gradient descent with primal averaging",
    .flags = RB_FIXED_STEPS, /* the steps depend on no value seen, so it has an exact worst case */
    .settings = {[RB_STEP] = {"step", "1/beta", "the step of z", RB_POSITIVE},
                 [RB_MOMENTUM] = {"momentum", "t/(t + 1)", "the weight of the old average"}},
    .vectors = 1,
    .step = step,
};

RB_PLUGIN(.methods = {&averaged});
