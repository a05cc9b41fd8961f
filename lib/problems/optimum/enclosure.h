/* An interval round f*. Solvers only propose points and multipliers: the bounds are worked out here, so a
 * solver that fails leaves the interval wide but never wrong. */
#pragma once

#include <ratebench/problem.h>

#include "problems/optimum/pool.h"

/* What Newton's method finds out about the logistic loss. */
typedef enum rb_attainment {
    RB_ATTAINED,
    RB_ESCAPING,  /* f falls for ever along some direction */
    RB_SEPARATED, /* the best point puts every row on its side */
} rb_attainment;

typedef struct rb_enclosure {
    const rb_problem *problem;
    const rb_model *model; /* the problem's, or the rows of a hard-margin problem, or NULL */
    bool is_hard;
    rb_attainment attainment;
    double low, high;
    double first;      /* f at the start */
    double *best;      /* where f is `high` */
    double best_gap;   /* what its own gradient proves about it */
    double *point, *g; /* the last point tried, made feasible, and the gradient there */
    double size;       /* of f's terms */
    double *columns;   /* a model's root mean square of each column */
    double *scratch, *work[3], *row_work;
} rb_enclosure;

/* Tries the problem's start. It reads facts.mu and facts.f_size. */
rb_status rb_enclosure_take(rb_pool *pool, const rb_problem *problem, rb_enclosure *enclosure);

/* Makes x feasible, and uses the value and gradient there. Returns the value, l1 term included. */
double rb_try_point(rb_enclosure *enclosure, const double *x);

/* The same for a point that is to be kept unless it is worse by more than rounding. */
void rb_prefer_point(rb_enclosure *enclosure, const double *x);

/* Uses the fact that f(y) ≥ value + g·(y − x) + (mu/2)‖y − x‖² for all y, without the l1 term. */
void rb_try_minorant(rb_enclosure *enclosure, const double *x, double value, const double *g, double mu);

/* Tries x, and the Lagrangian of the margins yᵢaᵢ·x ≥ 1 with these multipliers, which the hinge loss caps. */
void rb_try_multipliers(rb_enclosure *enclosure, const double *x, const double *multipliers);

/* Whether the width is at most this share of f's terms. */
bool rb_is_within(const rb_enclosure *enclosure, double share);

/* A solver stops at RB_CLOSED; past RB_SETTLED no other solver is tried. */
#define RB_CLOSED 1e-15
#define RB_SETTLED 1e-11

/* When the width was last halved. Start from {INFINITY}. */
typedef struct rb_progress {
    double width;
    size_t iteration;
} rb_progress;

/* Whether the enclosure is closed, or is settled and has stopped narrowing. */
bool rb_has_stalled(const rb_enclosure *enclosure, size_t iteration, rb_progress *progress);

/* Writes f_star, f_star_low, f_size, x_error and the minimiser, and a remark if the interval is wide. */
void rb_enclosure_record(const rb_enclosure *enclosure, rb_problem *problem);

/* The least of yᵢaᵢ·x. */
double rb_least_margin(const rb_model *model, const double *x);

/* Replaces x by the minimiser of ‖y − x‖²/2 + threshold·‖y‖₁ over the problem's set. */
void rb_proximal_point(const rb_problem *problem, double threshold, double *x, double *scratch);
