/* ‖x‖ ≤ radius. */
#include "constraints/ball.h"

#include <cblas.h>

rb_status rb_build_ball(rb_constraint *set, const rb_values *values,
                        __attribute__((unused)) rb_error *error) {
    set->radius = set->reach = rb_number(values, "radius");
    set->diameter = 2 * set->radius;
    return RB_OK;
}

static void project(const rb_constraint *set, double *x, __attribute__((unused)) double *scratch) {
    double norm = cblas_dnrm2(set->dimension, x, 1);
    if (norm > set->radius) {
        double factor = set->radius / norm;
#pragma omp simd
        for (size_t j = 0; j < set->dimension; j++) {
            x[j] *= factor;
        }
    }
}

static void minimise(const rb_constraint *set, const double *g, double *s) {
    double norm = cblas_dnrm2(set->dimension, g, 1);
    for (size_t j = 0; j < set->dimension; j++) {
        s[j] = norm == 0 ? 0 : -set->radius * (g[j] / norm);
    }
}

const rb_constraint_type rb_ball = {
    .name = "ball",
    .summary = "Points whose Euclidean norm is at most the radius",
    .parameters = {{"radius", RB_POSITIVE, "1", "the largest norm"}},
    .build = rb_build_ball,
    .project = project,
    .minimise = minimise,
};
