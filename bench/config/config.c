/* The top level of a config. */
#include <stdlib.h>

#include <ratebench/worst_case.h>

#include "config/reading.h"
#include "report/report.h"

enum { MOST_ENTRIES = 2000 };

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* A number, a list or a range, rising. */
static const axis *read_sorted(config *settings, const node *value, const char *name, rb_kind kind,
                               size_t most, rb_error *error) {
    config_entry alone = {.choices = 1};
    axis *values = read_axis(settings, &alone, value, (axis_rule){name, kind, NULL, true}, error);
    if (values && values->count > most) {
        node_fail(value, error, "%s has %zu values; the limit is %zu", value->key, values->count, most);
        return NULL;
    }
    if (values) {
        qsort(values->values, values->count, sizeof(double), by_value);
    }
    return values;
}

static rb_status read_horizons(config *settings, rb_error *error) {
    static const node fallback = {.kind = NODE_TEXT, .text = "1000"};
    const node *given = node_get(settings->root, "horizons");
    const axis *values =
        read_sorted(settings, given ? given : &fallback, "a horizon", RB_COUNT, MOST_HORIZONS, error);
    if (!values) {
        return error->status;
    }
    if (values->values[values->count - 1] > LONGEST_HORIZON) {
        return node_fail(given, error, "a horizon is %.0f; the limit is 1e10",
                         values->values[values->count - 1]);
    }
    settings->horizon_count = values->count;
    settings->horizons = config_new(settings, uint64_t, values->count);
    for (size_t i = 0; i < values->count; i++) {
        settings->horizons[i] = (uint64_t)values->values[i];
    }
    return RB_OK;
}

static rb_status read_epsilons(config *settings, const node *given, rb_error *error) {
    const axis *values = read_sorted(settings, given, "an epsilon", RB_POSITIVE, RB_MOST_EPSILONS, error);
    if (!values) {
        return error->status;
    }
    settings->epsilon_count = values->count;
    settings->epsilons = config_new(settings, double, values->count);
    for (size_t i = 0; i < values->count; i++) {
        settings->epsilons[i] = values->values[values->count - 1 - i];
    }
    return RB_OK;
}

static rb_status read_count(config *settings, const char *key, rb_kind kind, double most, uint64_t *count,
                            rb_error *error) {
    const node *given = node_get(settings->root, key);
    double value = (double)*count;
    if (given && read_number(settings, given, key, kind, &value, error)) {
        return error->status;
    }
    *count = (uint64_t)value;
    return value <= most ? RB_OK : node_fail(given, error, "%s is %.0f; the limit is %.0f", key, value, most);
}

static config_entry *entry_at(void *entries, size_t size, size_t i) {
    return (config_entry *)((char *)entries + i * size);
}

/* Unnamed entries of one type are numbered, as gd-1 and gd-2. */
static rb_status name_entries(config *settings, void *entries, size_t size, size_t count, rb_error *error) {
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) unnamed = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < count; i++) {
        config_entry *each = entry_at(entries, size, i);
        if (read_text(each->place, "name", &each->name, error)) {
            return error->status;
        }
        const config_entry *other = each->name ? g_hash_table_lookup(taken, each->name) : NULL;
        if (other) {
            return node_fail(each->place, error, "the name '%s' is taken by the entry at line %zu",
                             each->name, other->place->line);
        }
        if (each->name) {
            g_hash_table_insert(taken, (char *)each->name, each);
        } else {
            g_hash_table_insert(unnamed, (char *)each->type,
                                g_hash_table_contains(unnamed, each->type) ? NULL : each);
        }
    }
    for (size_t i = 0; i < count; i++) {
        config_entry *each = entry_at(entries, size, i);
        const char *name = g_hash_table_lookup(unnamed, each->type) ? each->type : NULL;
        for (size_t number = 1; !each->name; number++) {
            if (name && !g_hash_table_contains(taken, name)) {
                g_hash_table_insert(taken, (char *)(each->name = name), each);
            }
            char numbered[200];
            g_snprintf(numbered, sizeof numbered, "%.150s-%zu", each->type, number);
            name = g_hash_table_contains(taken, numbered) ? NULL : config_keep(settings, g_strdup(numbered));
        }
    }
    return RB_OK;
}

static rb_status add_columns(config *settings, const config_entry *owner, rb_error *error) {
    for (size_t i = 0; i < owner->axis_count; i++) {
        const axis *values = owner->axes[i];
        guint index = 0;
        for (; values->column && index < settings->problem_columns; index++) {
            if (g_str_equal(values->column, settings->columns->pdata[index])) {
                return node_fail(values->place, error, "%s is swept by a problem too; rename one",
                                 values->column);
            }
        }
        names_add(settings->columns, values->column);
    }
    return RB_OK;
}

