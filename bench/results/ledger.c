/* A line is "SECTION MOVING HASH NAME", with the name escaped as in C. */
#include "results/ledger.h"

#include <inttypes.h>

#include "results/files.h"

GPtrArray *ledger_new(void) {
    return g_ptr_array_new_with_free_func(g_free);
}

ledger_entry *ledger_add(GPtrArray *ledger, const char *name, folder_section section, store_key hash) {
    size_t size = strlen(name) + 1;
    ledger_entry *entry = g_malloc(sizeof *entry + size);
    *entry = (ledger_entry){.section = section, .hash = hash};
    memcpy(entry->name, name, size);
    g_ptr_array_add(ledger, entry);
    return entry;
}

/* A folder may come from someone else, so its ledger must not reach outside it or into the work folder. */
static bool is_inside(const char *name) {
    return name[0] && name[0] != '/' && name[0] != '.' && !strstr(name, "/.");
}

static void read_line(GPtrArray *ledger, const char *line) {
    unsigned section = 0, moving = 0;
    int start = 0;
    store_key hash = {0};
    if (sscanf(line, "%1u %1u %16" SCNx64 "%16" SCNx64 " %n", &section, &moving, &hash.high, &hash.low,
               &start) == 4) {
        g_autofree char *name = g_strcompress(line + start);
        if (section <= SECTION_REPORT && is_inside(name)) {
            ledger_add(ledger, name, section, hash)->moving = moving;
        }
    }
}

GPtrArray *ledger_read(const char *path, rb_error *error) {
    g_autofree char *text = NULL;
    g_autoptr(GError) failure = NULL;
    size_t size = 0;
    if (!g_file_get_contents(path, &text, &size, &failure) && failure->code != G_FILE_ERROR_NOENT) {
        rb_fail(error, RB_FAILURE, "%s", failure->message);
        return NULL;
    }
    GPtrArray *ledger = ledger_new();
    for (char *line = text, *end; line && (end = memchr(line, '\n', text + size - line)); line = end + 1) {
        *end = '\0';
        read_line(ledger, line);
    }
    return ledger;
}

rb_status ledger_write(const GPtrArray *ledger, const char *path, rb_error *error) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < ledger->len; i++) {
        const ledger_entry *entry = ledger->pdata[i];
        g_autofree char *name = g_strescape(entry->name, NULL);
        g_string_append_printf(text, "%d %d %016" PRIx64 "%016" PRIx64 " %s\n", entry->section, entry->moving,
                               entry->hash.high, entry->hash.low, name);
    }
    g_autofree char *next = g_strconcat(path, ".next", NULL);
    remove(next);
    return append_to_file(next, text->str, text->len, error) ? error->status : move_file(next, path, error);
}
