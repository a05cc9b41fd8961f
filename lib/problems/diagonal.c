#include "problems/diagonal.h"

#include <stdlib.h>
#include <string.h>

#include "problems/analytic.h"
#include "problems/model.h"
#include "problems/start.h"

static void evaluate(const rb_problem *problem, const rb_query *query) {
    rb_diagonal_evaluate(problem->state, query);
}

static const rb_oracles oracles = {.evaluate = evaluate, .free_state = free};

rb_problem *rb_diagonal_problem(const rb_problem *original, const double *curvature, const double *start,
                                size_t dimension, rb_error *error) {
    double *state = rb_allocate(dimension, sizeof(double), error);
    rb_problem *problem = state ? rb_problem_alloc(&oracles, state, dimension, error) : NULL;
    if (problem) {
        memcpy(state, curvature, dimension * sizeof(double));
        memcpy(problem->start, start, dimension * sizeof(double));
        problem->cost = dimension;
        problem->facts = original->facts;
        problem->offset = original->facts.f_star;
    }
    return problem && rb_measure_start(problem, error) ? rb_abandon(problem) : problem;
}
