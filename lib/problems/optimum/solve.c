#include "problems/optimum/program.h"
#include "problems/optimum/solvers.h"

enum { BUNDLE_LIMIT = 1000, SOLVERS = 3 };

static rb_status newton_rotated(rb_enclosure *enclosure, rb_error *error) {
    return rb_solve_rotated(enclosure, rb_solve_newton, error);
}

static rb_status interior_rotated(rb_enclosure *enclosure, rb_error *error) {
    return rb_solve_rotated(enclosure, rb_solve_interior, error);
}

typedef struct plan {
    rb_solver *solvers[SOLVERS]; /* with gaps */
} plan;

static plan plan_for(const rb_enclosure *enclosure) {
    const rb_problem *problem = enclosure->problem;
    bool is_small = problem->dimension <= RB_SMALL;
    bool is_free = enclosure->model && !problem->constraint && problem->l1 == 0;
    if (is_free && enclosure->model->loss != RB_HINGE_LOSS) {
        return (plan){{rb_solve_newton, newton_rotated}};
    }
    rb_solver *interior = rb_form_obstacle(problem) ? NULL : rb_solve_interior;
    bool has_margins = enclosure->model && enclosure->model->loss == RB_HINGE_LOSS;
    bool is_round = problem->constraint && problem->constraint->type == &rb_ball;
    if (has_margins && (is_free || is_round)) {
        rb_solver *rotated = is_free ? interior_rotated : NULL;
        rb_solver *ascent =
            enclosure->model->ridge > 0 || is_round || !interior ? rb_solve_dual_ascent : NULL;
        return is_small ? (plan){{interior, rotated, ascent}} : (plan){{ascent, interior, rotated}};
    }
    rb_solver *bundle = problem->constraint && problem->dimension <= BUNDLE_LIMIT ? rb_solve_bundle : NULL;
    if (!(problem->facts.beta > 0)) {
        return interior ? (plan){{interior}} : (plan){{bundle, rb_solve_subgradient}};
    }
    /* A beta that is far too large for the set slows FISTA down, but not the cutting planes. */
    return is_small && interior ? (plan){{interior, rb_solve_accelerated}}
                                : (plan){{rb_solve_accelerated, interior ? interior : bundle}};
}

rb_status rb_solve(rb_enclosure *enclosure, rb_error *error) {
    plan chosen = plan_for(enclosure);
    rb_status status = RB_OK;
    bool is_done = rb_is_within(enclosure, 0);
    for (size_t k = 0; k < SOLVERS && !status && !is_done; k++) {
        if (chosen.solvers[k]) {
            status = chosen.solvers[k](enclosure, error);
            is_done = rb_is_within(enclosure, RB_SETTLED) || enclosure->attainment == RB_SEPARATED;
        }
    }
    return status;
}
