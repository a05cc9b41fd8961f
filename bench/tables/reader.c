#include "tables/reader.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "results/csv.h"
#include "sweep/finished.h"
#include "sweep/problems.h"
#include "tables/curve.h"
#include "tables/steps.h"

struct series_reader {
    const plan *sweep;
    jury *panel;
    rb_point points[CHUNK_POINTS];
    GString *summary_names;
    mean_curve mean;
    GArray *finals;                       /* by horizon, then seed */
    steps_needed needs[RB_MOST_EPSILONS]; /* under the present seed */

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
    reader->mean = curve_new();
    reader->finals = g_array_new(FALSE, FALSE, sizeof(double));
    return reader;
}

void reader_free(void *pointer) {
    series_reader *reader = pointer;
    jury_free(reader->panel);
    g_string_free(reader->summary_names, TRUE);
    g_array_unref(reader->mean.points);
    g_array_unref(reader->finals);
    g_free(reader);
}

static double *finals_at(const series_reader *reader, size_t horizon) {
    return &g_array_index(reader->finals, double, horizon * reader->seeds);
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
    double above_floor = gap > rb_rounding_floor(RB_GAP, point, facts) ? gap : 0;
    finals_at(reader, horizon)[seed] = diverged ? INFINITY : isnan(gap) ? point->of[RB_F] : above_floor;
}

static void widen_box(series_entry *entry, const rb_point *point) {
    for (size_t j = 0; j < 2; j++) {
        entry->low[j] = fmin(entry->low[j], point->of[RB_X1 + j]);
        entry->high[j] = fmax(entry->high[j], point->of[RB_X1 + j]);
    }
}

static rb_status count_steps(series_reader *reader, const rb_point *last, rb_error *error) {
    const config *settings = reader->sweep->settings;
    const series *curve = reader->entry->curve;
    GString *row = reader->entry->rows[STEPS];
    double reached[RB_MOST_EPSILONS];
    if (finished_read_reached(&reader->record, curve->lane, reached, error)) {
        return error->status;
    }
    if (reader->record.runs.horizon == 0) {
        needs_start(reader->needs, settings->epsilon_count);
    }
    rb_measure metric = rb_measures[reader->entry->metric].unit == RB_OF_GAP ? reader->entry->metric : RB_GAP;
    needs_add_run(reader->needs, settings,
                  &(ended_run){&reader->record.trailer.facts, last, reached, curve->per_horizon, metric});
    for (size_t i = 0; i < settings->epsilon_count; i++) {
        begin_row(reader, row, reader->entry->names, last->of[RB_T]);
        csv_number(row, settings->epsilons[i]);
        csv_number(row, reached[i]);
        csv_number(row, isfinite(reader->needs[i].most) ? reader->needs[i].most : NAN);
        csv_count(row, series_number(reader->sweep, curve));
        csv_end(row);
    }
    if (reader->record.runs.horizon + 1 == series_lengths(curve)) {
        jury_hear_steps(reader->panel, reader->needs);
    }
    return RB_OK;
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
    bool diverged = rb_has_diverged(&last, &record->trailer.facts);
    reader->entry->diverged += diverged;
    curve_end_run(&reader->mean, &last, &record->trailer.facts);
    jury_begin_run(reader->panel, &record->trailer.facts, &last);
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
            curve_add(&reader->mean, point, slot++);
        }
        if (at_horizon) {
            end_of_horizon(reader, horizon++, point, overflow);
        }
    }
    return count_steps(reader, &last, error);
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
    g_array_set_size(reader->mean.points, 0);
    g_array_set_size(reader->finals, reader->seeds * curve->problem->horizon_count);
}

static void finish_series(series_reader *reader, uint32_t metrics) {
    for (size_t i = 0; i < reader->entry->curve->problem->horizon_count; i++) {
        double final = gsl_stats_median(finals_at(reader, i), 1, reader->seeds);
        g_array_append_val(reader->entry->finals, final);
    }
    jury_close(reader->panel, metrics);
    curve_fit(&reader->mean, reader->entry, reader->sweep, metrics);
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
            metrics = curve_choose_metrics(entry, reader->sweep, &reader->record.trailer.facts,
                                           finished_has_every_step(&reader->record));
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
