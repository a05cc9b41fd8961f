/* The rows of another tool's file that pass --where, held in memory at 8 bytes a cell. */
#pragma once

#include <stdint.h>

#include "traces/precision.h"
#include "traces/request.h"

typedef struct frame_column {
    const char *name;
    size_t numbers, texts; /* how many cells are of each kind */
    size_t first_text;     /* the row of the first text */
    precision digits;
} frame_column;

typedef struct frame {
    const char *path;
    table *source; /* at its end; it still finds columns */
    frame_column *columns;
    size_t width, rows;

    union frame_cell *cells; /* row by row, each followed by its line */
    size_t capacity;
    GPtrArray *words;
    GHashTable *word_of_text;
} frame;

frame *frame_read(const char *path, const request *asked, rb_error *error);
void frame_free(frame *data);

/* NaN unless the cell is a number. */
double frame_number(const frame *data, size_t row, size_t column);
bool frame_is_missing(const frame *data, size_t row, size_t column);
/* Equal for equal cells, and for no others. */
uint64_t frame_code(const frame *data, size_t row, size_t column);
void frame_append_text(const frame *data, size_t row, size_t column, GString *text);
size_t frame_line(const frame *data, size_t row);

/* Refuses a column that holds text, or no number. */
rb_status frame_need_numbers(const frame *data, size_t column, rb_error *error);
