/* Problems by name: their types, their classes, and building one from a description. */
#pragma once

#include <ratebench/problem.h>
#include <ratebench/recipe.h>

/* What a type's `build` is given. */
typedef struct rb_request {
    const struct rb_problem_type *type;
    const rb_values *values;
    const rb_data *data; /* NULL where none was given; it outlives the problem */
    uint64_t seed;       /* 0 where RB_RANDOM does not make the problem depend on it */
    rb_problem **parts;  /* certified. `build` takes over a part by setting its entry to NULL */
    size_t part_count;
    uint64_t horizon;
    const rb_recipe *recipe; /* the method to be hard for; NULL where only the constants are wanted */
    rb_calculator *calculator;
} rb_request;

typedef enum rb_type_flag {
    RB_READS_DATA = 1 << 0,
    RB_RANDOM = 1 << 1,      /* depends on the seed, unless data or an array parameter is given */
    RB_HAS_PARTS = 1 << 2,   /* built from other problems */
    RB_FITS_METHOD = 1 << 3, /* reads the request's horizon and recipe */
    RB_UNVERIFIED = 1 << 4,  /* its gradient and constants are put through the sampled checks before use */
    RB_NEEDS_CONSTRAINT = 1 << 5, /* has no minimum without one, except as a part */
} rb_type_flag;

typedef struct rb_problem_type {
    const char *name, *summary;
    unsigned flags;
    /* Their formulas may use T, and S: β times the distance that the method travels in T steps down a
     * slope of 1, which for gd is Σηₜβ. */
    rb_parameter parameters[RB_PARAMETERS];
    /* Sets the oracles, traits and default start, and the facts that cost little. */
    rb_problem *(*build)(const rb_request *request, rb_error *error);
} rb_problem_type;

/* NULL-terminated. */
extern const rb_problem_type *const rb_problem_types[];

/* A parameter as the user gave it: `text` (a formula or a word), or else an array. */
typedef struct rb_argument {
    const char *name;
    const char *text;
    const double *array;
    size_t rows, columns;
} rb_argument;

typedef struct rb_arguments {
    const rb_argument *items;
    size_t count;
} rb_arguments;

typedef struct rb_class rb_class;

/* A description of a problem. It owns nothing. */
typedef struct rb_spec {
    const rb_problem_type *type;
    rb_arguments arguments;
    const rb_data *data;
    const double *start; /* NULL for the default; one number stands for every coordinate */
    size_t start_count;
    const rb_constraint_type *constraint;
    rb_arguments constraint_arguments;
    const struct rb_spec *parts;
    size_t part_count;
    const rb_class *member_of; /* if set, the problem is scaled to have exactly this class's constants */
    rb_arguments class_arguments;
} rb_spec;

struct rb_class {
    const char *name, *summary;
    const char *metric; /* the one that its theory speaks of */
    rb_parameter parameters[RB_PARAMETERS];
    /* The varied suite, which ends with a NULL name. The user of a member sets its `member_of` and
     * `class_arguments`; the formulas of its own arguments see the class's parameters. */
    const struct rb_member {
        const char *name;
        rb_spec spec;
    } * suite;
};

/* NULL-terminated. */
extern const rb_class *const rb_classes[];

typedef struct rb_context {
    rb_calculator *calculator;
    const rb_binding *bindings; /* further names that the formulas see */
    size_t binding_count;
    uint64_t seed, horizon;
    const rb_recipe *recipe; /* NULL builds a stand-in with the right beta, mu, G and R, taking S = T */
} rb_context;

typedef enum rb_dependence { RB_ON_SEED = 1, RB_ON_HORIZON = 2, RB_ON_METHOD = 4 } rb_dependence;

/* Which parts of a context the problem depends on, besides the bindings. */
unsigned rb_spec_dependence(const rb_spec *spec, rb_calculator *calculator);

/* Builds the problem; rb_problem_certify, or a stored copy of its facts and minimiser, completes it. */
rb_problem *rb_problem_new(const rb_spec *spec, const rb_context *context, rb_error *error);

/* The name of the narrowest class that the facts place a problem in, "composite" and "constrained"
 * included. */
const char *rb_class_of(const rb_facts *facts);
