#include "problems/placement.h"

#include <string.h>

#include "problems/analytic.h"

/* R, and being a worst case or the instance of a lower bound, go with the default start and set. */
static void forget_start(rb_facts *facts) {
    facts->traits &= ~(uint64_t)(RB_CHAIN | RB_MAX_NORM);
    facts->R = facts->gap0 = facts->exact = facts->exact_low = facts->exact_high = NAN;
}

/* An R that is given beside a start is a bound on the distance, and must be true. */
static rb_status keep_given_R(rb_problem *problem, double R, rb_error *error) {
    double distance = rb_distance(problem->start, problem->minimiser, problem->dimension);
    if (distance > R * (1 + 4 * DBL_EPSILON)) {
        return rb_fail(error, RB_BAD_INPUT,
                       "'start' is %.12g from the minimiser, but 'R' is %.12g; raise 'R' or leave it out",
                       distance, R);
    }
    problem->facts.R = R;
    return RB_OK;
}

rb_status rb_apply_start(rb_problem *problem, const rb_spec *spec, const rb_values *values, rb_error *error) {
    if (!spec->start) {
        return RB_OK;
    }
    if (spec->start_count != 1 && spec->start_count != problem->dimension) {
        return rb_fail(error, RB_BAD_INPUT,
                       "'start' has %zu numbers, but the dimension is %zu; give that many, or one for all",
                       spec->start_count, problem->dimension);
    }
    for (size_t j = 0; j < problem->dimension; j++) {
        problem->start[j] = spec->start[spec->start_count == 1 ? 0 : j];
        if (!isfinite(problem->start[j])) {
            return rb_fail(error, RB_BAD_INPUT, "entry %zu of 'start' must be finite", j + 1);
        }
    }
    forget_start(&problem->facts);
    if (rb_given(values, "R") && !isnan(problem->facts.x_error)) {
        return keep_given_R(problem, rb_number(values, "R"), error);
    }
    return RB_OK;
}

/* Projects the start. One that the user gave may move by no more than rounding. */
static rb_status make_start_feasible(rb_problem *problem, bool given, rb_error *error) {
    const rb_constraint *set = problem->constraint;
    size_t d = problem->dimension;
    double *before = rb_allocate(2 * d, sizeof(double), error);
    if (!before) {
        return error->status;
    }
    memcpy(before, problem->start, d * sizeof(double));
    set->type->project(set, problem->start, before + d);
    double moved = rb_distance(before, problem->start, d);
    free(before);
    if (given && moved > 1e-12 * set->reach) {
        return rb_fail(error, RB_BAD_INPUT,
                       "'start' lies %.3g outside the %s; give a point inside it, or leave 'start' out",
                       moved, set->type->name);
    }
    return RB_OK;
}

static const char *why_no_constraint(const rb_problem *problem) {
    if (problem->constraint || (problem->facts.traits & RB_INEQUALITIES)) {
        return "has constraints of its own";
    }
    if (!(problem->facts.traits & RB_CONVEX)) {
        return "is not known to be convex, so its optimum on a set cannot be certified";
    }
    return problem->oracles->prox ? "has a proximal map of its own" : NULL;
}

rb_status rb_apply_constraint(rb_problem *problem, const rb_spec *spec, const rb_scope *scope,
                              rb_error *error) {
    if (!spec->constraint) {
        return problem->constraint && spec->start ? make_start_feasible(problem, true, error) : RB_OK;
    }
    const char *why = why_no_constraint(problem);
    if (why) {
        return rb_fail(error, RB_BAD_INPUT, "%s %s; leave 'constraint' out", spec->type->name, why);
    }
    if (rb_attach_constraint(problem, spec->constraint, spec->constraint_arguments, scope, error)) {
        return error->status;
    }
    forget_start(&problem->facts); /* certifying finds out whether the free optimum lies in the set */
    if (!spec->start && strcmp(spec->constraint->name, "simplex") == 0) {
        memset(problem->start, 0, problem->dimension * sizeof(double)); /* projects to the centre */
    }
    return make_start_feasible(problem, spec->start, error);
}
