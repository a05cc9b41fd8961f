#include "theory/rate_window.h"

#include <glib.h>
#include <math.h>

bool rb_is_usable(const rb_curve *curve, size_t i) {
    return curve->t[i] > 0 && isfinite(curve->y[i]) && curve->y[i] > curve->floor;
}

/* A bin ends where it would pass a 64th of the range of log t, or a 32nd of the range of t. */
void rb_bin(const rb_curve *curve, rb_bins *bins) {
    size_t i = 0, end = curve->count;
    for (; i < end && !rb_is_usable(curve, i); i++) {
    }
    for (; i < end && !rb_is_usable(curve, end - 1); end--) {
    }
    bins->count = 0;
    if (i == end) {
        return;
    }
    bins->to = curve->t[end - 1];
    double ratio = pow(bins->to / curve->t[i], 1.0 / 64), width = (bins->to - curve->t[i]) / 32;
    while (i < end) {
        double from = curve->t[i], limit = fmin(from * ratio, from + width);
        double points = 0, t = 0, log_t = 0, log_y = 0;
        for (; i < end && (curve->t[i] <= limit || bins->count == RB_MOST_BINS - 1); i++) {
            if (rb_is_usable(curve, i)) {
                points++;
                t += curve->t[i];
                log_t += log(curve->t[i]);
                log_y += log(curve->y[i]);
            }
        }
        if (points > 0) {
            bins->x[RB_LOG_T][bins->count] = log_t / points;
            bins->x[RB_PLAIN_T][bins->count] = t / points;
            bins->log_y[bins->count] = log_y / points;
            bins->from[bins->count++] = from;
        }
    }
}

static double dot(const double *a, const double *b, size_t n) {
    double sum = 0;
    for (size_t i = 0; i < n; i++) {
        sum += a[i] * b[i];
    }
    return sum;
}

/* Writes v less its mean, and returns the mean. */
static double centre(const double *v, double *centred, size_t n) {
    double mean = 0;
    for (size_t i = 0; i < n; i++) {
        mean += v[i];
    }
    mean /= n;
    for (size_t i = 0; i < n; i++) {
        centred[i] = v[i] - mean;
    }
    return mean;
}

/* Takes the best multiple of `basis` out of v, and returns the multiplier. */
static double regress(double *v, const double *basis, size_t n) {
    double multiplier = dot(v, basis, n) / dot(basis, basis, n);
    for (size_t i = 0; i < n; i++) {
        v[i] -= multiplier * basis[i];
    }
    return multiplier;
}

/* The standard error of such a multiplier: the larger of the usual one and White's, as a bin of many
 * points scatters less than a bin of one. */
static double standard_error(const double *residuals, const double *basis, size_t n, size_t fitted) {
    double weighted = 0, spread = dot(basis, basis, n);
    for (size_t i = 0; i < n; i++) {
        weighted += basis[i] * basis[i] * residuals[i] * residuals[i];
    }
    return sqrt(fmax(weighted * n / spread, dot(residuals, residuals, n)) / (n - fitted) / spread);
}

/* Student's 97.5% quantile, to 7% from one degree of freedom up. The exact one costs more than a fit. */
static double quantile(double freedom) {
    return 1.96 + (2.4 + (3 + 5.4 / freedom) / freedom) / freedom;
}

/* (1 + ρ)/(1 − ρ), for residuals whose lag-one correlation is ρ once its small-sample bias is removed. */
static double inflation(const double *residuals, size_t n) {
    double rho = dot(residuals, residuals + 1, n - 1) / dot(residuals, residuals, n);
    rho = fmin(fmax(rho + (3 + 3 * rho) / n, 0), 0.99);
    return fmax(1, fmin((1 + rho) / (1 - rho), n / 4.0));
}

static size_t sign_changes(const double *v, size_t n) {
    size_t changes = 0;
    for (size_t i = 1; i < n; i++) {
        changes += (v[i] < 0) != (v[i - 1] < 0);
    }
    return changes;
}

static double squares_about_line(const rb_bins *bins, rb_axis axis, size_t first) {
    size_t n = bins->count - first;
    double x[RB_MOST_BINS] = {0}, residuals[RB_MOST_BINS] = {0};
    centre(bins->x[axis] + first, x, n);
    centre(bins->log_y + first, residuals, n);
    regress(residuals, x, n);
    return dot(residuals, residuals, n);
}

