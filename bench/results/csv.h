/* Writing CSV. Each cell ends with a comma, which csv_end turns into the end of the row. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* Text that a spreadsheet would take for a formula, or that starts with an apostrophe, gets one in
 * front. NULL is an empty cell. */
void csv_text(GString *row, const char *text);
/* Cells that need no quoting, already parted by commas. */
void csv_plain(GString *row, const char *cells);
/* Both read back exactly, and leave the cell empty for NaN. csv_short is slower and gives 0.1, not
 * 0.10000000000000001. */
void csv_number(GString *row, double value);
void csv_short(GString *row, double value);
void csv_count(GString *row, uint64_t value);
void csv_end(GString *row);

enum { NUMBER_TEXT = 32 };
/* The text of csv_short. */
const char *short_number(double value, char text[NUMBER_TEXT]);
