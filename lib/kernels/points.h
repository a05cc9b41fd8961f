/* Kernels that go over the coordinates of a batch. */
#pragma once

#include <float.h>

#include "kernels/simd.h"

INLINE void combine_at(double *out, const rb_lanes *a, const double *x, const rb_lanes *b, const double *y,
                       size_t d, size_t width) {
    vector of_x[SLOTS], of_y[SLOTS];
    UNROLLED(size_t v = 0; v < SLOTS; v++) {
        of_x[v] = a ? per_lane(a, v, width) : splat(1);
        of_y[v] = b ? per_lane(b, v, width) : splat(1);
    }
    WALK(d * width, put(out + at, n, of_x[v] * get(x + at, n) + of_y[v] * get(y + at, n)));
}

static void combine(double *out, const rb_lanes *a, const double *x, const rb_lanes *b, const double *y,
                    size_t d, size_t width) {
    a ? AT_WIDTH(combine_at, out, a, x, b, y, d) : AT_WIDTH(combine_at, out, NULL, x, b, y, d);
}

INLINE void dot_at(rb_lanes *out, const double *x, const double *y, size_t d, size_t width) {
    vector sum[SLOTS] = {0};
    WALK(d * width, sum[v] += get(x + at, n) * get(y + at, n));
    fold(out, sum, width);
}

static void dot(rb_lanes *out, const double *x, const double *y, size_t d, size_t width) {
    AT_WIDTH(dot_at, out, x, y, d);
}

INLINE void norm1_at(rb_lanes *out, const double *x, size_t d, size_t width) {
    vector sum[SLOTS] = {0};
    WALK(d * width, sum[v] += magnitude(get(x + at, n)));
    fold(out, sum, width);
}

static void norm1(rb_lanes *out, const double *x, size_t d, size_t width) {
    AT_WIDTH(norm1_at, out, x, d);
}

static void soft_threshold(double *x, const rb_lanes *threshold, size_t d, size_t width) {
    vector limit[SLOTS];
    UNROLLED(size_t v = 0; v < SLOTS; v++) {
        limit[v] = per_lane(threshold, v, width);
    }
    WALK(d * width, {
        vector value = get(x + at, n);
        put(x + at, n, value - smaller(limit[v], larger(-limit[v], value)));
    });
}

INLINE void diagonal_at(rb_lanes *f, double *g, const double *curvature, const double *x, size_t d,
                        size_t width) {
    vector sum[SLOTS] = {0}, factor = {0};
    WALK(d * width, {
        factor = starts_coordinate(v, width) ? per_coordinate(curvature, base, v, n, width) : factor;
        vector value = in_register(get(x + at, n), true);
        vector slope = factor * value;
        sum[v] += slope * value;
        if (g) {
            put(g + at, n, slope);
        }
    });
    UNROLLED(size_t v = 0; v < SLOTS; v++) {
        sum[v] *= 0.5;
    }
    fold(f, sum, width);
}

static void diagonal(rb_lanes *f, double *g, const double *curvature, const double *x, size_t d,
                     size_t width) {
    g ? AT_WIDTH(diagonal_at, f, g, curvature, x, d) : AT_WIDTH(diagonal_at, f, NULL, curvature, x, d);
}

/* Adds the step that led from xₜ₋₁, whose gap and gradient are still in the totals, to a gap of `gap`. */
INLINE void note_move(rb_totals *totals, const rb_note *note, vector eta, vector gap, size_t v) {
    vector before = OF(totals->gap), grad2 = OF(totals->grad2);
    OF(totals->gap_sum) += before;
    OF(totals->gap_by_step) += eta * before;
    OF(totals->gap_by_time) += note->t * before;
    OF(totals->grad2_best) = smaller(grad2, OF(totals->grad2_best));
    OF(totals->grad2_max) = larger(grad2, OF(totals->grad2_max));
    OF(totals->rise) = larger(gap - before, OF(totals->rise));
    /* Rounding x moves f by up to ‖g‖·x_noise ≤ (1e-10·η²‖g‖² + 1e10·x_noise²)/2η. */
    vector fall = before - gap + note->f_noise + 64 * DBL_EPSILON * magnitude(before);
    vector allowed = 2 * eta * fall + 1e10 * note->x_noise * note->x_noise;
    vector ratio = where_less(allowed, splat(0), splat(__builtin_inf()), eta * eta * grad2 / allowed);
    OF(totals->descent) = larger(ratio, OF(totals->descent));
}

INLINE bool note_at(rb_totals *totals, const rb_note *note, size_t d, size_t width) {
    rb_lanes grad2;
    if (note->f) {
        const double *x = note->x, *g = note->g;
        double *x_sum = note->x_sum;
        vector sum[SLOTS] = {0};
        WALK(d * width, {
            sum[v] += get(g + at, n) * get(g + at, n);
            put(x_sum + at, n, get(x_sum + at, n) + get(x + at, n));
        });
        fold(&grad2, sum, width);
    }
    vector alarms = {0};
    EACH_VECTOR (v) {
        vector eta = per_lane(note->step, v, width);
        if (note->steps > 0) {
            OF(totals->step_min) = smaller(eta, OF(totals->step_min));
            OF(totals->step_max) = larger(eta, OF(totals->step_max));
            OF(totals->step_sum) += note->steps * eta;
            OF(totals->step_sum2) += note->steps * eta * eta;
        }
        if (note->f) {
            vector gap = per_lane(note->f, v, width) - note->reference;
            if (note->t > 0) {
                note_move(totals, note, eta, gap, v);
            }
            OF(totals->gap) = gap;
            OF(totals->grad2) = OF(grad2);
            OF(totals->gap_best) = smaller(gap, OF(totals->gap_best));
            vector overflowed = where_less(gap, splat(__builtin_inf()), splat(0), OF(totals->alive));
            alarms += where_less(OF(totals->target), gap, overflowed, OF(totals->alive));
        }
    }
    return any_positive(alarms);
}

static bool note(rb_totals *totals, const rb_note *entry, size_t d, size_t width) {
    return AT_WIDTH(note_at, totals, entry, d);
}
