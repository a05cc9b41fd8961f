/* f(x) = max(aᵢ·x + bᵢ), with the subgradient of the first largest piece. */
#include <string.h>

#include "problems/minimum.h"
#include "problems/pieces.h"

static void evaluate(const rb_problem *problem, const rb_query *query) {
    const rb_pieces *pieces = problem->state;
    const double *values = query->scratch;
    size_t width = query->x->width;
    rb_pieces_at(problem, query->x, query->scratch);
    RB_EACH_LANE (k, query->x) {
        size_t first = 0;
        double largest = values[k];
        for (size_t i = 1; i < pieces->count; i++) {
            first = values[i * width + k] > largest ? i : first;
            largest = values[i * width + k] > largest ? values[i * width + k] : largest;
        }
        (*query->f)[k] = largest;
        if (query->g) {
            rb_set_lane(query->g, k, pieces->slopes + first * problem->dimension);
        }
    }
}

static double is_active(__attribute__((unused)) const rb_pieces *pieces, double offset) {
    return offset == 0;
}

static rb_problem *build(const rb_request *request, rb_error *error) {
    static const rb_oracles oracles = {.evaluate = evaluate, .certify = rb_find_minimum, .free_state = free};
    rb_problem *problem = rb_pieces_new(&oracles, request, error);
    if (!problem) {
        return NULL;
    }
    rb_pieces *pieces = problem->state;
    if (pieces->drawn) {
        /* d + 1 pieces meet at 0 with slopes that add up to 0, which makes 0 the minimiser. */
        memset(pieces->offsets, 0, (problem->dimension + 1) * sizeof(double));
        rb_pieces_centre(problem, is_active);
    }
    return rb_pieces_finish(problem, request->values, error);
}

const rb_problem_type rb_max_affine = {
    .name = "max-affine",
    .summary = "The largest of several affine functions",
    .flags = RB_RANDOM,
    .parameters = {RB_PIECES_PARAMETERS},
    .build = build,
};
