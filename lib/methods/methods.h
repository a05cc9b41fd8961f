/* The built-in methods, and the settings that many share. */
#pragma once

#include <float.h>
#include <math.h>

#include <ratebench/method.h>

#include "kernels/kernels.h"

#define STEP_SIZE(fallback) [RB_STEP] = {"step", fallback, "the step size", RB_POSITIVE}
#define MOMENTUM(fallback) [RB_MOMENTUM] = {"momentum", fallback, "the weight of the last move", RB_NUMBER}

/* A method that combines points and gradients with weights fixed in advance. */
#define FIXED_FIRST_ORDER (RB_FIXED_STEPS | RB_ISOTROPIC | RB_SPAN)

extern const rb_method rb_gd, rb_silver, rb_polyak, rb_backtracking, rb_adagrad_norm, rb_heavy_ball,
    rb_nesterov, rb_nesterov_sc, rb_ogm, rb_item, rb_conjugate_gradient, rb_mirror_descent, rb_frank_wolfe,
    rb_sgd, rb_svrg, rb_saga, rb_adam, rb_bfgs, rb_barrier, rb_alternating;

/* x⁺ = P(x − η∇f(x)), for the methods that only choose η. */
void rb_gd_step(rb_run *run, void *state);

/* The rounding error of a value that rb_value gave. */
static inline double rb_value_noise(const rb_run *run, double f) {
    return 16 * DBL_EPSILON * fmax(fabs(f), run->facts.f_size - fabs(run->problem->offset));
}

/* θ⁺ = (1 + √(1 + 4θ²))/2 */
static inline double rb_next_theta(double theta) {
    return (1 + sqrt(1 + 4 * theta * theta)) / 2;
}

/* ogm's last θ, from the one before. */
static inline double rb_last_theta(double theta) {
    return (1 + sqrt(1 + 8 * theta * theta)) / 2;
}

/* item's Aₜ₊₁, written so that it overflows no sooner than the value does. */
static inline double rb_next_item_weight(double A, double q) {
    return ((1 + q) * A + 2 + 2 * sqrt(1 + A) * sqrt(1 + q * A)) / ((1 - q) * (1 - q));
}
