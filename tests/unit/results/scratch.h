/* A results folder in a temporary place, for the length of one test. */
#pragma once

#include "results/files.h"
#include "results/folder.h"
#include "support/testing.h"

static char *scratch;
static rb_error error;

static inline int make_scratch(G_GNUC_UNUSED void **state) {
    scratch = g_dir_make_tmp("ratebench-XXXXXX", NULL);
    return !scratch;
}

static inline int remove_scratch(G_GNUC_UNUSED void **state) {
    g_autofree char *path = g_steal_pointer(&scratch);
    return remove_tree(path, &error);
}

#define scratch_test(name) cmocka_unit_test_setup_teardown(name, make_scratch, remove_scratch)

static inline folder *open_scratch(void) {
    folder *results = folder_open(scratch, false, &error);
    assert_non_null(results);
    return results;
}
