/* Reading one of our own tables by column names, where the file and any column may be absent. */
#pragma once

#include "input/table.h"
#include "results/folder.h"

typedef struct rows rows;

/* An absent file has no rows. A damaged one ends early and sets error->status. */
rows *rows_open(const folder *results, const char *name, rb_error *error);
void rows_free(rows *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(rows, rows_free)

bool rows_next(rows *source);
size_t rows_width(const rows *source);
const char *rows_name(const rows *source, size_t column);

/* "" and NaN where the column is absent. A name must stay unchanged while the table is open. */
const char *rows_text(rows *source, const char *name);
double rows_number(rows *source, const char *name);
bool rows_equal(rows *source, const char *name, const char *text);
