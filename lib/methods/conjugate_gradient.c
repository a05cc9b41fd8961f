/* Conjugate gradients (Hestenes and Stiefel 1952) on a quadratic with Hessian H:
 * x⁺ = x + ηp with η = ‖g‖²/p·Hp, g⁺ = g + ηHp, p⁺ = −g⁺ + p‖g⁺‖²/‖g‖². */
#include "methods/methods.h"

enum { GRADIENT, DIRECTION, AT_ZERO, PRODUCT, VECTORS };

static const char *refuses(const rb_problem *problem) {
    uint64_t matters = RB_CONVEX | RB_QUADRATIC | RB_CONSTRAINED | RB_COMPOSITE | RB_INEQUALITIES;
    bool suits = (problem->facts.traits & matters) == (RB_CONVEX | RB_QUADRATIC);
    return suits ? NULL : "it needs a convex quadratic with no constraint";
}

static rb_status start(rb_run *run, void *state, rb_error *error) {
    (void)state;
    (void)error;
    rb_batch **own = run->vectors;
    rb_copy(own[AT_ZERO], rb_gradient(run, own[PRODUCT]));
    rb_copy(own[GRADIENT], rb_gradient(run, run->x));
    rb_move(own[DIRECTION], own[DIRECTION], rb_all(-1), own[GRADIENT]);
    return RB_OK;
}

static void step(rb_run *run, void *state) {
    (void)state;
    rb_batch *g = run->vectors[GRADIENT], *p = run->vectors[DIRECTION], *Hp = run->vectors[PRODUCT];
    double size = fmax(run->facts.x_size + run->facts.R, DBL_MIN),
           noise = 4 * DBL_EPSILON * run->facts.beta * size;
    rb_lanes grad2 = rb_dot(run, g, g), scale = rb_dot(run, p, p), keep = {0};
    /* Hp = (∇f(sp) − ∇f(0))/s, where sp is long enough for the difference not to cancel. */
    RB_EACH_LANE (k, g) {
        scale[k] = scale[k] > 0 ? 1e4 * size / sqrt(scale[k]) : 1;
    }
    rb_combine(Hp, scale, p, rb_all(0), p);
    rb_combine(Hp, 1 / scale, rb_gradient(run, Hp), -1 / scale, run->vectors[AT_ZERO]);
    rb_lanes curvature = rb_dot(run, p, Hp);
    RB_EACH_LANE (k, g) {
        run->step[k] = grad2[k] > noise * noise && curvature[k] > 0 ? grad2[k] / curvature[k] : 0;
    }
    rb_move(run->x, run->x, run->step, p);
    rb_move(g, g, run->step, Hp);
    rb_lanes next2 = rb_dot(run, g, g);
    RB_EACH_LANE (k, g) {
        keep[k] = run->step[k] > 0 ? next2[k] / grad2[k] : 0;
    }
    rb_combine(p, keep, p, rb_all(-1), g);
}

const rb_method rb_conjugate_gradient = {
    .name = "conjugate-gradient",
    .summary = "Conjugate gradients, for quadratics",
    .flags = RB_ISOTROPIC | RB_SPAN,
    .needs = "R >= 0 && beta >= 0",
    .vectors = VECTORS,
    .refuses = refuses,
    .start = start,
    .step = step,
};
