/* The tables that readers see, and their forms in HTML, LaTeX and Markdown. */
#pragma once

#include "report/study.h"

enum { MOST_COLUMNS = 10, MOST_ROWS = 10000 };

typedef struct listing {
    const char *name, *title;
    const char *source; /* the CSV file that has every row */
    const char *headers[MOST_COLUMNS + 1];
    /* A letter for each column: l or r. LaTeX leaves out those marked L, and p for prose, to fit a page. */
    const char *alignment;
    GPtrArray *cells; /* row by row, up to MOST_ROWS */
    size_t rows;      /* counts those beyond it too */
} listing;

enum {
    LISTING_VERDICTS,
    LISTING_FAILURES,
    LISTING_RATES,
    LISTING_BEST,
    LISTING_TROUBLES,
    LISTING_CHECKS,
    LISTINGS
};

typedef struct listings {
    listing of[LISTINGS];
    size_t unexpected, held;              /* of the verdicts */
    size_t diverged, skipped, unfinished; /* series */
} listings;

rb_status listings_read(const study *all, listings *tables, rb_error *error);
void listings_clear(listings *tables);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(listings, listings_clear)

/* Columns that are empty throughout are left out. */
void listing_html(const listing *shown, GString *out);
void listing_latex(const listing *shown, GString *out);
void listing_markdown(const listing *shown, GString *out);
