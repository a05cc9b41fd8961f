/* Users' text in a gnuplot script. */
#include <stdbool.h>

#include "report/text.h"

/* gnuplot runs what stands in backticks, even inside quotes, and expands @macros; not so in octal. */
static void append_quoted(GString *out, const char *text) {
    g_string_append_c(out, '"');
    for (const char *at = text; *at; at++) {
        if (strchr("`@\"\\\n", *at)) {
            g_string_append_printf(out, "\\%03o", *at);
        } else {
            g_string_append_c(out, *at);
        }
        /* An octal escape that starts with 0 takes up to four digits. */
        g_string_append(out, strchr("\"\n", *at) && g_ascii_isdigit(at[1]) ? "\".\"" : "");
    }
    g_string_append_c(out, '"');
}

/* Every sans-serif font has the Latin, Greek and Cyrillic letters and the common signs. */
static bool has_font(gunichar letter) {
    static GHashTable *known;
    if (letter < 0x500 || (letter >= 0x2000 && letter < 0x2300)) {
        return true;
    }
    void *key = GUINT_TO_POINTER(letter);
    known = known ? known : g_hash_table_new(NULL, NULL);
    if (!g_hash_table_contains(known, key)) {
        g_autofree char *pattern = g_strdup_printf(":charset=%x", letter);
        int status = 1;
        g_spawn_sync(NULL, (char *[]){"fc-list", "--quiet", pattern, NULL}, NULL, G_SPAWN_SEARCH_PATH, NULL,
                     NULL, NULL, NULL, &status, NULL);
        g_hash_table_insert(known, key, status ? NULL : key);
    }
    return g_hash_table_lookup(known, key);
}

/* For a letter that no font has, gnuplot's cairo terminals draw a box larger than the page. They get its code
 * point instead. SVG keeps the letter for the reader's fonts. */
static void append_plain(GString *out, const char *text) {
    g_autoptr(GString) spelt = g_string_new(NULL);
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (has_font(letter)) {
            g_string_append_unichar(spelt, letter);
        } else {
            g_string_append_printf(spelt, "[%X]", letter);
        }
    }
    if (g_str_equal(spelt->str, text)) {
        append_quoted(out, text);
        return;
    }
    g_string_append(out, "without_font(");
    append_quoted(out, text);
    g_string_append(out, ", ");
    append_quoted(out, spelt->str);
    g_string_append_c(out, ')');
}

void text_gnuplot(GString *out, const char *text) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GString) plain = g_string_new(text);
    g_autoptr(GString) latex = g_string_new(NULL);
    for (size_t i = 0; lines[i]; i++) {
        g_string_append(latex, i ? "\n" : "");
        text_latex(latex, lines[i]);
    }
    /* The terminals read these two as the start of a character's number; a word joiner parts them. */
    g_string_replace(plain, "&#", "&\u2060#", 0);
    g_string_replace(plain, "\\U+", "\\\u2060U+", 0);
    if (g_string_equal(plain, latex)) {
        append_quoted(out, text);
        return;
    }
    g_string_append(out, "text(");
    append_plain(out, plain->str);
    g_string_append(out, ", ");
    append_quoted(out, latex->str);
    g_string_append_c(out, ')');
}
