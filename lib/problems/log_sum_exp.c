/* f(x) = ρ·log Σexp((aᵢ·x + bᵢ)/ρ). Its Hessian is the covariance of the aᵢ under the softmax, over ρ, so
 * that β = G²/ρ. */
#include <cblas.h>

#include "kernels/kernels.h"
#include "problems/minimum.h"
#include "problems/pieces.h"

static void evaluate(const rb_problem *problem, const rb_query *query) {
    const rb_pieces *pieces = problem->state;
    double *weights = query->scratch, rho = pieces->temperature;
    rb_lanes largest, total;
    rb_pieces_at(problem, query->x, weights);
    rb_kernel()->softmax(weights, &largest, &total, weights, rho, pieces->count, query->x->width);
    RB_EACH_LANE (k, query->x) {
        (*query->f)[k] = largest[k] + rho * log(total[k]);
    }
    if (query->g) {
        rb_pieces_mix(problem, query->g, weights);
    }
}

static double weight_at_origin(const rb_pieces *pieces, double offset) {
    return exp(offset / pieces->temperature);
}

/* Makes ∇f(0) = 0 and f(0) = 0. The offsets are drawn on the scale of the temperature, so no weight vanishes.
 */
static void move_optimum_to_origin(rb_problem *problem) {
    rb_pieces *pieces = problem->state;
    cblas_dscal((int)pieces->count, pieces->temperature / rb_largest_entry(pieces->offsets, pieces->count),
                pieces->offsets, 1);
    double f0 = pieces->temperature * log(rb_pieces_centre(problem, weight_at_origin));
    for (size_t i = 0; i < pieces->count; i++) {
        pieces->offsets[i] -= f0;
    }
}

static rb_problem *build(const rb_request *request, rb_error *error) {
    static const rb_oracles oracles = {.evaluate = evaluate, .certify = rb_find_minimum, .free_state = free};
    rb_problem *problem = rb_pieces_new(&oracles, request, error);
    if (!problem) {
        return NULL;
    }
    rb_pieces *pieces = problem->state;
    double rho = pieces->temperature = rb_number(request->values, "temperature");
    if (pieces->drawn) {
        move_optimum_to_origin(problem);
    }
    if (!rb_pieces_finish(problem, request->values, error)) {
        return NULL;
    }
    rb_facts *facts = &problem->facts;
    problem->cost = 2 * problem->cost + 20 * (double)pieces->count;
    facts->beta = rb_round_up((long double)facts->G * facts->G / rho);
    facts->f_size += 2 * rho * (1 + log((double)pieces->count));
    if (pieces->drawn) {
        /* ∇f(0) is 0 only up to rounding, and the curvature there is about G²/(ρd). */
        facts->x_error = 16 * DBL_EPSILON * facts->d * rho / facts->G;
    }
    return problem;
}

const rb_problem_type rb_log_sum_exp = {
    .name = "log-sum-exp",
    .summary = "The smoothed maximum of several affine functions",
    .flags = RB_RANDOM,
    .parameters = {RB_PIECES_PARAMETERS,
                   {"temperature", RB_POSITIVE, "1", "the smoothing: beta is G^2/temperature"}},
    .build = build,
};
