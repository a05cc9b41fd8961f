/* What several kinds of figure do to their curves. */
#include <math.h>

#include "report/kinds.h"
#include "report/text.h"

quantity shown_metric(const figure *drawn) {
    const quantity choices[] = {((const series *)drawn->shown->pdata[0])->metric, Q_GAP};
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++) {
        EACH(const series, one, drawn->shown) {
            if (isfinite(series_final(one, choices[i]).y) || series_rate(one, choices[i])) {
                return choices[i];
            }
        }
    }
    return Q_F;
}

GArray *floored(GArray *points, const series *one, quantity metric) {
    bool near = false; /* a jump from far above to exactly 0 is no rounding error */
    for (size_t i = 0; metric <= Q_FW_GAP && i < points->len; i++) {
        point *at = &POINT(points, i);
        near = at->y == 0 ? near : at->y < 1e4 * one->floor;
        if (near && fabs(at->y) < one->floor) {
            at->y = one->floor;
        }
        at->low = fmax(at->low, fmin(at->y, one->floor));
        at->high = fmax(at->high, at->y);
    }
    return points;
}

void add_floor(figure *drawn, quantity metric) {
    double floor = NAN; /* it grows with f, so the least is that of the runs which reach it */
    EACH(const series, one, drawn->shown) {
        floor = one->floor > 0 ? fmin(floor, one->floor) : floor;
    }
    if (floor > 0 && metric <= Q_FW_GAP && drawn->y.log) {
        GArray *level = points_new();
        points_add(level, 1, floor);
        figure_add(drawn, ROLE_LEVEL, level, 0, "rounding floor");
    }
}

bool converges_linearly(const figure *drawn, quantity metric) {
    double slowest = NAN, fastest = NAN;
    EACH(const series, one, drawn->shown) {
        const fitted *fit = series_rate(one, metric);
        if (fit &&
            (fit->rate.kind == RB_POWER || fit->rate.kind == RB_UNCLEAR || fit->rate.kind == RB_STALLED)) {
            return false;
        }
        double speed = fit && fit->rate.kind == RB_LINEAR ? -log(fit->rate.factor) : NAN;
        slowest = fmin(slowest, speed);
        fastest = fmax(fastest, speed);
    }
    return fastest <= 20 * slowest;
}

void end_at_floor(figure *drawn) {
    double settled = 0, last = 0;
    EACH(const curve, line, drawn->curves) {
        size_t end = line->role <= ROLE_SHADED && !line->diverged ? line->points->len : 0;
        if (end) {
            point final = POINT(line->points, end - 1);
            while (end > 1 && POINT(line->points, end - 2).y <= fmax(1.001 * final.y, 1e-300) &&
                   final.y < 1e-6 * POINT(line->points, 0).y) {
                end--;
            }
            settled = fmax(settled, POINT(line->points, end - 1).x);
            last = fmax(last, final.x);
        }
        if (line->role == ROLE_VIOLATION && line->points->len) {
            settled = fmax(settled, POINT(line->points, 0).x);
        }
    }
    drawn->x.low = 0;
    if (settled > 0 && 1.3 * settled < last) {
        drawn->x.high = 1.3 * settled;
        figure_say(drawn, "The axis ends soon after the curves stop falling.");
    }
}

const char *rate_words(const study *all, const rb_rate *rate) {
    switch (rate->kind) {
    case RB_POWER:
        return study_text(all, "slope %s", text_number("%.2f", rate->slope).text);
    case RB_LINEAR:
        return study_text(all, "×%#.*g a step", 2 + (int)CLAMP(-log10(1 - rate->factor), 1, 12),
                          rate->factor);
    case RB_UNCLEAR:
        return "";
    default:
        return rb_rate_kind_name(rate->kind);
    }
}

static bool is_tighter(const limit *a, const limit *b) {
    point end = POINT(a->points, a->points->len - 1), rival = POINT(b->points, b->points->len - 1);
    return ends_tighter(end, rival, a->is_lower);
}

GPtrArray *limits_to_draw(const GPtrArray *limits, quantity metric, bool theorems) {
    GPtrArray *chosen = g_ptr_array_new();
    const limit *tightest[2] = {NULL, NULL};
    EACH(const limit, bound, limits) {
        const limit **best = &tightest[bound->is_lower];
        if (bound->metric == metric && bound->is_promise && !bound->violated &&
            (!*best || is_tighter(bound, *best))) {
            *best = bound;
        }
    }
    EACH(limit, bound, limits) {
        if (bound->metric == metric &&
            (bound->is_claim || bound->violated || bound == tightest[bound->is_lower] ||
             (theorems && strstr(bound->check, "theorem")))) {
            g_ptr_array_add(chosen, bound);
        }
    }
    return chosen;
}

/* Marks the points beyond the bound, a few to a decade. Where a stochastic or interval verdict leaves none
 * of the drawn points beyond it, there is no mark, and the legend alone says "violated". */
void add_violations(figure *drawn, const limit *bound, bool as_ratio) {
    GArray *marks = points_new();
    for (size_t i = 0; bound->violated && i < bound->points->len; i++) {
        point at = POINT(bound->points, i);
        double excess = bound->is_lower ? at.y - at.z : at.z - at.y;
        if (!(excess <= 1e-9 * fabs(at.y)) && (!marks->len || at.x > 1.9 * POINT(marks, marks->len - 1).x)) {
            double height = as_ratio ? limit_ratio(bound, at) : at.z;
            points_add(marks, at.x, isnan(height) ? INFINITY : height);
        }
    }
    figure_add(drawn, ROLE_VIOLATION, marks, 0, marks->len ? figure_once(drawn, "violation") : NULL);
}
