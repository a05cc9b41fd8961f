#include "theory/rate_shape.h"

#include <math.h>

#include "theory/rate_window.h"

/* A rate is given where its doubt is under this share of it, and its axis is preferred this strongly. */
static const double MOST_DOUBT = 0.3, LEAST_PREFERENCE = 4;
/* The least ratio of a power law's last t to its first, where the curve is that long. */
static const double LEAST_SPAN = 3;

typedef struct ladder {
    rb_window windows[RB_MOST_WINDOWS];
    size_t count;
} ladder;

rb_rate rb_bare_rate(rb_rate_kind kind, const char *reason) {
    return (rb_rate){kind, NAN, NAN, NAN, NAN, NAN, NAN, 0, reason};
}

/* How far the limiting slope may lie from the window's. A transient that fades as 1/√t has twice the
 * drift still to come; one that fades faster, as those of linear convergence do, has less. */
static double doubt(const rb_window *window, rb_axis axis) {
    return window->error + (axis == RB_LOG_T ? 2 : 1) * fabs(window->drift) + window->misfit;
}

static double relative_doubt(const rb_window *window, rb_axis axis) {
    return window ? doubt(window, axis) / fabs(window->slope) : INFINITY;
}

static bool spans(const rb_bins *bins, const rb_window *window, double ratio) {
    return window->first == 0 || bins->from[window->first] * ratio <= bins->to;
}

static bool shows_rate(const rb_bins *bins, const rb_window *window, rb_axis axis) {
    if (!(window->slope < 0 && window->preference >= LEAST_PREFERENCE)) {
        return false;
    }
    if (axis == RB_LOG_T) {
        return spans(bins, window, LEAST_SPAN) && relative_doubt(window, axis) <= MOST_DOUBT;
    }
    /* Any smooth curve, such as 1/(1 + t/τ), starts like exp(−t/τ): a short fall must be straighter. */
    return relative_doubt(window, axis) <= fmin(MOST_DOUBT, -0.1 * window->slope * bins->to);
}

static const rb_window *surest(const rb_bins *bins, const ladder *fits, rb_axis axis) {
    const rb_window *best = NULL;
    for (const rb_window *window = fits->windows; window < fits->windows + fits->count; window++) {
        if (shows_rate(bins, window, axis) && relative_doubt(window, axis) < relative_doubt(best, axis)) {
            best = window;
        }
    }
    return best;
}

static rb_rate rate_in(const rb_bins *bins, const rb_window *window, rb_rate_kind kind, const char *reason) {
    rb_rate rate = rb_bare_rate(kind, reason);
    rate.from = bins->from[window->first];
    rate.to = bins->to;
    if (kind == RB_LINEAR) {
        rate.factor = exp(window->slope);
    } else if (kind == RB_POWER) {
        double half = doubt(window, RB_LOG_T) + 1e-12;
        rate.slope = window->slope;
        rate.slope_low = window->slope - half;
        rate.slope_high = window->slope + half;
    }
    return rate;
}

/* The longest window in which the curve is level, or is becoming so: its log-log slope is small beside
 * that of the fall before it, and is either lost in scatter or fading at least as fast as 1/√t. */
static const rb_window *level_window(const rb_bins *bins, const ladder *fits) {
    const rb_window *level = NULL;
    double steepest = 0;
    for (size_t i = 0; i < fits->count; i++) {
        steepest = fmax(steepest, -fits->windows[i].slope);
    }
    for (const rb_window *window = fits->windows; window < fits->windows + fits->count; window++) {
        double size = fabs(window->slope);
        bool flat = size <= 1.5 * window->error + 1e-9 || (window->slope > 0 && size < 0.05);
        bool fading = window->slope < 0 && window->drift >= 0.5 * size && size < 0.25;
        if ((flat || fading) && size + window->error <= fmax(0.1, 0.4 * steepest) &&
            window->misfit <= window->error + size + 1e-9 &&
            (spans(bins, window, 2) || size + window->error <= 0.05 * steepest)) {
            level = window;
        }
    }
    return level;
}

static bool keeps_rising(const rb_bins *bins, const ladder *fits) {
    for (const rb_window *window = fits->windows; window < fits->windows + fits->count; window++) {
        if (spans(bins, window, 2)) {
            return window->slope > window->error + 0.05 && bins->log_y[bins->count - 1] > bins->log_y[0] + 1;
        }
    }
    return false;
}

/* A window whose line falls at least as steeply at its end as at its start, and is no power law. */
static const rb_window *quickening(const ladder *fits) {
    for (const rb_window *window = fits->windows; window < fits->windows + fits->count; window++) {
        if (window->slope + window->error < 0 && window->drift <= 0 && window->preference > 0) {
            return window;
        }
    }
    return NULL;
}

rb_rate rb_fit_shape(const rb_curve *curve, bool complete) {
    rb_bins bins;
    rb_bin(curve, &bins);
    if (bins.count < 3) {
        return rb_bare_rate(RB_UNCLEAR, "fewer than 3 usable points");
    }
    ladder powers, lines;
    powers.count = rb_fit_windows(&bins, RB_LOG_T, powers.windows);
    lines.count = rb_fit_windows(&bins, RB_PLAIN_T, lines.windows);
    const rb_window *power = surest(&bins, &powers, RB_LOG_T), *line = surest(&bins, &lines, RB_PLAIN_T);
    if (power || line) {
        return relative_doubt(power, RB_LOG_T) < relative_doubt(line, RB_PLAIN_T)
                   ? rate_in(&bins, power, RB_POWER, NULL)
                   : rate_in(&bins, line, RB_LINEAR, NULL);
    }
    if (keeps_rising(&bins, &powers)) {
        return rb_bare_rate(RB_DIVERGED, "it ends above its start, and is still rising");
    }
    const rb_window *level = level_window(&bins, &powers);
    if (level) {
        return rate_in(&bins, level, RB_STALLED, "it levels off above the floor");
    }
    line = complete ? quickening(&lines) : NULL;
    if (line) {
        return rate_in(&bins, line, RB_LINEAR, "it falls unevenly, or faster than linearly");
    }
    return rb_bare_rate(RB_UNCLEAR, "its end fits neither a power law nor a constant factor");
}

rb_rate rb_fit_scaling(const rb_curve *curve) {
    rb_bins bins;
    rb_bin(curve, &bins);
    rb_rate rate = rb_bare_rate(RB_UNCLEAR, "fewer than 3 usable points");
    if (bins.count >= 3) {
        rb_window window = rb_fit_window(&bins, RB_LOG_T, 0);
        /* The interval holds the slopes at both ends of the range, and says nothing beyond them. */
        window.drift *= log(bins.to / bins.from[0]) / 4;
        window.error = fdim(window.error, bins.count > 4 ? 0 : 2 * fabs(window.drift));
        rate = doubt(&window, RB_LOG_T) <= fmax(0.25, 0.5 * fabs(window.slope))
                   ? rate_in(&bins, &window, RB_POWER, NULL)
                   : rb_bare_rate(RB_UNCLEAR, "the points fit no power law");
    }
    for (size_t i = 0; i < curve->count; i++) {
        rate.left_out += curve->t[i] > 0 && !rb_is_usable(curve, i);
    }
    return rate;
}
