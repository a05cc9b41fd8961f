#include <ratebench/problem.h>

#include <cblas.h>
#include <glib.h>
#include <math.h>
#include <stdlib.h>

#include "kernels/kernels.h"
#include "problems/constrained.h"
#include "problems/optimum/rows.h"
#include "problems/start.h"

static const rb_facts unknown = {
    .n = 1,
    .beta = NAN,
    .mu = NAN,
    .G = NAN,
    .R = NAN,
    .D = NAN,
    .B = NAN,
    .G_max = NAN,
    .f_star = NAN,
    .f_star_low = NAN,
    .f0 = NAN,
    .gap0 = NAN,
    .f_size = NAN,
    .x_size = NAN,
    .x_error = NAN,
    .sample_beta = NAN,
    .sample_G = NAN,
    .sample_noise = NAN,
    .exact = NAN,
    .exact_low = NAN,
    .exact_high = NAN,
};

rb_problem *rb_problem_alloc(const rb_oracles *oracles, void *state, size_t dimension, rb_error *error) {
    rb_problem *problem = g_new(rb_problem, 1);
    *problem = (rb_problem){
        .oracles = oracles, .state = state, .dimension = dimension, .cost = dimension, .facts = unknown};
    problem->facts.d = dimension;
    if (!(problem->start = rb_allocate(dimension, sizeof(double), error)) ||
        !(problem->minimiser = rb_allocate(dimension, sizeof(double), error))) {
        rb_problem_free(problem);
        return NULL;
    }
    return problem;
}

void rb_problem_free(rb_problem *problem) {
    if (!problem) {
        return;
    }
    if (problem->oracles->free_state && problem->state) {
        problem->oracles->free_state(problem->state);
    }
    free(problem->constraint);
    free(problem->start);
    free(problem->minimiser);
    g_free(problem);
}

/* After the problem's own scratch comes room for each lane's point and its gradient. */
double *rb_problem_scratch(const rb_problem *problem, size_t width, rb_error *error) {
    return rb_allocate((problem->scratch + 2 * problem->dimension) * width, sizeof(double), error);
}

void rb_problem_evaluate(const rb_problem *problem, const rb_query *query) {
    if (problem->oracles->evaluate) {
        problem->oracles->evaluate(problem, query);
        return;
    }
    const rb_batch *x = query->x;
    size_t d = problem->dimension;
    double *points = query->scratch + problem->scratch * x->width, *g = points + d * x->width;
    if (x->width == 1) {
        (*query->f)[0] =
            problem->oracles->at_point(problem, x->data, query->g ? query->g->data : g, query->scratch);
        return;
    }
    rb_kernel()->take_apart(points, d, x);
    RB_EACH_LANE (k, x) {
        (*query->f)[k] = problem->oracles->at_point(problem, points + k * d, g + k * d, query->scratch);
    }
    if (query->g) {
        rb_kernel()->put_together(query->g, g, d);
    }
}

double rb_problem_at(const rb_problem *problem, const double *x, double *g, double *scratch) {
    rb_lanes f = {0};
    rb_batch point = rb_batch_over((double *)x, problem->dimension),
             slope = rb_batch_over(g, problem->dimension);
    int threads = problem->model ? rb_threads_for(problem->model->data) : 1;
    rb_problem_evaluate(problem, &(rb_query){&point, &f, g ? &slope : NULL, scratch, threads});
    return f[0];
}

rb_status rb_measure_start(rb_problem *problem, rb_error *error) {
    double *scratch = rb_problem_scratch(problem, 1, error);
    if (!scratch) {
        return error->status;
    }
    double f0 = rb_problem_at(problem, problem->start, NULL, scratch);
    free(scratch);
    f0 += problem->l1 * cblas_dasum((int)problem->dimension, problem->start, 1);
    problem->facts.f0 = f0 + problem->offset;
    problem->facts.gap0 = f0 - (problem->facts.f_star - problem->offset);
    return isfinite(f0) ? RB_OK
                        : rb_fail(error, RB_BAD_INPUT, "f overflows at the start: scale the problem down");
}

static rb_status measure_minimiser(rb_problem *problem, rb_error *error) {
    rb_facts *facts = &problem->facts;
    int d = (int)problem->dimension;
    facts->x_size = isnan(facts->x_error) && isnan(facts->R) ? NAN : cblas_dnrm2(d, problem->minimiser, 1);
    if (isnan(facts->R) && !isnan(facts->x_error)) {
        double *away = rb_allocate(d, sizeof *away, error);
        if (!away) {
            return error->status;
        }
        cblas_dcopy(d, problem->start, 1, away, 1);
        cblas_daxpy(d, -1, problem->minimiser, 1, away, 1);
        facts->R = cblas_dnrm2(d, away, 1) + facts->x_error;
        free(away);
    }
    return RB_OK;
}

/* What follows from the other facts. A function that is no finite sum is a sum of one term. */
static void complete(rb_facts *facts) {
    facts->f_size = fmax(facts->f_size, fabs(facts->f_star));
    facts->G_max = fmin(facts->G_max, facts->G);
    if (isnan(facts->mu) && (facts->traits & RB_CONVEX)) {
        facts->mu = 0;
    }
    if (facts->n == 1) {
        facts->sample_beta = facts->beta;
        facts->sample_G = facts->G;
        facts->sample_noise = facts->traits & (RB_CONSTRAINED | RB_COMPOSITE) ? NAN : 0;
    }
}

rb_status rb_problem_certify(rb_problem *problem, rb_error *error) {
    if (problem->oracles->certify && problem->oracles->certify(problem, error)) {
        return error->status;
    }
    if (problem->constraint && rb_certify_constrained(problem, error)) {
        return error->status;
    }
    complete(&problem->facts);
    return measure_minimiser(problem, error) ? error->status : rb_measure_start(problem, error);
}
