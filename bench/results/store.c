#include "results/store.h"

#include <sys/resource.h>
#include <unistd.h>
#define XXH_STATIC_LINKING_ONLY
#include <xxhash.h>

#include "results/files.h"
#include "results/log.h"

enum {
    DRAFT_MEMORY = 1 << 22, /* a longer draft waits on disk */
    WORTH_DROPPING = 1 << 22,
    MOST_LOGS = 64,
};

struct store_record {
    store_key key; /* first, so that a record can be looked up by a key alone */
    const log_file *log;
    uint64_t offset; /* of its header */
    uint64_t size;
    bool used;
};

struct store {
    char *path;
    bool shared;
    GMutex lock; /* guards what follows */
    GHashTable *records;
    GPtrArray *logs;
    log_file *own; /* created by the first commit */
};

/* A draft is laid out as a record: room for the header, then the bytes. */
struct store_draft {
    store *work;
    GByteArray *bytes;
    log_file *spill;
    XXH3_state_t *sum;
    uint64_t size;
    bool broken;
};

static guint hash_key(const void *key) {
    return ((const store_key *)key)->low;
}

static gboolean equal_keys(const void *a, const void *b) {
    return key_equal(*(const store_key *)a, *(const store_key *)b);
}

/* The first record under a key stays, since another thread may be reading it. */
static store_record *enter(store *work, const log_file *log, const log_header *header, uint64_t offset) {
    store_record *record = g_hash_table_lookup(work->records, &header->key);
    if (!record) {
        record = g_new(store_record, 1);
        *record = (store_record){.key = header->key, .log = log, .offset = offset, .size = header->size};
        g_hash_table_add(work->records, record);
    }
    return record;
}

static void enter_found(void *work, const log_file *log, const log_header *header, uint64_t offset) {
    enter(work, log, header, offset);
}

