/* Closed convex sets, and the parameters that sets and problems are built from. */
#pragma once

#include <stdbool.h>

#include <ratebench/batch.h>

typedef enum rb_kind {
    RB_NUMBER,       /* any finite number; like the next four, given as a formula */
    RB_NON_NEGATIVE, /* ≥ 0 */
    RB_POSITIVE,     /* > 0 */
    RB_COUNT,        /* a whole number ≥ 1, to which the formula's value must be equal */
    RB_INDEX,        /* a whole number ≥ 0 */
    RB_WORD,         /* one of `words` */
    RB_ARRAY,        /* a list of numbers, or a list of such lists; never a sweep */
} rb_kind;

typedef struct rb_parameter {
    const char *name;
    rb_kind kind;
    const char *fallback; /* the default formula or word, or NULL. It sees the parameters before it */
    const char *summary;
    const char *const *words; /* NULL-terminated */
} rb_parameter;

enum { RB_PARAMETERS = 12 };

/* The values of a type's parameters, with formulas evaluated and ranges checked. */
typedef struct rb_values rb_values;

/* NaN, or NULL, where the parameter was left out and has no default. */
double rb_number(const rb_values *values, const char *name);
const char *rb_word(const rb_values *values, const char *name);
/* Row by row. A plain list has one row. */
const double *rb_array(const rb_values *values, const char *name, size_t *rows, size_t *columns);

typedef struct rb_constraint rb_constraint;

typedef struct rb_constraint_type {
    const char *name, *summary;
    rb_parameter parameters[RB_PARAMETERS];
    /* Fills in all but `type` and `dimension`. */
    rb_status (*build)(rb_constraint *set, const rb_values *values, rb_error *error);
    /* Replaces x by the nearest point of the set. `scratch` has room for one point. */
    void (*project)(const rb_constraint *set, double *x, double *scratch);
    /* Writes a minimiser of g·s over the set to s. */
    void (*minimise)(const rb_constraint *set, const double *g, double *s);
} rb_constraint_type;

struct rb_constraint {
    const rb_constraint_type *type;
    size_t dimension;
    double diameter;
    double reach;        /* the largest norm of a point in the set */
    double radius;       /* of a ball; the sum of the coordinates on the simplex */
    double lower, upper; /* of a box */
    void *state;         /* not owned */
};

extern const rb_constraint_type rb_ball, rb_box, rb_simplex, rb_l1_ball;
/* NULL-terminated. */
extern const rb_constraint_type *const rb_constraint_types[];
