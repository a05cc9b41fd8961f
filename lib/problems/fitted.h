/* What the problems that fit a linear model to data have in common. */
#pragma once

#include <ratebench/catalogue.h>

#include "problems/optimum/enclosure.h"

/* The parameters of generated data. `noise` and the like are each type's own. */
#define RB_GENERATED_PARAMETERS                                                                              \
    {"rows", RB_COUNT, NULL, "of generated data (default 200)"},                                             \
        {"columns", RB_COUNT, NULL, "of generated data (default 20)"},                                       \
        {"density", RB_POSITIVE, "1", "the share of a generated row that is not 0"}, {                       \
        "decay", RB_NON_NEGATIVE, "0", "generated column j is scaled by j^-decay"                            \
    }

/* A problem's objective, and how its labels are drawn if no data is given. */
typedef struct rb_fit {
    rb_loss loss;
    double ridge, l1;
    double noise;   /* the deviation of what is added to a·w, which has deviation 1 */
    double margin;  /* each row is moved this far from the plane a·w = 0 */
    double support; /* the share of w that is not 0 */
} rb_fit;

rb_data *rb_generate_data(const rb_request *request, const rb_fit *fit, rb_error *error);

/* The problem of minimising the mean loss. Its oracles evaluate with rb_fitted_evaluate, and release the
 * state, which begins with the model, with rb_fitted_free. */
rb_problem *rb_fitted_new(const rb_request *request, const rb_fit *fit, const rb_oracles *oracles,
                          rb_error *error);
void rb_fitted_evaluate(const rb_problem *problem, const rb_query *query);
void rb_fitted_free(void *state);

/* Sets mu = 2λ, G, G_max, sample_beta, sample_G, and f_size = f(0). */
rb_status rb_fitted_constants(rb_problem *problem, rb_error *error);
/* Sets beta, given the largest eigenvalue of AᵀA/n, or else finding it. */
void rb_fitted_set_beta(rb_problem *problem, double eigenvalue);
rb_status rb_fitted_find_beta(rb_problem *problem, rb_error *error);

/* Records the enclosure and the facts that depend on the minimiser. */
void rb_fitted_record(rb_enclosure *enclosure, rb_problem *problem);

/* With no ridge, moves the best point to the one nearest the start that has the same margins. */
rb_status rb_fitted_approach_start(rb_enclosure *enclosure, rb_error *error);

/* The rows of hard-svm, with its ‖x‖²/2 as the ridge; NULL for any other problem. */
const rb_model *rb_hard_margins(const rb_problem *problem);

typedef enum rb_separability { RB_SEPARABLE, RB_NOT_SEPARABLE, RB_UNDECIDED } rb_separability;

/* Minimises ‖x‖²/2 subject to yᵢaᵢ·x ≥ 1, for a problem whose state is a fitted one. If the data is
 * separable, the optimum is written to `problem`'s facts and minimiser. */
rb_status rb_widest_margin(rb_problem *problem, rb_separability *answer, rb_error *error);

extern const rb_problem_type rb_least_squares, rb_logistic, rb_soft_svm, rb_hard_svm, rb_lasso;

/* The squared loss's oracles, which serve lasso too. */
rb_problem *rb_squared_loss_new(const rb_request *request, const rb_fit *fit, rb_error *error);
