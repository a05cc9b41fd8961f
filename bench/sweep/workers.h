/* Spreading numbered tasks over threads. */
#pragma once

#include <ratebench/formula.h>

/* What a thread keeps from one task to the next. */
typedef struct worker {
    rb_calculator *calculator;
    void *own;
} worker;

typedef struct workers {
    int count;
    worker *each;
    void (*free_own)(void *own);
} workers;

workers workers_new(int count, void (*free_own)(void *own));
void workers_clear(workers *team);

typedef rb_status (*task)(void *context, size_t index, worker *self, rb_error *error);

/* Runs tasks first .. end − 1, begun in that order. After a failure no later task begins, and the error is
 * that of the earliest failure. */
rb_status workers_run(workers *team, task run, void *context, size_t first, size_t end, rb_error *error);
