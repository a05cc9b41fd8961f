#include "report/study.h"

#include <math.h>

#include "report/text.h"
#include "results/layout.h"

const char *const quantity_names[] = {"gap",        "gap_best", "gap_mean", "gap_avg", "fw_gap", "grad2",
                                      "grad2_best", "dist2",    "f",        "passes",  NULL};
const char *const quantity_labels[] = {"gap f(x) − f*",         "least gap so far", "mean gap",
                                       "gap at the mean point", "Frank–Wolfe gap",  "‖∇f(x)‖²",
                                       "least ‖∇f(x)‖² so far", "‖x − x*‖²",        "f(x)",
                                       "passes over the data"};
const char *const constant_names[] = {"beta", "mu", "G", "R", "gap0", NULL};

quantity quantity_named(const char *name) {
    quantity found = 0;
    while (found < QUANTITIES && !g_str_equal(name, quantity_names[found])) {
        found++;
    }
    return found;
}

const char *study_text(const study *all, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert_const(all->texts, text);
}

void study_note(const study *all, const char *note) {
    g_ptr_array_add(all->notes, g_string_chunk_insert_const(all->texts, note));
}

series *study_series(const study *all, rows *source) {
    return g_hash_table_lookup(all->numbered, rows_text(source, "series"));
}

int study_swept(const study *all, const char *name) {
    guint position = 0;
    return g_ptr_array_find_with_equal_func(all->swept, name, g_str_equal, &position) ? (int)position : -1;
}

sample study_sample(const study *all, rows *source, const char *step) {
    sample read = {.t = rows_number(source, step)};
    for (quantity q = 0; q < QUANTITIES; q++) {
        read.values[q] = all->quantities >> q & 1 ? rows_number(source, quantity_names[q]) : NAN;
    }
    return read;
}

static double number_in(const char *text) {
    char *end = NULL;
    double value = g_ascii_strtod(text, &end);
    return end > text && !*end && isfinite(value) ? value : NAN;
}

double series_value(const series *one, int swept) {
    return number_in(one->swept[swept]);
}

const char *series_name(const study *all, const series *one) {
    return *one->variant ? study_text(all, "%s, %s", one->method, one->variant) : one->method;
}

fitted *series_rate(const series *one, quantity metric) {
    for (size_t i = 0; i < one->rates->len; i++) {
        if (g_array_index(one->rates, fitted, i).metric == metric) {
            return &g_array_index(one->rates, fitted, i);
        }
    }
    return NULL;
}

const char *study_assignment(const study *all, const char *name, const char *value) {
    double number = number_in(value);
    numeral rounded = text_number(number == floor(number) ? "%.9g" : "%.5g", number);
    return study_text(all, "%s = %s", text_symbol(name), isnan(number) ? value : rounded.text);
}

typedef enum owner { OF_METHOD = 1, OF_PROBLEM = 2 } owner;

/* The row's values of the names that `owners` sweep, either for readers or in full, as a key. */
static const char *swept_text(const study *all, rows *source, owner owners, bool as_key, const char *except) {
    g_autoptr(GString) text = g_string_new(NULL);
    EACH(const char, name, all->swept) {
        const char *value = rows_text(source, name);
        if (!*value || g_str_equal(name, except) ||
            !(owners & (g_hash_table_contains(all->of_problem, name) ? OF_PROBLEM : OF_METHOD))) {
            continue;
        }
        if (as_key) {
            g_string_append_printf(text, "%s%s-%s", text->len ? "-" : "", name, value);
        } else {
            g_string_append_printf(text, "%s%s", text->len ? ", " : "", study_assignment(all, name, value));
        }
    }
    return g_string_chunk_insert_const(all->texts, text->str);
}

const char *study_setting(const study *all, rows *source, const char *except) {
    return swept_text(all, source, OF_METHOD | OF_PROBLEM, false, except);
}

static void group_free(void *item) {
    g_ptr_array_unref(((group *)item)->members);
    g_free(item);
}

static void instance_free(void *item) {
    g_ptr_array_unref(((instance *)item)->groups);
    g_free(item);
}

static void series_free(void *item) {
    series *one = item;
    GArray **arrays[] = {&one->runs,    &one->finals, &one->steps, &one->rates,
                         &one->samples, &one->exact,  &one->path};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++) {
        g_clear_pointer(arrays[i], g_array_unref);
    }
    g_clear_pointer(&one->limits, g_ptr_array_unref);
    g_clear_pointer(&one->fails, g_ptr_array_unref);
    g_free(one->swept);
    g_free(one);
}

