/* x ≥ 0 with Σxⱼ = radius. */
#include <ratebench/constraint.h>

#include <math.h>
#include <string.h>

#include "constraints/threshold.h"

static rb_status build(rb_constraint *set, const rb_values *values, __attribute__((unused)) rb_error *error) {
    set->radius = set->reach = rb_number(values, "radius");
    set->diameter = M_SQRT2 * set->radius;
    return RB_OK;
}

static void project(const rb_constraint *set, double *x, double *scratch) {
    memcpy(scratch, x, set->dimension * sizeof *x);
    rb_threshold threshold = rb_find_threshold(scratch, set->dimension, set->radius);
    for (size_t j = 0; j < set->dimension; j++) {
        x[j] = rb_above(threshold, x[j]);
    }
}

static void minimise(const rb_constraint *set, const double *g, double *s) {
    size_t least = 0;
    for (size_t j = 1; j < set->dimension; j++) {
        least = g[j] < g[least] ? j : least;
    }
    memset(s, 0, set->dimension * sizeof *s);
    s[least] = set->radius;
}

const rb_constraint_type rb_simplex = {
    .name = "simplex",
    .summary = "Coordinates that are at least 0 and add up to the radius",
    .parameters = {{"radius", RB_POSITIVE, "1", "the sum of the coordinates"}},
    .build = build,
    .project = project,
    .minimise = minimise,
};
