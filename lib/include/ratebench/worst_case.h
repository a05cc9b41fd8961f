/* The exact worst case of a method over a class of functions, by performance estimation. Every function here
 * may be called from several threads at once, each with its own calculator. */
#pragma once

#include <ratebench/catalogue.h>

enum { RB_WORST_CASE_HORIZON = 500 };

/* NULL-terminated. The first four classes have a worst function; "composite" and "constrained" follow. */
extern const char *const rb_worst_case_classes[];
extern const char *const rb_worst_case_metrics[];

/* A constant left at 0 takes its default: 0.1 for mu in "smooth-strongly-convex", otherwise 0; 1 for the
 * others. Those that the class lacks are not read. */
typedef struct rb_question {
    const rb_recipe *recipe;
    const char *class_name;
    const char *metric; /* NULL for "gap" */
    uint64_t horizon;
    double beta, mu, G, R;
    double D;                  /* replaces R for a method that calls the linear minimiser */
    double gap0;               /* replaces R in the class "smooth" */
    bool wants_function;       /* fill in `points` */
    int threads;               /* 0 is 1. The answer does not depend on it */
    rb_calculator *calculator; /* NULL for one of its own */
} rb_question;

typedef enum rb_resolution {
    RB_RESOLVED,  /* lower and upper agree to 1e-6 relative */
    RB_TOO_SMALL, /* they agree only to 1e-9 of the metric's unit, such as βR² for the gap */
    RB_UNBOUNDED, /* value, lower and upper are infinite */
    RB_UNSOLVED,  /* the solver did not converge. The interval is valid but wide, perhaps [0, ∞] */
} rb_resolution;

/* One line of the proof. The inequalities are spelled out in docs/worst-case.md. */
typedef struct rb_multiplier {
    const char *inequality;
    char i[16], j[16]; /* its points, such as "x3" or "x*"; empty where it has fewer */
    double weight;
} rb_multiplier;

typedef struct rb_worst_case {
    rb_resolution resolution;
    double value;     /* NaN where too small or unsolved */
    double lower;     /* the primal value, less what its residuals could have gained */
    double upper;     /* proved by the multipliers, with rounding accounted for */
    char reason[200]; /* why there is no value */
    rb_facts facts;   /* its beta, mu, G, R, D and gap0 are the class's, or NaN where it has none */
    rb_multiplier *proof;
    size_t proof_length;
    /* The data of rb_interpolant for the worst function, or NULL: a row (xᵢ, gᵢ) with label fᵢ for each
     * point, x₀ first. */
    rb_data *points;
    size_t iterations; /* of the solver */
    double flops;      /* in its Cholesky factorisations */
} rb_worst_case;

/* NULL, with the reason, for an adaptive or stochastic method, or a question that makes no sense. */
rb_worst_case *rb_worst_case_new(const rb_question *question, rb_error *error);
void rb_worst_case_free(rb_worst_case *answer);

/* Whether rb_worst_case_new would take the question, from a symbolic run alone. If not, `why` says why. */
bool rb_has_worst_case(const rb_question *question, rb_error *why);

/* "worst-case": the worst function of a class for the request's recipe and horizon, with facts.exact,
 * exact_low and exact_high. Where there is none, it is a quadratic or a norm, and facts.remark says why. */
extern const rb_problem_type rb_worst_case_problem;

/* "interpolant": a function of a class through the points of a table. */
extern const rb_problem_type rb_interpolant;
