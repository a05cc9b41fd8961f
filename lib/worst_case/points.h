/* The table of the worst function. */
#pragma once

#include "worst_case/formulate.h"
#include "worst_case/probe.h"
#include "worst_case/solve.h"

/* From the solver's point or the probe's, whichever is harder, in the question's units. Leaves `points` as it
 * is where neither has one. */
rb_status rb_worst_points(const rb_formulation *formulation, const rb_solution *solution,
                          const rb_probe *probe, rb_data **points, rb_error *error);
