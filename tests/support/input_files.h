/* For the tests of the readers: a scratch file, awkward text, and the shape of a refusal. */
#pragma once

#include <glib.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include <ratebench/error.h>

#include "support/testing.h"

/* The path of a file in memory with this content, until the next call. */
static inline const char *file_of_bytes(const void *bytes, size_t count) {
    static int file = -1;
    static char path[32];
    file = file < 0 ? memfd_create("input", 0) : file;
    assert_int_equal(ftruncate(file, 0), 0);
    assert_int_equal(pwrite(file, bytes, count, 0), count);
    snprintf(path, sizeof path, "/dev/fd/%d", file);
    return path;
}

static inline const char *file_of(const char *text) {
    return file_of_bytes(text, strlen(text));
}

/* In the pattern, * stands for any text. */
static inline void assert_bad_input(const rb_error *error, const char *pattern) {
    if (error->status != RB_BAD_INPUT || !g_pattern_match_simple(pattern, error->message)) {
        fail_msg("expected a refusal like \"%s\", got \"%s\"", pattern, error->message);
    }
}

/* Up to three pieces that mean something in YAML or CSV. */
static inline char *random_text(GRand *random) {
    static const char *const pieces[] = {"a",  "nan", "NA", "null", "~", "<<", "1",  "-2.5", " ",  "\t", "\n",
                                         "\r", "\"",  "'",  ",",    ";", ": ", " #", "#",    "(",  ")",  "[",
                                         "}",  "*",   "&",  "!",    "=", "-",  "@",  "é",    "\\", "---"};
    GString *text = g_string_new(NULL);
    for (int left = g_rand_int_range(random, 0, 4); left > 0; left--) {
        g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
    }
    return g_string_free(text, FALSE);
}
