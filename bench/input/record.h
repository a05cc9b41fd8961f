/* One row of a table, split into cells. It spans several lines where a quoted cell does. */
#pragma once

#include "input/lines.h"

typedef struct record {
    size_t line;
    size_t count, used;         /* the cells; and those up to the last that is not empty */
    bool comment;               /* the line starts with '#', and the cells are what follows */
    bool broken;                /* its quotes do not pair up; it has no cells */
    bool quoted, starts_quoted; /* some cell is; the first is */
    char *text;                 /* the cells, each ending in a zero byte */
    size_t *starts;             /* of each cell in `text` */
    size_t text_room, starts_room;
} record;

/* A space as the separator stands for any run of blanks. Cells are trimmed and comments are told from
 * rows, unless `exact`. False at the end, and on an error, which sets error->status. */
bool record_read(record *row, lines *in, char separator, bool exact, rb_error *error);
void record_clear(record *row);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(record, record_clear)

static inline const char *record_cell(const record *row, size_t column) {
    return row->text + row->starts[column];
}

/* Whether it has a cell for each of `width` columns, and only empty ones past them. */
static inline bool record_spans(const record *row, size_t width) {
    return row->count >= width && row->used <= width;
}
