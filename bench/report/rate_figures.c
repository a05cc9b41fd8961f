#include "report/rate_figures.h"

#include <math.h>

enum { MOST_NAMED = 10, MOST_LIMITS = 8 };

/* The fitted law over its window, at the height that fits the curve best. */
static void add_fit(figure *drawn, const curve *measured, const rb_rate *rate) {
    GArray *line = points_new();
    double offset = 0;
    for (size_t i = 0; (rate->kind == RB_POWER || rate->kind == RB_LINEAR) && i < measured->points->len;
         i++) {
        point at = POINT(measured->points, i);
        if (at.x >= rate->from && at.x <= rate->to && at.y > 0 && isfinite(at.y)) {
            double law = rate->kind == RB_POWER ? rate->slope * log(at.x) : log(rate->factor) * at.x;
            points_add(line, at.x, law);
            offset += log(at.y) - law;
        }
    }
    for (size_t i = 0; i < line->len; i++) {
        POINT(line, i).y = exp(POINT(line, i).y + offset / line->len);
    }
    figure_add(drawn, ROLE_FIT, line, measured->colour, NULL);
    if (line->len) {
        figure_say(drawn, "A pale broad stroke is a fitted rate, over the window that was fitted.");
    }
}

void add_measured(const study *all, figure *drawn, size_t i, quantity metric, const char *name) {
    const series *one = drawn->shown->pdata[i];
    const fitted *fit = series_rate(one, metric);
    const char *words = one->diverged ? "diverged" : fit ? rate_words(all, &fit->rate) : "";
    GArray *points = floored(series_curve(one, metric, false), one, metric);
    const curve *added =
        figure_add_series(drawn, i, points, *words ? study_text(all, "%s: %s", name, words) : name);
    if (fit) {
        add_fit(drawn, added, &fit->rate);
    }
}

void add_member(figure *drawn, const series *one, quantity metric, int colour, const char *label) {
    GArray *points = floored(series_curve(one, metric, false), one, metric);
    figure_add(drawn, ROLE_MEMBER, points, colour, figure_once(drawn, label))->diverged = one->diverged;
}

void add_exact(figure *drawn, const series *one, quantity metric, int colour) {
    if (one->exact->len && one->exact_metric == metric) {
        figure_add(drawn, ROLE_EXACT, points_median(one->exact), colour,
                   figure_once(drawn, "exact worst case"));
    }
}

static const char *limit_label(const study *all, const limit *bound) {
    return study_text(all, "%s%s %s%s", bound->is_lower ? "lower " : "", bound->is_claim ? "claim" : "bound",
                      bound->check, bound->violated ? ": violated" : "");
}

static bool same_points(const GArray *a, const GArray *b) {
    bool same = a->len == b->len;
    for (size_t i = 0; same && i < a->len; i++) {
        same = POINT(a, i).x == POINT(b, i).x &&
               fabs(POINT(a, i).y - POINT(b, i).y) <= 1e-9 * fabs(POINT(a, i).y);
    }
    return same;
}

void add_limit(const study *all, figure *drawn, const limit *bound, GArray *points, int colour) {
    const char *label = limit_label(all, bound);
    int looks = 0, look = -1;
    EACH(curve, line, drawn->curves) {
        if (line->role == ROLE_BOUND || line->role == ROLE_CLAIM) {
            looks = MAX(looks, line->look + 1);
            look = line->label == label ? line->look : look;
            if (line->label == label && !drawn->request && same_points(line->points, points)) {
                line->colour = line->colour == colour ? colour : 0;
                g_array_unref(points);
                return;
            }
        }
    }
    if (look < 0 && looks >= MOST_LIMITS && !bound->violated) {
        figure_say(drawn, "Further bounds are left out.");
        g_array_unref(points);
        return;
    }
    role kind = bound->is_claim ? ROLE_CLAIM : ROLE_BOUND;
    figure_add(drawn, kind, points, colour, look < 0 ? label : NULL)->look = look < 0 ? looks : look;
}

static bool is_sole_curve(const figure *drawn, const curve *sought) {
    EACH(const curve, line, drawn->curves) {
        if (line != sought && line->role == sought->role && line->look == sought->look) {
            return false;
        }
    }
    return sought->label != NULL;
}

