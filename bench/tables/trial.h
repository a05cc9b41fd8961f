/* What the parts of a jury share: jury.c hears points, steps.c the steps needed, and rulings.c gives the
 * verdicts. */
#pragma once

#include "tables/jury.h"

/* One bound or claim, on one series. */
typedef struct trial {
    size_t check;
    const rb_bound *bound; /* or else */
    const claim *test;
    const char *metric, *limit;
    bool at_least;
    rb_examiner *examiner;
    rb_inequality inequality;
    const rb_formula *where;
    bool picks_points, only_at_horizons;
    bool active;  /* in the present run */
    bool reached; /* its `where` was true somewhere */
    bool proves;  /* its verdict on a worst-case problem speaks for the class */
    double exact_up_to;
    bool exact_broken;
    rb_tally tally;
    GArray *samples;
    char unmet[300];   /* why it does not apply */
    char failure[200]; /* why it fails whatever the numbers say */
} trial;

struct jury {
    const plan *sweep;
    rb_calculator *calculator;
    rb_examiner *for_bounds, *for_claims;
    double *t, *epsilon;
    trial *trials;
    size_t count;
    series_entry *entry;
    const rb_recipe *recipe;
    const rb_facts *facts;
    bool in_expectation, diverged;
    double horizon;
};

finding plain_finding(size_t check, rb_verdict verdict, const char *reason);
/* A NULL condition is true; one that reads an unknown name is false. */
bool is_true(const rb_formula *condition);
/* Whether a side reads a name that the run lacks, which the trial then gives as its reason. */
bool lacks_a_name(trial *one, const rb_point *point);
/* Adds a comparison to the trial's curve and, unless only its mean over seeds counts, to its tally. */
void trial_record(const jury *panel, trial *one, const rb_comparison *sides, size_t slot);
