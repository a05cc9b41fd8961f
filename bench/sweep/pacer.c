#include "sweep/pacer.h"

/* The time lost in a trial is at most this small a part of the time until the next. */
enum { PATIENCE = 60, SHORTEST_WAIT = 10000 };

pacer pacer_start(int *threads) {
    gint64 now = g_get_monotonic_time();
    return (pacer){threads, *threads, .last = now, .next_trial = now + SHORTEST_WAIT};
}

static void swap(const pacer *pace) {
    *pace->threads = *pace->threads == 1 ? pace->most : 1;
}

void pacer_note(pacer *pace, guint64 steps, int most) {
    if (most != pace->most) {
        *pace->threads = most;
        *pace = pacer_start(pace->threads);
        return;
    }
    if (most == 1 || steps == 0) {
        return;
    }
    gint64 now = g_get_monotonic_time();
    double each = (double)(now - pace->last) / steps;
    pace->last = now;
    if (!pace->trying) {
        pace->usual = pace->usual ? 0.7 * pace->usual + 0.3 * each : each;
        pace->trying = now >= pace->next_trial;
        if (pace->trying) {
            swap(pace);
        }
        return;
    }
    double lost = (each - pace->usual) * steps;
    pace->trying = false;
    pace->next_trial = now + (gint64)MAX(SHORTEST_WAIT, PATIENCE * lost);
    if (lost > 0) {
        swap(pace);
    } else {
        pace->usual = each;
    }
}
