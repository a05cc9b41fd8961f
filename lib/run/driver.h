/* The part of a run that methods do not see. */
#pragma once

#include <ratebench/run.h>

#include "kernels/kernels.h"
#include "run/settings.h"

/* The drift that sampling.c has put off. */
typedef struct rb_lazy {
    _Alignas(64) rb_lanes alpha;
    rb_lanes inverse, gamma, A, Gamma;
    rb_batch *v, *sum;
    const rb_batch *mean;
    size_t age;
    bool open;
} rb_lazy;

typedef struct rb_driver {
    rb_run run;
    const rb_job *job;
    const rb_method *method;
    void *state;
    rb_dial *dials[RB_SETTINGS]; /* of the settings that change with t */
    bool has_dials;
    _Alignas(64) rb_lanes given_step;
    double *scratch; /* the problem's */
    double *points;  /* under a constraint: room for each lane, and for one more */
    rb_draws draws;
    rb_lazy lazy;
    const rb_descent *descent; /* where sgd keeps its point, if not in run.x */
    uint64_t unwatched; /* the steps after the next that a method may take with it, adding them to run.t */
    bool adaptive;
    bool reads_iterate; /* the method has asked for the gradient at run.x */

    /* The last evaluation. */
    const rb_batch *where;
    uint64_t version;
    bool has_gradient, charged;
    _Alignas(64) rb_lanes f;
    rb_batch *g;
} rb_driver;

static inline rb_driver *rb_driver_of(const rb_run *run) {
    return (rb_driver *)run;
}

/* Whether rb_prox does anything. It then needs every coordinate of x, so no part of a step can be put off. */
static inline bool rb_has_prox(const rb_problem *problem) {
    return problem->constraint || problem->l1 > 0 || problem->oracles->prox;
}

/* Whether an evaluation goes over the model's data. That of a condensed problem does not. */
static inline bool rb_passes_over_rows(const rb_problem *problem) {
    return problem->model && problem->cost >= 2.0 * rb_data_size(problem->model->data);
}

/* Brings f, and g if asked, up to date for x, at no cost to the method. */
void rb_driver_evaluate(rb_driver *driver, const rb_batch *x, bool gradient);

/* rb_run_step in two parts. The second writes run.x where a drift is put off, and changes no later step. */
rb_status rb_driver_step(rb_driver *driver, rb_error *error);
void rb_driver_show_iterate(rb_driver *driver);

/* Writes the point to run->x. */
void rb_write_descent(rb_run *run, const rb_descent *x);
