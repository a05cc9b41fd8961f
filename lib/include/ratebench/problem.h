/* A problem: minimise f(x) + l1·‖x‖₁ over a set. It is constant once certified, so threads share it. */
#pragma once

#include <ratebench/constraint.h>
#include <ratebench/data.h>

typedef enum rb_trait {
    RB_CONVEX = 1 << 0,
    RB_QUADRATIC = 1 << 1,    /* f is a quadratic */
    RB_LOCAL_G = 1 << 2,      /* G is expected along a run, not everywhere, so bounds test it there */
    RB_INEQUALITIES = 1 << 3, /* constrained by inequalities that have no projection */
    RB_COMPOSITE = 1 << 4,    /* l1 > 0 */
    RB_CONSTRAINED = 1 << 5,  /* there is a constraint */
    RB_CHAIN = 1 << 6,        /* the instance of the bound lower-smooth, for horizon (d − 1)/2 */
    RB_MAX_NORM = 1 << 7,     /* the instance of the bound lower-nonsmooth, from its default start */
    RB_ON_SIMPLEX = 1 << 8,   /* the set is the unit simplex */
    RB_ENTROPIC = 1 << 9,     /* G and B are restated for the entropic mirror map */
} rb_trait;

/* What is known about a problem: plain data, which can be stored. NaN means unknown or not applicable.
 * beta, G, R and D are rounded up, and mu down. */
typedef struct rb_facts {
    uint64_t traits;
    double d, n; /* the dimension, and the number of samples (1 where f is no finite sum) */
    double beta, mu, G, R, D;
    double B;                  /* bounds the Bregman divergence of x* from x₀; R²/2 unless restated */
    double G_max;              /* bounds the gradient's largest entry */
    double f_star, f_star_low; /* the value at the minimiser found, and a proved lower bound on f* */
    double f0;                 /* f(x₀) */
    double gap0;               /* f(x₀) − f_star */
    double f_size;             /* the size of the terms of f near the optimum, which scales its rounding */
    double x_size;             /* ‖x*‖ */
    double x_error;            /* bounds the distance from `minimiser` to a true one; 0 for a closed form */
    double sample_beta;        /* the largest βᵢ of a finite sum */
    double sample_G;           /* bounds √E‖∇fᵢ‖² */
    double sample_noise;       /* the mean of ‖∇fᵢ(x*)‖² */
    double exact, exact_low, exact_high; /* a worst-case problem's value over its class, and the interval */
    char remark[200];                    /* why something is unknown: "the data is separable, so ..." */
} rb_facts;

typedef struct rb_problem rb_problem;

typedef struct rb_query {
    const rb_batch *x;
    rb_lanes *f;
    rb_batch *g;     /* NULL where the value is enough */
    double *scratch; /* problem->scratch doubles for each lane of x's width */
    int threads;     /* the answer must not depend on this */
} rb_query;

/* Give `evaluate` or `at_point`; the rest is optional. Neither counts the l1 term. */
typedef struct rb_oracles {
    void (*evaluate)(const rb_problem *problem, const rb_query *query);
    /* Returns f(x), and writes a subgradient to g. */
    double (*at_point)(const rb_problem *problem, const double *x, double *g, double *scratch);
    /* Replaces the l1 term's proximal map. */
    void (*prox)(const rb_problem *problem, rb_batch *x, const rb_lanes *eta);
    /* Works out the facts and the minimiser that are too costly for `build`, which lets them be cached. */
    rb_status (*certify)(rb_problem *problem, rb_error *error);
    /* For a certified quadratic with no constraint or l1 term: the same problem in its eigenbasis, moved so
     * that x* = 0, with `offset` f*. The caller frees it. NULL, with no error, where it does not pay. */
    rb_problem *(*diagonalise)(const rb_problem *problem, rb_error *error);
    void (*free_state)(void *state);
    /* For a certified problem: the same, in the same coordinates, but cheaper to evaluate. The caller frees
     * it, and before the original. NULL, with no error, where it does not pay. */
    rb_problem *(*condense)(const rb_problem *problem, rb_error *error);
} rb_oracles;

struct rb_problem {
    const rb_oracles *oracles;
    void *state;
    size_t dimension;
    size_t scratch; /* doubles that one lane's evaluation needs */
    double cost;    /* multiplications in one evaluation, roughly */
    double offset;  /* a constant of f that the oracles leave out, so that gaps do not cancel */
    double l1;
    rb_constraint *constraint; /* owned, or NULL */
    const rb_model *model;     /* where f is a mean loss over rows, or NULL */
    double *start;             /* owned */
    double *minimiser;         /* owned; meaningful where facts.R is known */
    rb_facts facts;
};

/* A problem with zero start and minimiser, and no known facts. It owns `state`, even on failure. */
rb_problem *rb_problem_alloc(const rb_oracles *oracles, void *state, size_t dimension, rb_error *error);
void rb_problem_free(rb_problem *problem);

/* Completes the facts: the problem's own `certify`, the optimum under a constraint, then R and gap0. */
rb_status rb_problem_certify(rb_problem *problem, rb_error *error);

/* Scratch memory for evaluating batches of this width, released with free(). */
double *rb_problem_scratch(const rb_problem *problem, size_t width, rb_error *error);
/* f − offset and a subgradient in each lane, without the l1 term. */
void rb_problem_evaluate(const rb_problem *problem, const rb_query *query);
/* The same at one point; g may be NULL. */
double rb_problem_at(const rb_problem *problem, const double *x, double *g, double *scratch);
