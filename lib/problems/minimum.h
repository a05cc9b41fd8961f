/* Certifying the minimum of a convex function that is known only through its oracle. */
#pragma once

#include <ratebench/problem.h>

/* A `certify` for problems with no closed form. It does nothing under a constraint, or where the minimiser is
 * known. Where nothing can be proved, f* stays unknown and facts.remark says why. */
rb_status rb_find_minimum(rb_problem *problem, rb_error *error);
