/* The part of a run that methods do not see. */
#pragma once

#include <ratebench/run.h>

#include "base/random.h"
#include "kernels/kernels.h"
#include "run/settings.h"

/* The drift that sampling.c has put off. */
typedef struct rb_lazy {
    rb_lanes alpha, inverse, gamma, A, Gamma;
    rb_batch *v, *sum;
    const rb_batch *mean;
    size_t age;
    rb_owed_row owed; /* to v, where `owes` */
    bool open, owes;
} rb_lazy;

typedef struct rb_driver {
    rb_run run;
    const rb_job *job;
    const rb_method *method;
    void *state;
    rb_dial *dials[RB_SETTINGS]; /* of the settings that change with t */
    rb_lanes given_step;
    double *scratch;  /* the problem's */
    double *point[2]; /* room for one lane each */
    gsl_rng *random;
    size_t draws[2]; /* the next two rows, on their way into the cache */
    bool has_drawn;
    rb_lazy lazy;
    bool adaptive;
    bool reads_iterate; /* the method has asked for the gradient at run.x */

    /* The last evaluation. */
    const rb_batch *where;
    uint64_t version;
    bool has_gradient, charged;
    rb_lanes f;
    rb_batch *g;
} rb_driver;

static inline rb_driver *rb_driver_of(const rb_run *run) {
    return (rb_driver *)run;
}

/* Brings f, and g if asked, up to date for x, at no cost to the method. */
void rb_driver_evaluate(rb_driver *driver, const rb_batch *x, bool gradient);

/* rb_run_step in two parts. The second writes run.x where a drift is put off, and changes no later step. */
rb_status rb_driver_step(rb_driver *driver, rb_error *error);
void rb_driver_show_iterate(rb_driver *driver);
