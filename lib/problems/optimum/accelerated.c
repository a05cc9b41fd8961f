/* FISTA, restarted when the step opposes the momentum (O'Donoghue, Candès 2015). Gradients are also taken
 * outside the set, so every tenth iterate is tried on its own. */
#include <math.h>

#include "problems/optimum/solvers.h"

rb_status rb_solve_accelerated(rb_enclosure *enclosure, rb_error *error) {
    const rb_problem *problem = enclosure->problem;
    size_t d = problem->dimension;
    g_auto(rb_pool) pool = {error};
    double *x = rb_take(&pool, d), *y = rb_take(&pool, d), *next = rb_take(&pool, d), *g = rb_take(&pool, d);
    if (pool.status) {
        return pool.status;
    }
    memcpy(x, enclosure->best, d * sizeof *x);
    memcpy(y, x, d * sizeof *x);
    double eta = 1 / problem->facts.beta, momentum_age = 0;
    rb_progress progress = {INFINITY};
    size_t allowed = rb_iterations_allowed(problem->cost + 30.0 * d);
    for (size_t k = 1; k <= allowed && !rb_is_within(enclosure, RB_CLOSED); k++) {
        rb_problem_at(problem, y, g, enclosure->scratch);
        for (size_t j = 0; j < d; j++) {
            next[j] = y[j] - eta * g[j];
        }
        rb_proximal_point(problem, eta * problem->l1, next, g);
        double opposition = 0;
        for (size_t j = 0; j < d; j++) {
            opposition += (y[j] - next[j]) * (next[j] - x[j]);
        }
        momentum_age = opposition > 0 ? 0 : momentum_age + 1;
        for (size_t j = 0; j < d; j++) {
            y[j] = next[j] + momentum_age / (momentum_age + 3) * (next[j] - x[j]);
            x[j] = next[j];
        }
        if (k % 10 == 0) {
            rb_try_point(enclosure, x);
            if (rb_has_stalled(enclosure, k, &progress)) {
                break;
            }
        }
    }
    return RB_OK;
}
