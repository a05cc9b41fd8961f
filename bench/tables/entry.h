/* All that the tables say about one series. Threads fill these in side by side; they are merged in order. */
#pragma once

#include <ratebench/rate.h>

#include "results/layout.h"
#include "sweep/plan.h"

typedef enum table_id { SUMMARY, SERIES, CHECKS, BOUNDS, RATES, STEPS, BEST, TABLES } table_id;

/* Checks are numbered with the claims first, then the built-in bounds. */
typedef struct finding {
    size_t check;
    check_result result;
} finding;

/* One point of a slope that is fitted across series. */
typedef struct scaling_point {
    size_t check;
    double epsilon; /* NaN unless the metric is `steps` */
    double value;
} scaling_point;

typedef struct series_entry {
    const series *curve;
    GString *names; /* the cells problem, method and swept values */
    GString *rows[TABLES];
    GArray *findings, *scalings;
    GArray *finals; /* the median gap at each horizon; 0 under the rounding floor, infinite if it diverged */
    double haste;   /* the sum of log gap along the curve, which breaks ties between finals */
    double low[2], high[2]; /* round the iterates, in one or two dimensions */
    size_t diverged, unfinished;
    rb_measure metric;
    rb_rate rate; /* of that metric */
} series_entry;

series_entry entry_new(void);
void entry_reset(series_entry *entry, const plan *sweep, const series *curve);
void entry_clear(series_entry *entry);

/* Adds a finding and its row of checks.csv. With `whole_method`, the row speaks for all swept values. */
void entry_add_finding(series_entry *entry, const plan *sweep, finding found, bool whole_method);

size_t check_count(const config *settings);
const char *check_name(const config *settings, size_t check);

/* Whether summary.csv has a swept name's column among its constants. */
bool is_constant_column(const char *column);

typedef struct name_options {
    const char *blank; /* a swept name to leave empty */
    bool whole_method; /* leave all of the method's empty */
    bool for_summary;
} name_options;

/* The cells problem, method and swept values; `curve` is NULL for a problem alone. */
void name_cells(GString *row, const plan *sweep, const instance *problem, const series *curve,
                name_options options);
/* A row of checks.csv; a `series_number` of 0 is an empty cell. */
void check_row(GString *row, const plan *sweep, const finding *found, const GString *names,
               size_t series_number);

static inline size_t series_number(const plan *sweep, const series *curve) {
    return curve - sweep->series + 1;
}

/* Relative to the results folder; the caller frees them. The second is NULL where there is no surface. */
char *trace_file(const series *curve);
char *surface_file(const plan *sweep, const instance *problem);
