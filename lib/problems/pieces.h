/* The affine pieces aᵢ·x + bᵢ of which max-affine and log-sum-exp are made. */
#pragma once

#include "problems/analytic.h"

/* clang-format off */
#define RB_PIECES_PARAMETERS \
    {"matrix", RB_ARRAY, NULL, "a row of slopes for each piece; without it they are drawn from the seed"}, \
    {"offsets", RB_ARRAY, NULL, "the value of each row of 'matrix' at 0; 0 without it"}, \
    RB_DIMENSION_PARAMETER("10"), \
    {"pieces", RB_COUNT, "4*dimension", "how many pieces to draw"}, \
    RB_G_PARAMETER, \
    RB_R_PARAMETER
/* clang-format on */

/* The state of such a problem. */
typedef struct rb_pieces {
    size_t count;
    bool drawn;
    double temperature; /* of log-sum-exp */
    double *slopes, *offsets;
    double storage[];
} rb_pieces;

/* A convex problem with the pieces that were given, or else with normal slopes and offsets from −GR/3
 * to 0. The caller moves the optimum of drawn pieces to 0, and then calls rb_pieces_finish. */
rb_problem *rb_pieces_new(const rb_oracles *oracles, const rb_request *request, rb_error *error);

/* Scales drawn slopes to G, and sets G, G_max and the start. */
rb_problem *rb_pieces_finish(rb_problem *problem, const rb_values *values, rb_error *error);

/* Subtracts from every slope their mean under the weights weight(bᵢ), and returns the weights' sum. */
double rb_pieces_centre(rb_problem *problem, double (*weight)(const rb_pieces *pieces, double offset));

/* The value of each piece at x, with the lanes innermost. */
void rb_pieces_at(const rb_problem *problem, const rb_batch *x, double *values);

/* g = Σ weightᵢ·aᵢ */
void rb_pieces_mix(const rb_problem *problem, rb_batch *g, const double *weights);
