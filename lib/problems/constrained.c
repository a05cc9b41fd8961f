#include "problems/constrained.h"

#include <cblas.h>
#include <float.h>
#include <math.h>

#include "problems/fitted.h"
#include "problems/optimum/solvers.h"

/* ‖∇f(x)‖ ≤ ‖∇f(p)‖ + beta·‖x − p‖, with p the start or the origin. */
static void bound_gradient(rb_enclosure *enclosure, rb_problem *problem) {
    rb_facts *facts = &problem->facts;
    size_t d = problem->dimension;
    double *origin = memset(enclosure->work[0], 0, d * sizeof *origin), *g = enclosure->g;
    const double *points[] = {problem->start, origin};
    double distances[] = {problem->constraint->diameter, problem->constraint->reach};
    if (facts->traits & RB_LOCAL_G && isfinite(facts->beta)) {
        facts->traits &= ~(uint64_t)RB_LOCAL_G;
        facts->G = facts->G_max = NAN;
    }
    double G = NAN, G_max = NAN, up = 1 + 16 * DBL_EPSILON;
    for (size_t k = 0; k < G_N_ELEMENTS(points); k++) {
        rb_problem_at(problem, points[k], g, enclosure->scratch);
        G = fmin(G, up * (cblas_dnrm2(d, g, 1) + facts->beta * distances[k]));
        G_max = fmin(G_max, up * (fabs(g[cblas_idamax(d, g, 1)]) + facts->beta * distances[k]));
    }
    if (isnan(facts->G) && G > 0) {
        facts->G = G;
    }
    if (isnan(facts->G_max)) {
        facts->G_max = fmin(G_max, facts->G);
    }
}

/* The minimiser is worth trying even where the facts no longer vouch for it. */
static bool keeps_its_optimum(rb_enclosure *enclosure) {
    const rb_problem *problem = enclosure->problem;
    size_t d = problem->dimension;
    rb_try_point(enclosure, problem->minimiser);
    cblas_daxpy(d, -1, problem->minimiser, 1, enclosure->point, 1);
    bool is_inside = cblas_dnrm2(d, enclosure->point, 1) <= 16 * DBL_EPSILON * problem->constraint->reach;
    return is_inside && !isnan(problem->facts.f_star) &&
           !(isnan(problem->facts.x_error) && isnan(problem->facts.R));
}

rb_status rb_certify_constrained(rb_problem *problem, rb_error *error) {
    rb_facts *facts = &problem->facts;
    g_auto(rb_pool) pool = {error};
    rb_enclosure enclosure;
    if (rb_enclosure_take(&pool, problem, &enclosure)) {
        return pool.status;
    }
    bound_gradient(&enclosure, problem);
    if (keeps_its_optimum(&enclosure)) {
        return RB_OK;
    }
    enclosure.low = fmax(enclosure.low, facts->f_star_low);
    rb_status status = rb_solve(&enclosure, error);
    facts->R = facts->sample_noise = NAN;
    facts->remark[0] = '\0';
    problem->model ? rb_fitted_record(&enclosure, problem) : rb_enclosure_record(&enclosure, problem);
    return status;
}
