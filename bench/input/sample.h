/* The first rows of a table as one separator splits them, and what they say of its layout. */
#pragma once

#include "input/record.h"

typedef struct sampled_row {
    record cells;
    size_t numbers, texts;
    size_t names;     /* texts that could name a column: no units in brackets, and no ruled lines */
    size_t misplaced; /* texts in columns of numbers */
} sampled_row;

typedef struct sample {
    char separator;
    sampled_row *rows; /* all but the blank ones */
    size_t count;
    size_t next_line;    /* the first that was not read */
    size_t cells;        /* of a usual row */
    size_t width;        /* the same, less the columns at the end that are always empty */
    bool *numeric;       /* for each of `cells` columns */
    size_t number_bytes; /* in the usual rows that hold a number */
    bool pure;           /* those rows hold no text */
    size_t usual_filled; /* the cells of the last of them that are not empty */
} sample;

sample *sample_take(lines *in, char separator, rb_error *error);
void sample_free(sample *head);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sample, sample_free)

/* The row that names the columns, or NULL. `rival` is set where the row after it could as well. */
const sampled_row *sample_header(const sample *head, const sampled_row **rival);
/* Whether the row has the form of a header, wherever it stands. */
bool sample_could_name(const sample *head, const sampled_row *row);
/* R's write.table quotes the row names, and leaves them out of the header. */
bool sample_lacks_corner(const sample *head, const sampled_row *row);
/* How many cells from `first` on read 0, 1, 2 and so on, as pandas names columns by default. */
size_t sample_counted_names(const sampled_row *row, size_t first);
