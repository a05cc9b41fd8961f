#include "tables/tables.h"

#include <math.h>

#include "results/csv.h"
#include "results/rates.h"
#include "sweep/datasets.h"
#include "sweep/workers.h"
#include "tables/reader.h"

enum { ROWS_PER_THREAD = 1024, FLUSH_BYTES = 1 << 20 };

/* A header is `before`, the names of the series, then `after`. */
static const struct {
    const char *file, *before, *after;
} layouts[TABLES] = {
    [SUMMARY] =
        {"summary.csv", "run,",
         "seed,T,status,f,gap,gap_best,gap_mean,gap_avg,grad2,grad2_best,dist2,fw_gap,passes,beta,mu,G,R,"
         "f_star,f_star_low,gap0,floor,exact,exact_low,exact_high,series,reason"},
    [SERIES] = {"series.csv", "series,", "suite,class,metric,exact_metric,per_horizon,trace,surface"},
    [CHECKS] = {"checks.csv", "check,", CHECK_COLUMNS ",series"},
    [BOUNDS] = {"bounds.csv", NULL, BOUND_COLUMNS},
    [RATES] = {"rates.csv", "", "metric," RATE_COLUMNS ",series,reason"},
    [STEPS] = {"steps.csv", "run,", "seed,T,epsilon,steps,needed,series"},
    [BEST] = {"best.csv", "", "T,over,best,gap,edge,tuned,series"},
};

static GString *header_of(const config *settings, table_id table) {
    GString *row = g_string_new(layouts[table].before);
    if (layouts[table].before) {
        csv_plain(row, "problem,method");
        for (char **column = (char **)settings->columns->pdata; *column; column++) {
            if (table != SUMMARY || !is_constant_column(*column)) {
                csv_text(row, *column);
            }
        }
    }
    csv_plain(row, layouts[table].after);
    csv_end(row);
    return row;
}

static void start(tabulation *tables, const plan *sweep, folder *results) {
    const config *settings = sweep->settings;
    *tables = (tabulation){.sweep = sweep,
                           .results = results,
                           .checks = g_new0(check_summary, check_count(settings)),
                           .unproved = g_new0(bool, settings->claim_count),
                           .rates = sheet_new("problem and method,metric,rate"),
                           .owned = g_ptr_array_new_with_free_func(g_free)};
    for (table_id table = 0; table < TABLES; table++) {
        tables->pending[table] = header_of(settings, table);
    }
    for (size_t i = 0; i < settings->claim_count; i++) {
        const claim *test = &settings->claims[i];
        tables->checks[i] =
            (check_summary){test->name, test->statement, NULL, false, test->for_some, test->expect_violated};
    }
    for (const rb_bound *bound = rb_bounds; bound->id; bound++) {
        char *statement = rb_bound_statement(bound);
        g_ptr_array_add(tables->owned, statement);
        tables->checks[settings->claim_count + (bound - rb_bounds)] =
            (check_summary){bound->id, statement, bound->source, true};
    }
}

void tabulation_clear(tabulation *tables) {
    if (!tables->sweep) {
        return;
    }
    for (table_id table = 0; table < TABLES; table++) {
        g_string_free(tables->pending[table], TRUE);
    }
    g_ptr_array_unref(tables->owned);
    sheet_free(tables->rates);
    g_free(tables->checks);
    g_free(tables->unproved);
}

static rb_status flush(tabulation *tables, size_t from_size, rb_error *error) {
    for (table_id table = 0; table < TABLES; table++) {
        GString *rows = tables->pending[table];
        if (rows->len >= from_size) {
            if (folder_append(tables->results, layouts[table].file, rows, error)) {
                return error->status;
            }
            g_string_truncate(rows, 0);
        }
    }
    return RB_OK;
}

void tables_count(tabulation *tables, const finding *found, const instance *problem, const series *curve) {
    check_summary *summary = &tables->checks[found->check];
    bool could_be_quoted = found->result.verdict > summary->reason_for || !summary->reason[0];
    g_autofree char *place =
        could_be_quoted && found->result.reason[0] ? describe_place(problem, curve) : NULL;
    summary_add(summary, &found->result, place ? place : "");
    if (found->check < tables->sweep->settings->claim_count && is_suite_worst_case(problem)) {
        tables->unproved[found->check] |= isnan(found->result.exact_up_to);
    }
}

typedef struct merger {
    tabulation *tables;
    series_entry *entries; /* of the present round */
    size_t first;
    contest rivals;
    scalings *gathered;
    double low[2], high[2];
} merger;

static rb_status read_series(void *context, size_t index, worker *self, rb_error *error) {
    const merger *round = context;
    const plan *sweep = round->tables->sweep;
    series_entry *entry = &round->entries[index];
    self->own = self->own ? self->own : reader_new(sweep, self->calculator);
    entry_reset(entry, sweep, &sweep->series[round->first + index]);
    return reader_fill(self->own, entry, error);
}

static void list_rate(tabulation *tables, const series_entry *entry) {
    if (entry->rows[RATES]->len && tables->rate_count++ < PRINTED_RATES) {
        g_autofree char *place = describe_place(entry->curve->problem, entry->curve),
                        *rate = describe_rate(&entry->rate);
        sheet_add(tables->rates, "%s", place);
        sheet_add(tables->rates, "%s", rb_measures[entry->metric].name);
        sheet_add(tables->rates, "%s", rate);
    }
}

