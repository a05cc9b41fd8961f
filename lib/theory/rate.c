/* How a curve ends: in overflow, at its floor, or neither. What lies before is left to rate_shape.c. */
#include <ratebench/rate.h>

#include <float.h>
#include <math.h>

#include "theory/rate_shape.h"
#include "theory/rate_window.h"

/* A fit stops this many times above the floor, where the floor is still a small part of each value. */
static const double MARGIN = 30;
/* A curve that comes to rest under this share of its start has converged. */
static const double DEEP = 1e-9;

const char *rb_rate_kind_name(rb_rate_kind kind) {
    static const char *const names[] = {"unclear", "power", "linear", "finite", "stalled", "diverged"};
    return names[kind];
}

/* The size of the first value that is finite and positive, step 0 included; or 0. */
static double start_of(const rb_curve *curve) {
    for (size_t i = 0; i < curve->count; i++) {
        if (isfinite(curve->y[i]) && curve->y[i] > 0) {
            return curve->y[i];
        }
    }
    return 0;
}

static size_t without_overflow(const rb_curve *curve) {
    size_t end = curve->count;
    while (end > 0 && !isfinite(curve->y[end - 1])) {
        end--;
    }
    return end;
}

/* A stray NaN at the end of a falling curve is only left out. */
static bool blew_up(const rb_curve *curve, double start) {
    size_t end = without_overflow(curve), lost = curve->count - end;
    double last = end ? curve->y[end - 1] : INFINITY;
    if (lost > 0) {
        return last >= start || (lost > 3 && lost >= curve->count / 20) || lost > end;
    }
    return end > 0 && start > curve->floor && last > 1e6 * start;
}

/* The part of the curve up to its last value above `level`. */
static rb_curve above(const rb_curve *curve, double level) {
    rb_curve part = *curve;
    while (part.count > 0 && !(part.y[part.count - 1] > level && isfinite(part.y[part.count - 1]))) {
        part.count--;
    }
    return part;
}

static double largest_from(const rb_curve *curve, size_t first) {
    double largest = 0;
    for (size_t i = first; i < curve->count; i++) {
        largest = isfinite(curve->y[i]) ? fmax(largest, fabs(curve->y[i])) : largest;
    }
    return largest;
}

/* Negative values show the error of a curve, where they fill much of its end and are not mere strays. */
static double floor_shown(const rb_curve *curve) {
    size_t negatives = 0;
    double lowest = 0, shown = 0;
    for (size_t i = curve->count; i-- > 0;) {
        if (curve->y[i] < 0 && isfinite(curve->y[i])) {
            negatives++;
            lowest = fmin(lowest, curve->y[i]);
            shown = negatives >= 3 && 4 * negatives >= curve->count - i ? -lowest : shown;
        }
    }
    return shown;
}

/* Values that were rounded for printing repeat their last digit's unit before they turn to 0. */
static double quantum_shown(const rb_curve *curve, double start) {
    size_t end = above(curve, 0).count;
    bool repeats = end >= 2 && end < curve->count && curve->y[end - 1] == curve->y[end - 2];
    return repeats && curve->y[end - 1] < 1e-3 * start ? curve->y[end - 1] / 2 : 0;
}

/* Whether the step after `part` falls a thousand times further than twice the pace before it explains. */
static bool drops_at_once(const rb_curve *curve, const rb_curve *part, double start) {
    size_t last = part->count - 1, earlier = last > 3 ? last - 3 : 0;
    const double *t = curve->t, *y = curve->y;
    double pace = fmax(0, log(y[earlier] / y[last]) / (t[last] - t[earlier]));
    double landing = fmax(largest_from(curve, part->count), fmax(curve->floor, DBL_EPSILON * start));
    return log(y[last] / landing) > log(1e3) + 2 * pace * (t[last + 1] - t[last]);
}

static rb_rate finite_at(const rb_curve *curve, size_t i, const char *reason) {
    rb_rate rate = rb_bare_rate(RB_FINITE, reason);
    rate.from = rate.to = curve->t[i];
    return rate;
}

