/* The ranges of a figure's axes. What was measured decides them; a diverged run, a loose bound or a curve
 * that falls to 1e-300 may widen them only so far that the rest stays readable. */
#include <math.h>

#include "report/figure.h"

typedef struct span {
    double low, high;
} span;

static const span nothing = {INFINITY, -INFINITY};
static const double LARGEST = 1e300, SMALLEST = 1e-300;

static bool fits(const axis *scale, double value) {
    return isfinite(value) && (!scale->log || value > 0);
}

static bool is_empty(span range) {
    return range.low > range.high;
}

static span joined(span a, span b) {
    return (span){fmin(a.low, b.low), fmax(a.high, b.high)};
}

static bool is_result(const curve *line) {
    return line->role <= ROLE_EXACT || line->role == ROLE_GRAPH || line->role == ROLE_CONTOURS;
}

static span heights(const figure *drawn, const curve *line) {
    span range = nothing;
    for (size_t i = 0; i < line->points->len; i++) {
        point at = POINT(line->points, i);
        if (at.x >= drawn->x.low && at.x <= drawn->x.high && fits(&drawn->y, at.y)) {
            range = joined(range, (span){at.y, at.y});
        }
    }
    return range;
}

static span widths(const figure *drawn) {
    span range = nothing;
    EACH(const curve, line, drawn->curves) {
        for (size_t i = 0; (is_result(line) || line->role == ROLE_REGION) && i < line->points->len; i++) {
            point at = POINT(line->points, i);
            if (fits(&drawn->x, at.x) && !isnan(at.y)) {
                range = joined(range, (span){at.x, at.x});
            }
        }
    }
    return range;
}

static span result_heights(const figure *drawn) {
    span sound = nothing, wild = nothing, thin = nothing;
    double slowest = -INFINITY;
    EACH(const curve, line, drawn->curves) {
        span own = is_result(line) ? heights(drawn, line) : nothing;
        span *into = line->diverged || (drawn->y.log && own.high > 1e30 && own.low < 1e10) ? &wild
                     : line->role == ROLE_MEMBER                                           ? &thin
                                                                                           : &sound;
        *into = joined(*into, own);
        slowest = into == &sound && !is_empty(own) ? fmax(slowest, own.low) : slowest;
    }
    if (is_empty(sound)) {
        sound = is_empty(thin) ? wild : thin;
        slowest = sound.low;
    }
    if (!drawn->y.log || is_empty(sound)) {
        return joined(sound, thin);
    }
    sound.low = fmax(sound.low, fmin(sound.high / pow(10, drawn->most_decades), slowest));
    sound.high = fmax(sound.high, thin.high);
    return joined(sound,
                  (span){fmax(fmin(thin.low, wild.low), sound.low / 10), fmin(wild.high, sound.high * 1e3)});
}

static span all_heights(const figure *drawn) {
    span results = result_heights(drawn), range = results;
    EACH(const curve, line, drawn->curves) {
        span own = heights(drawn, line);
        if ((line->role == ROLE_BOUND || line->role == ROLE_CLAIM) && !is_empty(own)) {
            /* At least its nearer end is seen. */
            bool cut = drawn->y.log && !is_empty(results);
            range = joined(range, cut ? (span){fmax(own.low, fmin(results.low, own.high) / 100),
                                               fmin(own.high, fmax(results.high, own.low) * 100)}
                                      : own);
        }
        if (line->role == ROLE_LEVEL && line->in_view) {
            range = joined(range, (span){POINT(line->points, 0).y, POINT(line->points, 0).y});
        }
    }
    return range;
}

/* Sets the ends that are still open, with a margin of `share` of the range. */
static void settle(axis *scale, span range, double share) {
    range.low = fmax(isnan(scale->low) ? range.low : scale->low, scale->log ? SMALLEST : -LARGEST);
    range.high = fmax(fmin(isnan(scale->high) ? range.high : scale->high, LARGEST), range.low);
    range.low = fmin(range.low, range.high);
    double length = scale->log ? log(range.high) - log(range.low) : range.high - range.low;
    bool flat = length <= 1e-9 * (scale->log ? 1 : fabs(range.high));
    double margin = !flat ? share * length : scale->log || range.high == 0 ? 1 : fabs(range.high) / 2;
    margin = scale->log ? fmin(fmax(margin, share > 0 ? 0.1 - length : 0), 10) : margin;
    if (isnan(scale->low) || flat) {
        scale->low = scale->log ? range.low / exp(margin) : range.low - margin;
    }
    if (isnan(scale->high) || flat) {
        scale->high = scale->log ? range.high * exp(margin) : range.high + margin;
    }
}

