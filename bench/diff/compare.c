#include "diff/compare.h"

#include <math.h>

static change_kind by_excess(double excess, double allowed) {
    return excess > allowed ? REGRESSION : excess < -allowed ? IMPROVEMENT : NO_CHANGE;
}

/* From best to worst. A verdict, a kind and a status are never compared with each other. */
static int badness(const entry *row) {
    static const struct {
        const char *word;
        int rank;
    } ranks[] = {{"holds", 0},   {"not-applicable", 1}, {"inconclusive", 2}, {"violated", 3}, {"finite", 0},
                 {"linear", 0},  {"power", 1},          {"unclear", 2},      {"stalled", 2},  {"ok", 0},
                 {"skipped", 2}, {"diverged", 3}};
    if (row->expects_violation) {
        return !g_str_equal(row->word, "violated");
    }
    for (size_t i = 0; i < G_N_ELEMENTS(ranks); i++) {
        if (g_str_equal(row->word, ranks[i].word)) {
            return ranks[i].rank;
        }
    }
    return 4; /* unfinished */
}

static change_kind compare_words(const entry *old, const entry *new, GString *detail) {
    g_string_printf(detail, "%s -> %s", old->word, new->word);
    change_kind change = by_excess(badness(new) - badness(old), 0);
    bool untested = g_str_equal(new->word, "not-applicable") || g_str_equal(new->word, "skipped");
    return change == NO_CHANGE || (change == IMPROVEMENT && untested) ? CHANGE : change;
}

/* The rows of checks.csv tell the rest. */
static change_kind compare_verdicts(const entry *old, const entry *new, GString *detail) {
    double lost = old->numbers[VERDICT_AS_EXPECTED] - new->numbers[VERDICT_AS_EXPECTED];
    g_string_printf(detail, "%s -> %s, %s as expected", old->word, new->word, lost > 0 ? "no longer" : "now");
    return by_excess(lost, 0);
}

/* Last bits can move a fit's window, and with it the slope within its interval. */
static change_kind compare_rates(const entry *old, const entry *new, const leeway *allowed, GString *detail) {
    const double *a = old->numbers, *b = new->numbers;
    if (!isnan(a[RATE_FACTOR] + b[RATE_FACTOR])) {
        g_string_printf(detail, "factor %.9g -> %.9g", a[RATE_FACTOR], b[RATE_FACTOR]);
        double share = fmax(allowed->relative, allowed->other_machine ? 0.1 : 0.01);
        return by_excess(log(b[RATE_FACTOR] / a[RATE_FACTOR]), -share * log(a[RATE_FACTOR]));
    }
    g_string_printf(detail, "slope %.6g -> %.6g", a[RATE_SLOPE], b[RATE_SLOPE]);
    double half = fmax(a[RATE_HIGH] - a[RATE_LOW], b[RATE_HIGH] - b[RATE_LOW]) / 2;
    return by_excess(b[RATE_SLOPE] - a[RATE_SLOPE], fmax(half, 0) + allowed->relative);
}

static double or_zero(double value) {
    return isfinite(value) ? fabs(value) : 0;
}

/* The rounding of a run's gap, and the doubt in its optimum or its worst case. */
static double uncertainty(const double *run) {
    return 2 * or_zero(run[RUN_FLOOR]) + or_zero(run[RUN_F_STAR] - run[RUN_F_STAR_LOW]) +
           or_zero(run[RUN_EXACT_HIGH] - run[RUN_EXACT_LOW]);
}

/* At a kink one last bit picks another subgradient. The paths then part, and only their means stay close. */
static double allowance(const double *old, const double *new, size_t metric, const leeway *allowed) {
    double relative = allowed->relative, absolute = uncertainty(old) + uncertainty(new);
    if (allowed->other_machine) {
        absolute += 1e-12 * or_zero(old[RUN_GAP0]);
        relative = fmax(relative, !isnan(old[RUN_BETA]) ? 1e-4 : metric == RUN_GAP_MEAN ? 0.05 : 0.75);
    }
    return absolute + relative * fmax(or_zero(old[metric]), or_zero(new[metric]));
}

/* The first metric that got worse, or else the first that got better. f serves where f* is unknown. */
static change_kind compare_runs(const double *old, const double *new, const leeway *allowed,
                                GString *detail) {
    if (old[RUN_T] != new[RUN_T] && !isnan(old[RUN_T])) {
        g_string_printf(detail, "it ends at T = %.15g, not %.15g", new[RUN_T], old[RUN_T]);
        return new[RUN_T] > old[RUN_T] ? CHANGE : REGRESSION;
    }
    change_kind worst = NO_CHANGE;
    for (size_t metric = RUN_GAP; metric <= (isnan(old[RUN_GAP]) ? RUN_F : RUN_GAP_AVG); metric++) {
        bool lost = metric == RUN_GAP && isnan(new[metric]) && !isnan(old[metric]);
        change_kind change =
            lost ? REGRESSION : by_excess(new[metric] - old[metric], allowance(old, new, metric, allowed));
        if (change < worst) {
            worst = change;
            g_string_printf(detail, "%s %.9g -> %.9g", number_name(TOPIC_RUN, metric), old[metric],
                            new[metric]);
        }
    }
    return worst;
}

change_kind compare_entries(topic what, const entry *old, const entry *new, const leeway *allowed,
                            GString *detail) {
    if (what == TOPIC_VERDICT) {
        return compare_verdicts(old, new, detail);
    }
    if (!g_str_equal(old->word, new->word)) {
        /* A curve on the edge of being clear can fall on either side. Its gaps are still compared. */
        bool edge = allowed->other_machine &&
                    (g_str_equal(new->word, "unclear") || g_str_equal(old->word, "unclear"));
        change_kind change = compare_words(old, new, detail);
        return edge ? CHANGE : change;
    }
    if (what == TOPIC_RATE) {
        return compare_rates(old, new, allowed, detail);
    }
    bool finished = what == TOPIC_RUN && g_str_equal(old->word, "ok");
    return finished ? compare_runs(old->numbers, new->numbers, allowed, detail) : NO_CHANGE;
}

change_kind judge_loss(const entry *old) {
    return g_str_equal(old->word, "not-applicable") || g_str_equal(old->word, "skipped") ? CHANGE
                                                                                         : REGRESSION;
}