void merge_restated(const study *all, figure *drawn) {
    EACH(curve, claim, drawn->curves) {
        EACH(curve, bound, drawn->curves) {
            if (claim->role == ROLE_CLAIM && bound->role == ROLE_BOUND &&
                same_points(claim->points, bound->points) && is_sole_curve(drawn, claim) &&
                is_sole_curve(drawn, bound)) {
                claim->label = study_text(all, "%s = %s", claim->label,
                                          strstr(bound->label, "bound ") + strlen("bound "));
                g_array_set_size(bound->points, 0);
            }
        }
    }
}

void add_limits(const study *all, figure *drawn, const series *one, quantity metric, bool shared) {
    g_autoptr(GPtrArray) bounds = limits_to_draw(one->limits, metric, drawn->shown->len <= 2);
    size_t first = drawn->curves->len;
    add_exact(drawn, one, metric, shared ? one->colour : 0);
    EACH(const limit, bound, bounds) {
        add_limit(all, drawn, bound, g_array_copy(bound->points), shared ? one->colour : 0);
        add_violations(drawn, bound, false);
    }
    for (size_t i = first; i < drawn->curves->len; i++) {
        ((curve *)drawn->curves->pdata[i])->variant = figure_variant(drawn, one);
    }
}

void set_rate_axes(figure *drawn, quantity metric) {
    drawn->x.label = "steps T";
    drawn->y.label = quantity_labels[metric];
    drawn->y.log = metric != Q_F;
    if (metric == Q_F) {
        figure_say(drawn, "No gap is known, so f itself is shown.");
    }
}

void fill_rate(const study *all, figure *drawn) {
    quantity metric = shown_metric(drawn);
    size_t named = MIN(drawn->shown->len, MOST_NAMED);
    set_rate_axes(drawn, metric);
    for (size_t i = 0; i < drawn->shown->len; i++) {
        const series *one = drawn->shown->pdata[i];
        if (i < named) {
            add_measured(all, drawn, i, metric, series_name(all, one));
        } else {
            add_member(drawn, one, metric, 0, study_text(all, "%zu more", drawn->shown->len - named));
        }
    }
    for (size_t i = 0; i < named; i++) {
        add_limits(all, drawn, drawn->shown->pdata[i], metric, named > 1);
    }
    merge_restated(all, drawn);
    add_floor(drawn, metric);
    if (converges_linearly(drawn, metric)) {
        drawn->x.log = false;
        end_at_floor(drawn);
    }
}

static GArray *ratios(const series *one, const limit *bound) {
    GArray *points = points_new();
    for (size_t i = 0; i < bound->points->len; i++) {
        point at = POINT(bound->points, i);
        if (at.z > (bound->metric > Q_FW_GAP ? 0 : one->floor)) {
            points_add(points, at.x, limit_ratio(bound, at));
        }
    }
    return points;
}

void fill_tightness(const study *all, figure *drawn) {
    int count = 0, variant = 0;
    drawn->x.label = "steps T";
    drawn->y.label = "measured / bound";
    figure_say(
        drawn,
        "How much of each bound is used up: 1 is tight, and more is a violation. A lower bound is shown "
        "as bound / measured.");
    for (size_t i = 0; i < drawn->shown->len && i < MOST_NAMED; i++) {
        const series *one = drawn->shown->pdata[i];
        variant = i && one->method == ((series *)drawn->shown->pdata[i - 1])->method ? variant : 0;
        for (quantity metric = 0; metric <= QUANTITIES; metric++) {
            g_autoptr(GPtrArray) bounds = limits_to_draw(one->limits, metric, drawn->shown->len <= 2);
            EACH(const limit, bound, bounds) {
                if (!bound->violated &&
                    (count >= MOST_NAMED || (metric != one->metric && !bound->is_claim))) {
                    continue;
                }
                const char *label = study_text(all, "%s: %s", series_name(all, one), bound->check);
                curve *added = figure_add(drawn, ROLE_MEASURED, ratios(one, bound), one->colour, label);
                added->look = one->colour - 1;
                added->variant = variant++;
                count++;
                added->diverged = one->diverged;
                add_violations(drawn, bound, true);
            }
        }
    }
    GArray *level = points_new();
    points_add(level, 1, 1);
    drawn->most_decades = 6;
    figure_add(drawn, ROLE_LEVEL, level, 0, NULL)->in_view = true;
}
