#include "diff/snapshot.h"

#include <math.h>

#include "input/table.h"
#include "results/layout.h"

enum { MOST_KEYS = 2 };

static const struct {
    const char *file, *word;
    const char *keys[MOST_KEYS]; /* beside the check, the problem, the method and the swept values */
    const char *numbers[MOST_NUMBERS];
} topics[TOPICS] = {
    [TOPIC_VERDICT] = {"verdicts.csv", "verdict", {NULL}, {"as_expected"}},
    [TOPIC_CHECK] = {"checks.csv", "verdict"},
    [TOPIC_RATE] = {"rates.csv", "kind", {"metric"}, {"slope", "slope_low", "slope_high", "factor"}},
    [TOPIC_RUN] = {"summary.csv",
                   "status",
                   {"seed", "T"},
                   {"gap", "gap_best", "gap_mean", "gap_avg", "f", "T", "floor", "gap0", "f_star",
                    "f_star_low", "exact_low", "exact_high", "beta"}}};

const char *number_name(topic what, size_t place) {
    return topics[what].numbers[place];
}

/* NULL, with no error, where the folder has no such table. */
static table *open_table(const snapshot *results, const char *name, rb_error *error) {
    g_autofree char *path = g_build_filename(results->path, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS) ? table_open(path, &(table_options){.ours = true}, error)
                                                 : NULL;
}

static const char *cell(const table *rows, const char *name) {
    long column = name ? table_find(rows, name) : -1;
    return column < 0 ? "" : table_text(rows, column);
}

/* Numbers are cut to 12 digits, as another maths library may fill a range with other last bits. */
static void append_setting(GString *text, const table *rows, const char *name) {
    double value = NAN;
    if (*cell(rows, name) == '\0') {
        return;
    }
    table_number(rows, table_find(rows, name), &value);
    if (isfinite(value)) {
        g_string_append_printf(text, ", %s=%.12g", name, value);
    } else {
        g_string_append_printf(text, ", %s=%s", name, cell(rows, name));
    }
}

static void append_swept(GString *text, const snapshot *results, const table *rows) {
    for (size_t i = 0; i < results->swept->len; i++) {
        append_setting(text, rows, results->swept->pdata[i]);
    }
}

/* summary.csv fills in a swept β for the runs that do not sweep it, so its keys come from series.csv. */
static rb_status read_series(snapshot *results, rb_error *error) {
    g_autoptr(table) rows = open_table(results, "series.csv", error);
    for (bool first = true; rows && table_next(rows, error); first = false) {
        GString *values = g_string_new(NULL);
        append_swept(values, results, rows);
        g_hash_table_insert(results->series, g_strdup(cell(rows, "series")), g_string_free(values, FALSE));
        if (first) {
            results->only_problem = g_strdup(cell(rows, "problem"));
        } else if (g_strcmp0(results->only_problem, cell(rows, "problem")) != 0) {
            g_clear_pointer(&results->only_problem, g_free);
        }
    }
    return error->status;
}

static void collect_texts(const node *tree, GPtrArray *texts) {
    if (tree && tree->kind == NODE_TEXT && *tree->text &&
        !g_ptr_array_find_with_equal_func(texts, tree->text, g_str_equal, NULL)) {
        g_ptr_array_add(texts, tree->text);
    }
    for (size_t i = 0; tree && i < tree->count; i++) {
        collect_texts(tree->items[i], texts);
    }
}

static int compare_texts(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

rb_status snapshot_open(snapshot *results, const char *path, rb_error *error) {
    *results = (snapshot){path, manifest_read(path, error), g_ptr_array_new(),
                          .series = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                          .counterexamples = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    if (!results->manifest) {
        return error->status;
    }
    collect_texts(node_get(results->manifest, "swept"), results->swept);
    g_ptr_array_sort(results->swept, compare_texts);
    results->foreign = node_get(results->manifest, "traces") != NULL;
    return read_series(results, error);
}

void snapshot_clear(snapshot *results) {
    g_clear_pointer(&results->manifest, document_free);
    g_clear_pointer(&results->swept, g_ptr_array_unref);
    g_clear_pointer(&results->series, g_hash_table_unref);
    g_clear_pointer(&results->counterexamples, g_hash_table_unref);
    g_free(results->only_problem);
}

static void identify(const snapshot *results, topic what, const table *rows, GString *key, GString *label) {
    const char *problem = cell(rows, "problem"), *method = cell(rows, "method"), *check = cell(rows, "check");
    const char *swept = what == TOPIC_RUN ? g_hash_table_lookup(results->series, cell(rows, "series")) : NULL;
    g_string_printf(label, "%s%s%s%s%s", check, *check && (*method || *problem) ? ": " : "", method,
                    *method && *problem ? " on " : "", problem);
    size_t settings = label->len;
    if (swept) {
        g_string_append(label, swept);
    } else if (what != TOPIC_VERDICT) {
        append_swept(label, results, rows);
    }
    for (size_t i = 0; i < MOST_KEYS && !(what == TOPIC_RUN && results->foreign); i++) {
        append_setting(label, rows, topics[what].keys[i]);
    }
    g_string_printf(key, "%s\x1f%s\x1f%s\x1f%s", check, results->pair_problems ? "" : problem, method,
                    label->str + settings);
}

static rb_status read_numbers(const table *rows, const long *columns, entry *row, rb_error *error) {
    for (size_t i = 0; i < MOST_NUMBERS; i++) {
        row->numbers[i] = NAN;
        if (columns[i] >= 0 && table_number(rows, columns[i], &row->numbers[i]) == CELL_TEXT) {
            return table_refuse_cell(rows, columns[i], error);
        }
    }
    return RB_OK;
}

rb_status snapshot_read(snapshot *results, topic what, entry_visitor *visit, void *context, rb_error *error) {
    g_autoptr(table) rows = open_table(results, topics[what].file, error);
    size_t word = 0;
    if (!rows || table_column(rows, topics[what].word, &word, error)) {
        return error->status;
    }
    long columns[MOST_NUMBERS];
    for (size_t i = 0; i < MOST_NUMBERS; i++) {
        columns[i] = topics[what].numbers[i] ? table_find(rows, topics[what].numbers[i]) : -1;
    }
    g_autoptr(GString) key = g_string_new(NULL);
    g_autoptr(GString) label = g_string_new(NULL);
    for (entry row; table_next(rows, error) && !read_numbers(rows, columns, &row, error);) {
        if (what == TOPIC_VERDICT && g_str_equal(cell(rows, "expect"), "violated")) {
            g_hash_table_add(results->counterexamples, g_strdup(cell(rows, "check")));
        }
        identify(results, what, rows, key, label);
        row.key = key->str;
        row.label = label->str;
        row.word = table_text(rows, word);
        row.expects_violation = g_hash_table_contains(results->counterexamples, cell(rows, "check"));
        visit(&row, context);
    }
    return error->status;
}
