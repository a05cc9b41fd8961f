/* Running a batch of recipes on a problem, one step at a time. trace.h runs one to its horizon. */
#pragma once

#include <ratebench/recipe.h>

typedef struct rb_job {
    const rb_problem *problem;
    const rb_recipe *recipes; /* one for each lane, all of one method */
    size_t lanes;
    uint64_t horizon, seed;
    int threads; /* for the rows of a large problem; 0 is 1. It may change during a run, and results do not
                    depend on it */
    rb_calculator *calculator;
} rb_job;

/* A run at x₀. The job, and all that it points to, must outlive it. */
rb_run *rb_run_new(const rb_job *job, rb_error *error);
void rb_run_free(rb_run *run);

/* Takes one step. It fails where a setting leaves its range. */
rb_status rb_run_step(rb_run *run, rb_error *error);

/* Whether the method has read a value, a dot product or a coordinate. */
bool rb_run_is_adaptive(const rb_run *run);
