/* f(x) = max(aᵢ·x + bᵢ), with the subgradient of the first largest piece. */
#include <string.h>

#include "problems/minimum.h"
#include "problems/pieces.h"

static double at_point(const rb_problem *problem, const double *x, double *g, double *scratch) {
    const rb_pieces *pieces = problem->state;
    size_t first = rb_pieces_at(problem, x, scratch);
    memcpy(g, pieces->slopes + first * problem->dimension, problem->dimension * sizeof(double));
    return scratch[first];
}

static double is_active(__attribute__((unused)) const rb_pieces *pieces, double offset) {
    return offset == 0;
}

static rb_problem *build(const rb_request *request, rb_error *error) {
    static const rb_oracles oracles = {.at_point = at_point, .certify = rb_find_minimum, .free_state = free};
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