/* Every log stays open, and thousands of shards leave more logs than the usual soft limit allows. */
static void allow_many_files(void) {
    struct rlimit limit;
    if (!getrlimit(RLIMIT_NOFILE, &limit)) {
        limit.rlim_cur = limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

static rb_status read_logs(store *work, rb_error *error) {
    g_autoptr(GError) failure = NULL;
    g_autoptr(GDir) listing = g_dir_open(work->path, 0, &failure);
    if (!listing) {
        return rb_fail(error, RB_FAILURE, "%s", failure->message);
    }
    for (const char *name; (name = g_dir_read_name(listing));) {
        if (!g_str_has_prefix(name, LOG_PREFIX)) {
            continue;
        }
        g_autofree char *path = g_build_filename(work->path, name, NULL);
        rb_error unreadable;
        log_file *log = log_open(path, &unreadable);
        if (log) {
            g_ptr_array_add(work->logs, log);
            log_scan(log, enter_found, work);
        } else if (g_file_test(path, G_FILE_TEST_EXISTS)) { /* or else it was another shard's draft */
            *error = unreadable;
            return error->status;
        }
    }
    return RB_OK;
}

store *store_open(const folder *results, rb_error *error) {
    g_autoptr(store) work = g_new0(store, 1);
    work->path = folder_work_path(results, NULL);
    work->shared = folder_is_shared(results);
    g_mutex_init(&work->lock);
    work->records = g_hash_table_new_full(hash_key, equal_keys, g_free, NULL);
    work->logs = g_ptr_array_new_with_free_func((GDestroyNotify)log_free);
    allow_many_files();
    return read_logs(work, error) ? NULL : g_steal_pointer(&work);
}

void store_free(store *work) {
    if (work) {
        g_ptr_array_unref(work->logs);
        g_hash_table_unref(work->records);
        g_mutex_clear(&work->lock);
        g_free(work->path);
        g_free(work);
    }
}

const store_record *store_find(store *work, store_key key) {
    g_mutex_lock(&work->lock);
    store_record *record = g_hash_table_lookup(work->records, &key);
    if (record) {
        record->used = true;
    }
    g_mutex_unlock(&work->lock);
    return record;
}

uint64_t store_size(const store_record *record) {
    return record->size;
}

rb_status store_read(store *work, const store_record *record, uint64_t offset, void *bytes, size_t size,
                     rb_error *error) {
    if (offset > store_size(record) || size > store_size(record) - offset) {
        return rb_fail(error, RB_FAILURE, "a record in %s is shorter than expected", work->path);
    }
    if (!read_at(record->log->file, bytes, size, record->offset + sizeof(log_header) + offset)) {
        return fail_on_file(error, "read", record->log->path);
    }
    return RB_OK;
}

store_draft *draft_new(store *work) {
    store_draft *draft = g_new(store_draft, 1);
    *draft = (store_draft){.work = work, .bytes = g_byte_array_new(), .sum = XXH3_createState()};
    g_byte_array_append(draft->bytes, (const guint8 *)&(log_header){0}, sizeof(log_header));
    XXH3_64bits_reset(draft->sum);
    return draft;
}

void draft_free(store_draft *draft) {
    if (draft) {
        XXH3_freeState(draft->sum);
        log_free(draft->spill);
        g_byte_array_unref(draft->bytes);
        g_free(draft);
    }
}

/* Moves what is in memory to a file without a name, which no crash leaves behind. */
static rb_status spill(store_draft *draft, rb_error *error) {
    if (!draft->spill) {
        draft->spill = log_create(draft->work->path, error);
        if (!draft->spill) {
            return error->status;
        }
        unlink(draft->spill->path);
    }
    uint64_t offset;
    rb_status status = log_append(draft->spill, draft->bytes->data, draft->bytes->len, &offset, error);
    g_byte_array_set_size(draft->bytes, 0);
    return status;
}

rb_status draft_write(store_draft *draft, const void *bytes, size_t size, rb_error *error) {
    XXH3_64bits_update(draft->sum, bytes, size);
    draft->size += size;
    for (size_t done = 0; done < size;) {
        if (draft->bytes->len == DRAFT_MEMORY && spill(draft, error)) {
            draft->broken = true;
            return error->status;
        }
        size_t count = MIN(size - done, DRAFT_MEMORY - draft->bytes->len);
        g_byte_array_append(draft->bytes, (const guint8 *)bytes + done, count);
        done += count;
    }
    return RB_OK;
}

static log_file *own_log(store *work, rb_error *error) {
    g_mutex_lock(&work->lock);
    if (!work->own && (work->own = log_create(work->path, error))) {
        g_ptr_array_add(work->logs, work->own);
    }
    log_file *log = work->own;
    g_mutex_unlock(&work->lock);
    return log;
}

static rb_status append_draft(store_draft *draft, const log_header *header, log_file *log, uint64_t *offset,
                              rb_error *error) {
    if (!draft->spill) {
        memcpy(draft->bytes->data, header, sizeof *header);
        return log_append(log, draft->bytes->data, draft->bytes->len, offset, error);
    }
    if (spill(draft, error)) {
        return error->status;
    }
    if (!write_at(draft->spill->file, header, sizeof *header, 0)) {
        return fail_on_file(error, "write", draft->spill->path);
    }
    return log_append_from(log, draft->spill, 0, draft->spill->size, offset, error);
}

rb_status draft_commit(store_draft *draft, store_key key, rb_error *error) {
    store *work = draft->work;
    if (draft->broken) {
        return rb_fail(error, RB_FAILURE, "cannot write a whole record to %s", work->path);
    }
    log_header header = log_header_of(key, draft->size, XXH3_64bits_digest(draft->sum));
    log_file *log = own_log(work, error);
    uint64_t offset = 0;
    if (!log || append_draft(draft, &header, log, &offset, error)) {
        return error->status;
    }
    g_mutex_lock(&work->lock);
    enter(work, log, &header, offset)->used = true;
    g_mutex_unlock(&work->lock);
    return RB_OK;
}

static uint64_t extent(const store_record *record) {
    return sizeof(log_header) + store_size(record);
}

static rb_status copy_records(const GPtrArray *records, log_file *merged, rb_error *error) {
    for (size_t i = 0; i < records->len; i++) {
        const store_record *record = records->pdata[i];
        uint64_t offset;
        if (log_append_from(merged, record->log, record->offset, extent(record), &offset, error)) {
            return error->status;
        }
    }
    return fdatasync(merged->file) ? fail_on_file(error, "write", merged->path) : RB_OK;
}

/* The old logs go only once the new one is safely on disk. */
static rb_status replace_logs(store *work, const GPtrArray *kept, rb_error *error) {
    log_file *merged = log_create(work->path, error);
    if (!merged) {
        return error->status;
    }
    if (copy_records(kept, merged, error)) {
        unlink(merged->path);
        log_free(merged);
        return error->status;
    }
    GHashTable *records = g_hash_table_new_full(hash_key, equal_keys, g_free, NULL);
    for (uint64_t i = 0, offset = 0; i < kept->len; offset += extent(kept->pdata[i++])) {
        store_record *record = kept->pdata[i];
        record->log = merged;
        record->offset = offset;
        g_hash_table_steal(work->records, record);
        g_hash_table_add(records, record);
    }
    g_hash_table_unref(work->records);
    work->records = records;
    for (size_t i = 0; i < work->logs->len; i++) {
        unlink(((log_file *)work->logs->pdata[i])->path);
    }
    g_ptr_array_set_size(work->logs, 0);
    g_ptr_array_add(work->logs, work->own = merged);
    return RB_OK;
}

rb_status store_compact(store *work, rb_error *error) {
    g_autoptr(GPtrArray) all = g_ptr_array_new(), used = g_ptr_array_new();
    uint64_t total = 0, live = 0;
    for (size_t i = 0; i < work->logs->len; i++) {
        total += ((log_file *)work->logs->pdata[i])->size;
    }
    GHashTableIter each;
    g_hash_table_iter_init(&each, work->records);
    for (store_record *record; g_hash_table_iter_next(&each, (void **)&record, NULL);) {
        g_ptr_array_add(all, record);
        if (record->used) {
            g_ptr_array_add(used, record);
            live += extent(record);
        }
    }
    bool wasteful = total > live + MAX(live, WORTH_DROPPING);
    if (work->shared || (!wasteful && work->logs->len <= MOST_LOGS)) {
        return RB_OK;
    }
    return replace_logs(work, wasteful ? used : all, error);
}
