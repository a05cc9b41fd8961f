/* A progress bar with the time left, on standard error where that is a terminal. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct progress {
    GMutex lock;
    double total, done;
    gint64 start, next_drawing;
    bool visible, drawn;
} progress;

progress progress_start(double total);
/* Safe for several threads. */
void progress_add(progress *bar, double amount);
void progress_finish(progress *bar);
