/* Sweeps: a list or a range in place of a single value. */
#include <math.h>

#include "config/reading.h"
#include "results/csv.h"

static const char *word_among(const char *const *words, const char *text) {
    for (; words && *words; words++) {
        if (g_ascii_strcasecmp(*words, text) == 0) {
            return *words;
        }
    }
    return NULL;
}

/* Counts the values before any are made, so that a sweep past the limit costs nothing. */
static bool make_room(config *settings, config_entry *owner, axis *values, double count, rb_error *error) {
    if (count == 0) {
        node_fail(values->place, error, "the list of %s is empty", values->name);
        return false;
    }
    if (count * owner->choices > MOST_RUNS) {
        node_fail(values->place, error, "sweeping %s makes %.0f runs or more; the limit is %d (1e6)",
                  values->name, count * owner->choices, MOST_RUNS);
        return false;
    }
    values->count = (size_t)count;
    values->texts = config_new(settings, const char *, values->count);
    values->values = config_new(settings, double, values->count);
    return true;
}

static rb_status read_value(config *settings, axis *values, size_t i, const node *item, const axis_rule *rule,
                            rb_error *error) {
    if (expect_text(item, error)) {
        return error->status;
    }
    const char *word = word_among(rule->words, item->text);
    values->texts[i] = word ? word : item->text;
    values->values[i] = NAN;
    if (word || (rule->kind == RB_WORD && !rule->words)) {
        return RB_OK;
    }
    if (rule->kind == RB_WORD) {
        rb_fail_unknown(error, rule->name, item->text, rule->words);
        return node_blame(item, error);
    }
    const rb_formula *formula = rb_compile(settings->calculator, item->text, error);
    if (formula && rb_formula_names(formula)[0] && !rule->constant) {
        return RB_OK;
    }
    return read_number(settings, item, rule->name, rule->kind, &values->values[i], error);
}

/* Value i of n + 1. Rounding to 14 digits gives 0.01 and 100, not their neighbours. */
static double between(double from, double to, double i, double n, bool linear) {
    double value = linear ? (from * (n - i) + to * i) / n : exp((log(from) * (n - i) + log(to) * i) / n);
    char text[NUMBER_TEXT];
    strfromd(text, sizeof text, linear ? "%.15g" : "%.14g", value);
    return i == 0 ? from : i == n ? to : strtod(text, NULL);
}

static rb_status read_range(config *settings, config_entry *owner, axis *values, const axis_rule *rule,
                            rb_error *error) {
    const node *range = values->place, *ends[] = {node_get(range, "from"), node_get(range, "to")};
    double from = 0, to = 0, count = 0;
    size_t linear = 0;
    if (node_check_keys(range, LIST_OF("from", "to", "count", "spacing"), error) ||
        read_word(range, "spacing", LIST_OF("log", "linear"), &linear, error)) {
        return error->status;
    }
    if (!ends[0] || !ends[1] || !node_get(range, "count") || rule->kind == RB_WORD) {
        return node_fail(range, error, "a range of numbers is written {from: 1, to: 100, count: 5}");
    }
    if (read_number(settings, ends[0], rule->name, rule->kind, &from, error) ||
        read_number(settings, ends[1], rule->name, rule->kind, &to, error) ||
        read_number(settings, node_get(range, "count"), "count", RB_COUNT, &count, error)) {
        return error->status;
    }
    if (!linear && (from <= 0 || to <= 0)) {
        return node_fail(range, error,
                         "a range is log-spaced, so its ends must be positive; or add spacing: linear");
    }
    if (count == 1 && from != to) {
        return node_fail(range, error, "a range from %g to %g needs a count of at least 2", from, to);
    }
    if (!make_room(settings, owner, values, count, error)) {
        return error->status;
    }
    char(*texts)[NUMBER_TEXT] = config_keep(settings, g_malloc_n(values->count, NUMBER_TEXT));
    values->count = 0;
    for (size_t i = 0; i < (size_t)count; i++) {
        double value = between(from, to, i, count - 1, linear);
        value = rule->kind == RB_COUNT || rule->kind == RB_INDEX ? round(value) : value;
        if (i == 0 || value != values->values[values->count - 1]) {
            values->values[values->count] = value;
            values->texts[values->count++] = short_number(value, texts[i]);
        }
    }
    return RB_OK;
}

