/* Spreading numbered tasks over threads. */
#pragma once

#include <ratebench/formula.h>

/* What a thread keeps from one task to the next. */
typedef struct worker {
    rb_calculator *calculator;
    void *own;
    struct shift *shift;
} worker;

/* The threads that a task may use now: more than one once others have run out of tasks. */
int worker_threads(const worker *self);

typedef struct workers {
    int count;
    worker *each;
    void (*free_own)(void *own);
} workers;

workers workers_new(int count, void (*free_own)(void *own));
void workers_clear(workers *team);

typedef rb_status (*task)(void *context, size_t index, worker *self, rb_error *error);

/* Runs tasks 0 .. count − 1, begun in that order. After a failure no later task begins, and the error is
 * that of the earliest failure. */
rb_status workers_run(workers *team, task run, void *context, size_t count, rb_error *error);
