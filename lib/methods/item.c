/* The information-theoretic exact method (Taylor and Drori 2022): y = (1 − b)x + bu, u⁺ = y − ∇f(y)/β,
 * x⁺ = (1 − qe)x + qey − e∇f(y)/β, where q = μ/β. */
#include "methods/methods.h"

static rb_status start(rb_run *run, void *state, rb_error *error) {
    (void)state;
    (void)error;
    rb_copy(run->vectors[0], run->x);
    return RB_OK;
}

static void step(rb_run *run, void *state) {
    double q = run->facts.mu / run->facts.beta, A = *(double *)state, next = rb_next_item_weight(A, q);
    double b = A / ((1 - q) * next);
    double e = ((1 - q) * (1 - q) * next - (1 + q) * A) / (2 * (1 + q + q * A));
    rb_batch *u = run->vectors[0], *y = run->vectors[1];
    rb_combine(y, rb_all(1 - b), run->x, rb_all(b), u);
    const rb_batch *g = rb_gradient(run, y);
    rb_move(u, y, -run->step, g);
    rb_combine(run->x, rb_all(1 - q * e), run->x, rb_all(q * e), y);
    rb_move(run->x, run->x, -e * run->step, g);
    *(double *)state = fmin(next, 1e100); /* b and e have long since reached their limits */
}

const rb_method rb_item = {
    .name = "item",
    .summary = "The method whose worst distance on smooth strongly convex functions is the least possible",
    .flags = FIXED_FIRST_ORDER,
    .settings = {STEP_SIZE("1/beta")},
    .needs = "mu > 0 && mu < beta",
    .vectors = 2,
    .state_size = sizeof(double),
    .start = start,
    .step = step,
};
