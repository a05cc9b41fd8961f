/* What the user asked of `fit` or `check`. */
#pragma once

#include "input/table.h"

/* The lists hold texts of argv, and so do the other pointers. */
typedef struct request {
    GPtrArray *files, *y, *by, *where;
    const char *x, *f_star, *out;
    double x_offset; /* NaN where it was not given, and so are min_T and slope_at_most */
    table_options layout;
    bool csv, no_figures;

    GPtrArray *at_most, *lets;
    double min_T, slope_at_most;
} request;

#define REQUEST_USAGE                                                                                        \
    "  --x COL            the column of steps; COL is a name, or a position from 1\n"                        \
    "  --y COL            the column of values (may be repeated)\n"                                          \
    "  --by COL           one curve for each value of this column (may be repeated)\n"                       \
    "  --where COL=VALUE  keep only these rows (may be repeated)\n"                                          \
    "  --f-star VALUE|COL the optimal value, which is taken from y (default 0)\n"                            \
    "  --x-offset N       T = x + N is the number of steps taken (default 0)\n"                              \
    "  --separator C      between cells: one character, tab or space\n"                                      \
    "  --decimal C        the decimal mark: . or ,\n"                                                        \
    "  --header yes|no|N  whether the first row holds names, or the line that does\n"                        \
    "  --csv              print the table as CSV\n"                                                          \
    "  -o DIR             write a results folder, with figures and a report\n"                               \
    "  --no-figures       write only its tables\n"

/* `checking` allows the options of `check`. The request needs clearing even after a failure. */
rb_status request_parse(request *asked, int argc, char **argv, bool checking, rb_error *error);
void request_clear(request *asked);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(request, request_clear)

/* Whether the whole text is one finite number. */
bool text_is_number(const char *text, double *value);
