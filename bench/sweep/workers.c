/* These are plain threads, so that a task can open an OpenMP region of its own at no extra cost. */
#include "sweep/workers.h"

#include <glib.h>
#include <omp.h>
#include <stdatomic.h>

struct shift {
    task run;
    void *context;
    int threads;
    atomic_int busy;
    atomic_size_t next, failed;
    GMutex lock;
    rb_error *error;
};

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

int worker_threads(const worker *self) {
    return self->shift->threads / self->shift->busy;
}

static void *work(void *pointer) {
    worker *self = pointer;
    struct shift *shared = self->shift;
    rb_error own = {0};
    for (size_t i = shared->next++; i < shared->failed; i = shared->next++) {
        omp_set_num_threads(worker_threads(self));
        if (shared->run(shared->context, i, self, &own)) {
            g_mutex_lock(&shared->lock);
            if (i < shared->failed) {
                shared->failed = i;
                *shared->error = own;
            }
            g_mutex_unlock(&shared->lock);
        }
    }
    shared->busy--;
    return NULL;
}

rb_status workers_run(workers *team, task run, void *context, size_t count, rb_error *error) {
    int needed = (int)CLAMP(count, 1, (size_t)team->count);
    struct shift shared = {run, context, team->count, needed, .failed = count, .error = error};
    g_autofree GThread **threads = g_new0(GThread *, needed);
    for (int i = needed; i-- > 0;) {
        team->each[i].shift = &shared;
        if (i && !(threads[i] = g_thread_try_new("worker", work, &team->each[i], NULL))) {
            shared.busy--; /* the others take its tasks */
        }
    }
    work(team->each);
    omp_set_num_threads(team->count);
    for (int i = needed; i-- > 0;) {
        if (threads[i]) {
            g_thread_join(threads[i]);
        }
        team->each[i].shift = NULL;
    }
    g_mutex_clear(&shared.lock);
    return shared.failed < count ? error->status : RB_OK;
}
