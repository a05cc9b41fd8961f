#include "base/share.h"

#include <glib.h>
#include <omp.h>
#include <sched.h>
#include <stdatomic.h>

#include "kernels/kernels.h"

typedef struct work {
    rb_part_task *task; /* NULL dismisses the helpers */
    void *context;
    size_t parts;
} work;

/* Threads that stand by. The leader writes one cache line and the helpers the other. */
typedef struct team {
    _Alignas(64) atomic_size_t posted;
    work latest;
    void (*lead)(void *context);
    void *context;
    size_t members;
    _Alignas(64) atomic_size_t finished;
} team;

static _Thread_local team *led; /* by this thread, during rb_stand_by */

static void on_each_thread(int threads, void (*act)(void *context), void *context) {
    bool flushes = rb_flushes_subnormals();
#pragma omp parallel num_threads(threads)
    {
        bool before = rb_flushes_subnormals();
        rb_flush_subnormals(flushes);
        act(context);
        rb_flush_subnormals(before);
    }
}

static void do_slice(work job, size_t member, size_t members) {
    for (size_t part = job.parts * member / members; part < job.parts * (member + 1) / members; part++) {
        job.task(job.context, part);
    }
}

static void do_own_slice(void *job) {
    do_slice(*(const work *)job, omp_get_thread_num(), omp_get_num_threads());
}

/* After a while it gives way, for the awaited thread may need this very core. */
static void wait_for(const atomic_size_t *count, size_t wanted) {
    enum { PATIENCE = 2000 };
    for (size_t tries = 0; atomic_load_explicit(count, memory_order_acquire) != wanted; tries++) {
        tries < PATIENCE ? rb_pause() : (void)sched_yield();
    }
}

static size_t post(team *crew, work job) {
    size_t round = atomic_load_explicit(&crew->posted, memory_order_relaxed) + 1;
    crew->latest = job;
    atomic_store_explicit(&crew->posted, round, memory_order_release);
    return round;
}

static void lead_or_help(void *context) {
    team *crew = context;
    if (omp_get_thread_num() == 0) {
        crew->members = omp_get_num_threads();
        led = crew;
        crew->lead(crew->context);
        led = NULL;
        post(crew, (work){0});
        return;
    }
    for (size_t round = 1; wait_for(&crew->posted, round), crew->latest.task; round++) {
        do_own_slice(&crew->latest);
        atomic_fetch_add_explicit(&crew->finished, 1, memory_order_release);
    }
}

void rb_stand_by(int threads, void (*lead)(void *context), void *context) {
    if (threads <= 1 || led) {
        lead(context);
    } else {
        on_each_thread(threads, lead_or_help, &(team){.lead = lead, .context = context});
    }
}

void rb_share(int threads, size_t parts, rb_part_task *task, void *context) {
    work job = {task, context, parts};
    if (threads <= 1 || parts == 1) {
        do_slice(job, 0, 1);
    } else if (led) {
        size_t round = post(led, job);
        do_slice(job, 0, led->members);
        wait_for(&led->finished, round * (led->members - 1));
    } else {
        on_each_thread((int)MIN((size_t)threads, parts), do_own_slice, &job);
    }
}