/* log y = a + slope·x + bend·x², in orthogonal polynomials so that the bend leaves the slope alone. */
rb_window rb_fit_window(const rb_bins *bins, rb_axis axis, size_t first) {
    const double rounding = 1e-28;
    size_t n = bins->count - first, fitted = n > 4 ? 3 : 2;
    double x[RB_MOST_BINS] = {0}, parabola[RB_MOST_BINS] = {0}, residuals[RB_MOST_BINS] = {0};
    double middle = centre(bins->x[axis] + first, x, n);
    centre(bins->log_y + first, residuals, n);
    rb_window window = {.first = first, .slope = regress(residuals, x, n), .spread = dot(x, x, n)};
    double squares = dot(residuals, residuals, n), rival = squares_about_line(bins, !axis, first);

    for (size_t i = 0; i < n; i++) {
        parabola[i] = x[i] * x[i] - window.spread / n;
    }
    regress(parabola, x, n);
    double bend = dot(residuals, parabola, n) / dot(parabola, parabola, n), bend_error = 0;
    if (fitted == 3) {
        regress(residuals, parabola, n);
        bend_error = standard_error(residuals, parabola, n, fitted);
    }
    window.inflation = inflation(residuals, n);
    double freedom = fmax(n / window.inflation - fitted, fmin(n - fitted, 3));
    window.error = quantile(freedom) * sqrt(window.inflation) * standard_error(residuals, x, n, fitted);
    double to_drift = 2 * (axis == RB_PLAIN_T ? middle : 1);
    window.hidden = to_drift * sqrt(window.inflation) * bend_error;
    window.drift = copysign(fdim(to_drift * fabs(bend), window.hidden), bend);
    if (fitted == 2) { /* too few points to tell bend from scatter: count it once */
        window.error = fdim(window.error, 2 * fabs(window.drift));
    }
    window.ripple = sign_changes(residuals, n) >= 5 ? sqrt(dot(residuals, residuals, n) / n) : 0;
    window.preference = (freedom + 1) * log((rival + rounding) / (squares + rounding));
    return window;
}

/* A later window may differ by its own error, or by what the longer window's ripples would do to it. */
static double misfit(const rb_bins *bins, const rb_window *window, const rb_window *later) {
    double correlated = fmin(window->inflation, bins->count - later->first);
    double allowed = fmax(later->error, 3 * window->ripple * sqrt(correlated / later->spread));
    return fdim(fabs(later->slope - window->slope), allowed);
}

size_t rb_fit_windows(const rb_bins *bins, rb_axis axis, rb_window windows[RB_MOST_WINDOWS]) {
    size_t count = 0, first = bins->count - MIN(bins->count, 4);
    for (double span = 1.3;; span = fmax(span, bins->to / bins->from[first]), span = pow(span, 1.3)) {
        while (first > 0 && (bins->from[first] * span > bins->to || count == RB_MOST_WINDOWS - 1)) {
            first--;
        }
        rb_window *window = &windows[count];
        *window = rb_fit_window(bins, axis, first);
        for (size_t later = 0; later < count; later++) {
            window->misfit = fmax(window->misfit, misfit(bins, window, &windows[later]));
        }
        count++;
        if (first-- == 0) {
            return count;
        }
    }
}

/* Faster modes die out, so the slope s nears its limit as t^−p, with p ≥ 1; then s′t/p is still to come.
 * Divided differences at four points give s, s′ and the power at which s′ fades. That is p + 1 for a
 * continuous spectrum, and about p for one other mode; real spectra lie between. */
double rb_limiting_slope(const rb_bins *bins, const rb_window *window) {
    size_t last = bins->count - 1, stride = (last - window->first) / 3;
    if (stride == 0 || window->drift <= 3 * window->error) {
        return window->slope;
    }
    const double *t = bins->x[RB_PLAIN_T];
    double s[3], at[3], rise[2], between[2];
    for (size_t k = 0; k < 3; k++) {
        size_t a = last - (3 - k) * stride, b = a + stride;
        s[k] = (bins->log_y[b] - bins->log_y[a]) / (t[b] - t[a]);
        at[k] = (t[a] + t[b]) / 2;
    }
    for (size_t k = 0; k < 2; k++) {
        rise[k] = (s[k + 1] - s[k]) / (at[k + 1] - at[k]);
        between[k] = (at[k] + at[k + 1]) / 2;
    }
    if (!(rise[0] > rise[1] && rise[1] > 0)) {
        return window->slope;
    }
    double p = fmax(1, log(rise[0] / rise[1]) / log(between[1] / between[0]) - 0.7);
    return fmin(s[2] + (s[2] - s[1]) / (pow(at[2] / at[1], p) - 1), window->slope / 2);
}
