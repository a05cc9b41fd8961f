/* A problem written with inequalities cₖ(v) ≥ 0, and the Newton system that every interior-point method
 * solves on it. With slacks s = c(v) and multipliers z, a step aims at ∇f = Σzₖ∇cₖ and sₖzₖ = targetₖ. */
#pragma once

#include <ratebench/problem.h>

#include "problems/optimum/cholesky.h"

/* What a row with the margin m = y·a·x contributes. */
typedef enum rb_row_kind {
    RB_NO_ROWS,
    RB_CURVED_ROWS,  /* the logistic loss as it is: no inequality, only curvature */
    RB_HARD_ROWS,    /* m ≥ level */
    RB_HINGE_ROWS,   /* t/n, with t + m ≥ 1 and t ≥ 0 */
    RB_SOFTPLUS_ROWS /* t/n, with t + m + ln(1 − p) ≥ 0, t + ln p ≥ 0 and 0 ≤ p ≤ 1 */
} rb_row_kind;

typedef struct rb_form {
    size_t dimension; /* of x. The rows may have more columns, which only they and `cost` see */
    rb_row_kind kind;
    const rb_data *data;
    const double *labels, *levels; /* NULL stands for all 1 */
    const rb_problem *smooth;      /* gives the objective's gradient; if NULL, that is 2·ridge·x + cost */
    const double *cost, *hessian;  /* each may be NULL; the Hessian leaves out the ridge */
    double ridge, l1;
    const rb_constraint *set;
} rb_form;

/* Why the problem has no form, or NULL. */
const char *rb_form_obstacle(const rb_problem *problem);
rb_status rb_form_take(rb_pool *pool, const rb_problem *problem, rb_form *form);

/* v holds x, then u with |xⱼ| ≤ uⱼ for an l1 term or ball, then the rows' t and p. The inequalities are the
 * rows', n at a time; the box's or simplex's; u − x and u + x; and last the one that couples all coordinates:
 * the ball, Σu ≤ radius, or the simplex's equation, whose slack is 0. */
typedef struct rb_program {
    rb_form form;
    size_t n, columns, sizes;  /* `sizes` counts the u */
    size_t t_at, variables;    /* u starts at `columns` */
    size_t sides_at, sizes_at; /* in s and z */
    size_t coupling_at, m;     /* m counts the inequalities */
    bool is_coupled;
    double *v, *s, *z, *dv, *ds, *dz, *target;
    double *excess; /* c(v) − s, which a primal-dual method lets differ from 0 */
    double give;    /* a row's slack follows its multiplier by this factor, which caps its weight at 1/give */
    const double *anchors; /* if set, the objective has the term (pull/2)·Σ(anchorsⱼ·xⱼ)² */
    double pull;
    double *carry; /* what rounding took from x */
    double *gradient, *normal, *response, *right, *row_work, *scratch, *kept_dv, *kept_ds;
    rb_cholesky system;
} rb_program;

rb_status rb_program_take(rb_pool *pool, const rb_form *form, rb_program *program);

/* Puts x at the centre of the set, or at 0. */
void rb_program_centre(rb_program *program);
/* Given x strictly inside, chooses the other variables and sets the slacks. `scale` is the size of f.
 * Returns the objective. */
double rb_program_enter(rb_program *program, double scale);

/* Prepares the Newton system at v, s and z. */
void rb_program_factor(rb_program *program);
/* Finds dv, ds and dz for the targets. */
void rb_program_solve(rb_program *program);
/* Corrects the rounding in that step, for hard or hinge rows. It overwrites the targets. */
void rb_program_refine(rb_program *program);

/* c(v + length·dv) − c(v) − length·ds for one inequality: 0 unless it is curved. */
double rb_program_bend(const rb_program *program, size_t k, double length);
/* dv·∇²f·dv for a quadratic objective. */
double rb_program_curvature(rb_program *program);
/* v += length·dv */
void rb_program_advance(rb_program *program, double length);

/* Mehrotra's method. `gap` estimates the objective's height over the optimum. */
void rb_interior_begin(rb_program *program, double gap);
/* Aims Σsₖzₖ no lower than `least`. Returns that sum after the step, or 0 where it can make no progress. */
double rb_interior_step(rb_program *program, double least);

static inline bool rb_program_is_on(const rb_program *program, const rb_constraint_type *type) {
    return program->form.set && program->form.set->type == type;
}

static inline double rb_program_label(const rb_program *program, size_t i) {
    return program->form.labels ? program->form.labels[i] : 1;
}
