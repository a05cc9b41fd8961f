/* Turns the finished batches of a plan into the tables of a results folder. */
#pragma once

#include "results/terminal.h"
#include "tables/entry.h"

enum { PRINTED_RATES = 30 };

/* What the tables came to. */
typedef struct tabulation {
    const plan *sweep;
    folder *results;
    GString *pending[TABLES]; /* rows that are not yet in their files */
    check_summary *checks;
    bool *unproved; /* for each claim: it covers a suite on which no exact worst case confirmed it */
    sheet *rates;
    size_t rate_count, diverged, unfinished;
    GPtrArray *owned;
} tabulation;

/* Writes and publishes every table and the manifest. Clear the tabulation even after a failure. */
rb_status tables_write(tabulation *tables, const plan *sweep, folder *results, const char *title,
                       rb_error *error);
void tabulation_clear(tabulation *tables);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tabulation, tabulation_clear)

/* Prints the verdicts and the rates, or with `as_csv` the whole of checks.csv. */
rb_status tables_print(const tabulation *tables, bool as_csv, rb_error *error);

/* The parts of tables_write that have files of their own. */

/* Counts a finding towards its check's verdict; `curve` may be NULL. */
void tables_count(tabulation *tables, const finding *found, const instance *problem, const series *curve);

rb_status traces_write(const tabulation *tables, rb_error *error);
rb_status properties_judge(tabulation *tables, rb_error *error);
rb_status surface_write(const tabulation *tables, const instance *problem, const double low[2],
                        const double high[2], rb_error *error);

/* best.csv. The entries of one problem and method are added in turn; the last one writes the rows. */
typedef struct contest {
    GArray *finals, *hastes;
    size_t edge_notes;
} contest;

void contest_add(tabulation *tables, contest *rivals, const series_entry *entry);

/* Slopes against a swept name or epsilon: the points are gathered from every series, then fitted. */
typedef struct scalings scalings;

scalings *scalings_new(void);
void scalings_add(scalings *gathered, const plan *sweep, const series_entry *entry);
void scalings_judge(const scalings *gathered, tabulation *tables);
void scalings_free(scalings *gathered);
