/* Closing the trials of a series: their verdicts, and their curves for the figures. */
#include <math.h>

#include "results/csv.h"
#include "results/rates.h"
#include "tables/trial.h"

enum { DRAWN_SERIES = 256 };

#define EACH_SAMPLE(sample, one)                                                                             \
    for (const rb_sample *(sample) = (const rb_sample *)(one)->samples->data;                                \
         (sample) && (sample) < (const rb_sample *)(one)->samples->data + (one)->samples->len; (sample)++)   \
        if ((sample)->count)

check_result slope_result(const claim *test, const rb_rate *rate) {
    check_result result = {rb_judge_slope(rate, test->slope_low, test->slope_high), NAN, rate->to, NAN};
    g_autofree char *text = describe_rate(rate);
    g_strlcpy(result.reason, text, sizeof result.reason);
    return result;
}

static bool has_one_sample_path(const jury *panel) {
    return panel->in_expectation && series_seeds(panel->sweep, panel->entry->curve) == 1;
}

/* The fit expects a curve that falls. Where the claim allows one that does not, y/Tᵏ is fitted in its place.
 */
static check_result judge_slope(const trial *one) {
    g_autofree double *t = g_new(double, one->samples->len), *y = g_new(double, one->samples->len);
    double k = one->test->slope_high > -0.2 ? ceil(one->test->slope_high) + 1 : 0;
    rb_curve curve = {t, y};
    EACH_SAMPLE(sample, one) {
        double scale = pow(sample->mean.T, -k);
        t[curve.count] = sample->mean.T;
        y[curve.count++] = sample->mean.small * scale;
        curve.floor = (sample->mean.floor + sample->mean.above) * scale;
    }
    rb_rate rate = rb_fit_rate(&curve);
    rate.slope += k;
    rate.slope_low += k;
    rate.slope_high += k;
    check_result result = slope_result(one->test, &rate);
    result.points = curve.count;
    return result;
}

/* The points for a slope across series: the mean steps for each epsilon, or else the metric's last value. */
static void add_scalings(jury *panel, const trial *one) {
    EACH_SAMPLE(sample, one) {
        scaling_point point = {one->check, one->test->of_steps ? sample->mean.T : NAN, sample->mean.small};
        if (one->test->of_steps || sample == &g_array_index(one->samples, rb_sample, one->samples->len - 1)) {
            g_array_append_val(panel->entry->scalings, point);
        }
    }
}

static void explain(const jury *panel, const trial *one, check_result *result) {
    const instance *problem = panel->entry->curve->problem;
    bool from_one = problem->horizons[problem->horizon_count - 1] == problem->horizon_count;
    const char *more = NULL;
    if (one->proves && one->exact_up_to && from_one) {
        result->exact_up_to = one->exact_up_to;
    }
    if (one->proves && result->verdict == RB_HOLDS && !one->exact_broken) {
        more = "holds for the whole class at these horizons, by the exact worst case";
    } else if (one->proves && result->verdict == RB_INCONCLUSIVE) {
        more = "; the exact worst case does not confirm it, and no run refutes it";
    } else if (panel->in_expectation && result->verdict == RB_INCONCLUSIVE) {
        more = "; it is judged on the mean over seeds, so more seeds may decide it";
    }
    g_strlcat(result->reason, more ? more : "", sizeof result->reason);
}

static check_result judge_inequality(jury *panel, trial *one) {
    EACH_SAMPLE(sample, one) {
        /* A point that only one of several seeds reaches has no interval. */
        if (panel->in_expectation &&
            (sample->count > 1 || has_one_sample_path(panel) || isnan(sample->mean.small))) {
            rb_comparison sides = rb_sample_result(sample);
            rb_tally_add(&one->tally, &sides);
        }
    }
    if (!one->tally.points && !one->tally.under_floor) {
        return plain_finding(one->check, one->samples->len && one->test ? RB_INCONCLUSIVE : RB_NOT_APPLICABLE,
                             one->samples->len ? "no step was judged under more than one seed" : one->unmet)
            .result;
    }
    check_result result = one->at_least ? check_result_of(&one->tally, one->limit, one->metric)
                                        : check_result_of(&one->tally, one->metric, one->limit);
    explain(panel, one, &result);
    return result;
}

static bool is_drawn(const series *curve) {
    uint64_t all = curve->problem->entry->base.choices * curve->method->base.choices;
    uint64_t rank = curve->problem->choice * curve->method->base.choices + curve->choice;
    return rank * DRAWN_SERIES % all < DRAWN_SERIES || rank + 1 == all;
}

static void write_curve(const jury *panel, const trial *one) {
    g_autoptr(GString) start = g_string_new(NULL);
    GString *rows = panel->entry->rows[BOUNDS];
    csv_count(start, series_number(panel->sweep, panel->entry->curve));
    csv_text(start, check_name(panel->sweep->settings, one->check));
    csv_text(start, one->metric);
    csv_plain(start, one->at_least ? "at_least" : "at_most");
    EACH_SAMPLE(sample, one) {
        g_string_append_len(rows, start->str, (gssize)start->len);
        csv_number(rows, sample->mean.T);
        csv_number(rows, one->at_least ? sample->mean.large : sample->mean.small);
        csv_number(rows, one->at_least ? sample->mean.small : sample->mean.large);
        csv_end(rows);
    }
}

static void close_trial(jury *panel, trial *one, uint32_t shown) {
    bool is_slope = one->test && one->test->kind == CLAIM_SLOPE;
    if (one->test && !one->reached) {
        return;
    }
    bool has_curve = is_slope && one->samples->len && !one->failure[0];
    if (has_curve && one->test->against && !has_one_sample_path(panel)) {
        add_scalings(panel, one);
        return;
    }
    finding found = {one->check};
    if (has_curve && has_one_sample_path(panel)) {
        found = plain_finding(one->check, RB_INCONCLUSIVE,
                              "a stochastic method is not judged on one seed; set seeds");
    } else {
        found.result = has_curve ? judge_slope(one) : judge_inequality(panel, one);
    }
    if (one->failure[0] &&
        (found.result.verdict != RB_VIOLATED || is_slope || g_str_has_suffix(one->failure, "wrong"))) {
        found.result.verdict = RB_VIOLATED;
        g_strlcpy(found.result.reason, one->failure, sizeof found.result.reason);
    }
    entry_add_finding(panel->entry, panel->sweep, found, false);
    bool of_interest = one->test || shown >> rb_measure_named(one->metric) & 1;
    if (!is_slope && !(one->test && one->test->of_steps) &&
        (found.result.verdict == RB_VIOLATED || (of_interest && is_drawn(panel->entry->curve)))) {
        write_curve(panel, one);
    }
}

void jury_close(jury *panel, uint32_t shown) {
    for (trial *one = panel->trials; one < panel->trials + panel->count; one++) {
        close_trial(panel, one, shown);
    }
}
