#include "sweep/workers.h"

#include <glib.h>
#include <omp.h>
#include <stdatomic.h>

workers workers_new(int count, void (*free_own)(void *own)) {
    workers team = {count, g_new0(worker, count), free_own};
    for (int i = 0; i < count; i++) {
        team.each[i].calculator = rb_calculator_new();
    }
    return team;
}

void workers_clear(workers *team) {
    for (int i = 0; i < team->count; i++) {
        rb_calculator_free(team->each[i].calculator);
        if (team->each[i].own) {
            team->free_own(team->each[i].own);
        }
    }
    g_free(team->each);
}

rb_status workers_run(workers *team, task run, void *context, size_t first, size_t end, rb_error *error) {
    atomic_size_t next = first, failed = end;
    /* A lone task stays outside any parallel region, so that it can open one of its own. */
    if (end - first == 1) {
        return run(context, first, team->each, error);
    }
#pragma omp parallel num_threads(team->count)
    {
        rb_error own = {0};
        for (size_t i = next++; i < failed; i = next++) {
            if (run(context, i, &team->each[omp_get_thread_num()], &own)) {
#pragma omp critical(first_failure)
                if (i < failed) {
                    failed = i;
                    *error = own;
                }
            }
        }
    }
    return failed < end ? error->status : RB_OK;
}
