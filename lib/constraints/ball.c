/* ‖x‖ ≤ radius. */
#include "constraints/ball.h"

#include <cblas.h>
#include <math.h>

#include "kernels/kernels.h"

rb_status rb_build_ball(rb_constraint *set, const rb_values *values,
                        __attribute__((unused)) rb_error *error) {
    set->radius = set->reach = rb_number(values, "radius");
    set->diameter = 2 * set->radius;
    return RB_OK;
}

/* The library's own norm is slow for guarding against overflow and underflow, so it serves only there. */
static double norm_of(const rb_constraint *set, const double *x) {
    double norm2 = cblas_ddot(set->dimension, x, 1, x, 1);
    return norm2 > 1e-280 && norm2 < INFINITY ? sqrt(norm2) : cblas_dnrm2(set->dimension, x, 1);
}

RB_LANEWISE static void project(const rb_constraint *set, double *x,
                                __attribute__((unused)) double *scratch) {
    double norm = norm_of(set, x);
    if (norm > set->radius) {
        double factor = set->radius / norm;
#pragma omp simd
        for (size_t j = 0; j < set->dimension; j++) {
            x[j] *= factor;
        }
    }
}

RB_LANEWISE static void minimise(const rb_constraint *set, const double *g, double *s) {
    double norm = norm_of(set, g), divisor = norm == 0 ? 1 : norm, length = -set->radius;
#pragma omp simd
    for (size_t j = 0; j < set->dimension; j++) {
        s[j] = length * (g[j] / divisor);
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
