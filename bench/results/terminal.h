/* What people read on a terminal. Control characters in users' text are shown as spaces. */
#pragma once

#include <glib.h>

/* "ratebench: KIND: TEXT" on standard error. */
void show_message(const char *kind, const char *text);
void note(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* A table with aligned columns, filled in row by row. */
typedef struct sheet sheet;

/* `header` holds the column names, parted by commas. */
sheet *sheet_new(const char *header);
void sheet_add(sheet *rows, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* An empty cell for NaN. */
void sheet_number(sheet *rows, double value, int digits);
/* To standard output, leaving out the columns that are empty. */
void sheet_print(const sheet *rows);
void sheet_free(sheet *rows);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sheet, sheet_free)
