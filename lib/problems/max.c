/* f(x) = max fᵢ(x), with the subgradient of the first largest part. It is convex if every part is, with the
 * least μ and the largest G, and has no β. */
#include <string.h>

#include "problems/minimum.h"
#include "problems/parts.h"

static double at_point(const rb_problem *problem, const double *x, double *g, double *scratch) {
    const rb_parts *parts = problem->state;
    double largest = rb_part_at(parts->items[0], x, g, scratch), *part_g = scratch + parts->scratch;
    for (size_t i = 1; i < parts->count; i++) {
        double f = rb_part_at(parts->items[i], x, part_g, scratch);
        if (f > largest || isnan(f)) {
            largest = f;
            memcpy(g, part_g, problem->dimension * sizeof(double));
        }
    }
    return largest;
}

/* Unlike fmax, this is unknown where either side is. */
static double larger(double a, double b) {
    return isnan(a) || a > b ? a : b;
}

static rb_problem *build(const rb_request *request, rb_error *error) {
    static const rb_oracles oracles = {
        .at_point = at_point, .certify = rb_find_minimum, .free_state = rb_parts_free};
    rb_problem *problem = rb_whole_of_equals(&oracles, request, 0, error);
    if (!problem) {
        return NULL;
    }
    const rb_parts *parts = problem->state;
    rb_facts *facts = &problem->facts;
    facts->traits = RB_CONVEX;
    facts->G = facts->G_max = 0;
    for (size_t i = 0; i < parts->count; i++) {
        const rb_facts *part = &parts->items[i]->facts;
        facts->traits &= part->traits;
        facts->mu = facts->traits & RB_CONVEX ? fmin(facts->mu, rb_global_mu(parts->items[i])) : NAN;
        facts->G = larger(facts->G, rb_global_G(parts->items[i]));
        facts->G_max = isnan(facts->G) ? NAN : fmax(facts->G_max, part->G_max);
        facts->f_star_low = fmax(facts->f_star_low, part->f_star_low);
        facts->f_size = fmax(facts->f_size, part->f_size);
    }
    return rb_try_parts_minimisers(problem, error) ? rb_abandon(problem) : problem;
}

const rb_problem_type rb_max = {
    .name = "max",
    .summary = "The largest of several problems",
    .flags = RB_HAS_PARTS,
    .build = build,
};
