#include "tables/entry.h"

#include <math.h>

#include "results/csv.h"

enum { MOST_SURFACES_OF_A_PROBLEM = 12 };

series_entry entry_new(void) {
    series_entry entry = {.names = g_string_new(NULL),
                          .findings = g_array_new(FALSE, FALSE, sizeof(finding)),
                          .scalings = g_array_new(FALSE, FALSE, sizeof(scaling_point)),
                          .finals = g_array_new(FALSE, FALSE, sizeof(double))};
    for (table_id table = 0; table < TABLES; table++) {
        entry.rows[table] = g_string_new(NULL);
    }
    return entry;
}

void entry_reset(series_entry *entry, const plan *sweep, const series *curve) {
    entry->curve = curve;
    entry->diverged = entry->unfinished = 0;
    entry->haste = 0;
    entry->metric = RB_GAP;
    entry->low[0] = entry->low[1] = entry->high[0] = entry->high[1] = NAN;
    g_array_set_size(entry->findings, 0);
    g_array_set_size(entry->scalings, 0);
    g_array_set_size(entry->finals, 0);
    for (table_id table = 0; table < TABLES; table++) {
        g_string_truncate(entry->rows[table], 0);
    }
    name_cells(g_string_truncate(entry->names, 0), sweep, curve->problem, curve, (name_options){0});
}

void entry_clear(series_entry *entry) {
    for (table_id table = 0; table < TABLES; table++) {
        g_string_free(entry->rows[table], TRUE);
    }
    g_string_free(entry->names, TRUE);
    g_array_unref(entry->findings);
    g_array_unref(entry->scalings);
    g_array_unref(entry->finals);
}

size_t check_count(const config *settings) {
    size_t bounds = 0;
    while (rb_bounds[bounds].id) {
        bounds++;
    }
    return settings->claim_count + bounds;
}

const char *check_name(const config *settings, size_t check) {
    return check < settings->claim_count ? settings->claims[check].name
                                         : rb_bounds[check - settings->claim_count].id;
}

bool is_constant_column(const char *column) {
    return g_strv_contains(rb_fact_names, column);
}

void name_cells(GString *row, const plan *sweep, const instance *problem, const series *curve,
                name_options options) {
    const config *settings = sweep->settings;
    csv_text(row, problem->name);
    csv_text(row, curve ? curve->method->base.name : NULL);
    for (size_t i = 0; i < config_column_count(settings); i++) {
        const char *column = settings->columns->pdata[i], *text = NULL;
        char room[NUMBER_TEXT];
        if (options.for_summary && is_constant_column(column)) {
            continue;
        }
        if (i < settings->problem_columns) {
            text = swept_text(&problem->entry->base, problem->choice, column, room);
        } else if (curve && !options.whole_method) {
            text = swept_text(&curve->method->base, curve->choice, column, room);
        }
        csv_text(row, g_strcmp0(column, options.blank) ? text : NULL);
    }
}

void check_row(GString *row, const plan *sweep, const finding *found, const GString *names,
               size_t series_number) {
    csv_text(row, check_name(sweep->settings, found->check));
    g_string_append_len(row, names->str, (gssize)names->len);
    check_cells(row, &found->result);
    csv_number(row, series_number ? (double)series_number : NAN);
    csv_end(row);
}

void entry_add_finding(series_entry *entry, const plan *sweep, finding found, bool whole_method) {
    g_array_append_val(entry->findings, found);
    if (whole_method && entry->curve->method->base.choices > 1) {
        g_autoptr(GString) names = g_string_new(NULL);
        name_cells(names, sweep, entry->curve->problem, entry->curve, (name_options){.whole_method = true});
        check_row(entry->rows[CHECKS], sweep, &found, names, 0);
    } else {
        check_row(entry->rows[CHECKS], sweep, &found, entry->names, series_number(sweep, entry->curve));
    }
}

/* A suite's member is written suite.member, unless another problem could be called that. */
static char *file_part(const char *name, bool is_member) {
    g_autofree char *plain = g_strdup(name);
    char *slash = is_member ? strrchr(plain, '/') : NULL;
    bool could_clash =
        strstr(name, "--") || g_str_has_suffix(name, "-") || name[0] == '-' || strchr(name, '.');
    if (slash && !could_clash) {
        *slash = '.';
    }
    g_autofree char *marked = g_strconcat(plain, could_clash ? "+" : "", NULL);
    return safe_file_name(marked);
}

char *trace_file(const series *curve) {
    g_autofree char *problem = file_part(curve->problem->name, curve->problem->member);
    g_autofree char *method = file_part(curve->method->base.name, false);
    return g_strdup_printf("traces/%s--%s.csv", problem, method);
}

char *surface_file(const plan *sweep, const instance *problem) {
    bool one_function = !(problem->dependence & RB_ON_HORIZON) && instance_seeds(sweep, problem) == 1;
    if (problem->dimension > 2 || problem->member || !one_function ||
        problem->choice >= MOST_SURFACES_OF_A_PROBLEM) {
        return NULL;
    }
    g_autofree char *name = file_part(problem->name, false);
    return problem->choice ? g_strdup_printf("surfaces/%s--%zu.csv", name, problem->choice + 1)
                           : g_strdup_printf("surfaces/%s.csv", name);
}
