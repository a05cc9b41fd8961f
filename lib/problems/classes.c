/* The classes of functions, and a suite of cheap members for each. A member whose arguments do not already
 * give it the class's constants is scaled to them. */
#include "problems/analytic.h"
#include "problems/fitted.h"
#include "problems/types.h"

#define SMOOTH                                                                                               \
    {"beta", "beta"}, {                                                                                      \
        "R", "R"                                                                                             \
    }
#define STRONG                                                                                               \
    SMOOTH, {                                                                                                \
        "mu", "mu"                                                                                           \
    }
#define LIPSCHITZ                                                                                            \
    {"G", "G"}, {                                                                                            \
        "R", "R"                                                                                             \
    }
#define SMALL_DATA                                                                                           \
    {"rows", "48"}, {                                                                                        \
        "columns", "6"                                                                                       \
    }
#define FEW_PIECES                                                                                           \
    {"dimension", "4"}, {                                                                                    \
        "pieces", "8"                                                                                        \
    }

static const struct rb_member smooth_convex_suite[] = {
    {"huber", {&rb_huber, RB_ARGUMENTS(SMOOTH, {"mu", "0"})}},
    {"quadratic", {&rb_quadratic, RB_ARGUMENTS(SMOOTH, {"mu", "0"}, {"dimension", "1"})}},
    {"power-law", {&rb_power_law, RB_ARGUMENTS(SMOOTH, {"dimension", "256"})}},
    {"chain", {&rb_chain, RB_ARGUMENTS({"dimension", "31"})}},
    {"log-sum-exp", {&rb_log_sum_exp, RB_ARGUMENTS(FEW_PIECES, {"temperature", "0.02"})}},
    {"logistic", {&rb_logistic, RB_ARGUMENTS(SMALL_DATA, {"decay", "2"}, {"lambda", "1e-5"})}},
    {NULL},
};

static const struct rb_member smooth_strongly_convex_suite[] = {
    {"huber", {&rb_huber, RB_ARGUMENTS(STRONG)}},
    {"quadratic", {&rb_quadratic, RB_ARGUMENTS(STRONG, {"dimension", "1"})}},
    {"flat-quadratic", {&rb_quadratic, RB_ARGUMENTS(STRONG, {"spectrum", "mu"})}},
    {"spread-quadratic",
     {&rb_quadratic, RB_ARGUMENTS(STRONG, {"dimension", "64"}, {"spacing", "chebyshev"})}},
    {"cycle", {&rb_cycle}},
    {"log-sum-exp", {&rb_log_sum_exp, RB_ARGUMENTS(FEW_PIECES, {"temperature", "0.2"})}},
    {"logistic", {&rb_logistic, RB_ARGUMENTS(SMALL_DATA, {"decay", "1"}, {"lambda", "1e-5"})}},
    {NULL},
};

static const struct rb_member smooth_suite[] = {
    {"sawtooth", {&rb_sawtooth}},
    {"rastrigin", {&rb_rastrigin}},
    {"ripples", {&rb_rastrigin, RB_ARGUMENTS({"dimension", "1"}, {"bowl", "0.18"}, {"period", "0.07"})}},
    {"quadratic", {&rb_quadratic, RB_ARGUMENTS({"dimension", "1"}, {"mu", "0"})}},
    {"power-law", {&rb_power_law, RB_ARGUMENTS({"dimension", "256"}, {"s", "0.25"})}},
    {"logistic", {&rb_logistic, RB_ARGUMENTS(SMALL_DATA, {"decay", "2"}, {"lambda", "1e-5"})}},
    {NULL},
};

static const struct rb_member lipschitz_convex_suite[] = {
    {"max-norm", {&rb_max_norm, RB_ARGUMENTS(LIPSCHITZ)}},
    {"abs", {&rb_abs, RB_ARGUMENTS(LIPSCHITZ)}},
    {"l1-norm",
     {&rb_l1_norm, {(const rb_argument[]){{"weights", NULL, (const double[]){1, 2, 3, 5, 8}, 1, 5}}, 1}}},
    {"max-affine", {&rb_max_affine, RB_ARGUMENTS(LIPSCHITZ, {"dimension", "8"}, {"pieces", "16"})}},
    {"huber", {&rb_huber, RB_ARGUMENTS({"delta", "0.01"})}},
    {"soft-svm", {&rb_soft_svm, RB_ARGUMENTS(SMALL_DATA)}},
    {NULL},
};

static const rb_class smooth_convex = {
    .name = "smooth-convex",
    .summary = "Convex, with a beta-Lipschitz gradient",
    .metric = "gap",
    .parameters = {RB_BETA_PARAMETER, RB_R_PARAMETER},
    .suite = smooth_convex_suite,
};

static const rb_class smooth_strongly_convex = {
    .name = "smooth-strongly-convex",
    .summary = "mu-strongly convex, with a beta-Lipschitz gradient",
    .metric = "gap",
    .parameters = {RB_BETA_PARAMETER, {"mu", RB_POSITIVE, "0.1", "the strong convexity"}, RB_R_PARAMETER},
    .suite = smooth_strongly_convex_suite,
};

static const rb_class smooth = {
    .name = "smooth",
    .summary = "With a beta-Lipschitz gradient, and maybe not convex",
    .metric = "grad2_best",
    .parameters = {RB_BETA_PARAMETER, {"gap0", RB_POSITIVE, "1", "f at the start, less f*"}},
    .suite = smooth_suite,
};

static const rb_class lipschitz_convex = {
    .name = "lipschitz-convex",
    .summary = "Convex, with subgradients of norm at most G",
    .metric = "gap_mean",
    .parameters = {RB_G_PARAMETER, RB_R_PARAMETER},
    .suite = lipschitz_convex_suite,
};

const rb_class *const rb_classes[] = {&smooth_convex, &smooth_strongly_convex, &smooth, &lipschitz_convex,
                                      NULL};
