/* What the problem types "interpolant" and "worst-case" share. */
#pragma once

#include "problems/analytic.h"
#include "worst_case/terms.h"

/* The classes that have a worst function. */
extern const char *const rb_function_classes[];

/* clang-format off */
#define RB_CLASS_PARAMETERS \
    {"class", RB_WORD, "smooth-convex", "the class of functions", rb_function_classes}, \
    RB_BETA_PARAMETER, \
    {"mu", RB_POSITIVE, "0.1", "the strong convexity, in the class smooth-strongly-convex"}, \
    RB_G_PARAMETER, \
    {"R", RB_POSITIVE, "1", "a bound on the distance from the start to the minimiser"}, \
    {"gap0", RB_POSITIVE, "1", "a bound on the first gap, which replaces R in the class smooth"}
/* clang-format on */

/* Reads those parameters. */
rb_question rb_question_from(const rb_values *values);

/* A member of the class, which starts at the first row. Fails if that is beyond R, or a slope beyond G. */
rb_problem *rb_interpolant_new(const rb_terms *terms, const rb_data *points, rb_error *error);
