#include "theory/rate_shape.h"

#include <glib.h>
#include <math.h>

#include "theory/rate_window.h"

/* A rate is given where its doubt is under this share of it, and its axis is preferred this strongly. */
static const double MOST_DOUBT = 0.3, LEAST_PREFERENCE = 4;
/* A power law with less doubt than this is not weighed against other shapes. */
static const double SURE = 0.08;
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

/* How far log y falls in the window. */
static double fall(const rb_bins *bins, const rb_window *window) {
    return bins->log_y[window->first] - bins->log_y[bins->count - 1];
}

static bool shows_rate(const rb_bins *bins, const rb_window *window, rb_axis axis) {
    if (!(window->slope < 0 && window->preference >= LEAST_PREFERENCE)) {
        return false;
    }
    if (axis == RB_LOG_T) {
        /* Deep ripples widen the interval, but are no sign that the law is wrong. */
        double most = window->ripple > 0.5 && window->drift <= 0 ? 1.5 * MOST_DOUBT : MOST_DOUBT;
        return spans(bins, window, LEAST_SPAN) && relative_doubt(window, axis) <= most;
    }
    /* Any smooth curve is nearly exponential over a short fall, which must therefore be straighter. */
    return relative_doubt(window, axis) <= fmin(MOST_DOUBT, 0.02 * pow(fall(bins, window), 2));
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

/* The gentlest chord of the curve's upper envelope, from within the window to the highest of its last
 * points. It bounds the slope where deep troughs swell the scatter; INFINITY where the window is short. */
static double envelope_slope(const rb_bins *bins, const rb_window *window) {
    const double *log_t = bins->x[RB_LOG_T];
    size_t last = bins->count - 1;
    double envelope = -INFINITY, end = NAN, gentlest = NAN;
    for (size_t i = last + 1; i-- > window->first;) {
        double length = log_t[last] - log_t[i];
        envelope = fmax(envelope, bins->log_y[i]);
        end = length <= log(1.3) || i + 3 > last ? envelope : end;
        gentlest = length >= log(LEAST_SPAN) ? fmax(gentlest, (end - envelope) / length) : gentlest;
    }
    return isnan(gentlest) ? INFINITY : gentlest;
}

static rb_rate rate_in(const rb_bins *bins, const rb_window *window, rb_rate_kind kind, const char *reason) {
    rb_rate rate = rb_bare_rate(kind, reason);
    rate.from = bins->from[window->first];
    rate.to = bins->to;
    if (kind == RB_LINEAR) {
        rate.factor = exp(reason ? window->slope : rb_limiting_slope(bins, window));
    } else if (kind == RB_POWER) {
        /* The window was chosen for its small error, which flatters it, and scatter may hide a drift. */
        double half = doubt(window, RB_LOG_T) + 0.5 * window->error + 1.5 * window->hidden + 1e-12;
        rate.slope = window->slope;
        rate.slope_low = window->slope - half;
        rate.slope_high = window->slope + half;
        if (window->ripple > 0.25 && window->slope < 0) {
            rate.slope_high =
                fmin(rate.slope_high, fmax(envelope_slope(bins, window), window->slope + half / 3));
        }
    }
    return rate;
}

/* Whether the log-log slope is small, or small beside the steepest fall before it. */
static bool is_gentle(const rb_bins *bins, const rb_window *window, double steepest) {
    double size = fabs(window->slope), most = size + window->error;
    return most <= fmin((spans(bins, window, 2) ? 0.1 : 0.02) * steepest, 1) ||
           (spans(bins, window, LEAST_SPAN) && size <= 0.2 && most <= CLAMP(0.4 * steepest, 0.15, 0.7));
}

/* The longest window whose gentle slope is lost in scatter, or is fading at least as fast as 1/√t. */
static const rb_window *level_window(const rb_bins *bins, const ladder *fits) {
    const rb_window *level = NULL;
    double steepest = 0;
    for (size_t i = 0; i < fits->count; i++) {
        steepest = fmax(steepest, -fits->windows[i].slope);
    }
    for (const rb_window *window = fits->windows; window < fits->windows + fits->count; window++) {
        double size = fabs(window->slope);
        bool flat = size <= 1.5 * window->error + 1e-9 || (window->slope > 0 && size < 0.05);
        bool fading = window->slope < 0 && window->drift >= 0.5 * size;
        if ((flat || fading) && is_gentle(bins, window, steepest) &&
            window->misfit <= size + window->error + 0.3) {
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

/* The last bin that lies above this share of the curve's whole fall. */
static size_t last_above(const rb_bins *bins, double share) {
    size_t i = bins->count - 1;
    double level = bins->log_y[0] + share * (bins->log_y[i] - bins->log_y[0]);
    while (i > 0 && bins->log_y[i] <= level) {
        i--;
    }
    return i;
}

/* The bin after `first`, and near the end, that lies highest above a line against t. */
static size_t last_crest(const rb_bins *bins, size_t first, double slope) {
    const double *t = bins->x[RB_PLAIN_T];
    size_t crest = bins->count - 1;
    for (size_t i = crest; i > first && 1.3 * t[i] > bins->to; i--) {
        crest = bins->log_y[i] - bins->log_y[crest] > slope * (t[i] - t[crest]) ? i : crest;
    }
    return crest;
}

/* Momentum ripples, and superlinear convergence, leave no straight window. But a power law takes equal
 * spans of log t for equal falls, while a constant factor takes the last third in 0.58 of the span of
 * the middle one. Gives the mean factor where the last third is `steepening` times as steep, or no rate. */
static rb_rate mean_factor(const rb_bins *bins, bool complete, double steepening) {
    const double *log_t = bins->x[RB_LOG_T], *log_y = bins->log_y;
    size_t a = last_above(bins, 1.0 / 3), b = last_above(bins, 2.0 / 3), c = bins->count - 1;
    a = MIN(a, c - 2);
    b = CLAMP(b, a + 1, c - 1);
    rb_window window = rb_fit_window(bins, RB_PLAIN_T, a);
    c = window.ripple > 0 ? last_crest(bins, b, window.slope) : c;
    double middle = (log_y[a] - log_y[b]) / (log_t[b] - log_t[a]);
    double last = (log_y[b] - log_y[c]) / (log_t[c] - log_t[b]);
    bool deep = complete || (window.ripple > 0 && log_y[0] - log_y[c] > log(1e7));
    return deep && window.slope < 0 && last > steepening * middle
               ? rate_in(bins, &window, RB_LINEAR,
                         "it falls unevenly or ever faster, so the factor is a mean")
               : rb_bare_rate(RB_UNCLEAR, "its end fits neither a power law nor a constant factor");
}

/* One swing of a ripple can be very straight, so a longer fall has more weight. */
static double weakness(const rb_bins *bins, const rb_window *window, rb_axis axis) {
    return window ? relative_doubt(window, axis) / pow(fall(bins, window), 2) : INFINITY;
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
    if (weakness(&bins, line, RB_PLAIN_T) < weakness(&bins, power, RB_LOG_T)) {
        return rate_in(&bins, line, RB_LINEAR, NULL);
    }
    if (relative_doubt(power, RB_LOG_T) <= SURE) {
        return rate_in(&bins, power, RB_POWER, NULL);
    }
    const rb_window *level = level_window(&bins, &powers);
    if (keeps_rising(&bins, &powers)) {
        return rb_bare_rate(RB_DIVERGED, "it ends above its start, and is still rising");
    }
    if (level && (!power || spans(&bins, level, 10))) {
        return rate_in(&bins, level, RB_STALLED, "it levels off above the floor");
    }
    /* A doubtful power law this steep is a staircase of linear convergence, as a barrier method's is. */
    bool too_steep = power && power->slope < -8;
    rb_rate rough = mean_factor(&bins, complete, too_steep ? 0.5 : power ? 1.5 : 1.1);
    return power && rough.kind == RB_UNCLEAR ? rate_in(&bins, power, RB_POWER, NULL) : rough;
}

rb_rate rb_fit_scaling(const rb_curve *curve) {
    rb_bins bins;
    rb_bin(curve, &bins);
    rb_rate rate = rb_bare_rate(RB_UNCLEAR, "fewer than 3 usable points");
    if (bins.count >= 3) {
        rb_window window = rb_fit_window(&bins, RB_LOG_T, 0);
        /* The interval holds the slopes at both ends of the range, and says nothing beyond them. */
        window.drift *= log(bins.to / bins.from[0]) / 4;
        rate = doubt(&window, RB_LOG_T) <= fmax(0.25, 0.5 * fabs(window.slope))
                   ? rate_in(&bins, &window, RB_POWER, NULL)
                   : rb_bare_rate(RB_UNCLEAR, "the points fit no power law");
    }
    for (size_t i = 0; i < curve->count; i++) {
        rate.left_out += curve->t[i] > 0 && !rb_is_usable(curve, i);
    }
    return rate;
}