static rb_status merge(merger *round, const series_entry *entry, rb_error *error) {
    tabulation *tables = round->tables;
    const series *curve = entry->curve;
    bool opens = curve == &tables->sweep->series[curve->problem->first_series],
         closes = curve[1].problem != curve->problem;
    for (table_id table = 0; table < TABLES; table++) {
        g_string_append_len(tables->pending[table], entry->rows[table]->str, (gssize)entry->rows[table]->len);
    }
    for (size_t i = 0; i < entry->findings->len; i++) {
        tables_count(tables, &g_array_index(entry->findings, finding, i), curve->problem, curve);
    }
    for (size_t j = 0; j < 2; j++) {
        round->low[j] = fmin(opens ? NAN : round->low[j], entry->low[j]);
        round->high[j] = fmax(opens ? NAN : round->high[j], entry->high[j]);
    }
    tables->diverged += entry->diverged;
    tables->unfinished += entry->unfinished;
    list_rate(tables, entry);
    contest_add(tables, &round->rivals, entry);
    scalings_add(round->gathered, tables->sweep, entry);
    if (closes && surface_write(tables, curve->problem, round->low, round->high, error)) {
        return error->status;
    }
    return flush(tables, FLUSH_BYTES, error);
}

static rb_status write_series(tabulation *tables, rb_error *error) {
    const plan *sweep = tables->sweep;
    size_t rows_of_a_series = sweep->settings->seeds * sweep->settings->horizon_count;
    size_t size = MIN(MAX(ROWS_PER_THREAD / rows_of_a_series, 8) * sweep->threads, sweep->series_count);
    workers team = workers_new(sweep->threads, reader_free);
    merger round = {
        tables, g_new(series_entry, size), .gathered = scalings_new(),
        .rivals = {g_array_new(FALSE, FALSE, sizeof(double)), g_array_new(FALSE, FALSE, sizeof(double))}};
    for (size_t i = 0; i < size; i++) {
        round.entries[i] = entry_new();
    }
    rb_status status = RB_OK;
    for (; round.first < sweep->series_count && !status; round.first += size) {
        size_t count = MIN(size, sweep->series_count - round.first);
        status = workers_run(&team, read_series, &round, count, error);
        for (size_t i = 0; i < count && !status; i++) {
            status = merge(&round, &round.entries[i], error);
        }
    }
    scalings_judge(round.gathered, tables);
    for (size_t i = 0; i < size; i++) {
        entry_clear(&round.entries[i]);
    }
    scalings_free(round.gathered);
    g_array_unref(round.rivals.finals);
    g_array_unref(round.rivals.hastes);
    g_free(round.entries);
    workers_clear(&team);
    return status;
}

/* Says how far a claim about a class is proved, and that the rest is only evidence. */
static void qualify(tabulation *tables, size_t index) {
    const config *settings = tables->sweep->settings;
    const claim *test = &settings->claims[index];
    check_summary *summary = &tables->checks[index];
    bool on_a_class = false;
    for (const problem_entry *each = settings->problems; each < settings->problems + settings->problem_count;
         each++) {
        on_a_class |= each->class && claim_picks_problem(settings, test, each, NULL);
    }
    if (!on_a_class || test->for_some || test->kind == CLAIM_PROPERTY ||
        summary_verdict(summary) != RB_HOLDS) {
        return;
    }
    summary->exact_up_to = tables->unproved[index] ? NAN : summary->exact_up_to;
    if (isnan(summary->exact_up_to)) {
        g_strlcpy(summary->reason, "only passed the suite: no exact worst case proves it for the class",
                  sizeof summary->reason);
    } else {
        g_snprintf(summary->reason, sizeof summary->reason,
                   "proved for the class up to T = %.0f by the exact worst case; beyond that it only passed "
                   "the suite",
                   summary->exact_up_to);
    }
}

static rb_status write_verdicts(tabulation *tables, rb_error *error) {
    const config *settings = tables->sweep->settings;
    g_autoptr(GString) rows = g_string_new(VERDICT_COLUMNS "\n");
    for (size_t i = 0; i < check_count(settings); i++) {
        if (i < settings->claim_count) {
            qualify(tables, i);
        }
        if (i < settings->claim_count || summary_rows(&tables->checks[i])) {
            summary_row(rows, &tables->checks[i]);
        }
    }
    return folder_append(tables->results, "verdicts.csv", rows, error);
}

static rb_status write_manifest(const tabulation *tables, const char *title, rb_error *error) {
    const config *settings = tables->sweep->settings;
    g_autoptr(node) manifest = manifest_new(title);
    node *swept = node_add(manifest, "swept", node_new(NODE_MAP, NULL));
    node *of_problems = node_add(swept, "problems", node_new(NODE_LIST, NULL));
    node *of_methods = node_add(swept, "methods", node_new(NODE_LIST, NULL));
    for (size_t i = 0; i < config_column_count(settings); i++) {
        node_add(i < settings->problem_columns ? of_problems : of_methods, NULL,
                 node_new(NODE_TEXT, settings->columns->pdata[i]));
    }
    if (tables->unfinished) {
        node_add(manifest, "unfinished", node_new(NODE_TEXT, "true"));
    }
    datasets_list(tables->sweep, node_add(manifest, "data", node_new(NODE_MAP, NULL)));
    node_add(manifest, "config", node_copy(settings->root));
    return manifest_stage(tables->results, manifest, error);
}

rb_status tables_write(tabulation *tables, const plan *sweep, folder *results, const char *title,
                       rb_error *error) {
    start(tables, sweep, results);
    bool failed = write_series(tables, error) || properties_judge(tables, error) || flush(tables, 1, error) ||
                  write_verdicts(tables, error) || traces_write(tables, error) ||
                  write_manifest(tables, title, error) || folder_publish(results, SECTION_TABLES, error);
    return failed ? error->status : RB_OK;
}
