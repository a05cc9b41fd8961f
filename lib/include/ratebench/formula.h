/* Formulas such as "R/(G*sqrt(t + 1))". */
#pragma once

#include <stdbool.h>

#include <ratebench/error.h>

/* Named variables and the formulas compiled against them. Each thread needs its own. */
typedef struct rb_calculator rb_calculator;
typedef struct rb_formula rb_formula;

typedef struct rb_binding {
    const char *name;
    double value;
} rb_binding;

rb_calculator *rb_calculator_new(void);
void rb_calculator_free(rb_calculator *calculator);

/* Where a variable is kept, for the calculator's whole life. NaN means unknown, as it is at first. */
double *rb_variable(rb_calculator *calculator, const char *name);
void rb_bind(rb_calculator *calculator, const rb_binding *bindings, size_t count);
/* Makes every variable unknown. */
void rb_unbind(rb_calculator *calculator);

/* The calculator owns the formula, and compiles each text once. NULL on bad syntax. */
const rb_formula *rb_compile(rb_calculator *calculator, const char *text, rb_error *error);
double rb_evaluate(const rb_formula *formula);

/* The variables that a formula reads, NULL-terminated, and where each is kept. */
const char *const *rb_formula_names(const rb_formula *formula);
double *const *rb_formula_variables(const rb_formula *formula);
bool rb_formula_uses(const rb_formula *formula, const char *name);
/* Whether it is a product with the variable as one factor, and in no other place: c in c/sqrt(t + 1). */
bool rb_formula_has_factor(const rb_formula *formula, const char *name);
/* The first variable that the formula reads and that is unknown now, or NULL. */
const char *rb_formula_missing(const rb_formula *formula);
/* Whether its value is that of a comparison. */
bool rb_formula_is_condition(const rb_formula *formula);
