#include "diff/diff.h"

#include "results/terminal.h"

/* A row of the old folder. Rows with one key wait in a queue, and are paired in order. */
typedef struct waiting {
    entry row;
    bool paired;
    struct waiting *next, *last;
} waiting;

typedef struct pairing {
    differences *result;
    topic what;
    leeway allowed;
    GPtrArray *rows;    /* of waiting, in the old folder's order */
    GHashTable *queues; /* the first row of each key that is not paired yet */
    GString *detail;
} pairing;

static void record(pairing *pairs, change_kind kind, const char *label) {
    GStringChunk *texts = pairs->result->texts;
    if (kind != NO_CHANGE) {
        difference found = {kind, pairs->what, g_string_chunk_insert(texts, label),
                            g_string_chunk_insert(texts, pairs->detail->str)};
        g_array_append_val(pairs->result->found, found);
    }
}

static void remember(const entry *row, void *context) {
    pairing *pairs = context;
    GStringChunk *texts = pairs->result->texts;
    waiting *kept = g_new(waiting, 1), *first = g_hash_table_lookup(pairs->queues, row->key);
    *kept = (waiting){*row, .last = kept};
    kept->row.key = g_string_chunk_insert(texts, row->key);
    kept->row.label = g_string_chunk_insert(texts, row->label);
    kept->row.word = g_string_chunk_insert_const(texts, row->word);
    g_ptr_array_add(pairs->rows, kept);
    if (first) {
        first->last->next = kept;
        first->last = kept;
    } else {
        g_hash_table_insert(pairs->queues, (char *)kept->row.key, kept);
    }
}

static void pair(const entry *row, void *context) {
    pairing *pairs = context;
    waiting *old = g_hash_table_lookup(pairs->queues, row->key);
    if (!old) {
        g_string_printf(pairs->detail, "new: %s", row->word);
        record(pairs, pairs->what == TOPIC_VERDICT ? NO_CHANGE : ADDITION, row->label);
        return;
    }
    old->paired = true;
    g_hash_table_insert(pairs->queues, (char *)old->row.key, old->next);
    record(pairs, compare_entries(pairs->what, &old->row, row, &pairs->allowed, pairs->detail), row->label);
}

static rb_status diff_topic(differences *result, snapshot *old, snapshot *new, topic what, leeway allowed,
                            rb_error *error) {
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) queues = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) detail = g_string_new(NULL);
    pairing pairs = {result, what, allowed, rows, queues, detail};
    if (snapshot_read(old, what, remember, &pairs, error) || snapshot_read(new, what, pair, &pairs, error)) {
        return error->status;
    }
    for (size_t i = 0; i < rows->len && what != TOPIC_VERDICT; i++) {
        const waiting *kept = rows->pdata[i];
        if (!kept->paired) {
            g_string_printf(detail, "missing; it was %s", kept->row.word);
            record(&pairs, judge_loss(&kept->row), kept->row.label);
        }
    }
    result->compared += rows->len;
    return RB_OK;
}

static void append_key(const snapshot *results, const char *key, GString *text) {
    const node *value = node_get(results->manifest, key);
    if (value) {
        document_write(value, text);
    }
}

static char *machine_of(const snapshot *results) {
    GString *text = g_string_new(NULL);
    append_key(results, "version", text);
    append_key(results, "cpu", text);
    append_key(results, "libraries", text);
    return g_string_free(text, FALSE);
}

rb_status diff_folders(differences *result, const char *old_path, const char *new_path, double tolerance,
                       rb_error *error) {
    *result = (differences){g_array_new(FALSE, FALSE, sizeof(difference)), 0, g_string_chunk_new(1 << 16)};
    g_auto(snapshot) old = {0};
    g_auto(snapshot) new = {0};
    if (snapshot_open(&old, old_path, error) || snapshot_open(&new, new_path, error)) {
        return error->status;
    }
    bool foreign = old.foreign && new.foreign;
    if (foreign && old.only_problem && new.only_problem && !g_str_equal(old.only_problem, new.only_problem)) {
        note("each folder has the fits of one file, so %s is compared with %s", old.only_problem,
             new.only_problem);
        old.pair_problems = new.pair_problems = true;
    }
    g_autofree char *old_machine = machine_of(&old), *new_machine = machine_of(&new);
    leeway allowed = {tolerance, !foreign && !g_str_equal(old_machine, new_machine)};
    if (allowed.other_machine) {
        note("the folders come from different processors, libraries or versions, so more counts as rounding");
    }
    for (topic what = 0; what < TOPICS; what++) {
        if (diff_topic(result, &old, &new, what, allowed, error)) {
            return error->status;
        }
    }
    return result->compared > 0 ? RB_OK
                                : rb_fail(error, RB_BAD_INPUT, "%s holds no results to compare", old_path);
}

void differences_clear(differences *result) {
    g_clear_pointer(&result->found, g_array_unref);
    g_clear_pointer(&result->texts, g_string_chunk_free);
}
