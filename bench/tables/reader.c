#include "tables/reader.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "results/csv.h"
#include "results/rates.h"
#include "sweep/finished.h"
#include "sweep/problems.h"
#include "tables/jury.h"

/* The sums over seeds at one point of the series' curve. */
typedef struct curve_point {
    double T, count;
    double sum[RB_FW_GAP + 1];
} curve_point;

struct series_reader {
    const plan *sweep;
    jury *panel;
    rb_point points[CHUNK_POINTS];
    GString *summary_names;
    GArray *curve;
    GArray *finals, *steps; /* by horizon or epsilon, then seed */
    double floors[RB_FW_GAP + 1];

    series_entry *entry;
    size_t seeds;
    finished_batch record; /* of the present run */
    uint64_t run;
};

series_reader *reader_new(const plan *sweep, rb_calculator *calculator) {
    series_reader *reader = g_new0(series_reader, 1);
    reader->sweep = sweep;
    reader->panel = jury_new(sweep, calculator);
    reader->summary_names = g_string_new(NULL);
    reader->curve = g_array_new(FALSE, TRUE, sizeof(curve_point));
    reader->finals = g_array_new(FALSE, FALSE, sizeof(double));
    reader->steps = g_array_new(FALSE, FALSE, sizeof(double));
    return reader;
}

void reader_free(void *pointer) {
    series_reader *reader = pointer;
    jury_free(reader->panel);
    g_string_free(reader->summary_names, TRUE);
    g_array_unref(reader->curve);
    g_array_unref(reader->finals);
    g_array_unref(reader->steps);
    g_free(reader);
}

static double *cell(GArray *table, const series_reader *reader, size_t row, size_t seed) {
    return &g_array_index(table, double, row * reader->seeds + seed);
}

static void begin_row(const series_reader *reader, GString *row, const GString *names, double T) {
    csv_count(row, reader->run);
    g_string_append_len(row, names->str, (gssize)names->len);
    csv_count(row, seed_number(reader->sweep, reader->record.runs.seed));
    csv_number(row, T);
}

/* `point` is NULL for a run that did not take place. */
static void summary_line(series_reader *reader, double T, const char *status, const rb_point *point,
                         const char *reason) {
    GString *row = reader->entry->rows[SUMMARY];
    const rb_facts *facts = &reader->record.trailer.facts;
    const double constants[] = {facts->beta,      facts->mu,
                                facts->G,         facts->R,
                                facts->f_star,    facts->f_star_low,
                                facts->gap0,      point ? rb_rounding_floor(RB_GAP, point, facts) : NAN,
                                facts->exact,     facts->exact_low,
                                facts->exact_high};
    begin_row(reader, row, reader->summary_names, T);
    csv_plain(row, status);
    for (rb_measure measure = RB_F; measure <= RB_PASSES; measure++) {
        csv_number(row, point ? point->of[measure] : NAN);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(constants); i++) {
        /* Where no run took place, a swept constant still tells the rows apart. */
        const instance *problem = reader->entry->curve->problem;
        char room[NUMBER_TEXT];
        const char *swept =
            i < 4 ? swept_text(&problem->entry->base, problem->choice, rb_fact_names[i], room) : NULL;
        point ? csv_number(row, constants[i]) : csv_text(row, swept);
    }
    csv_count(row, series_number(reader->sweep, reader->entry->curve));
    csv_text(row, reason);
    csv_end(row);
}

