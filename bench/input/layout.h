/* Recognising how a table is laid out: its separator, titles, header and decimal mark. */
#pragma once

#include "input/record.h"
#include "input/table.h"

typedef struct header_setting {
    bool present, absent;
    guint64 line;
} header_setting;

typedef struct layout {
    char separator;
    char decimal; /* the mark that was set, or that the columns agree on; else 0 */
    char *marks;  /* the decimal mark of each column; 0 while it is open */
    size_t width;
    char **names;        /* `width` of them, perhaps empty; NULL without a header */
    size_t first_line;   /* of the rows */
    const char *setting; /* as in table_options */
    header_setting header;
} layout;

/* Only what the options say. */
bool layout_from_settings(layout *form, const table_options *options, rb_error *error);
bool can_separate(char c);

/* The caller frees the names and marks, even on failure. */
bool layout_recognise(layout *form, lines *in, const table_options *options, rb_error *error);

/* Sets the marks that these rows show. Fails where they leave a number like 1,234 open. */
bool layout_find_marks(layout *form, const lines *in, const record *const *rows, size_t count,
                       rb_error *error);

/* A setting as the user would write it: "--header no", or "`header: no`" in a config. */
typedef struct spelling {
    char text[64];
} spelling;
spelling layout_spell(const layout *form, const char *name, const char *value);
