#include "problems/travel.h"

#include <math.h>

#include <ratebench/run.h>

static double slope_at_point(__attribute__((unused)) const rb_problem *problem, const double *x, double *g,
                             __attribute__((unused)) double *scratch) {
    g[0] = 1;
    return x[0];
}

/* A recipe that fails here fails on the real problem too, where the message belongs. */
static double distance_down(const rb_problem *slope, const rb_context *context) {
    rb_error unreported;
    if (!rb_recipe_suits(context->recipe, slope, context->calculator, &unreported)) {
        return NAN;
    }
    rb_job job = {.problem = slope,
                  .recipes = context->recipe,
                  .lanes = 1,
                  .horizon = context->horizon,
                  .calculator = context->calculator};
    rb_run *run = rb_run_new(&job, &unreported);
    if (!run) {
        return NAN;
    }
    uint64_t t = 0;
    while (t < context->horizon && !rb_run_step(run, &unreported)) {
        t++;
    }
    double distance = t == context->horizon ? -run->x->data[0] : NAN;
    rb_run_free(run);
    return distance;
}

rb_status rb_measure_travel(const rb_facts *facts, const rb_context *context, double *S, rb_error *error) {
    static const rb_oracles oracles = {.at_point = slope_at_point};
    if (!(context->recipe->method->flags & RB_FIXED_STEPS)) {
        return RB_OK;
    }
    rb_problem *slope = rb_problem_alloc(&oracles, NULL, 1, error);
    if (!slope) {
        return error->status;
    }
    slope->facts = *facts;
    slope->facts.traits &= RB_CONVEX;
    double travel = facts->beta * distance_down(slope, context);
    rb_problem_free(slope);
    if (isfinite(travel) && travel > 0) {
        *S = travel;
    }
    return RB_OK;
}
