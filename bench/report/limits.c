/* Streams bounds.csv: the curves of bounds and claims, and the rates that the bounds predict. */
#include <math.h>

#include <ratebench/bound.h>

#include "report/study.h"

void limit_free(void *item) {
    g_array_unref(((limit *)item)->points);
    g_free(item);
}

static rb_rate rate_of(const GArray *points) {
    g_autofree double *t = g_new(double, points->len), *y = g_new(double, points->len);
    size_t count = 0;
    for (; count < points->len && POINT(points, count).y > 1e-290; count++) {
        t[count] = POINT(points, count).x;
        y[count] = POINT(points, count).y;
    }
    return rb_fit_rate(&(rb_curve){t, y, count});
}

bool ends_tighter(point end, point rival, bool is_lower) {
    double lead = is_lower ? end.y - rival.y : rival.y - end.y;
    return end.x != rival.x ? end.x > rival.x : lead > 1e-9 * fabs(end.y);
}

static void predict(const series *one, const limit *bound) {
    fitted *fit = series_rate(one, bound->metric);
    point end = POINT(bound->points, bound->points->len - 1);
    if (!fit || bound->metric == QUANTITIES || !bound->is_promise || bound->is_lower || !(end.y >= 0)) {
        return;
    }
    if (!fit->predictor || ends_tighter(end, fit->predictor_end, false)) {
        rb_rate rate = rate_of(bound->points);
        if (rate.kind == RB_POWER || rate.kind == RB_LINEAR) {
            fit->predicted = rate;
            fit->predictor = bound->check;
            fit->predictor_end = end;
        }
    }
}

static void finish(series *one, limit *bound) {
    predict(one, bound);
    if (!one->wanted) {
        limit_free(bound);
        return;
    }
    g_ptr_array_add(one->limits, bound);
}

static bool compares_measures(const char *check) {
    for (const rb_bound *bound = rb_bounds; bound->id; bound++) {
        if (g_str_equal(bound->id, check) && bound->at_most && quantity_named(bound->at_most) != QUANTITIES) {
            return true;
        }
    }
    return false;
}

static limit *start(const study *all, const series *one, rows *source) {
    limit made = {
        .check = study_text(all, "%s", rows_text(source, "check")),
        .metric = quantity_named(rows_text(source, "metric")),
        .is_lower = rows_equal(source, "side", "at_least"),
        .points = points_new(),
    };
    made.is_claim = g_hash_table_contains(all->claims, made.check);
    made.is_promise = !made.is_claim && !compares_measures(made.check);
    made.violated = one->fails && g_ptr_array_find(one->fails, made.check, NULL);
    return g_memdup2(&made, sizeof made);
}

double limit_ratio(const limit *bound, point at) {
    return bound->is_lower ? at.y / at.z : at.z / at.y;
}

/* Thins as it goes: of the points that lie close together, the worst is kept. */
static void extend(limit *bound, point at) {
    GArray *points = bound->points;
    if (!points->len || is_new_step(POINT(points, points->len - 1).x, at.x)) {
        g_array_append_val(points, at);
    } else if (!(limit_ratio(bound, at) < limit_ratio(bound, POINT(points, points->len - 1)))) {
        POINT(points, points->len - 1) = at;
    }
}

rb_status study_read_limits(study *all, rb_error *error) {
    g_autoptr(rows) source = rows_open(all->results, "bounds.csv", error);
    series *owner = NULL;
    limit *bound = NULL;
    EACH(series, one, all->series) {
        one->limits = one->wanted ? g_ptr_array_new_with_free_func(limit_free) : NULL;
    }
    while (rows_next(source)) {
        series *one = study_series(all, source);
        double T = rows_number(source, "T"), value = rows_number(source, "bound");
        if (!one || isnan(T)) {
            continue;
        }
        if (bound && (one != owner || !rows_equal(source, "check", bound->check) ||
                      rows_equal(source, "side", "at_least") != bound->is_lower ||
                      quantity_named(rows_text(source, "metric")) != bound->metric ||
                      T < POINT(bound->points, bound->points->len - 1).x)) {
            finish(owner, g_steal_pointer(&bound));
        }
        owner = one;
        bound = bound ? bound : start(all, one, source);
        extend(bound, (point){T, value, value, value, rows_number(source, "measured")});
    }
    if (bound) {
        finish(owner, bound);
    }
    return error->status;
}
