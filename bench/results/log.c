#include "results/log.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <unistd.h>
#define XXH_STATIC_LINKING_ONLY
#include <xxhash.h>

#include "results/files.h"

enum { BLOCK = 1 << 18 };

static const char MARK[8] = {'\xb5', 'r', 'b', 'l', 'o', 'g', '1', '\n'};

static log_file *log_over(int file, const char *path, const char *action, rb_error *error) {
    if (file < 0) {
        fail_on_file(error, action, path);
        return NULL;
    }
    log_file *log = g_new(log_file, 1);
    log->path = g_strdup(path);
    log->file = file;
    off_t size = lseek(file, 0, SEEK_END);
    log->size = MAX(size, 0);
    return log;
}

log_file *log_create(const char *folder_name, rb_error *error) {
    g_autofree char *path = g_build_filename(folder_name, LOG_PREFIX "XXXXXX", NULL);
    return log_over(g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0666), path, "create", error);
}

log_file *log_open(const char *path, rb_error *error) {
    return log_over(open(path, O_RDONLY | O_CLOEXEC), path, "read", error);
}

void log_free(log_file *log) {
    if (log) {
        close(log->file);
        g_free(log->path);
        g_free(log);
    }
}

log_header log_header_of(store_key key, uint64_t size, uint64_t contents_sum) {
    log_header header = {.key = key, .size = size, .contents_sum = contents_sum};
    memcpy(header.mark, MARK, sizeof MARK);
    header.header_sum = XXH3_64bits(&header, offsetof(log_header, header_sum));
    return header;
}

rb_status log_append(log_file *log, const void *bytes, size_t size, uint64_t *offset, rb_error *error) {
    *offset = atomic_fetch_add(&log->size, size);
    return write_at(log->file, bytes, size, *offset) ? RB_OK : fail_on_file(error, "write", log->path);
}

rb_status log_append_from(log_file *log, const log_file *source, uint64_t start, uint64_t size,
                          uint64_t *offset, rb_error *error) {
    g_autofree char *block = g_malloc(MIN(size, BLOCK));
    *offset = atomic_fetch_add(&log->size, size);
    for (uint64_t done = 0; done < size; done += BLOCK) {
        size_t count = MIN(size - done, BLOCK);
        if (!read_at(source->file, block, count, start + done)) {
            return fail_on_file(error, "read", source->path);
        }
        if (!write_at(log->file, block, count, *offset + done)) {
            return fail_on_file(error, "write", log->path);
        }
    }
    return RB_OK;
}

/* The part of a log that is in memory. */
typedef struct window {
    const log_file *log;
    uint64_t start, end;
    char *bytes;
} window;

/* Up to BLOCK bytes at an offset, or NULL where they cannot be read, which counts as damage. */
static const char *view(window *seen, uint64_t offset, size_t size) {
    if (offset < seen->start || offset + size > seen->end) {
        ssize_t count = pread(seen->log->file, seen->bytes, BLOCK, offset);
        seen->start = offset;
        seen->end = offset + MAX(count, 0);
    }
    return offset + size <= seen->end ? seen->bytes + (offset - seen->start) : NULL;
}

static bool is_whole(window *seen, uint64_t offset, const log_header *header) {
    log_header expected = log_header_of(header->key, header->size, header->contents_sum);
    if (memcmp(header, &expected, sizeof expected) != 0) {
        return false;
    }
    XXH3_state_t sum;
    XXH3_64bits_reset(&sum);
    for (uint64_t done = 0; done < header->size; done += BLOCK) {
        size_t count = MIN(header->size - done, BLOCK);
        const char *bytes = view(seen, offset + sizeof *header + done, count);
        if (!bytes) {
            return false;
        }
        XXH3_64bits_update(&sum, bytes, count);
    }
    return XXH3_64bits_digest(&sum) == header->contents_sum;
}

void log_scan(const log_file *log, log_visitor *found, void *context) {
    g_autofree char *bytes = g_malloc(BLOCK);
    window seen = {.log = log, .bytes = bytes};
    log_header header;
    uint64_t offset = 0;
    for (const char *at; (at = view(&seen, offset, sizeof header));) {
        const char *mark = memmem(at, seen.end - offset, MARK, sizeof MARK);
        if (mark != at) {
            offset = mark ? offset + (mark - at) : seen.end - sizeof MARK + 1;
            continue;
        }
        memcpy(&header, at, sizeof header);
        if (is_whole(&seen, offset, &header)) {
            found(context, log, &header, offset);
            offset += sizeof header + header.size;
        } else {
            offset++;
        }
    }
}
