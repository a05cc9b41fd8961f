/* A config, checked and sorted into entries. docs/config.md describes it. */
#pragma once

#include <ratebench/bound.h>
#include <ratebench/property.h>

#include "config/registry.h"
#include "input/document.h"

enum { MOST_RUNS = 1000000, MOST_HORIZONS = 10000, MOST_AXES = 48 };
#define LONGEST_HORIZON 1e10

/* The values that one key takes: several in a sweep, otherwise one. */
typedef struct axis {
    const char *name;   /* in formulas */
    const char *column; /* in tables; NULL unless it is swept */
    const node *place;
    size_t count, stride; /* an entry's choice number c picks value c / stride % count */
    const char **texts;
    double *values; /* NaN where a value is not a constant number */
} axis;

static inline size_t axis_pick(const axis *values, size_t choice) {
    return choice / values->stride % values->count;
}

/* What problem and method entries have in common. */
typedef struct config_entry {
    const node *place;
    const char *name, *type;
    axis *axes[MOST_AXES];
    size_t axis_count;
    size_t choices; /* the product of the axes' counts */
} config_entry;

/* A parameter of a problem, a constraint or a class: an axis, or else a fixed array. */
typedef struct argument {
    const axis *values;
    rb_argument fixed;
} argument;

typedef struct arguments {
    argument *items;
    size_t count;
} arguments;

/* An rb_spec with its sweeps still open. */
typedef struct description {
    const node *place;
    const rb_problem_type *type; /* NULL for a class */
    arguments own, of_constraint;
    const rb_constraint_type *constraint;
    const axis *data, *seed;
    rb_argument start;
    struct description *parts;
    size_t part_count;
} description;

typedef struct problem_entry {
    config_entry base;
    const rb_class *class;
    description problem;
} problem_entry;

typedef struct method_entry {
    config_entry base;
    const rb_method *method;
    const axis *settings[RB_SETTINGS];
    rb_schedule lists[RB_OWN]; /* `steps` and `momenta` */
    const node *places[RB_SETTINGS];
    const axis *tune;
} method_entry;

typedef enum claim_kind { CLAIM_AT_MOST, CLAIM_AT_LEAST, CLAIM_SLOPE, CLAIM_PROPERTY } claim_kind;

/* One test. An entry of `claims` that makes several gives several of these, under one name. */
typedef struct claim {
    const node *place;
    const char *name, *statement;
    claim_kind kind;
    const node *methods, *problems; /* a name, a list of names, or NULL for all */
    const char *where, *metric, *bound, *against;
    rb_measure measure; /* where the metric is no more than its name; else RB_MEASURES */
    bool of_steps;
    double slope_low, slope_high;
    const rb_property *property;
    const node *constants; /* a property's `with` */
    bool for_some, expect_violated;
} claim;

typedef struct config {
    const node *root;
    const char *base, *title;
    uint64_t *horizons; /* rising */
    size_t horizon_count;
    double *epsilons; /* falling */
    size_t epsilon_count;
    uint64_t seeds, first_seed, exact_up_to;
    bool record_all;
    problem_entry *problems;
    method_entry *methods;
    claim *claims;
    size_t problem_count, method_count, claim_count;
    GPtrArray *columns;     /* the swept names of problems, then of methods; NULL-terminated */
    size_t problem_columns; /* how many of them belong to problems */
    const registry *known;
    rb_calculator *calculator;
    GPtrArray *owned;
} config;

/* Opens no file. The document must outlive the config; data paths are relative to `base`. */
config *config_parse(const node *root, const char *base, const registry *known, rb_error *error);
void config_free(config *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(config, config_free)

static inline size_t config_column_count(const config *settings) {
    return settings->columns->len - 1;
}

/* Whether a claim's `method` or `problem` picks this one. `member` is NULL outside a suite. */
bool claim_picks_method(const config *settings, const claim *test, const method_entry *method);
bool claim_picks_problem(const config *settings, const claim *test, const problem_entry *problem,
                         const char *member);
