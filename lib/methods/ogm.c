/* The optimised gradient method (Kim and Fessler 2016): y⁺ = x − ∇f(x)/β,
 * x⁺ = y⁺ + ((θ − 1)(y⁺ − y) + θ(y⁺ − x))/θ⁺, with a larger θ⁺ at the last step. */
#include "methods/methods.h"

static rb_status start(rb_run *run, void *state, rb_error *error) {
    (void)error;
    *(double *)state = 1;
    rb_copy(run->vectors[0], run->x);
    return RB_OK;
}

static void step(rb_run *run, void *state) {
    double theta = *(double *)state;
    double next = run->t + 1 == run->horizon ? rb_last_theta(theta) : rb_next_theta(theta);
    rb_batch *y = run->vectors[0], *move = run->vectors[1];
    const rb_batch *g = rb_gradient(run, run->x);
    rb_copy(move, y);
    rb_move(y, run->x, -run->step, g);
    rb_move(move, y, rb_all(-1), move);
    rb_combine(move, rb_all((theta - 1) / next), move, -run->step * (theta / next), g);
    rb_move(run->x, y, rb_all(1), move);
    *(double *)state = next;
}

const rb_method rb_ogm = {
    .name = "ogm",
    .summary =
        "The optimised gradient method, whose worst gap on smooth convex functions is the least possible",
    .flags = FIXED_FIRST_ORDER | RB_USES_HORIZON,
    .settings = {STEP_SIZE("1/beta")},
    .vectors = 2,
    .state_size = sizeof(double),
    .start = start,
    .step = step,
};
