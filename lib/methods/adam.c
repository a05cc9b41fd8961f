/* Adam (Kingma and Ba 2015) on the full gradient: x⁺ = x − η·m̂/(√v̂ + ε), where m̂ and v̂ are the running
 * means of g and g², freed of their bias towards 0. */
#include <glib.h>

#include "methods/methods.h"

enum { DECAY = RB_OWN, EPSILON };

typedef struct weights {
    rb_lanes of_m, of_v; /* the same running means, of 1 */
} weights;

RB_LANEWISE static void step(rb_run *run, void *state) {
    weights *total = state;
    const rb_batch *g = rb_gradient(run, run->x);
    rb_batch *m = run->vectors[0];
    rb_lanes decay = run->setting[DECAY];
    rb_combine(m, run->momentum, m, 1 - run->momentum, g);
    total->of_m = run->momentum * total->of_m + (1 - run->momentum);
    total->of_v = decay * total->of_v + (1 - decay);
    rb_lanes eta = run->step / total->of_m, unbias = 1 / total->of_v, epsilon = run->setting[EPSILON];
    /* Repeated, so that entry k of any RB_LANES in a row meets its own lane's numbers. */
    for (size_t k = g->width; k < RB_LANES; k++) {
        decay[k] = decay[k - g->width], eta[k] = eta[k - g->width];
        unbias[k] = unbias[k - g->width], epsilon[k] = epsilon[k - g->width];
    }
    double *x = rb_coordinates(run, run->x), *v = rb_coordinates(run, run->vectors[1]);
    const double *slope = g->data, *mean = m->data;
    for (size_t first = 0, end = g->dimension * g->width; first < end; first += RB_LANES) {
#pragma omp simd
        for (size_t k = 0; k < MIN(end - first, RB_LANES); k++) {
            size_t at = first + k;
            v[at] = decay[k] * v[at] + (1 - decay[k]) * slope[at] * slope[at];
            x[at] -= eta[k] * mean[at] / (sqrt(v[at] * unbias[k]) + epsilon[k]);
        }
    }
}

const rb_method rb_adam = {
    .name = "adam",
    .summary = "Adam, on the full gradient",
    .settings = {STEP_SIZE("0.001"),
                 MOMENTUM("0.9"),
                 {"decay", "0.999", "the weight of the past in the mean squared gradient", RB_NON_NEGATIVE},
                 {"epsilon", "1e-8", "keeps the divisor above 0", RB_POSITIVE}},
    .vectors = 2,
    .state_size = sizeof(weights),
    .step = step,
};
