#include <math.h>

#include "problems/optimum/program.h"
#include "problems/optimum/solvers.h"

typedef rb_status solver(rb_enclosure *enclosure, rb_error *error);

enum { BUNDLE_LIMIT = 300, SOLVERS = 3 };

static void choose_solvers(const rb_enclosure *enclosure, solver *chosen[SOLVERS]) {
    const rb_problem *problem = enclosure->problem;
    size_t d = problem->dimension;
    solver *interior = rb_form_obstacle(problem) ? NULL : rb_solve_interior, *first_order = NULL;
    bool has_margins = enclosure->model && enclosure->model->loss == RB_HINGE_LOSS;
    if (has_margins && !problem->constraint) {
        first_order = enclosure->model->ridge > 0 || !interior ? rb_solve_dual_ascent : NULL;
    } else if (problem->facts.beta > 0) {
        first_order = rb_solve_accelerated;
    } else if (!interior) {
        chosen[0] = d <= BUNDLE_LIMIT ? rb_solve_bundle : NULL;
        chosen[1] = rb_solve_subgradient;
        return;
    }
    chosen[0] = d <= RB_SMALL ? interior : first_order;
    chosen[1] = d <= RB_SMALL ? first_order : interior;
    /* A constant that is far too large for the set slows FISTA down, but not the cutting planes. */
    chosen[2] = problem->constraint && !interior && d <= BUNDLE_LIMIT ? rb_solve_bundle : NULL;
}

rb_status rb_solve(rb_enclosure *enclosure, rb_error *error) {
    solver *chosen[SOLVERS] = {NULL};
    choose_solvers(enclosure, chosen);
    rb_status status = RB_OK;
    for (size_t k = 0; k < SOLVERS && !status; k++) {
        if (chosen[k] && !rb_is_within(enclosure, k == 0 ? RB_CLOSED : RB_SETTLED)) {
            status = chosen[k](enclosure, error);
        }
    }
    return status;
}
