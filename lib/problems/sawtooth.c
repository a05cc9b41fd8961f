/* In units of `scale`, f′(x) is βx for x ≤ 1, and beyond it β(1 − the distance to the nearest peak 1 + jh).
 * Gradient descent with step h/β jumps from peak to peak, and sees only the largest slope: the worst case
 * without convexity (Abbaszadehpeivasti, de Klerk and Zamani 2021). */
#include "problems/analytic.h"

typedef struct sawtooth {
    double beta, h, scale;
    /* A sharp peak would multiply a rounding error by 1 + h at each step. So each is flat for this distance
     * on either side, which is as much as rounding can add up to. */
    double flat;
} sawtooth;

static double at_point(const rb_problem *problem, const double *point, double *g,
                       __attribute__((unused)) double *scratch) {
    const sawtooth *saw = problem->state;
    double x = *point / saw->scale, slope = x, f = x * x / 2;
    if (x > 1) {
        double teeth = rint((x - 1) / saw->h), past_peak = x - 1 - teeth * saw->h;
        double dip = fmin(fmax(0, fabs(past_peak) - saw->flat), 1), deepest = saw->h / 2 - saw->flat;
        slope = 1 - dip;
        f = x - 0.5 - teeth * deepest * deepest - copysign(dip * dip / 2, past_peak);
    }
    *g = saw->beta * saw->scale * slope;
    return saw->beta * saw->scale * saw->scale * f;
}

static rb_problem *build(const rb_request *request, rb_error *error) {
    static const rb_oracles oracles = {.at_point = at_point, .free_state = free};
    const rb_values *values = request->values;
    sawtooth saw = {rb_number(values, "beta"), rb_number(values, "h"), rb_number(values, "scale")};
    if (saw.h > 2) {
        rb_fail(error, RB_BAD_INPUT, "'h' is %g, but can be at most 2, or the slope turns negative", saw.h);
        return NULL;
    }
    double teeth = rb_number(values, "teeth"), start = 1 + teeth * saw.h;
    saw.flat = fmin(saw.h / 4, 2 * DBL_EPSILON * start * (teeth + 1));
    rb_problem *problem = rb_analytic_new(&oracles, sizeof saw, 1, error);
    if (problem) {
        *(sawtooth *)problem->state = saw;
        problem->facts.beta = saw.beta;
        rb_set_optimum_at_origin(problem, start * saw.scale);
    }
    return problem;
}

const rb_problem_type rb_sawtooth = {
    .name = "sawtooth",
    .summary = "A slope with teeth: the worst case of gradient descent without convexity",
    .parameters =
        {
            RB_BETA_PARAMETER,
            {"h", RB_POSITIVE, "min(1, S/T)", "the distance between peaks; the default fits the step"},
            {"teeth", RB_INDEX, "T - 1", "the number of teeth below the start"},
            {"scale", RB_POSITIVE, "1", "the unit of length: the function is scale^2 f(x/scale)"},
        },
    .build = build,
};