/* Puts a series into its instance and group. Texts are interned, so their addresses identify them. */
static void place(study *all, series *one, rows *source, GHashTable *places) {
    const char *key = swept_text(all, source, OF_PROBLEM, true, "");
    char *address = g_strdup_printf("%p %p", (void *)one->problem, (void *)key);
    one->on = g_hash_table_lookup(places, address);
    if (!one->on) {
        instance made = {one->problem, one->suite, swept_text(all, source, OF_PROBLEM, false, ""), key,
                         g_ptr_array_new_with_free_func(group_free)};
        one->on = g_memdup2(&made, sizeof made);
        g_ptr_array_add(all->instances, one->on);
    }
    g_hash_table_insert(places, address, one->on);

    address = g_strdup_printf("%p/%p", (void *)one->on, (void *)one->method);
    group *peers = g_hash_table_lookup(places, address);
    if (!peers) {
        peers = g_memdup2(&(group){g_ptr_array_new()}, sizeof(group));
        g_ptr_array_add(one->on->groups, peers);
    }
    g_hash_table_insert(places, address, peers);
    g_ptr_array_add(peers->members, one);
}

static char *kept(const study *all, rows *source, const char *name) {
    return g_string_chunk_insert_const(all->texts, rows_text(source, name));
}

static series *read_one(study *all, rows *source) {
    series made = {
        .problem = kept(all, source, "problem"),
        .method = kept(all, source, "method"),
        .suite = kept(all, source, "suite"),
        .trace = kept(all, source, "trace"),
        .surface = kept(all, source, "surface"),
        .swept = g_new(const char *, all->swept->len),
        .variant = swept_text(all, source, OF_METHOD, false, ""),
        .variant_key = swept_text(all, source, OF_METHOD, true, ""),
        .metric = quantity_named(rows_text(source, "metric")) % QUANTITIES,
        .exact_metric = quantity_named(rows_text(source, "exact_metric")),
        .per_horizon = rows_number(source, "per_horizon") == 1,
        .runs = points_new(),
        .finals = g_array_new(FALSE, FALSE, sizeof(sample)),
        .steps = points_new(),
        .rates = g_array_new(FALSE, FALSE, sizeof(fitted)),
        .constants = {NAN, NAN, NAN, NAN, NAN},
    };
    for (size_t i = 0; i < all->swept->len; i++) {
        made.swept[i] = kept(all, source, all->swept->pdata[i]);
    }
    if (!g_hash_table_contains(all->colours, made.method)) {
        g_hash_table_insert(all->colours, (char *)made.method,
                            GINT_TO_POINTER(g_hash_table_size(all->colours) + 1));
    }
    made.colour = GPOINTER_TO_INT(g_hash_table_lookup(all->colours, made.method));
    all->quantities |= 1U << made.metric | 1U << made.exact_metric;
    return g_memdup2(&made, sizeof made);
}

static void read_series(study *all, rb_error *error) {
    static const char *const fixed[] = {"series",       "problem",     "method", "suite",   "class", "metric",
                                        "exact_metric", "per_horizon", "trace",  "surface", NULL};
    g_autoptr(rows) source = rows_open(all->results, "series.csv", error);
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < rows_width(source); i++) {
        if (!g_strv_contains(fixed, rows_name(source, i))) {
            g_ptr_array_add(all->swept, g_string_chunk_insert_const(all->texts, rows_name(source, i)));
        }
    }
    while (rows_next(source)) {
        series *one = read_one(all, source);
        g_ptr_array_add(all->series, one);
        g_hash_table_insert(all->numbered, kept(all, source, "series"), one);
        place(all, one, source, places);
    }
}

study *study_open(folder *results, rb_error *error) {
    g_autofree char *path = folder_path(results, NULL);
    study made = {
        .results = results,
        .manifest = manifest_read(path, error),
        .texts = g_string_chunk_new(1 << 16),
        .swept = g_ptr_array_new(),
        .of_problem = g_hash_table_new(g_str_hash, g_str_equal),
        .numbered = g_hash_table_new(g_str_hash, g_str_equal),
        .claims = g_hash_table_new(g_str_hash, g_str_equal),
        .colours = g_hash_table_new(NULL, NULL),
        .series = g_ptr_array_new_with_free_func(series_free),
        .instances = g_ptr_array_new_with_free_func(instance_free),
        .quantities = 1U << Q_GAP | 1U << Q_F | 1U << Q_PASSES,
        .notes = g_ptr_array_new(),
    };
    g_autoptr(study) all = g_memdup2(&made, sizeof made);
    const node *names = node_get(node_get(all->manifest, "swept"), "problems");
    for (size_t i = 0; names && i < names->count; i++) {
        if (names->items[i]->kind == NODE_TEXT) {
            g_hash_table_add(all->of_problem, names->items[i]->text);
        }
    }
    read_series(all, error);
    return error->status ? NULL : g_steal_pointer(&all);
}

void study_free(study *all) {
    g_clear_pointer(&all->manifest, document_free);
    g_string_chunk_free(all->texts);
    g_ptr_array_unref(all->swept);
    g_hash_table_unref(all->of_problem);
    g_hash_table_unref(all->numbered);
    g_hash_table_unref(all->claims);
    g_hash_table_unref(all->colours);
    g_ptr_array_unref(all->series);
    g_ptr_array_unref(all->instances);
    g_ptr_array_unref(all->notes);
    g_free(all);
}
