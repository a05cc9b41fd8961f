/* Streams the traces, and keeps a thinned copy of those that figures want. */
#include <math.h>

#include "report/study.h"

enum { MOST_RUNS = 10000, LEAST_SEEDS = 9 };

typedef struct followed {
    series *one;
    double end, last_kept;
    bool gives_path;
} followed;

static void read_horizons(study *all, size_t seeds, rb_error *error) {
    g_autoptr(rows) source = rows_open(all->results, "summary.csv", error);
    while (rows_next(source)) {
        series *one = study_series(all, source);
        if (!one || !one->wanted || !one->per_horizon || rows_equal(source, "status", "skipped") ||
            rows_equal(source, "status", "unfinished")) {
            continue;
        }
        sample end = study_sample(all, source, "T");
        if (!(rows_number(source, "seed") > (double)seeds) && !isnan(end.t)) {
            g_array_append_val(one->samples, end);
        }
        if (!isnan(rows_number(source, "exact"))) {
            points_add(one->exact, end.t, rows_number(source, "exact"));
        }
    }
}

static void read_trace(study *all, const char *name, GHashTable *runs, rb_error *error) {
    g_autoptr(rows) source = rows_open(all->results, name, error);
    while (rows_next(source)) {
        followed *run = g_hash_table_lookup(runs, rows_text(source, "run"));
        double t = run ? rows_number(source, "t") : NAN;
        if (!run || !(t > run->last_kept) || !(t == run->end || is_new_step(run->last_kept, t))) {
            continue;
        }
        run->last_kept = t;
        if (!run->one->per_horizon) {
            sample kept = study_sample(all, source, "t");
            g_array_append_val(run->one->samples, kept);
        }
        if (run->gives_path) {
            double x2 = rows_number(source, "x2");
            points_add(run->one->path, rows_number(source, "x1"), isnan(x2) ? rows_number(source, "f") : x2);
            POINT(run->one->path, run->one->path->len - 1).z = t;
        }
    }
}

/* Returns whether the series needs its trace. */
static bool follow(series *one, size_t seeds, GHashTable *runs) {
    bool needs_path = *one->surface, needs_trace = false;
    for (size_t i = 0; i < one->runs->len; i++) {
        point run = POINT(one->runs, i);
        followed made = {one, run.y, -1, needs_path && run.y == one->T};
        if (made.gives_path || (!one->per_horizon && i < seeds)) {
            g_hash_table_insert(runs, g_strdup_printf("%.0f", run.x), g_memdup2(&made, sizeof made));
            needs_path &= !made.gives_path;
            needs_trace = true;
        }
    }
    return needs_trace;
}

/* How many seeds of each wanted series can be read within MOST_RUNS. */
static size_t seeds_to_read(const study *all) {
    size_t repeated = 0, most = 0;
    EACH(const series, one, all->series) {
        repeated += one->wanted && one->finals->len > 1;
        most = one->wanted ? MAX(most, one->finals->len) : most;
    }
    size_t seeds = MAX(LEAST_SEEDS, MOST_RUNS / MAX(repeated, 1));
    if (seeds < most) {
        study_note(all, study_text(all, "Curves against the step use the first %zu of up to %zu seeds.",
                                   seeds, most));
    }
    return seeds;
}

rb_status study_read_samples(study *all, rb_error *error) {
    g_autoptr(GHashTable) runs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) traces = g_hash_table_new(NULL, NULL);
    size_t seeds = seeds_to_read(all);
    bool any_per_horizon = false;
    EACH(series, one, all->series) {
        if (one->wanted) {
            one->samples = g_array_new(FALSE, FALSE, sizeof(sample));
            one->exact = points_new();
            one->path = points_new();
            any_per_horizon |= one->per_horizon;
            if (follow(one, seeds, runs)) {
                g_hash_table_add(traces, (char *)one->trace);
            }
        }
    }
    if (any_per_horizon) {
        read_horizons(all, seeds, error);
    }
    EACH(const series, one, all->series) {
        if (g_hash_table_remove(traces, one->trace)) {
            read_trace(all, one->trace, runs, error);
        }
    }
    return error->status;
}
