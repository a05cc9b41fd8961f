/* Finished work: checksummed records under a hash of all that decides them, in one log per process.
 * Resuming, caching and sharding all come down to looking here first. Safe for several threads. */
#pragma once

#include <stdint.h>

#include "results/folder.h"
#include "results/key.h"

typedef struct store store;
typedef struct store_record store_record;
typedef struct store_draft store_draft;

/* Reads every log of the folder, passing over what is torn or damaged. */
store *store_open(const folder *results, rb_error *error);
void store_free(store *work);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(store, store_free)

/* The store owns the record. NULL where there is none. */
const store_record *store_find(store *work, store_key key);
uint64_t store_size(const store_record *record);
rb_status store_read(store *work, const store_record *record, uint64_t offset, void *bytes, size_t size,
                     rb_error *error);

/* A record is written in pieces, in bounded memory, and exists once it is committed. A draft is committed
 * at most once, and freed either way. Where the key has a record already, that one stays. */
store_draft *draft_new(store *work);
rb_status draft_write(store_draft *draft, const void *bytes, size_t size, rb_error *error);
rb_status draft_commit(store_draft *draft, store_key key, rb_error *error);
void draft_free(store_draft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(store_draft, draft_free)

/* Where most of the logs' bytes are records that this process neither found nor wrote, drops those (if they
 * come to a few MB). It also merges logs that have grown many. No other thread may be using the store. */
rb_status store_compact(store *work, rb_error *error);