static rb_rate fit_above_floor(const rb_curve *curve, double start) {
    rb_curve part = above(curve, MARGIN * curve->floor);
    size_t resting = curve->count - part.count;
    if (resting == 0) {
        return rb_fit_shape(curve, curve->count > 0 && curve->y[curve->count - 1] <= DEEP * DEEP * start);
    }
    bool complete = largest_from(curve, part.count) <= MARGIN * DEEP * start;
    rb_rate rate = rb_fit_shape(&part, complete);
    /* One last zero is what the best value seen leaves, when it is taken for f*. */
    bool stray = resting == 1 && (rate.kind == RB_POWER || curve->y[part.count] == 0) && part.count >= 6;
    rate = stray ? rb_fit_shape(&part, false) : rate;
    if (complete && !stray && part.count > 0 && drops_at_once(curve, &part, start)) {
        return finite_at(curve, part.count, "it drops to the floor at once");
    }
    if (complete && rate.kind == RB_UNCLEAR && part.count < 6) {
        return finite_at(curve, part.count, "it reaches the floor too soon to show a rate");
    }
    if (!complete && rate.kind == RB_UNCLEAR && curve->floor > 0) {
        rate.reason = "too little of it lies clear of the floor, or of the error in f*";
    }
    return rate;
}

static bool is_plain(const rb_rate *rate) {
    bool wide = rate->slope_high - rate->slope_low > 0.4 * fabs(rate->slope);
    return rate->kind == RB_FINITE || !(rate->reason || wide);
}

/* A curve may come to rest on a floor that nobody told us of. That is a stall unless it lies very deep,
 * and not just beside a huge start: where rounding would, or at a level that is tiny in itself. */
static rb_rate fit_above_plateau(const rb_curve *curve, double start) {
    rb_rate rate = fit_above_floor(curve, start);
    if (curve->count < 4 || is_plain(&rate)) {
        return rate;
    }
    rb_curve raised = *curve;
    raised.floor = largest_from(curve, curve->count - 3);
    double limit = fmax(1e-13 * start, curve->floor > 0 ? 1e3 * curve->floor : DEEP);
    if (raised.floor <= curve->floor || raised.floor > fmin(limit, DEEP * start)) {
        return rate;
    }
    rb_rate before = fit_above_floor(&raised, start);
    bool had_rate = rate.kind == RB_POWER || rate.kind == RB_LINEAR;
    if (before.kind == RB_UNCLEAR || (had_rate && !is_plain(&before))) {
        return rate;
    }
    before.reason = before.reason ? before.reason : "the level at which it ends was taken for the floor";
    return before;
}

rb_rate rb_fit_rate(const rb_curve *curve) {
    double start = start_of(curve);
    rb_curve kept = {curve->t, curve->y, without_overflow(curve), fmax(curve->floor, floor_shown(curve))};
    kept.floor = fmax(kept.floor, quantum_shown(&kept, start));
    rb_rate rate = blew_up(curve, start)
                       ? rb_bare_rate(RB_DIVERGED, "it overflowed, or ended above 1e6 times its start")
                       : fit_above_plateau(&kept, start);
    rb_curve given = {curve->t, curve->y, curve->count, fmax(curve->floor, 0)};
    for (size_t i = 0; i < curve->count; i++) {
        rate.left_out += curve->t[i] > 0 && !rb_is_usable(&given, i);
    }
    return rate;
}

rb_verdict rb_judge_slope(const rb_rate *rate, double low, double high) {
    switch (rate->kind) {
    case RB_POWER:
        low -= RB_TIGHT * fmax(1, fabs(low));
        high += RB_TIGHT * fmax(1, fabs(high));
        if (low <= rate->slope_low && rate->slope_high <= high) {
            return RB_HOLDS;
        }
        return rate->slope_high < low || rate->slope_low > high ? RB_VIOLATED : RB_INCONCLUSIVE;
    case RB_LINEAR:
    case RB_FINITE:
        return low == -INFINITY ? RB_HOLDS : RB_VIOLATED;
    case RB_STALLED: /* scatter can pass a slope as gentle as these off as a stall */
        return high < -0.2 || low > 0.2 ? RB_VIOLATED : RB_INCONCLUSIVE;
    case RB_DIVERGED:
        return RB_VIOLATED;
    default:
        return RB_INCONCLUSIVE;
    }
}
