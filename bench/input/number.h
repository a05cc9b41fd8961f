/* Decimal text to the nearest double. */
#pragma once

#include <stdbool.h>

/* Reads [sign] digits [mark digits] [exponent] at the start of `text`. Returns its end, or NULL. */
const char *number_scan(const char *text, char mark, double *value);

/* The whole text as people write numbers: also nan and inf, a typographic minus, Fortran's D exponent,
 * and digits grouped in threes by a space, an apostrophe or the mark that `mark` is not. */
bool number_read(const char *text, char mark, double *value);

/* Whether the text is among the NULL-terminated words, whatever its case. */
bool is_one_of(const char *text, const char *const *words);
/* Whether the text is empty, or one of the words that tools write for no value, such as NA. */
bool means_missing(const char *text);