/* A value given twice would be run twice, under names that no table could tell apart. */
static void drop_repeats(axis *values) {
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_double_hash, g_double_equal);
    g_autoptr(GHashTable) texts = g_hash_table_new(g_str_hash, g_str_equal);
    size_t kept = 0;
    for (size_t i = 0; i < values->count; i++) {
        values->values[kept] = values->values[i];
        values->texts[kept] = values->texts[i];
        bool is_text = isnan(values->values[kept]);
        GHashTable *seen = is_text ? texts : numbers;
        void *value = is_text ? (void *)values->texts[kept] : &values->values[kept];
        if (!g_hash_table_contains(seen, value)) {
            kept += g_hash_table_add(seen, value);
        }
    }
    values->count = kept;
}

static rb_status read_list(config *settings, config_entry *owner, axis *values, const axis_rule *rule,
                           rb_error *error) {
    size_t count = 0;
    const node *const *items = section_items(&values->place, &count);
    if (!make_room(settings, owner, values, count, error)) {
        return error->status;
    }
    rb_status status = RB_OK;
    for (size_t i = 0; i < count && !status; i++) {
        status = read_value(settings, values, i, items[i], rule, error);
    }
    if (!status && count > 1) {
        drop_repeats(values);
    }
    return status;
}

axis *read_axis(config *settings, config_entry *owner, const node *value, axis_rule rule, rb_error *error) {
    axis *values = config_new(settings, axis, 1);
    *values = (axis){.name = rule.name, .place = value, .stride = 1};
    values->column = value->kind != NODE_TEXT || rule.always_shown ? rule.name : NULL;
    if (owner->axis_count == MOST_AXES) {
        node_fail(value, error, "an entry may have up to %d settings and swept names", MOST_AXES);
        return NULL;
    }
    for (size_t i = 0; i < owner->axis_count && values->column; i++) {
        if (g_strcmp0(owner->axes[i]->column, values->column) == 0) {
            node_fail(value, error, "%s is swept twice in this entry; sweep two names under 'with'",
                      rule.name);
            return NULL;
        }
    }
    if ((value->kind == NODE_MAP ? read_range : read_list)(settings, owner, values, &rule, error)) {
        return NULL;
    }
    for (size_t i = 0; i < owner->axis_count; i++) {
        owner->axes[i]->stride *= values->count;
    }
    owner->choices *= values->count;
    return owner->axes[owner->axis_count++] = values;
}

rb_status check_axis(config *settings, const axis *values, const char *const *words, const char *const *known,
                     rb_error *error) {
    for (size_t i = 0; i < values->count; i++) {
        if (isnan(values->values[i]) && !word_among(words, values->texts[i]) &&
            check_formula(settings, values->place, values->texts[i], known, error)) {
            return error->status;
        }
    }
    return RB_OK;
}

/* Names that formulas or the tables' columns already give a meaning to. */
static bool is_reserved(const char *name) {
    static const char *const taken[] = {
        "t",      "S",      "pi",     "run",     "series",  "problem", "method",  "seed",
        "status", "reason", "check",  "verdict", "metric",  "kind",    "slope",   "factor",
        "from",   "to",     "points", "steps",   "epsilon", "floor",   "exact",   "best",
        "over",   "edge",   "tuned",  "suite",   "class",   "trace",   "surface", NULL};
    return g_strv_contains(taken, name) || g_strv_contains(rb_fact_names, name) ||
           rb_measure_named(name) < RB_MEASURES;
}

rb_status read_with(config *settings, config_entry *owner, rb_error *error) {
    const node *with = node_get(owner->place, "with");
    if (with && with->kind != NODE_MAP) {
        return node_fail(with, error, "'with' maps names to values, as in {c: [0.5, 1]}");
    }
    for (size_t i = 0; with && i < with->count; i++) {
        const node *item = with->items[i];
        const rb_formula *formula = rb_compile(settings->calculator, item->key, error);
        if (is_reserved(item->key)) {
            return node_fail(item, error, "'%s' has a meaning of its own; choose another name", item->key);
        }
        if (!formula || !rb_formula_uses(formula, item->key)) {
            return node_fail(item, error, "'%.100s' cannot stand in a formula; use letters, digits and '_'",
                             item->key);
        }
        if (!read_axis(settings, owner, item, (axis_rule){item->key, RB_NUMBER, NULL, true, true}, error)) {
            return error->status;
        }
    }
    return RB_OK;
}
