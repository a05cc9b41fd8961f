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

static check_result judge_slope(const trial *one) {
    g_autofree double *t = g_new(double, one->samples->len), *y = g_new(double, one->samples->len);
    rb_curve curve = {t, y};
    EACH_SAMPLE(sample, one) {
        t[curve.count] = sample->mean.T;
        y[curve.count++] = sample->mean.small;
        curve.floor = sample->mean.floor + sample->mean.above;
    }
    rb_rate rate = rb_fit_rate(&curve);
    check_result result = slope_result(one->test, &rate);
    result.points = curve.count;
    return result;
}

static void add_scaling(jury *panel, const trial *one, double epsilon, double value) {
    scaling_point point = {one->check, epsilon, one->failure[0] ? INFINITY : value};
    g_array_append_val(panel->entry->scalings, point);
}

/* An epsilon that was never reached took more steps than the horizon, how many more nobody knows. */
static void hear_steps(jury *panel, trial *one, const double *steps) {
    const config *settings = panel->sweep->settings;
    double *count = rb_variable(rb_examiner_calculator(one->examiner), "steps");
    for (size_t i = 0; i < settings->epsilon_count; i++) {
        *panel->epsilon = settings->epsilons[i];
        *count = isfinite(steps[i]) ? steps[i] : panel->horizon + 1;
        if (!is_true(one->where)) {
            continue;
        }
        one->reached = true;
        if (one->test->against) {
            add_scaling(panel, one, settings->epsilons[i], steps[i]);
        } else if (!lacks_a_name(one, &(rb_point){0})) {
            rb_comparison sides = {*count, rb_evaluate(one->inequality.small),
                                   rb_evaluate(one->inequality.large)};
            *(one->at_least ? &sides.below : &sides.above) = isfinite(steps[i]) ? 0 : INFINITY;
            rb_tally_add(&one->tally, &sides);
        }
    }
    if (panel->entry->diverged) {
        g_strlcpy(one->failure, "the run diverged", sizeof one->failure);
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
            (sample->count > 1 || series_seeds(panel->sweep, panel->entry->curve) == 1 ||
             isnan(sample->mean.small))) {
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
    if (is_slope && one->test->against) {
        if (one->samples->len) {
            add_scaling(panel, one, NAN,
                        g_array_index(one->samples, rb_sample, one->samples->len - 1).mean.small);
        }
        return;
    }
    finding found = {one->check,
                     is_slope && one->samples->len ? judge_slope(one) : judge_inequality(panel, one)};
    if (one->failure[0] &&
        (found.result.verdict != RB_VIOLATED || is_slope || g_str_has_suffix(one->failure, "wrong"))) {
        found.result.verdict = RB_VIOLATED;
        g_strlcpy(found.result.reason, one->failure, sizeof found.result.reason);
    }
    entry_add_finding(panel->entry, panel->sweep, found, false);
    bool of_interest = one->test || shown >> rb_measure_named(one->metric) & 1;
    if (!is_slope &&
        (found.result.verdict == RB_VIOLATED || (of_interest && is_drawn(panel->entry->curve)))) {
        write_curve(panel, one);
    }
}

void jury_close(jury *panel, const double *steps, uint32_t shown) {
    for (trial *one = panel->trials; one < panel->trials + panel->count; one++) {
        if (one->test && one->test->of_steps) {
            hear_steps(panel, one, steps);
        }
        close_trial(panel, one, shown);
    }
}
