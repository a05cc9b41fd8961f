/* Reads one series from the store, and fills in its entry. A thread keeps one from series to series. */
#pragma once

#include "tables/entry.h"

typedef struct series_reader series_reader;

series_reader *reader_new(const plan *sweep, rb_calculator *calculator);
void reader_free(void *pointer);

/* The entry has been reset to its series. */
rb_status reader_fill(series_reader *reader, series_entry *entry, rb_error *error);
