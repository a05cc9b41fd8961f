/* A config spelled out: its problems, its series, and the batches that compute them. */
#pragma once

#include "config/config.h"
#include "results/store.h"

/* One problem: an entry, or a member of its suite, with one value of each swept name. */
typedef struct instance {
    const problem_entry *entry;
    size_t choice;
    const char *name;
    const char *member;         /* NULL outside a suite */
    const rb_spec *member_spec; /* NULL for a suite's worst-case member */
    rb_measure exact_metric;    /* of a worst-case problem; else RB_MEASURES */
    unsigned dependence;
    const uint64_t *horizons;
    size_t horizon_count;
    size_t first_series, series_count;
    store_key key;
    rb_binding *derived; /* its numbers that come from a default or a formula */
    size_t derived_count;
    struct holding *holdings; /* the built problem of each seed, while batches need it */

    /* From the survey. */
    const char *class_name, *remark;
    double cost, dimension, samples;
    size_t parts; /* how many threads can share one evaluation */
    bool planar;  /* some problem of this name has at most two dimensions */
} instance;

/* The runs that differ only in seed and horizon. */
typedef struct series {
    instance *problem;
    const method_entry *method;
    uint32_t choice;
    uint32_t wanted;     /* the measures that its checks need */
    uint64_t bounds;     /* the built-in bounds that fit its problem, a bit for each */
    uint64_t kinship;    /* series can share a batch where this is equal */
    const char *skipped; /* the reason, or NULL */
    bool per_horizon;
    uint8_t lane;
    uint32_t crew;
    uint64_t first_run;
} series;

/* Series that run in lockstep. */
typedef struct crew {
    series **lanes;
    size_t count;
    uint32_t wanted;
    store_key key;
} crew;

/* A crew under one seed, to one horizon where each is a run of its own. */
typedef struct batch {
    const crew *crew;
    uint32_t seed, horizon; /* indices */
} batch;

typedef struct plan {
    const config *settings;
    int threads;
    store *work; /* NULL until there is a results folder */
    store_key program;
    GHashTable *datasets;
    instance *instances;
    series *series;
    crew *crews;
    size_t instance_count, series_count, crew_count;
    uint64_t run_count;
    size_t held_bytes;
    GPtrArray *owned;
} plan;

/* Reads the data and builds every problem, so that all bad input shows before any run starts. */
plan *plan_new(const config *settings, store *work, int threads, rb_error *error);
void plan_free(plan *sweep);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(plan, plan_free)

/* The steps of plan_new that have files of their own. */
rb_status plan_survey(plan *sweep, rb_error *error);
void plan_crews(plan *sweep);

static inline bool is_suite_worst_case(const instance *problem) {
    return problem->member && !problem->member_spec;
}

size_t instance_seeds(const plan *sweep, const instance *problem);
size_t series_seeds(const plan *sweep, const series *curve);
/* How many runs each seed takes. */
size_t series_lengths(const series *curve);
uint64_t batch_horizon(batch runs);

/* Whether a claim speaks of a series, as far as its names go. */
bool claim_covers(const plan *sweep, const claim *test, const series *curve);

/* A recipe with the room for what it points to. Do not copy it. */
typedef struct held_recipe {
    rb_recipe recipe;
    rb_binding bindings[2 * MOST_AXES + RB_PARAMETERS];
} held_recipe;

const rb_recipe *series_recipe(const series *curve, held_recipe *held);
size_t instance_bindings(const instance *problem, rb_binding *bindings);
size_t entry_bindings(const config_entry *owner, size_t choice, rb_binding *bindings);

/* The text of a swept name in an entry's choice, or NULL where the entry does not sweep it. */
const char *swept_text(const config_entry *owner, size_t choice, const char *column, char room[32]);
/* "logistic (lambda = 0.01), gd (c = 1)"; `curve` may be NULL. The caller frees it. */
char *describe_place(const instance *problem, const series *curve);
