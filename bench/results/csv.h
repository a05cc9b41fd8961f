/* Writing CSV. Each cell ends with a comma, which csv_end turns into the end of the row. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* Text that a spreadsheet would take for a formula, or that starts with an apostrophe, gets one in
 * front. NULL is an empty cell. */
void csv_text(GString *row, const char *text);
/* Cells that need no quoting, already parted by commas. */
void csv_plain(GString *row, const char *cells);
/* The shortest text that reads back exactly; an empty cell for NaN. */
void csv_number(GString *row, double value);
void csv_count(GString *row, uint64_t value);
void csv_end(GString *row);

enum { NUMBER_TEXT = 32 };
/* The text of csv_number. */
const char *short_number(double value, char text[NUMBER_TEXT]);
