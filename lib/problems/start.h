#pragma once

#include <ratebench/problem.h>

/* Sets f0 and gap0 by the problem's own oracle. A problem that stands in for another needs this too: bounds
 * take f − f0, and its f differs from the other's by more than one rounding. */
rb_status rb_measure_start(rb_problem *problem, rb_error *error);
