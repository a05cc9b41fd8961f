/* The one reader of tables: data sets, other tools' traces, and our own results. It streams. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include <ratebench/error.h>

typedef struct table table;
struct lines;

/* The settings that decide an ambiguous file. NULL means "recognise it". */
typedef struct table_options {
    const char *separator; /* one character, "tab" or "space" */
    const char *decimal;   /* "." or "," */
    const char *header;    /* "yes", "no" or the number of its line */
    const char *setting;   /* how the user spells these, for messages: "--" for options, NULL for a config */
    bool ours;             /* written by results/csv.h: nothing is recognised, and text loses its guard */
} table_options;

typedef enum cell_kind { CELL_NUMBER, CELL_MISSING, CELL_TEXT } cell_kind;

table *table_open(const char *path, const table_options *options, rb_error *error);
/* The same for a file that is open and can still be rewound. Takes it over, even on failure. */
table *table_from_lines(struct lines *in, const table_options *options, rb_error *error);
void table_free(table *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(table, table_free)

size_t table_width(const table *source);
bool table_has_header(const table *source);
bool table_is_named(const table *source, size_t column);
/* A column with no name is called by its position from 1. */
const char *table_name(const table *source, size_t column);
/* The column with exactly this name, or -1. */
long table_find(const table *source, const char *name);
/* The column that a user means: by name, whatever its case and spaces, or by position from 1. */
rb_status table_column(const table *source, const char *name, size_t *column, rb_error *error);

/* Moves to the next row. False at the end, and on an error, which sets error->status. */
bool table_next(table *source, rb_error *error);
size_t table_line(const table *source);
/* Valid until the next row. */
const char *table_text(const table *source, size_t column);
/* "nan" and "inf" are numbers; an empty cell and "NA" are missing. Writes NaN unless it is a number. */
cell_kind table_number(const table *source, size_t column, double *value);
/* Fails for a cell that is not a finite number, with its line and column and what to change. */
rb_status table_refuse_cell(const table *source, size_t column, rb_error *error);
