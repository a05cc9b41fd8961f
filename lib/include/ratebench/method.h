/* A method is a constant table with `start` and `step`. The driver owns the loop. */
#pragma once

#include <ratebench/problem.h>

/* The first two settings have fixed places; a method's own start at RB_OWN. */
enum { RB_STEP, RB_MOMENTUM, RB_OWN, RB_SETTINGS = 5 };
enum { RB_VECTORS = 8 };

/* What a method sees of a batch of runs. */
typedef struct rb_run {
    rb_batch *x;                   /* xₜ. A step leaves xₜ₊₁ here */
    rb_batch *vectors[RB_VECTORS]; /* the method's own, zero at first */
    uint64_t t, horizon;
    union { /* the settings' values at step t */
        rb_lanes setting[RB_SETTINGS];
        struct {
            rb_lanes step, momentum; /* a method that chooses its step writes it here */
        };
    };
    const char *word[RB_SETTINGS]; /* the word that a setting was given, or NULL */
    bool has[RB_SETTINGS];         /* whether it has a value, given or by default */
    rb_lanes origin;               /* the momentum's formula counts t from here, for restarts */
    double tau, inequalities;      /* a barrier method's τ at xₜ, and its m */
    rb_lanes passes;               /* the cost so far, in passes over the data */
    bool landmark;                 /* a step sets this to have the point that it leaves recorded */
    rb_facts facts;                /* as this method's formulas see them */
    const rb_problem *problem;
} rb_run;

typedef enum rb_method_flag {
    RB_FIXED_STEPS = 1 << 0, /* its steps do not depend on the values seen: it has an exact worst case */
    RB_ISOTROPIC = 1 << 1,   /* commutes with rotations and shifts, so may run in an eigenbasis */
    RB_PROXIMAL = 1 << 2,    /* calls rb_prox: it can take a constraint or an l1 term */
    RB_NEEDS_SET = 1 << 3,   /* runs only under a constraint */
    RB_USES_HORIZON = 1 << 4,
    RB_STOCHASTIC = 1 << 5,
    RB_SINGLE = 1 << 6,   /* runs in batches of one */
    RB_SPAN = 1 << 7,     /* xₜ lies in x₀ + span(g₀ .. gₜ₋₁), so the lower bounds apply */
    RB_PROJECTS = 1 << 8, /* calls rb_prox, but can take only a constraint */
} rb_method_flag;

typedef struct rb_setting {
    const char *name;
    /* The default: formulas parted by ';', of which the first whose constants are known is taken. */
    const char *fallback;
    const char *summary;
    rb_kind kind;             /* the range of a value. The lanes of a batch share counts and words */
    const char *const *words; /* NULL-terminated; each may stand in place of a formula */
} rb_setting;

typedef struct rb_method {
    const char *name, *summary;
    unsigned flags;
    rb_setting settings[RB_SETTINGS];
    const char *needs; /* a condition on the constants, such as "mu > 0", or NULL */
    size_t vectors;    /* how many of run->vectors it uses */
    size_t state_size; /* the driver provides this many zeroed bytes */
    /* Optional. Why it cannot run on a problem, or NULL. This replaces the test of the flags. */
    const char *(*refuses)(const rb_problem *problem);
    /* Optional. Restates the facts in the method's own terms, given its settings' words. */
    void (*restate)(rb_facts *facts, const rb_problem *problem, const char *const *words);
    /* Optional: `start` may allocate what `stop` releases. `stop` is called even if `start` fails. */
    rb_status (*start)(rb_run *run, void *state, rb_error *error);
    void (*step)(rb_run *run, void *state);
    void (*stop)(void *state);
} rb_method;

/* NULL-terminated. */
extern const rb_method *const rb_methods[];

/* A subgradient at each lane of x, valid until the next call of rb_gradient or rb_value. */
const rb_batch *rb_gradient(rb_run *run, const rb_batch *x);

/* Projects x on the constraint, soft-thresholds it by eta·l1, or leaves it. */
void rb_prox_by(rb_run *run, rb_batch *x, const rb_lanes *eta);

static inline void rb_prox(rb_run *run, rb_batch *x, rb_lanes eta) {
    rb_prox_by(run, x, &eta);
}

/* out = the minimiser of g·s over the constraint. */
void rb_linear_minimiser(rb_run *run, rb_batch *out, const rb_batch *g);

/* The next three read values, so a method that calls one is adaptive and has no exact worst case. */

/* f(x) − offset without the l1 term, valid as long as a gradient is. */
const rb_lanes *rb_value(rb_run *run, const rb_batch *x);

void rb_dot_into(rb_run *run, rb_lanes *out, const rb_batch *x, const rb_batch *y);

static inline rb_lanes rb_dot(rb_run *run, const rb_batch *x, const rb_batch *y) {
    rb_lanes out;
    rb_dot_into(run, &out, x, y);
    return out;
}

/* The coordinates of a batch, to read or write one by one. */
double *rb_coordinates(rb_run *run, rb_batch *x);

/* Adds to the run's cost, in passes over the data, for work that the oracles above do not see. */
void rb_charge(rb_run *run, double passes);
