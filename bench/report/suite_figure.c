/* The signature figure: one method on every member of a suite, under the exact worst case and the bounds. */
#include <math.h>

#include "report/rate_figures.h"

static quantity suite_metric(const figure *drawn) {
    EACH(const series, one, drawn->shown) {
        if (one->exact_metric != QUANTITIES) {
            return one->exact_metric;
        }
    }
    return shown_metric(drawn);
}

/* The member that stays well above every floor for longest, and of those the highest. */
static size_t hardest_member(const figure *drawn, quantity metric) {
    double level = 1e-20;
    EACH(const series, one, drawn->shown) {
        level = one->diverged ? level : fmax(level, 1e3 * one->floor);
    }
    size_t hardest = 0;
    point record = {0};
    for (size_t i = 0; i < drawn->shown->len; i++) {
        g_autoptr(GArray) points = series_curve(drawn->shown->pdata[i], metric, false);
        size_t end = points->len;
        while (end && !(POINT(points, end - 1).y > level)) {
            end--;
        }
        if (end && ends_tighter(POINT(points, end - 1), record, true)) {
            hardest = i;
            record = POINT(points, end - 1);
        }
    }
    return hardest;
}

static const limit *limit_like(const series *one, const limit *sought) {
    EACH(const limit, bound, one->limits) {
        if (bound->check == sought->check && bound->metric == sought->metric &&
            bound->is_lower == sought->is_lower) {
            return bound;
        }
    }
    return NULL;
}

/* 1 if `a` is looser than `b` at the first T where they differ, −1 if it is tighter, and 0 if they agree. */
static int compare_looseness(const limit *a, const limit *b) {
    for (size_t i = 0, j = 0; i < a->points->len && j < b->points->len;) {
        point u = POINT(a->points, i), v = POINT(b->points, j);
        if (u.x == v.x && fabs(u.y - v.y) > 1e-3 * fabs(u.y)) {
            return (u.y > v.y) != a->is_lower ? 1 : -1;
        }
        i += u.x <= v.x;
        j += v.x <= u.x;
    }
    return 0;
}

/* A violated curve before one that holds, then the loosest, then the most detailed. */
static bool stands_in_better(const limit *a, const limit *b) {
    int looser = compare_looseness(a, b);
    return a->violated != b->violated ? a->violated : looser ? looser > 0 : a->points->len > b->points->len;
}

/* Adds the points that lie beyond either end. */
static void prolong(GArray *points, const GArray *more) {
    double first = POINT(points, 0).x, last = POINT(points, points->len - 1).x;
    for (size_t i = 0; i < more->len; i++) {
        if (POINT(more, i).x < first || POINT(more, i).x > last) {
            g_array_append_val(points, POINT(more, i));
        }
    }
    points_sort(points);
}

/* A check's curve for the whole suite. Members differ in their horizons, and in gap0 or other terms that a
 * formula may read. NULL for a built-in bound that holds and covers only some members. */
static limit *suite_limit(figure *drawn, const limit *base) {
    size_t covered = 0;
    EACH(const series, one, drawn->shown) {
        const limit *own = limit_like(one, base);
        base = own && stands_in_better(own, base) ? own : base;
        covered += own || one->metric != base->metric; /* bounds.csv follows each series' own metric */
    }
    if (covered < drawn->shown->len && !base->is_claim && !base->violated) {
        return NULL;
    }
    limit *whole = g_memdup2(base, sizeof *base);
    whole->points = g_array_copy(base->points);
    EACH(const series, one, drawn->shown) {
        const limit *own = limit_like(one, base);
        if (own && !compare_looseness(own, base)) {
            prolong(whole->points, own->points);
        } else if (own) {
            figure_say(drawn, "A bound that differs between the problems is drawn at its loosest, or where "
                              "it is violated.");
        }
    }
    return whole;
}

static void add_suite_limits(const study *all, figure *drawn, quantity metric) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) limits = g_ptr_array_new_with_free_func(limit_free);
    EACH(const series, one, drawn->shown) {
        EACH(const limit, bound, one->limits) {
            const char *key = study_text(all, "%d %s", bound->is_lower, bound->check);
            bool is_new = bound->metric == metric && g_hash_table_add(seen, (char *)key);
            limit *whole = is_new ? suite_limit(drawn, bound) : NULL;
            if (whole) {
                g_ptr_array_add(limits, whole);
            }
        }
    }
    g_autoptr(GPtrArray) chosen = limits_to_draw(limits, metric, true);
    EACH(const limit, bound, chosen) {
        add_limit(all, drawn, bound, g_array_copy(bound->points), 0);
    }
    merge_restated(all, drawn);
}

/* Those of the worst case, or else of the first member that has any; more would hide the curves. */
static void add_suite_violations(figure *drawn, quantity metric) {
    for (int exact = 1; exact >= 0; exact--) {
        EACH(const series, one, drawn->shown) {
            bool has_turn = (one->exact->len > 0) == exact && figure_once(drawn, "violation");
            EACH(const limit, bound, one->limits) {
                if (has_turn && bound->metric == metric) {
                    add_violations(drawn, bound, false);
                }
            }
        }
    }
}

void fill_suite(const study *all, figure *drawn) {
    quantity metric = suite_metric(drawn);
    size_t named = hardest_member(drawn, metric);
    const series *hardest = drawn->shown->pdata[named];
    const char *slash = strrchr(hardest->problem, '/');
    set_rate_axes(drawn, metric);
    figure_say(drawn, "One method on every problem of the suite; the hardest for it is named.");
    add_measured(all, drawn, named, metric,
                 study_text(all, "measured on %s", slash ? slash + 1 : hardest->problem));
    EACH(const series, one, drawn->shown) {
        if (one != hardest) {
            add_member(drawn, one, metric, one->colour, "the suite's other problems");
        }
        add_exact(drawn, one, metric, 0);
    }
    add_suite_limits(all, drawn, metric);
    add_suite_violations(drawn, metric);
    add_floor(drawn, metric);
}