static void end_of_horizon(series_reader *reader, size_t horizon, const rb_point *point, double overflow) {
    const config *settings = reader->sweep->settings;
    const rb_facts *facts = &reader->record.trailer.facts;
    size_t seed = reader->record.runs.seed;
    bool diverged = rb_has_diverged(point, facts);
    char reason[100] = "";
    if (diverged) {
        g_snprintf(reason, sizeof reason,
                   isnan(overflow) ? "the gap is above 1e6 times gap0 at step %.0f"
                                   : "overflowed by step %.0f",
                   isnan(overflow) ? point->of[RB_T] : overflow);
    }
    summary_line(reader, point->of[RB_T], diverged ? "diverged" : "ok", point,
                 reason[0] ? reason : facts->remark);
    double gap = point->of[RB_GAP];
    *cell(reader->finals, reader, horizon, seed) = diverged     ? INFINITY
                                                   : isnan(gap) ? point->of[RB_F]
                                                   : gap > rb_rounding_floor(RB_GAP, point, facts) ? gap
                                                                                                   : 0;
    /* Where each horizon is a run of its own, the steps needed are the shortest horizon that suffices. */
    for (size_t i = 0; i < settings->epsilon_count && reader->entry->curve->per_horizon; i++) {
        double *steps = cell(reader->steps, reader, i, seed);
        rb_measure metric =
            rb_measures[reader->entry->metric].unit == RB_OF_GAP ? reader->entry->metric : RB_GAP;
        *steps =
            point->of[metric] <= settings->epsilons[i] * facts->gap0 ? fmin(*steps, point->of[RB_T]) : *steps;
    }
}

static void add_to_curve(series_reader *reader, const rb_point *point, size_t slot) {
    g_array_set_size(reader->curve, MAX(reader->curve->len, slot + 1));
    curve_point *sums = &g_array_index(reader->curve, curve_point, slot);
    sums->T = point->of[RB_T];
    sums->count++;
    for (rb_measure measure = RB_GAP; measure <= RB_FW_GAP; measure++) {
        sums->sum[measure] += point->of[measure];
    }
}

static void widen_box(series_entry *entry, const rb_point *point) {
    for (size_t j = 0; j < 2; j++) {
        entry->low[j] = fmin(entry->low[j], point->of[RB_X1 + j]);
        entry->high[j] = fmax(entry->high[j], point->of[RB_X1 + j]);
    }
}

static rb_status write_steps(series_reader *reader, rb_error *error) {
    const config *settings = reader->sweep->settings;
    const series *curve = reader->entry->curve;
    GString *row = reader->entry->rows[STEPS];
    double reached[RB_MOST_EPSILONS];
    if (finished_read_reached(&reader->record, curve->lane, reached, error)) {
        return error->status;
    }
    for (size_t i = 0; i < settings->epsilon_count; i++) {
        begin_row(reader, row, reader->entry->names, batch_horizon(reader->record.runs));
        csv_number(row, settings->epsilons[i]);
        csv_number(row, reached[i]);
        csv_count(row, series_number(reader->sweep, curve));
        csv_end(row);
        if (!curve->per_horizon && !isnan(reached[i])) {
            *cell(reader->steps, reader, i, reader->record.runs.seed) = reached[i];
        }
    }
    return RB_OK;
}

static void begin_run(series_reader *reader, const rb_point *last) {
    const rb_facts *facts = &reader->record.trailer.facts;
    reader->entry->diverged += rb_has_diverged(last, facts);
    for (rb_measure measure = RB_GAP; measure <= RB_FW_GAP; measure++) {
        double doubt = rb_measures[measure].unit == RB_OF_GAP ? facts->f_star - facts->f_star_low : 0;
        reader->floors[measure] = rb_rounding_floor(measure, last, facts) + (isfinite(doubt) ? doubt : 0);
    }
    jury_begin_run(reader->panel, facts, last);
}

