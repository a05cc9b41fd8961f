/* lower ≤ xⱼ ≤ upper. */
#include <ratebench/constraint.h>

#include <math.h>

#include "kernels/kernels.h"

static rb_status build(rb_constraint *set, const rb_values *values, rb_error *error) {
    set->lower = rb_number(values, "lower");
    set->upper = rb_number(values, "upper");
    if (set->lower >= set->upper) {
        return rb_fail(error, RB_BAD_INPUT, "the box has lower = %g and upper = %g; make lower the smaller",
                       set->lower, set->upper);
    }
    set->diameter = sqrt(set->dimension) * (set->upper - set->lower);
    set->reach = sqrt(set->dimension) * fmax(-set->lower, set->upper);
    return RB_OK;
}

/* Unlike fmin and fmax, these comparisons keep a NaN. */
RB_LANEWISE static void project(const rb_constraint *set, double *x,
                                __attribute__((unused)) double *scratch) {
    double lower = set->lower, upper = set->upper;
#pragma omp simd
    for (size_t j = 0; j < set->dimension; j++) {
        double raised = x[j] < lower ? lower : x[j];
        x[j] = raised > upper ? upper : raised;
    }
}

RB_LANEWISE static void minimise(const rb_constraint *set, const double *g, double *s) {
    double lower = set->lower, upper = set->upper;
#pragma omp simd
    for (size_t j = 0; j < set->dimension; j++) {
        s[j] = g[j] > 0 ? lower : upper;
    }
}

const rb_constraint_type rb_box = {
    .name = "box",
    .summary = "Coordinates that lie between two limits",
    .parameters = {{"lower", RB_NUMBER, "-1", "the least value of a coordinate"},
                   {"upper", RB_NUMBER, "1", "the largest value of a coordinate"}},
    .build = build,
    .project = project,
    .minimise = minimise,
};
