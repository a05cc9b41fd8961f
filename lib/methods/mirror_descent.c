/* Mirror descent (Nemirovski and Yudin 1983): x⁺ minimises ηg·x + V(x, xₜ) over the set. The Euclidean V
 * gives gd; the entropic one gives xᵢ⁺ ∝ xᵢ·exp(−ηgᵢ) on the simplex, with G in the maximum norm. */
#include <stdio.h>

#include "methods/methods.h"

enum { MIRROR = RB_OWN };

static const char *const mirrors[] = {"euclidean", "entropic", NULL};

static void restate(rb_facts *facts, const rb_problem *problem, const char *const *words) {
    if (words[MIRROR] ? words[MIRROR] != mirrors[1] : !(facts->traits & RB_ON_SIMPLEX)) {
        return;
    }
    double least = 1;
    for (size_t j = 0; j < problem->dimension; j++) {
        least = fmin(least, problem->start[j]);
    }
    facts->traits |= RB_ENTROPIC;
    facts->G = facts->G_max;
    facts->B = facts->traits & RB_ON_SIMPLEX && least > 0 ? -log(least) : NAN;
    if (isnan(facts->B)) {
        snprintf(facts->remark, sizeof facts->remark,
                 "the entropic map needs a start inside the unit simplex");
    }
}

/* The exponents are kept, so that a coordinate which underflows can still come back. */
static void entropic_step(rb_run *run) {
    rb_batch *drift = run->vectors[0];
    rb_move(drift, drift, -run->step, rb_gradient(run, run->x));
    size_t d = drift->dimension, width = drift->width;
    RB_EACH_LANE (k, drift) {
        double *x = rb_coordinates(run, run->x) + k, *exponent = rb_coordinates(run, drift) + k;
        double largest = -INFINITY, sum = 0;
        for (size_t j = 0; j < d; j++) {
            largest = exponent[j * width] > largest ? exponent[j * width] : largest;
        }
        for (size_t j = 0; j < d; j++) {
            exponent[j * width] -= largest;
            sum += x[j * width] = run->problem->start[j] * exp(exponent[j * width]);
        }
        for (size_t j = 0; j < d; j++) {
            x[j * width] /= sum;
        }
    }
}

static void step(rb_run *run, void *state) {
    if (run->facts.traits & RB_ENTROPIC) {
        entropic_step(run);
    } else {
        rb_gd_step(run, state);
    }
}

const rb_method rb_mirror_descent = {
    .name = "mirror-descent",
    .summary = "Mirror descent, entropic on the simplex and Euclidean elsewhere",
    .flags = RB_FIXED_STEPS | RB_PROJECTS,
    .settings = {STEP_SIZE("sqrt(2*B/T)/G"), [MIRROR] = {"mirror", NULL, "the mirror map", RB_WORD, mirrors}},
    .needs = "B >= 0",
    .vectors = 1,
    .restate = restate,
    .step = step,
};
