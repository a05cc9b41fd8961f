#include "results/key.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <unistd.h>
#define XXH_STATIC_LINKING_ONLY
#include <xxhash.h>

static void mix(store_key *key, XXH128_hash_t part) {
    const uint64_t both[] = {key->low, key->high, part.low64, part.high64};
    XXH128_hash_t mixed = XXH3_128bits(both, sizeof both);
    *key = (store_key){mixed.low64, mixed.high64};
}

void key_add(store_key *key, const void *bytes, size_t size) {
    mix(key, XXH3_128bits(bytes, size));
}

void key_add_text(store_key *key, const char *text) {
    key_add(key, text, text ? strlen(text) + 1 : 0);
}

rb_status key_add_file(store_key *key, const char *path, rb_error *error) {
    char block[1 << 16];
    XXH3_state_t state;
    XXH3_128bits_reset(&state);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t count = -1;
    while (file >= 0 && (count = read(file, block, sizeof block)) > 0) {
        XXH3_128bits_update(&state, block, count);
    }
    rb_status status =
        count < 0 ? rb_fail(error, RB_BAD_INPUT, "cannot read %s: %s", path, g_strerror(errno)) : RB_OK;
    if (file >= 0) {
        close(file);
    }
    mix(key, XXH3_128bits_digest(&state));
    return status;
}

rb_status key_add_program(store_key *key, rb_error *error) {
    Dl_info library;
    if (!dladdr(dlsym(RTLD_NEXT, "rb_fail"), &library)) {
        return rb_fail(error, RB_FAILURE, "cannot find the file of libratebench");
    }
    if (key_add_file(key, "/proc/self/exe", error) || key_add_file(key, library.dli_fname, error)) {
        return error->status = RB_FAILURE;
    }
    return RB_OK;
}
