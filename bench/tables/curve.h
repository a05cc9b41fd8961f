/* A series' curve, as the mean over its seeds, and the rates that are fitted to it. */
#pragma once

#include "tables/entry.h"

typedef struct mean_curve {
    GArray *points;
    double floors[RB_FW_GAP + 1];
} mean_curve;

mean_curve curve_new(void);
void curve_add(mean_curve *mean, const rb_point *point, size_t slot);
/* The floors are those at the end of the last run. */
void curve_end_run(mean_curve *mean, const rb_point *last, const rb_facts *facts);

/* The metrics to fit, a bit for each: those that claims name, the gap, and the series' own, which it sets. */
uint32_t curve_choose_metrics(series_entry *entry, const plan *sweep, const rb_facts *facts, bool every_step);
/* Writes the entry's rows of rates.csv, its rate and its haste. */
void curve_fit(const mean_curve *mean, series_entry *entry, const plan *sweep, uint32_t metrics);