static rb_status read_run(series_reader *reader, rb_error *error) {
    const series *curve = reader->entry->curve;
    const finished_batch *record = &reader->record;
    uint64_t count = record->trailer.points, checkpoint = 1;
    size_t horizon = record->runs.horizon, slot = horizon;
    /* The steps that a method has recorded can depend on the problem, and so on the seed. */
    bool shares_extra_points =
        !reader->sweep->settings->record_all && instance_seeds(reader->sweep, curve->problem) == 1;
    double overflow = NAN;
    rb_point last;
    if (finished_read(record, curve->lane, count - 1, 1, &last, error)) {
        return error->status;
    }
    begin_run(reader, &last);
    bool diverged = rb_has_diverged(&last, &record->trailer.facts);
    for (uint64_t i = 0; i < count; i++) {
        if (i % CHUNK_POINTS == 0 &&
            finished_read(record, curve->lane, i, MIN(CHUNK_POINTS, count - i), reader->points, error)) {
            return error->status;
        }
        const rb_point *point = &reader->points[i % CHUNK_POINTS];
        uint64_t t = (uint64_t)point->of[RB_T];
        bool at_horizon = t == curve->problem->horizons[horizon];
        bool on_curve = at_horizon || t == checkpoint || shares_extra_points;
        checkpoint = t == checkpoint ? rb_next_checkpoint(t) : checkpoint;
        overflow = isinf(point->of[RB_F]) ? fmin(overflow, t) : overflow;
        if (curve->problem->planar && (!diverged || t == 0)) {
            widen_box(reader->entry, point);
        }
        if (t == 0 || (curve->per_horizon && !at_horizon)) {
            continue;
        }
        jury_hear(reader->panel, point, on_curve ? slot : NO_SLOT, at_horizon);
        if (on_curve) {
            add_to_curve(reader, point, slot++);
        }
        if (at_horizon) {
            end_of_horizon(reader, horizon++, point, overflow);
        }
    }
    return write_steps(reader, error);
}

/* The metrics that claims name. The first becomes the series' own. */
static uint32_t choose_metrics(series_reader *reader) {
    const config *settings = reader->sweep->settings;
    const rb_facts *facts = &reader->record.trailer.facts;
    series_entry *entry = reader->entry;
    bool every_step = finished_has_every_step(&reader->record);
    bool rough = isnan(facts->beta) && !isnan(facts->G) && every_step;
    entry->metric = entry->curve->problem->exact_metric != RB_MEASURES ? entry->curve->problem->exact_metric
                    : isnan(facts->f_star) || (!(facts->traits & RB_CONVEX) && !isnan(facts->beta))
                        ? (every_step ? RB_GRAD2_BEST : RB_GRAD2)
                    : rough ? RB_GAP_MEAN
                            : RB_GAP;
    uint32_t claimed = 0;
    for (const claim *test = settings->claims; test < settings->claims + settings->claim_count; test++) {
        if (test->measure >= RB_GAP && test->measure <= RB_FW_GAP &&
            claim_covers(reader->sweep, test, entry->curve)) {
            entry->metric = claimed ? entry->metric : test->measure;
            claimed |= 1U << test->measure;
        }
    }
    return claimed | 1U << entry->metric | (isnan(facts->f_star) ? 0 : 1U << RB_GAP);
}

static void fit_rates(series_reader *reader, uint32_t metrics) {
    series_entry *entry = reader->entry;
    size_t count = reader->curve->len;
    g_autofree double *t = g_new(double, count), *y = g_new(double, count);
    for (; metrics; metrics &= metrics - 1) {
        rb_measure metric = __builtin_ctz(metrics);
        for (size_t i = 0; i < count; i++) {
            const curve_point *sums = &g_array_index(reader->curve, curve_point, i);
            t[i] = sums->T;
            y[i] = sums->sum[metric] / sums->count;
            entry->haste += metric == RB_GAP ? log(fmax(y[i], 1e-13 * fabs(y[0]))) : 0;
        }
        rb_rate rate = entry->diverged
                           ? (rb_rate){RB_DIVERGED, NAN, NAN, NAN, NAN, NAN, NAN, 0, "a run diverged"}
                           : rb_fit_rate(&(rb_curve){t, y, count, reader->floors[metric]});
        entry->rate = metric == entry->metric ? rate : entry->rate;
        GString *row = g_string_append(entry->rows[RATES], entry->names->str);
        csv_plain(row, rb_measures[metric].name);
        csv_rate(row, &rate);
        csv_count(row, series_number(reader->sweep, entry->curve));
        csv_text(row, rate.reason);
        csv_end(row);
    }
}