static rb_status count_runs(const config_entry *latest, double runs, rb_error *error) {
    if (runs > MOST_RUNS) {
        return node_fail(latest->place, error, "the sweeps make %.0f runs or more; the limit is %d (1e6)",
                         runs, MOST_RUNS);
    }
    return RB_OK;
}

static rb_status read_entries(config *settings, rb_error *error) {
    const node *problems = node_get(settings->root, "problems"),
               *methods = node_get(settings->root, "methods");
    const node *const *problem_nodes = section_items(&problems, &settings->problem_count);
    const node *const *method_nodes = section_items(&methods, &settings->method_count);
    double problem_choices = 0, method_choices = 0;
    if (!settings->problem_count) {
        return node_fail(problems ? problems : settings->root, error, "the config lists no problems");
    }
    if (MAX(settings->problem_count, settings->method_count) > MOST_ENTRIES) {
        return node_fail(settings->root, error, "a list has over %d entries; use sweeps", MOST_ENTRIES);
    }
    settings->problems = config_new(settings, problem_entry, settings->problem_count);
    settings->methods = config_new(settings, method_entry, settings->method_count + 1);
    for (size_t i = 0; i < settings->problem_count; i++) {
        problem_entry *problem = &settings->problems[i];
        if (read_problem(settings, problem_nodes[i], problem, error) ||
            add_columns(settings, &problem->base, error) ||
            count_runs(&problem->base, problem_choices += problem->base.choices, error)) {
            return error->status;
        }
    }
    settings->problem_columns = config_column_count(settings);
    for (size_t i = 0; i < settings->method_count; i++) {
        method_entry *method = &settings->methods[i];
        if (read_method(settings, method_nodes[i], method, error) ||
            add_columns(settings, &method->base, error) ||
            count_runs(&method->base, problem_choices * (method_choices += method->base.choices), error)) {
            return error->status;
        }
    }
    bool failed =
        name_entries(settings, settings->problems, sizeof(problem_entry), settings->problem_count, error) ||
        name_entries(settings, settings->methods, sizeof(method_entry), settings->method_count, error);
    return failed ? error->status : RB_OK;
}

static rb_status read_all(config *settings, rb_error *error) {
    const node *root = settings->root, *epsilons = node_get(root, "epsilons"),
               *figures = node_get(root, "figures");
    size_t record_all = 0;
    if (node_check_keys(root,
                        LIST_OF("title", "horizons", "seeds", "seed", "epsilons", "record", "exact_up_to",
                                "problems", "methods", "claims", "figures"),
                        error) ||
        read_text(root, "title", &settings->title, error) || read_horizons(settings, error) ||
        (epsilons && read_epsilons(settings, epsilons, error)) ||
        read_count(settings, "seeds", RB_COUNT, MOST_RUNS, &settings->seeds, error) ||
        read_count(settings, "seed", RB_INDEX, RB_LARGEST_SEED - MOST_RUNS, &settings->first_seed, error) ||
        read_count(settings, "exact_up_to", RB_INDEX, RB_WORST_CASE_HORIZON, &settings->exact_up_to, error) ||
        read_word(root, "record", LIST_OF("log", "all"), &record_all, error) ||
        read_entries(settings, error) || read_claims(settings, node_get(root, "claims"), error) ||
        (figures && report_check_figures(figures, NAMES(settings->columns), error))) {
        return error->status;
    }
    settings->record_all = record_all;
    bool only_properties = settings->claim_count > 0;
    for (size_t i = 0; i < settings->claim_count; i++) {
        only_properties &= settings->claims[i].kind == CLAIM_PROPERTY;
    }
    return settings->method_count || only_properties ? RB_OK
                                                     : node_fail(root, error, "the config lists no methods");
}

config *config_parse(const node *root, const char *base, const registry *known, rb_error *error) {
    g_autoptr(config) settings = g_new(config, 1);
    *settings = (config){.root = root,
                         .base = base,
                         .seeds = 1,
                         .exact_up_to = 30,
                         .columns = names_new(NULL),
                         .known = known,
                         .calculator = rb_calculator_new(),
                         .owned = g_ptr_array_new_with_free_func(g_free)};
    return read_all(settings, error) ? NULL : g_steal_pointer(&settings);
}

void config_free(config *settings) {
    if (settings) {
        g_ptr_array_unref(settings->owned);
        g_ptr_array_unref(settings->columns);
        rb_calculator_free(settings->calculator);
        g_free(settings);
    }
}
