/* The built-in bounds, and judging a bound or a claim on the points of a trace. */
#pragma once

#include <ratebench/trace.h>
#include <ratebench/verdict.h>

/* The problems that a bound speaks of. */
typedef struct rb_domain {
    const char *name;
    uint64_t needs, forbids; /* traits */
    const char *premise;     /* a condition on the constants, or NULL */
    bool bounded_gradient;   /* where G is only expected along a run, the run must bear it out */
    uint64_t one_of;         /* if not 0, traits of which one is needed */
} rb_domain;

/* Its formulas see the facts, the measures, the method's settings, and the names of rb_bound_terms. */
typedef struct rb_bound {
    const char *id;
    const char *method; /* NULL for every method with RB_SPAN */
    const rb_domain *domain;
    const char *metric, *at_most, *at_least;
    const char *source;
    const char *where[3];         /* conditions at each point */
    const char *schedule[RB_OWN]; /* the step and momentum must equal these at every t */
    const char *without[RB_OWN];  /* settings that must be left out */
} rb_bound;

/* Ends with a NULL id. */
extern const rb_bound rb_bounds[];

/* Pairs of a name and its meaning, ending with NULLs. */
extern const char *const rb_bound_terms[][2];

/* "gap <= beta*R^2/T", and the assumptions in a line. Both are released with free(). */
char *rb_bound_statement(const rb_bound *bound);
char *rb_bound_assumptions(const rb_bound *bound);

bool rb_bound_is_about(const rb_bound *bound, const rb_method *method);

/* The first constant that one of the formulas needs and the facts lack, or NULL. NULL formulas are passed
 * over. */
const char *rb_constant_missing(const char *const *formulas, size_t count, const rb_facts *facts,
                                rb_calculator *calculator);

/* Each of the next two says which assumption fails, in the error's message. */

/* Whether the problem is of the bound's kind, and has the constants that it needs. */
bool rb_bound_fits_problem(const rb_bound *bound, const rb_facts *facts, rb_calculator *calculator,
                           rb_error *why);

/* Whether the recipe's settings are the bound's for the first `steps` of a run to this horizon. */
bool rb_bound_fits_recipe(const rb_bound *bound, const rb_recipe *recipe, const rb_facts *facts,
                          uint64_t horizon, uint64_t steps, rb_calculator *calculator, rb_error *why);

/* Whether that answer can change with the length of one and the same run. */
bool rb_bound_uses_horizon(const rb_bound *bound, rb_calculator *calculator);

/* Holds one point of one run in a calculator of its own, for formulas to be judged on. */
typedef struct rb_examiner rb_examiner;

/* With `for_bounds`, formulas see rb_bound_terms and the settings; without, the swept values. */
rb_examiner *rb_examiner_new(bool for_bounds);
void rb_examiner_free(rb_examiner *examiner);
rb_calculator *rb_examiner_calculator(rb_examiner *examiner);

/* The facts must stay in place while the run's points are examined. */
void rb_examine_run(rb_examiner *examiner, const rb_recipe *recipe, const rb_facts *facts,
                    rb_calculator *settings);
/* So must the point. Points cost least in rising order. */
void rb_examine_point(rb_examiner *examiner, const rb_point *point);

/* The first of the bound's conditions that fails at the present point, or NULL. Those that name T pick out
 * points; the others speak of a whole run, and are asked at its last point. */
const char *rb_bound_unmet(const rb_bound *bound, rb_examiner *examiner, bool whole_run);

/* "small ≤ large", compiled by an examiner's calculator. */
typedef struct rb_inequality {
    const rb_formula *small, *large;
    uint32_t small_inputs, large_inputs; /* what each side reads that can err */
    bool reads_terms;                    /* a term that takes a recursion over T */
} rb_inequality;

rb_inequality rb_inequality_of(const rb_formula *small, const rb_formula *large);

/* Both sides at the present point, with the errors that rounding and the interval of f* carry into them. */
rb_comparison rb_compare(rb_examiner *examiner, const rb_inequality *inequality);

/* Makes a comparison on a worst-case problem hold only if the whole class's worst case does. */
void rb_compare_with_worst_case(rb_comparison *comparison, rb_measure metric, const rb_facts *facts);

/* Whether the gap at the present point is so far below 0 that f* must be wrong. */
bool rb_gap_is_negative(const rb_examiner *examiner);
/* Whether a run that ends at this point has diverged. */
bool rb_has_diverged(const rb_point *point, const rb_facts *facts);

/* The same comparison over several seeds, for a bound in expectation. Start from all zeros. */
typedef struct rb_sample {
    double count, spread;
    rb_comparison mean;
} rb_sample;

void rb_sample_add(rb_sample *sample, const rb_comparison *comparison);
/* The means, widened by a confidence interval: 99% to hold and 99.9% to be violated. One seed shows neither.
 */
rb_comparison rb_sample_result(const rb_sample *sample);
