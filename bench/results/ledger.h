/* The ledger lists the files that we published in a folder, with a hash of each. */
#pragma once

#include "results/folder.h"
#include "results/key.h"

typedef struct ledger_entry {
    folder_section section;
    store_key hash;
    bool moving; /* about to come or go: after a crash, the file is ours only if it has this hash */
    char name[];
} ledger_entry;

/* A ledger is an array that owns its entries. */
GPtrArray *ledger_new(void);
ledger_entry *ledger_add(GPtrArray *ledger, const char *name, folder_section section, store_key hash);

/* Passes over damaged lines. A missing ledger is empty. */
GPtrArray *ledger_read(const char *path, rb_error *error);
/* Replaces the file atomically. */
rb_status ledger_write(const GPtrArray *ledger, const char *path, rb_error *error);
