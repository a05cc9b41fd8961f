#include "tables/curve.h"

#include <math.h>

#include "results/csv.h"
#include "results/rates.h"

typedef struct curve_point {
    double T, count;
    double sum[RB_FW_GAP + 1];
} curve_point;

mean_curve curve_new(void) {
    return (mean_curve){g_array_new(FALSE, TRUE, sizeof(curve_point))};
}

void curve_add(mean_curve *mean, const rb_point *point, size_t slot) {
    g_array_set_size(mean->points, MAX(mean->points->len, slot + 1));
    curve_point *sums = &g_array_index(mean->points, curve_point, slot);
    sums->T = point->of[RB_T];
    sums->count++;
    for (rb_measure measure = RB_GAP; measure <= RB_FW_GAP; measure++) {
        sums->sum[measure] += point->of[measure];
    }
}

void curve_end_run(mean_curve *mean, const rb_point *last, const rb_facts *facts) {
    for (rb_measure measure = RB_GAP; measure <= RB_FW_GAP; measure++) {
        double doubt = rb_measures[measure].unit == RB_OF_GAP ? facts->f_star - facts->f_star_low : 0;
        mean->floors[measure] = rb_rounding_floor(measure, last, facts) + (isfinite(doubt) ? doubt : 0);
    }
}

static bool is_measured(rb_measure metric, const rb_facts *facts, bool every_step) {
    if (metric < RB_GAP || metric > RB_FW_GAP || (rb_measures[metric].every_step && !every_step)) {
        return false;
    }
    return metric == RB_FW_GAP  ? (facts->traits & (RB_CONSTRAINED | RB_COMPOSITE)) == RB_CONSTRAINED
           : metric == RB_DIST2 ? !isnan(facts->R)
                                : rb_measures[metric].unit != RB_OF_GAP || !isnan(facts->f_star);
}

/* The metric that the theory of the problem's class bounds. */
static rb_measure metric_of_class(const instance *problem, const rb_facts *facts) {
    if (problem->member) {
        return rb_measure_named(problem->entry->class->metric);
    }
    if (isnan(facts->beta)) {
        return isnan(facts->G) ? RB_GAP : RB_GAP_MEAN;
    }
    return facts->traits & RB_CONVEX ? RB_GAP : RB_GRAD2_BEST;
}

uint32_t curve_choose_metrics(series_entry *entry, const plan *sweep, const rb_facts *facts,
                              bool every_step) {
    const config *settings = sweep->settings;
    const instance *problem = entry->curve->problem;
    const rb_measure fallbacks[] = {problem->exact_metric, metric_of_class(problem, facts), RB_GAP,
                                    RB_GRAD2_BEST, RB_GRAD2};
    uint32_t chosen = 0;
    for (const claim *test = settings->claims; test < settings->claims + settings->claim_count; test++) {
        if (is_measured(test->measure, facts, every_step) && claim_covers(sweep, test, entry->curve)) {
            entry->metric = chosen ? entry->metric : test->measure;
            chosen |= 1U << test->measure;
        }
    }
    for (size_t i = 0; !chosen; i++) {
        entry->metric = fallbacks[i];
        chosen = is_measured(entry->metric, facts, every_step) ? 1U << entry->metric : 0;
    }
    return chosen | (is_measured(RB_GAP, facts, every_step) ? 1U << RB_GAP : 0);
}

void curve_fit(const mean_curve *mean, series_entry *entry, const plan *sweep, uint32_t metrics) {
    size_t count = mean->points->len;
    g_autofree double *t = g_new(double, count), *y = g_new(double, count);
    for (; metrics; metrics &= metrics - 1) {
        rb_measure metric = __builtin_ctz(metrics);
        for (size_t i = 0; i < count; i++) {
            const curve_point *sums = &g_array_index(mean->points, curve_point, i);
            t[i] = sums->T;
            y[i] = sums->sum[metric] / sums->count;
            entry->haste += metric == RB_GAP ? log(fmax(y[i], 1e-13 * fabs(y[0]))) : 0;
        }
        rb_rate rate = entry->diverged
                           ? (rb_rate){RB_DIVERGED, NAN, NAN, NAN, NAN, NAN, NAN, 0, "a run diverged"}
                           : rb_fit_rate(&(rb_curve){t, y, count, mean->floors[metric]});
        entry->rate = metric == entry->metric ? rate : entry->rate;
        GString *row = g_string_append(entry->rows[RATES], entry->names->str);
        csv_plain(row, rb_measures[metric].name);
        csv_rate(row, &rate);
        csv_count(row, series_number(sweep, entry->curve));
        csv_text(row, rate.reason);
        csv_end(row);
    }
}