/* Very large and very small values read well only as powers of ten, and an axis needs two of those. */
static void reach_two_powers(axis *scale) {
    double low = log10(scale->low), high = log10(scale->high);
    if (scale->log && floor(high) <= ceil(low) && (low < -3 || high > 5)) {
        scale->low = pow(10, floor(low));
        scale->high = pow(10, ceil(high));
    }
}

/* Far outside the figure, but within what gnuplot's integer coordinates hold. */
static double clamped(const axis *scale, double value) {
    double length = scale->high - scale->low, ratio = scale->high / scale->low;
    return scale->log ? fmin(fmax(value, fmax(scale->low / pow(ratio, 20), 1e-307)),
                             fmin(scale->high * pow(ratio, 20), 1e307))
                      : fmin(fmax(value, scale->low - 20 * length), scale->high + 20 * length);
}

/* Returns the first x at which the curve is 0 or less, or NaN. */
static double trim(const figure *drawn, curve *line) {
    double zero = NAN;
    size_t kept = 0;
    for (size_t i = 0; i < line->points->len; i++) {
        point at = POINT(line->points, i);
        if (!fits(&drawn->x, at.x) || isnan(at.y) ||
            (isinf(at.y) && !line->diverged && line->role != ROLE_VIOLATION)) {
            continue;
        }
        if (drawn->y.log && at.y <= 0 && line->role == ROLE_MEASURED) {
            zero = isnan(zero) ? at.x : zero;
            at.y = drawn->y.low;
        }
        bool is_mark = line->role == ROLE_VIOLATION || line->role == ROLE_BEST;
        at.y = is_mark ? CLAMP(at.y, drawn->y.low, drawn->y.high) : clamped(&drawn->y, at.y);
        at.low = line->role == ROLE_REGION ? drawn->y.low : CLAMP(at.low, drawn->y.low, drawn->y.high);
        at.high = line->role == ROLE_REGION ? drawn->y.high : CLAMP(at.high, drawn->y.low, drawn->y.high);
        POINT(line->points, kept++) = at;
    }
    g_array_set_size(line->points, kept);
    return zero;
}

static void stretch_level(const figure *drawn, curve *line) {
    double y = POINT(line->points, 0).y;
    g_array_set_size(line->points, 0);
    if (y >= drawn->y.low && y <= drawn->y.high) {
        points_add(line->points, drawn->x.low, y);
        points_add(line->points, drawn->x.high, y);
    }
}

static void fit_curves(figure *drawn) {
    for (size_t i = 0, count = drawn->curves->len; i < count; i++) {
        curve *line = drawn->curves->pdata[i];
        if (line->role == ROLE_LEVEL) {
            stretch_level(drawn, line);
        }
        double zero = line->role == ROLE_CELLS || line->role == ROLE_LOST ? NAN : trim(drawn, line);
        if (zero <= drawn->x.high) {
            GArray *mark = points_new();
            points_add(mark, zero, drawn->y.low * pow(drawn->y.high / drawn->y.low, 0.025));
            figure_add(drawn, ROLE_ZERO, mark, line->colour, figure_once(drawn, "reaches 0"))->panel =
                line->panel;
        }
    }
    for (size_t i = drawn->curves->len; i-- > 0;) {
        const curve *line = drawn->curves->pdata[i];
        bool is_limit = line->role == ROLE_BOUND || line->role == ROLE_CLAIM;
        if (!line->points->len || (is_limit && POINT(line->points, 0).x > drawn->x.high)) {
            g_ptr_array_remove_index(drawn->curves, i);
        }
    }
}

void figure_frame(figure *drawn) {
    bool fixed = !isnan(drawn->x.low + drawn->x.high + drawn->y.low + drawn->y.high);
    if (!fixed && drawn->x.log && is_empty(widths(drawn))) {
        drawn->x.log = false;
    }
    if (!fixed && is_empty(widths(drawn))) {
        drawn->trouble = drawn->trouble ? drawn->trouble : "there is no value to draw";
        return;
    }
    settle(&drawn->x, widths(drawn), 0.025);
    if (!fixed && drawn->y.log && is_empty(all_heights(drawn))) {
        drawn->y.log = false;
        figure_say(drawn, "No value is positive, so the y axis is linear.");
    }
    span range = all_heights(drawn);
    if (!fixed && is_empty(range)) {
        drawn->trouble = "no value is finite";
        return;
    }
    settle(&drawn->y, range, 0.05);
    if (!fixed) {
        reach_two_powers(&drawn->y);
    }
    if (*drawn->z.label) {
        settle(&drawn->z, nothing, 0);
    }
    fit_curves(drawn);
}
