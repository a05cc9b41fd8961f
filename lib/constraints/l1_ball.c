/* ‖x‖₁ ≤ radius. */
#include <ratebench/constraint.h>

#include <math.h>
#include <string.h>

#include "constraints/ball.h"
#include "constraints/threshold.h"

/* Outside the ball, the sizes |xⱼ| are projected on the simplex. */
static void project(const rb_constraint *set, double *x, double *scratch) {
    double norm = 0;
    for (size_t j = 0; j < set->dimension; j++) {
        scratch[j] = fabs(x[j]);
        norm += scratch[j];
    }
    if (norm <= set->radius) {
        return;
    }
    rb_threshold threshold = rb_find_threshold(scratch, set->dimension, set->radius);
    for (size_t j = 0; j < set->dimension; j++) {
        x[j] = copysign(rb_above(threshold, fabs(x[j])), x[j]);
    }
}

static void minimise(const rb_constraint *set, const double *g, double *s) {
    size_t largest = 0;
    for (size_t j = 1; j < set->dimension; j++) {
        largest = fabs(g[j]) > fabs(g[largest]) ? j : largest;
    }
    double vertex = -copysign(set->radius, g[largest]);
    memset(s, 0, set->dimension * sizeof *s);
    s[largest] = vertex;
}

const rb_constraint_type rb_l1_ball = {
    .name = "l1-ball",
    .summary = "Points whose l1 norm is at most the radius",
    .parameters = {{"radius", RB_POSITIVE, "1", "the largest l1 norm"}},
    .build = rb_build_ball,
    .project = project,
    .minimise = minimise,
};
