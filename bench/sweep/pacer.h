/* Chooses, as a run goes, whether its rows are worth several threads. They are not where the data is small or
 * the machine is busy, and only the clock can tell. The results are the same either way. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct pacer {
    int *threads; /* what the run reads */
    int most;
    bool trying;      /* the other choice */
    double usual;     /* microseconds a step before the trial */
    size_t stretches; /* since the last change, with their microseconds and steps: */
    double time, steps;
    gint64 last, next_trial;
} pacer;

/* The run starts with *threads. `most` is what it may have from now on. */
pacer pacer_start(int *threads);
void pacer_note(pacer *pace, guint64 steps, int most);
