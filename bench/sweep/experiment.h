/* What `run` and `report` share: a config on its way to a plan, and the note that a sweep is under way. */
#pragma once

#include "sweep/plan.h"

typedef struct experiment {
    node *root;
    char *base, *name; /* the config's folder, and its file name without the ending */
    registry *known;
    config *settings;
    folder *results;
    store *work;
    plan *sweep;
} experiment;

void experiment_clear(experiment *job);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(experiment, experiment_clear)

/* Reads `root` into `settings`. `plugins` is NULL-terminated. */
rb_status experiment_read(experiment *job, const char *const *plugins, rb_error *error);
/* Opens the folder and its store, unless they are open. */
rb_status experiment_open(experiment *job, const char *path, bool shard, rb_error *error);
const char *experiment_title(const experiment *job);

/* The note holds the config, so that `report` can show what an interrupted sweep had finished. */
rb_status experiment_mark_pending(const experiment *job, rb_error *error);
void experiment_mark_done(const experiment *job);
/* Sets `root`, `base` and `name` from the note, and leaves them NULL where there is none. */
rb_status experiment_load_pending(experiment *job, rb_error *error);
