#include "sweep/progress.h"

#include <stdio.h>
#include <unistd.h>

enum { WIDTH = 30, MICROSECONDS_BETWEEN = 200000 };

progress progress_start(double total) {
    gint64 now = g_get_monotonic_time();
    return (progress){.total = total,
                      .start = now,
                      .next_drawing = now + MICROSECONDS_BETWEEN,
                      .visible = isatty(STDERR_FILENO)};
}

static void draw(const progress *bar, gint64 now) {
    double share = CLAMP(bar->done / bar->total, 1e-9, 1);
    long left = (long)((now - bar->start) / 1e6 * (1 - share) / share + 0.5);
    char cells[WIDTH + 1] = "";
    for (int i = 0; i < WIDTH; i++) {
        cells[i] = i + 1 <= share * WIDTH ? '#' : '-';
    }
    fprintf(stderr, "\r[%s] %3.0f%%  %ld:%02ld:%02ld left\033[K", cells, 100 * share, left / 3600,
            left / 60 % 60, left % 60);
}

void progress_add(progress *bar, double amount) {
    if (!bar->visible) {
        return;
    }
    gint64 now = g_get_monotonic_time();
    g_mutex_lock(&bar->lock);
    bar->done += amount;
    if (now >= bar->next_drawing) {
        draw(bar, now);
        bar->drawn = true;
        bar->next_drawing = now + MICROSECONDS_BETWEEN;
    }
    g_mutex_unlock(&bar->lock);
}

void progress_finish(progress *bar) {
    if (bar->drawn) {
        fputs("\r\033[K", stderr);
    }
}
