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

static rb_status start(rb_run *run, void *state, rb_error *error) {
    (void)state, (void)error;
    rb_batch *logarithms = run->vectors[0];
    for (size_t i = 0; run->facts.traits & RB_ENTROPIC && i < logarithms->dimension * logarithms->width;
         i++) {
        rb_coordinates(run, logarithms)[i] = log(run->problem->start[i / logarithms->width]);
    }
    return RB_OK;
}

/* The logarithms are kept, so that a coordinate which underflows can still come back. */
static void entropic_step(rb_run *run) {
    rb_batch *logarithms = run->vectors[0];
    rb_lanes largest, sum;
    rb_move(logarithms, logarithms, -run->step, rb_gradient(run, run->x));
    rb_kernel()->softmax(rb_coordinates(run, run->x), &largest, &sum, rb_coordinates(run, logarithms), 1,
                         run->x->dimension, run->x->width);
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
    .start = start,
    .step = step,
};
