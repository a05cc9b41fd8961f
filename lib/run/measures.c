#include <ratebench/trace.h>

#include <float.h>
#include <math.h>
#include <string.h>

const rb_measure_row rb_measures[RB_MEASURES] = {
    [RB_T] = {"T", "the steps taken"},
    [RB_F] = {"f", "f(x_T)", RB_OF_VALUE},
    [RB_GAP] = {"gap", "f(x_T) - f*", RB_OF_GAP},
    [RB_GAP_BEST] = {"gap_best", "the least gap over t = 0..T", RB_OF_GAP, true},
    [RB_GAP_MEAN] = {"gap_mean", "the mean gap over t = 0..T-1", RB_OF_GAP, true},
    [RB_GAP_AVG] = {"gap_avg", "the gap at the mean of x_0..x_(T-1)", RB_OF_GAP, true, true},
    [RB_GRAD2] = {"grad2", "the squared norm of the gradient at x_T", RB_OF_GRADIENT, false, true},
    [RB_GRAD2_BEST] = {"grad2_best", "the least grad2 over t = 0..T-1", RB_OF_GRADIENT, true},
    [RB_DIST2] = {"dist2", "the squared distance from x_T to the minimiser", RB_OF_DISTANCE},
    [RB_FW_GAP] = {"fw_gap", "the largest g.(x_T - s) over the feasible s", RB_OF_FW_GAP},
    [RB_PASSES] = {"passes", "the method's oracle calls, in passes over the data"},
    [RB_X1] = {"x1", "the first coordinate of x_T, in one or two dimensions", RB_OF_DISTANCE},
    [RB_X2] = {"x2", "the second coordinate of x_T, in two dimensions", RB_OF_DISTANCE},
    [RB_GAP_WEIGHTED] = {"gap_weighted", "the mean gap over t = 0..T-1, weighted by the steps", RB_OF_GAP,
                         true},
    [RB_GAP_LATE] = {"gap_late", "the mean gap over t = 0..T-1, weighted by t + 1", RB_OF_GAP, true},
    [RB_GRAD2_MAX] = {"grad2_max", "the largest grad2 over t = 0..T-1", RB_OF_GRADIENT, true},
    [RB_FW_GAP_BEST] = {"fw_gap_best", "the least fw_gap over t = 1..T", RB_OF_FW_GAP, true, true},
    [RB_DESCENT] = {"descent", "the largest step*grad2 / (2*(f_t - f_(t+1))) so far", RB_EXACT, true},
    [RB_RISE] = {"rise", "the largest f_(t+1) - f_t so far", RB_OF_VALUE, true},
    [RB_ANY_Z] = {"any_z",
                  "the largest (2*step_sum*(f - f(z)) + |x_T - z|^2) / |x_0 - z|^2 over three points z",
                  RB_EXACT, false, true},
    [RB_LAST_STEP] = {"step", "the last step size"},
    [RB_STEP_MIN] = {"step_min", "the smallest step size so far"},
    [RB_STEP_MAX] = {"step_max", "the largest step size so far"},
    [RB_STEP_SUM] = {"step_sum", "the sum of the step sizes"},
    [RB_STEP_SUM2] = {"step_sum2", "the sum of their squares"},
    [RB_TAU] = {"tau", "the barrier method's weight on the objective"},
    [RB_M] = {"inequalities", "the number of inequalities in the barrier"},
};

rb_measure rb_measure_named(const char *name) {
    rb_measure measure = 0;
    while (measure < RB_MEASURES && strcmp(rb_measures[measure].name, name) != 0) {
        measure++;
    }
    return measure;
}

uint32_t rb_measures_in(const rb_formula *formula) {
    uint32_t measures = 0;
    for (const char *const *name = rb_formula_names(formula); *name; name++) {
        measures |= 1U << rb_measure_named(*name);
    }
    return measures & ~(1U << RB_MEASURES);
}

static double known(double value) {
    return isfinite(value) ? value : 0;
}

/* Each step rounds x, and the errors can add up. The error in x then carries over to each measure. */
double rb_rounding_floor(rb_measure measure, const rb_point *point, const rb_facts *facts) {
    double beta = known(facts->beta), size = known(facts->x_size) + known(facts->R);
    double dx = 4 * DBL_EPSILON * (point->of[RB_T] + 4) * size;
    double df = 64 * DBL_EPSILON * fmax(known(facts->f_size), fabs(known(point->of[RB_F])));
    double slope = sqrt(known(point->of[RB_GRAD2]));
    double dg = beta * dx + 64 * DBL_EPSILON * sqrt(beta * known(facts->f_size));
    switch (rb_measures[measure].unit) {
    case RB_OF_GAP:
    case RB_OF_VALUE:
        /* Capped, so that a diverging run cannot raise its own floor over the bound. */
        slope = fmin(slope, isfinite(facts->beta) ? known(facts->gap0) / size + beta * size : facts->G);
        return df + (known(slope) + beta * dx) * dx;
    case RB_OF_GRADIENT:
        return (2 * sqrt(known(point->of[measure])) + dg) * dg;
    case RB_OF_DISTANCE:
        dx += known(facts->x_error);
        return measure == RB_DIST2 ? (2 * sqrt(known(point->of[measure])) + dx) * dx : dx;
    case RB_OF_FW_GAP:
        return df + slope * (dx + 16 * DBL_EPSILON * known(facts->D)) + dg * known(facts->D);
    default:
        return 0;
    }
}

uint64_t rb_next_checkpoint(uint64_t t) {
    if (t < 20) {
        return t + 1;
    }
    uint64_t next = t;
    for (int k = (int)(20 * log10(t)); next <= t; k++) {
        next = (uint64_t)round(pow(10, k / 20.0));
    }
    return next;
}