static void series_line(const series_reader *reader) {
    const series *curve = reader->entry->curve;
    const instance *problem = curve->problem;
    GString *row = reader->entry->rows[SERIES];
    g_autofree char *trace = curve->skipped ? NULL : trace_file(curve),
                    *surface = surface_file(reader->sweep, problem);
    csv_count(row, series_number(reader->sweep, curve));
    g_string_append(row, reader->entry->names->str);
    csv_text(row, problem->member ? problem->entry->base.name : NULL);
    csv_text(row, problem->class_name);
    csv_text(row, rb_measures[reader->entry->metric].name);
    csv_text(row, problem->exact_metric == RB_MEASURES ? NULL : rb_measures[problem->exact_metric].name);
    csv_count(row, curve->per_horizon);
    csv_text(row, trace);
    csv_text(row, surface);
    csv_end(row);
}

static void absent_run(series_reader *reader, const char *status, const char *reason) {
    const series *curve = reader->entry->curve;
    size_t first = is_suite_worst_case(curve->problem) && curve->skipped ? curve->problem->horizon_count - 1
                                                                         : reader->record.runs.horizon;
    for (size_t i = first; i < (curve->per_horizon ? first + 1 : curve->problem->horizon_count); i++) {
        summary_line(reader, curve->problem->horizons[i], status, NULL, reason);
    }
}

static void start_series(series_reader *reader, series_entry *entry) {
    const series *curve = entry->curve;
    reader->entry = entry;
    reader->seeds = series_seeds(reader->sweep, curve);
    reader->run = curve->first_run;
    reader->record = (finished_batch){0};
    name_cells(g_string_truncate(reader->summary_names, 0), reader->sweep, curve->problem, curve,
               (name_options){.for_summary = true});
    g_array_set_size(reader->curve, 0);
    g_array_set_size(reader->finals, reader->seeds * curve->problem->horizon_count);
    g_array_set_size(reader->steps, reader->seeds * reader->sweep->settings->epsilon_count);
    for (size_t i = 0; i < reader->steps->len; i++) {
        g_array_index(reader->steps, double, i) = INFINITY;
    }
}

static double median(GArray *table, const series_reader *reader, size_t row) {
    return gsl_stats_median(cell(table, reader, row, 0), 1, reader->seeds);
}

static void finish_series(series_reader *reader, uint32_t metrics) {
    double steps[RB_MOST_EPSILONS];
    for (size_t i = 0; i < reader->sweep->settings->epsilon_count; i++) {
        steps[i] = median(reader->steps, reader, i);
    }
    for (size_t i = 0; i < reader->entry->curve->problem->horizon_count; i++) {
        double final = median(reader->finals, reader, i);
        g_array_append_val(reader->entry->finals, final);
    }
    jury_close(reader->panel, steps, metrics);
    fit_rates(reader, metrics);
}

rb_status reader_fill(series_reader *reader, series_entry *entry, rb_error *error) {
    const series *curve = entry->curve;
    held_recipe held;
    uint32_t metrics = 0;
    start_series(reader, entry);
    for (size_t i = 0; i < reader->seeds * series_lengths(curve) && !curve->skipped; i++, reader->run++) {
        batch runs = {&reader->sweep->crews[curve->crew], i / series_lengths(curve),
                      i % series_lengths(curve)};
        if (finished_find(reader->sweep, runs, &reader->record, error)) {
            return error->status;
        }
        if (!reader->record.stored) {
            entry->unfinished++;
            absent_run(reader, "unfinished", "the sweep was interrupted before this run ended");
            continue;
        }
        if (!metrics) {
            metrics = choose_metrics(reader);
            jury_open(reader->panel, entry, series_recipe(curve, &held), &reader->record.trailer.facts);
        }
        if (read_run(reader, error)) {
            return error->status;
        }
    }
    if (curve->skipped) {
        absent_run(reader, "skipped", curve->skipped);
        jury_excuse(reader->sweep, entry, RB_NOT_APPLICABLE, curve->skipped);
    } else if (entry->unfinished) {
        jury_excuse(reader->sweep, entry, RB_INCONCLUSIVE, "the sweep is unfinished");
    } else {
        finish_series(reader, metrics);
    }
    series_line(reader);
    return RB_OK;
}
