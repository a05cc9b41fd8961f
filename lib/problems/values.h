/* Turning the arguments that a user gave into the values of a table of parameters. */
#pragma once

#include <ratebench/catalogue.h>

/* What formulas see besides each other. Of two bindings with one name, the later counts. */
typedef struct rb_scope {
    rb_calculator *calculator;
    const rb_binding *bindings;
    size_t binding_count;
} rb_scope;

/* It points into the table and the arguments, and owns nothing. */
struct rb_values {
    const rb_parameter *parameters;
    struct rb_value {
        const rb_argument *argument; /* NULL where the parameter was left out */
        const char *text;            /* the formula or word in force, or NULL */
        double number;
        enum { RB_UNREAD, RB_READING, RB_READ } progress;
    } items[RB_PARAMETERS];
};

/* Evaluates the formulas and checks their ranges. It overwrites the calculator's variables. */
rb_status rb_values_read(rb_values *values, const rb_parameter *parameters, rb_arguments arguments,
                         const rb_scope *scope, rb_error *error);

/* Whether the user gave the parameter. */
bool rb_given(const rb_values *values, const char *name);

/* Whether a formula that would be evaluated, given or by default, reads the variable. */
bool rb_arguments_use(const rb_parameter *parameters, rb_arguments arguments, const char *variable,
                      rb_calculator *calculator);
