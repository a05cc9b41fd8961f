#include "sweep/pacer.h"

/* The time lost in a trial is at most this small a part of the time until the next. */
enum { PATIENCE = 100, SHORTEST_WAIT = 20000 };
/* The first stretch after a change wakes threads and refills caches, so only the later ones count. */
enum { STRETCHES_OF_A_TRIAL = 3 };

pacer pacer_start(int *threads) {
    gint64 now = g_get_monotonic_time();
    return (pacer){threads, *threads, .last = now, .next_trial = now + SHORTEST_WAIT};
}

static void swap(pacer *pace) {
    *pace->threads = *pace->threads == 1 ? pace->most : 1;
    pace->stretches = 0;
    pace->time = pace->steps = 0;
}

void pacer_note(pacer *pace, guint64 steps, int most) {
    if (most != pace->most) {
        *pace->threads = most;
        *pace = pacer_start(pace->threads);
        return;
    }
    if (most == 1) {
        return;
    }
    gint64 now = g_get_monotonic_time();
    if (pace->stretches++) {
        pace->time += now - pace->last;
        pace->steps += steps;
    }
    pace->last = now;
    if (pace->stretches < STRETCHES_OF_A_TRIAL || (!pace->trying && now < pace->next_trial)) {
        return;
    }
    if (!pace->trying) {
        pace->usual = pace->time / pace->steps;
        pace->trying = true;
        swap(pace);
        return;
    }
    double lost = pace->time - pace->usual * pace->steps;
    pace->trying = false;
    pace->next_trial = now + (gint64)MAX(SHORTEST_WAIT, PATIENCE * lost);
    if (lost > 0) {
        swap(pace);
    }
}
