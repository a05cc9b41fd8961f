/* The rows of a results folder, under keys that do not depend on the order of the config. */
#pragma once

#include "input/document.h"

typedef enum topic { TOPIC_VERDICT, TOPIC_CHECK, TOPIC_RATE, TOPIC_RUN, TOPICS } topic;

/* The places of each topic's numbers in an entry. */
enum { VERDICT_AS_EXPECTED };
enum { RATE_SLOPE, RATE_LOW, RATE_HIGH, RATE_FACTOR };
enum {
    RUN_GAP,
    RUN_GAP_BEST,
    RUN_GAP_MEAN,
    RUN_GAP_AVG,
    RUN_F,
    RUN_T,
    RUN_FLOOR,
    RUN_GAP0,
    RUN_F_STAR,
    RUN_F_STAR_LOW,
    RUN_EXACT_LOW,
    RUN_EXACT_HIGH,
    RUN_BETA,
    MOST_NUMBERS
};

typedef struct entry {
    const char *key;   /* the row's identity */
    const char *label; /* the same for people, such as "gd on logistic, c=0.5, T=100" */
    const char *word;  /* its verdict, kind or status */
    bool expects_violation;
    double numbers[MOST_NUMBERS];
} entry;

typedef struct snapshot {
    const char *path;
    node *manifest;
    GPtrArray *swept; /* the names, sorted */
    bool
        foreign; /* written by `fit` or `check`, so that a run has one horizon, which is no part of its key */
    bool pair_problems;          /* leave the problem out of keys */
    GHashTable *series;          /* the swept values of each series number, as text */
    char *only_problem;          /* where all series have the same one */
    GHashTable *counterexamples; /* the checks that are expected to be violated */
} snapshot;

/* Refuses a folder with no manifest, or of a later format. It needs clearing even after a failure. */
rb_status snapshot_open(snapshot *results, const char *path, rb_error *error);
void snapshot_clear(snapshot *results);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(snapshot, snapshot_clear)

/* Visits each row of the topic's table, if there is one. The entry lasts for the call. Verdicts must be
 * read before checks. */
typedef void entry_visitor(const entry *row, void *context);
rb_status snapshot_read(snapshot *results, topic what, entry_visitor *visit, void *context, rb_error *error);

/* The column behind a number of an entry. */
const char *number_name(topic what, size_t place);
