/* Reads the little that is kept of every series. */
#include <math.h>

#include "report/study.h"

static void read_verdicts(study *all, rb_error *error) {
    g_autoptr(rows) verdicts = rows_open(all->results, "verdicts.csv", error);
    while (rows_next(verdicts)) {
        if (rows_equal(verdicts, "kind", "claim")) {
            g_hash_table_add(all->claims, (char *)study_text(all, "%s", rows_text(verdicts, "check")));
        }
    }
    g_autoptr(rows) checks = rows_open(all->results, "checks.csv", error);
    while (rows_next(checks)) {
        series *one = rows_equal(checks, "verdict", "violated") ? study_series(all, checks) : NULL;
        if (one) {
            one->fails = one->fails ? one->fails : g_ptr_array_new();
            g_ptr_array_add(one->fails, (char *)study_text(all, "%s", rows_text(checks, "check")));
            one->on->violated = true;
        }
    }
}

static void read_rates(study *all, rb_error *error) {
    g_autoptr(rows) source = rows_open(all->results, "rates.csv", error);
    while (rows_next(source)) {
        series *one = study_series(all, source);
        fitted found = {.metric = quantity_named(rows_text(source, "metric"))};
        for (rb_rate_kind kind = RB_UNCLEAR; kind <= RB_DIVERGED; kind++) {
            found.rate.kind = rows_equal(source, "kind", rb_rate_kind_name(kind)) ? kind : found.rate.kind;
        }
        found.rate.slope = rows_number(source, "slope");
        found.rate.factor = rows_number(source, "factor");
        found.rate.from = rows_number(source, "from");
        found.rate.to = rows_number(source, "to");
        if (one) {
            g_array_append_val(one->rates, found);
        }
    }
}

static void note_run(study *all, series *one, double run, double T) {
    point *last = one->runs->len ? &POINT(one->runs, one->runs->len - 1) : NULL;
    if (last && last->x == run) {
        last->y = fmax(last->y, T);
    } else {
        points_add(one->runs, run, T);
    }
    all->runs = run > (double)all->runs && run < 1e15 ? (size_t)run : all->runs;
}

static void read_summary(study *all, rb_error *error) {
    g_autoptr(rows) source = rows_open(all->results, "summary.csv", error);
    while (rows_next(source)) {
        series *one = study_series(all, source);
        double T = rows_number(source, "T");
        if (one && !one->mishap && !rows_equal(source, "status", "ok") && *rows_text(source, "status")) {
            one->mishap = study_text(all, "%s", rows_text(source, "status"));
            one->reason = study_text(all, "%s", rows_text(source, "reason"));
        }
        if (!one || rows_equal(source, "status", "skipped") || rows_equal(source, "status", "unfinished")) {
            continue;
        }
        note_run(all, one, rows_number(source, "run"), T);
        if (T > one->T) {
            one->T = T;
            one->diverged = false;
            one->floor = 0;
            g_array_set_size(one->finals, 0);
        }
        if (T != one->T) {
            continue;
        }
        bool diverged = rows_equal(source, "status", "diverged");
        sample last = study_sample(all, source, "T");
        g_array_append_val(one->finals, last);
        one->diverged |= diverged;
        one->floor = diverged ? one->floor : fmax(one->floor, rows_number(source, "floor"));
        for (size_t i = 0; i < CONSTANTS; i++) {
            one->constants[i] = rows_number(source, constant_names[i]);
        }
    }
}

static void read_best(study *all, rb_error *error) {
    g_autoptr(rows) source = rows_open(all->results, "best.csv", error);
    while (rows_next(source)) {
        series *one = study_series(all, source);
        if (one) {
            one->tuned |= rows_number(source, "tuned") == 1;
            one->best |= rows_number(source, "T") == one->T;
        }
    }
}

static void read_steps(study *all, rb_error *error) {
    g_autoptr(rows) source = rows_open(all->results, "steps.csv", error);
    while (rows_next(source)) {
        series *one = study_series(all, source);
        double epsilon = rows_number(source, "epsilon");
        if (one && epsilon > 0 && !(rows_number(source, "T") < one->T)) {
            points_add(one->steps, epsilon, rows_number(source, "needed"));
        }
    }
}

bool series_beats(const series *one, const series *rival) {
    int lead = 2 * (one->tuned - rival->tuned) + one->best - rival->best;
    return lead ? lead > 0 : one->last_gap < rival->last_gap;
}

static void choose_leader(group *peers) {
    EACH(series, one, peers->members) {
        double gap = series_final(one, Q_GAP).y;
        one->last_gap = isnan(gap) ? series_final(one, Q_F).y : gap;
        if (one->finals->len && (!peers->leader || series_beats(one, peers->leader))) {
            peers->leader = one;
        }
    }
}

rb_status study_read_outcomes(study *all, rb_error *error) {
    read_verdicts(all, error);
    read_rates(all, error);
    read_summary(all, error);
    read_best(all, error);
    read_steps(all, error);
    EACH(instance, on, all->instances) {
        for (size_t i = on->groups->len; i-- > 0;) {
            group *peers = on->groups->pdata[i];
            choose_leader(peers);
            if (peers->leader) {
                peers->leader->leads = true;
            } else {
                g_ptr_array_remove_index(on->groups, i);
            }
        }
    }
    return error->status;
}
