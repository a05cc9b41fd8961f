/* What `run`, `fit` and `check` share in writing the tables of docs/results.md. */
#pragma once

#include <ratebench/verdict.h>

#include "input/document.h"
#include "results/folder.h"

enum { RESULTS_FORMAT = 1 };

/* A manifest with the format, the version, the title, the processor and the libraries. */
node *manifest_new(const char *title);
rb_status manifest_stage(folder *results, const node *manifest, rb_error *error);
/* Refuses a folder that has no manifest, or one of a later format. */
node *manifest_read(const char *folder_path, rb_error *error);

/* The cells of checks.csv after the swept values, but for `series`. */
#define CHECK_COLUMNS "verdict,worst_ratio,at_T,points,exact_up_to,reason"

typedef struct check_result {
    rb_verdict verdict;
    double worst_ratio, at_T, exact_up_to; /* NaN where there is none */
    size_t points;
    char reason[600];
} check_result;

/* The result of a tally. Its reason names the first step that failed. */
check_result check_result_of(const rb_tally *tally, const char *small, const char *large);
void check_cells(GString *row, const check_result *result);

#define VERDICT_COLUMNS                                                                                      \
    "check,kind,statement,source,expect,verdict,as_expected,holds,violated,inconclusive,not_applicable,"     \
    "worst_ratio,exact_up_to,reason"

/* All the rows of one check. It borrows its texts, and the rest starts as zeros. */
typedef struct check_summary {
    const char *name, *statement, *source;
    bool built_in, for_some, expect_violated;
    size_t counts[RB_VIOLATED + 1];
    double worst_ratio, exact_up_to;
    rb_verdict reason_for;
    char reason[900];
} check_summary;

/* `place` says which problem and method the row is about. */
void summary_add(check_summary *summary, const check_result *result, const char *place);
size_t summary_rows(const check_summary *summary);
rb_verdict summary_verdict(const check_summary *summary);
/* A bound must not be violated; a claim must come out as it expects. */
bool summary_as_expected(const check_summary *summary);
void summary_row(GString *row, const check_summary *summary);

#define BOUND_COLUMNS "series,check,metric,side,T,measured,bound"
