/* Scaling a problem so that it has exactly the constants of a class. */
#pragma once

#include <ratebench/catalogue.h>

/* `constants` are the values of a class's parameters: beta (with or without mu) or G, and R or gap0. */
rb_status rb_check_class_constants(const rb_values *constants, rb_error *error);

/* Takes over the problem, even on failure. The result states the class's constants and no others, so that
 * a method's formulas mean the same on every member. */
rb_problem *rb_fit_to_class(rb_problem *problem, const rb_values *constants, rb_error *error);
