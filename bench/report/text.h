/* Text for readers, and its escaping for each language that the report is written in. */
#pragma once

#include <glib.h>

/* Each appends `text` so that it shows as written, and can do nothing else. */
typedef void escaper(GString *out, const char *text);
escaper text_html, text_latex, text_markdown;
/* A gnuplot expression whose value suits the terminal. Newlines part the lines of a label. */
escaper text_gnuplot;

/* The text in at most three lines of `letters` letters, which the caller frees. */
char *text_wrapped(const char *text, int letters);
/* The width of the longest line, in average letters. */
int text_width(const char *text);
int text_lines(const char *text);

/* "λ" for "lambda"; any other name is returned as it is. */
const char *text_symbol(const char *name);

typedef struct numeral {
    char text[40];
} numeral;

/* A printf format applied to one number, with a true minus sign and a short exponent. Empty for NaN. */
numeral text_number(const char *format, double value);
