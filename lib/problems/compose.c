/* f(x) = f₁(f₂(x)), where f₁ has one variable. G is G₁G₂, and f″ = f₁″·∇f₂∇f₂ᵀ + f₁′·f₂″ gives β. */
#include <cblas.h>
#include <string.h>

#include "problems/minimum.h"
#include "problems/parts.h"

enum { OUTER, INNER };

static double at_point(const rb_problem *problem, const double *x, double *g, double *scratch) {
    const rb_parts *parts = problem->state;
    double u = rb_part_at(parts->items[INNER], x, g, scratch), slope = 0;
    double f = rb_part_at(parts->items[OUTER], &u, &slope, scratch);
    cblas_dscal((int)problem->dimension, slope, g, 1);
    return f;
}

/* A convex f₁ that rises at the least value of f₂ rises on all its values. Then f is convex if f₂ is, and has
 * the minimiser of f₂. */
static rb_status carry_optimum(rb_problem *problem, rb_error *error) {
    const rb_parts *parts = problem->state;
    const rb_problem *outer = parts->items[OUTER], *inner = parts->items[INNER];
    double *scratch = rb_problem_scratch(outer, 1, error), slope = 0;
    if (!scratch) {
        return error->status;
    }
    rb_facts *facts = &problem->facts;
    double low = rb_part_at(outer, &inner->facts.f_star_low, &slope, scratch);
    if ((outer->facts.traits & RB_CONVEX) && isfinite(inner->facts.f_star_low) && slope >= 0) {
        facts->traits = inner->facts.traits & RB_CONVEX;
        facts->f_star_low = low;
        facts->f_star = rb_part_at(outer, &inner->facts.f_star, &slope, scratch);
        facts->f_size = fmax(outer->facts.f_size, 0) + slope * inner->facts.f_size;
        facts->x_error = inner->facts.x_error;
        memcpy(problem->minimiser, inner->minimiser, inner->dimension * sizeof(double));
    }
    free(scratch);
    return RB_OK;
}

static rb_problem *build(const rb_request *request, rb_error *error) {
    static const rb_oracles oracles = {
        .at_point = at_point, .certify = rb_find_minimum, .free_state = rb_parts_free};
    if (request->part_count != 2 || request->parts[OUTER]->dimension != 1) {
        rb_fail(error, RB_BAD_INPUT, "'of' must list two problems, the outer one first and of dimension 1");
        return NULL;
    }
    const rb_problem *outer = request->parts[OUTER], *inner = request->parts[INNER];
    rb_problem *problem = rb_whole_new(&oracles, request, inner->dimension, 0, error);
    if (!problem) {
        return NULL;
    }
    memcpy(problem->start, inner->start, inner->dimension * sizeof(double));
    long double G1 = rb_global_G(outer), G2 = rb_global_G(inner);
    problem->facts.G = rb_round_up(G1 * G2);
    problem->facts.G_max = isnan(problem->facts.G) ? NAN : rb_round_up(G1 * inner->facts.G_max);
    problem->facts.beta = rb_round_up(outer->facts.beta * G2 * G2 + G1 * inner->facts.beta);
    return carry_optimum(problem, error) ? rb_abandon(problem) : problem;
}

const rb_problem_type rb_compose = {
    .name = "compose",
    .summary = "A problem of one variable, applied to the value of another",
    .flags = RB_HAS_PARTS,
    .build = build,
};
