#pragma once

#include "tables/jury.h"

/* What one seed's runs show about the steps needed for one epsilon. */
typedef struct steps_needed {
    double least, most; /* `most` is infinite where the accuracy was not reached */
    bool resolved;      /* the accuracy lies well clear of rounding, and of the error in f* */
} steps_needed;

typedef struct ended_run {
    const rb_facts *facts;
    const rb_point *last;
    const double *reached; /* the first step within each epsilon */
    bool per_horizon;      /* then it is the final `metric` that must be within it */
    rb_measure metric;
} ended_run;

/* A seed's runs are added in rising order of horizon, and then heard. */
void needs_start(steps_needed *needs, size_t count);
void needs_add_run(steps_needed *needs, const config *settings, const ended_run *run);
void jury_hear_steps(jury *panel, const steps_needed *needs);
