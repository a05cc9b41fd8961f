/* Gradient descent that sends its process the signal $MORTAL_SIGNAL at its $MORTAL_STEP-th step, counted
 * over all batches. Under Slurm, only the array task $MORTAL_TASK does so. */
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include <ratebench/plugin.h>

#ifndef SHARE
#define SHARE 1
#endif

static atomic_long steps_left;
static int signal_number;

static long setting(const char *name, long fallback) {
    const char *text = getenv(name);
    return text ? strtol(text, NULL, 10) : fallback;
}

__attribute__((constructor)) static void read_settings(void) {
    if (setting("MORTAL_TASK", -1) == setting("SLURM_ARRAY_TASK_ID", -1)) {
        steps_left = setting("MORTAL_STEP", 0);
        signal_number = (int)setting("MORTAL_SIGNAL", SIGKILL);
    }
}

static void step(rb_run *run, void *state) {
    (void)state;
    if (atomic_fetch_sub(&steps_left, 1) == 1) {
        signal(SIGINT, SIG_DFL); /* a shell's background jobs ignore it */
        kill(getpid(), signal_number);
    }
    rb_move(run->x, run->x, -SHARE * run->step, rb_gradient(run, run->x));
}

static const rb_method mortal = {
    .name = "mortal",
    .settings = {[RB_STEP] = {"step", "1/beta", "the step", RB_POSITIVE}},
    .step = step,
};

RB_PLUGIN(.methods = {&mortal});
