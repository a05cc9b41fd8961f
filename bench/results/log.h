/* A log is a file of records, each a header and then its bytes. Only the process that created a log writes
 * to it, so shards need no locks, even on a shared file system. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "results/key.h"

#define LOG_PREFIX "log-"

typedef struct log_file {
    char *path;
    int file;
    _Atomic uint64_t size;
} log_file;

typedef struct log_header {
    char mark[8]; /* where reading picks up again after damage */
    store_key key;
    uint64_t size;
    uint64_t contents_sum, header_sum;
} log_header;

log_file *log_create(const char *folder_name, rb_error *error);
log_file *log_open(const char *path, rb_error *error);
void log_free(log_file *log);

/* `contents_sum` is the XXH3 hash of the record's bytes. */
log_header log_header_of(store_key key, uint64_t size, uint64_t contents_sum);

/* Both take the place at the end of the log, and give its offset. Several threads may call them at once. */
rb_status log_append(log_file *log, const void *bytes, size_t size, uint64_t *offset, rb_error *error);
rb_status log_append_from(log_file *log, const log_file *source, uint64_t start, uint64_t size,
                          uint64_t *offset, rb_error *error);

/* Calls `found` with the offset of each whole record's header. */
typedef void log_visitor(void *context, const log_file *log, const log_header *header, uint64_t offset);
void log_scan(const log_file *log, log_visitor *found, void *context);
