/* A plain text is its own file name, with "__" for '/'. Any other is tidied and ends with its hash. */
#include <inttypes.h>

#include "results/folder.h"
#include "results/key.h"

enum { LONGEST = 64, HASH_DIGITS = 12 };

static bool ends_like_a_hash(const char *text) {
    const char *tail = strrchr(text, '-');
    return tail && strlen(tail + 1) == HASH_DIGITS && strspn(tail + 1, "0123456789abcdef") == HASH_DIGITS;
}

static bool is_plain(const char *text) {
    size_t length = strlen(text);
    for (const char *c = text; *c; c++) {
        if (c[1] && strchr("_/", c[0]) && strchr("_/", c[1])) {
            return false; /* "__" would have two readings */
        }
    }
    return !strstr(text, "--") && !g_str_has_suffix(text, "-") && length <= LONGEST &&
           g_ascii_isalnum(text[0]) && !ends_like_a_hash(text) &&
           strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789._-/") == length;
}

char *safe_file_name(const char *text) {
    if (is_plain(text)) {
        GString *name = g_string_new(text);
        g_string_replace(name, "/", "__", 0);
        return g_string_free(name, FALSE);
    }
    g_autofree char *stem = g_strndup(text, LONGEST - HASH_DIGITS - 1);
    g_strcanon(stem, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ".-", '_');
    if (!g_ascii_isalnum(stem[0])) {
        stem[0] = '_';
    }
    for (char *c = stem; (c = strchr(c, '-')); c++) {
        *c = c[1] && c[1] != '-' ? '-' : '_';
    }
    store_key key = {0};
    key_add_text(&key, text);
    return g_strdup_printf("%s-%0*" PRIx64, stem, HASH_DIGITS, key.low >> (64 - 4 * HASH_DIGITS));
}
