/* Where a problem starts, and the set that the user keeps it in. */
#pragma once

#include "problems/values.h"

/* Replaces the default start by the description's, if it has one. `values` are those of its type. */
rb_status rb_apply_start(rb_problem *problem, const rb_spec *spec, const rb_values *values, rb_error *error);

/* Attaches the description's constraint, if it has one, and sees to it that the start is feasible. */
rb_status rb_apply_constraint(rb_problem *problem, const rb_spec *spec, const rb_scope *scope,
                              rb_error *error);
