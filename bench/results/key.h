/* A key is a 128-bit hash of all that decides a result. It starts as zero. */
#pragma once

#include <stdint.h>

#include <ratebench/error.h>

typedef struct store_key {
    uint64_t low, high;
} store_key;

/* Mixes more into a key, so that ("ab", "c") and ("a", "bc") differ. NULL text differs from "". */
void key_add(store_key *key, const void *bytes, size_t size);
void key_add_text(store_key *key, const char *text);
rb_status key_add_file(store_key *key, const char *path, rb_error *error);
/* Mixes in the bytes of this program and of libratebench. */
rb_status key_add_program(store_key *key, rb_error *error);

static inline int key_equal(store_key a, store_key b) {
    return a.low == b.low && a.high == b.high;
}
