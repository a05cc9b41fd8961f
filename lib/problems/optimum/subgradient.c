/* Projected subgradient steps in stages of one step length each. A stage's mean point is tried, and so is
 * its mean tangent; the two are within O(1/√steps) of each other. */
#include <cblas.h>
#include <math.h>

#include "problems/optimum/solvers.h"

enum { STAGES = 12 };

static void run_stage(rb_enclosure *enclosure, size_t steps, double distance, double *const vectors[3]) {
    const rb_problem *problem = enclosure->problem;
    size_t d = problem->dimension;
    double *x = vectors[0], *mean_x = vectors[1], *mean_g = vectors[2], *g = enclosure->g, eta = 0;
    long double level = 0;
    memcpy(x, enclosure->best, d * sizeof *x);
    memset(mean_x, 0, d * sizeof *x);
    memset(mean_g, 0, d * sizeof *x);
    for (size_t k = 0; k < steps; k++) {
        level += rb_problem_at(problem, x, g, enclosure->scratch) - cblas_ddot(d, g, 1, x, 1);
        cblas_daxpy(d, 1.0 / steps, x, 1, mean_x, 1);
        cblas_daxpy(d, 1.0 / steps, g, 1, mean_g, 1);
        eta = k == 0 ? distance / ((cblas_dnrm2(d, g, 1) + problem->l1) * sqrt(steps)) : eta;
        cblas_daxpy(d, -eta, g, 1, x, 1);
        rb_proximal_point(problem, eta * problem->l1, x, enclosure->work[0]);
    }
    rb_try_point(enclosure, x);
    rb_try_point(enclosure, mean_x);
    double value = level / steps + problem->offset + cblas_ddot(d, mean_g, 1, mean_x, 1);
    rb_try_minorant(enclosure, mean_x, value, mean_g, 0);
}

rb_status rb_solve_subgradient(rb_enclosure *enclosure, rb_error *error) {
    const rb_problem *problem = enclosure->problem;
    size_t d = problem->dimension, steps = rb_iterations_allowed(problem->cost + 30.0 * d) / STAGES / 4;
    g_auto(rb_pool) pool = {error};
    double *const vectors[] = {rb_take(&pool, d), rb_take(&pool, d), rb_take(&pool, d)};
    for (int stage = 0; stage < STAGES && !pool.status && !rb_is_within(enclosure, RB_SETTLED); stage++) {
        run_stage(enclosure, steps, 2 * problem->constraint->diameter * pow(0.4, stage), vectors);
    }
    return pool.status;
}
