/* f(x) = Σwᵢfᵢ(x) with wᵢ ≥ 0. It is convex if every part is, and β, μ and G add up like f. */
#include <cblas.h>
#include <string.h>

#include "problems/minimum.h"
#include "problems/parts.h"

static double at_point(const rb_problem *problem, const double *x, double *g, double *scratch) {
    const rb_parts *parts = problem->state;
    const double *w = parts->numbers;
    double f = 0, *part_g = scratch + parts->scratch;
    memset(g, 0, problem->dimension * sizeof(double));
    for (size_t i = 0; i < parts->count; i++) {
        if (w[i] > 0) {
            f += w[i] * rb_part_at(parts->items[i], x, part_g, scratch);
            cblas_daxpy((int)problem->dimension, w[i], part_g, 1, g, 1);
        }
    }
    return f;
}

static void add_up_facts(const rb_parts *parts, rb_facts *facts) {
    long double beta = 0, G = 0, G_max = 0, mu = 0;
    facts->traits = RB_CONVEX | RB_QUADRATIC;
    facts->f_star_low = facts->f_size = 0;
    for (size_t i = 0; i < parts->count; i++) {
        const rb_facts *part = &parts->items[i]->facts;
        long double w = parts->numbers[i];
        if (w > 0) {
            facts->traits &= part->traits;
            beta += w * part->beta;
            mu += w * rb_global_mu(parts->items[i]);
            G += w * rb_global_G(parts->items[i]);
            G_max += w * part->G_max;
            facts->f_star_low += (double)w * part->f_star_low;
            facts->f_size += (double)w * fmax(part->f_size, 0);
        }
    }
    facts->beta = rb_round_up(beta);
    facts->mu = facts->traits & RB_CONVEX ? -rb_round_up(-mu) : NAN;
    facts->G = rb_round_up(G);
    facts->G_max = isnan(facts->G) ? NAN : rb_round_up(G_max);
}

static rb_problem *build(const rb_request *request, rb_error *error) {
    static const rb_oracles oracles = {
        .at_point = at_point, .certify = rb_find_minimum, .free_state = rb_parts_free};
    size_t rows = 0, columns = 0, count = request->part_count;
    const double *weights = rb_array(request->values, "weights", &rows, &columns);
    if (weights && rows * columns != count) {
        rb_fail(error, RB_BAD_INPUT, "'weights' has %zu numbers, but needs one for each of the %zu parts",
                rows * columns, count);
        return NULL;
    }
    rb_problem *problem = rb_whole_of_equals(&oracles, request, count, error);
    if (!problem) {
        return NULL;
    }
    rb_parts *parts = problem->state;
    for (size_t i = 0; i < count; i++) {
        parts->numbers[i] = weights ? weights[i] : 1;
        if (parts->numbers[i] < 0) {
            rb_fail(error, RB_BAD_INPUT, "entry %zu of 'weights' must be at least 0", i + 1);
            return rb_abandon(problem);
        }
    }
    add_up_facts(parts, &problem->facts);
    return rb_try_parts_minimisers(problem, error) ? rb_abandon(problem) : problem;
}

const rb_problem_type rb_sum = {
    .name = "sum",
    .summary = "A weighted sum of problems",
    .flags = RB_HAS_PARTS,
    .parameters = {{"weights", RB_ARRAY, NULL, "a weight for each part; 1 without it"}},
    .build = build,
};
