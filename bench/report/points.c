/* Curves, and their medians over seeds. */
#include <math.h>

#include "report/study.h"

GArray *points_new(void) {
    return g_array_new(FALSE, FALSE, sizeof(point));
}

void points_add(GArray *points, double x, double y) {
    point added = {x, y, y, y};
    g_array_append_val(points, added);
}

static int by_x_then_y(const void *left, const void *right) {
    const point *a = left, *b = right;
    return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : (a->y > b->y) - (a->y < b->y);
}

void points_sort(GArray *points) {
    g_array_sort(points, by_x_then_y);
}

/* gsl_stats_quantile would give NaN next to a seed at ∞. */
static double quantile(const point *sorted, size_t count, double share) {
    double position = share * (double)(count - 1), weight = position - floor(position);
    const point *below = sorted + (size_t)position;
    return weight > 0 ? (1 - weight) * below[0].y + weight * below[1].y : below->y;
}

/* Where there are fewer than `expected` values of one x, the rest overflowed earlier. */
static GArray *median_of(GArray *points, size_t expected) {
    GArray *medians = points_new();
    g_autoptr(GArray) values = points_new();
    for (size_t i = 0; i < points->len; i++) {
        POINT(points, i).y = isnan(POINT(points, i).y) ? INFINITY : POINT(points, i).y;
    }
    points_sort(points);
    for (size_t i = 0; i < points->len; i++) {
        double x = POINT(points, i).x;
        g_array_append_val(values, POINT(points, i));
        if (i + 1 < points->len && POINT(points, i + 1).x == x) {
            continue;
        }
        while (values->len < expected) {
            points_add(values, x, INFINITY);
        }
        const point *sorted = &POINT(values, 0);
        point median = {x, quantile(sorted, values->len, 0.5), quantile(sorted, values->len, 0.1),
                        quantile(sorted, values->len, 0.9)};
        g_array_append_val(medians, median);
        g_array_set_size(values, 0);
    }
    return medians;
}

GArray *points_median(GArray *points) {
    return median_of(points, 0);
}

static GArray *median_of_samples(const GArray *samples, quantity y, bool diverged) {
    g_autoptr(GArray) points = points_new();
    size_t seeds = 0;
    for (size_t i = 0; samples && i < samples->len; i++) {
        const sample *at = &g_array_index(samples, sample, i);
        seeds += at->t == g_array_index(samples, sample, 0).t;
        if (diverged || !isnan(at->values[y])) {
            points_add(points, at->t, at->values[y]);
        }
    }
    return median_of(points, diverged ? seeds : 0);
}

GArray *series_curve(const series *one, quantity y, bool by_passes) {
    GArray *curve = median_of_samples(one->samples, y, one->diverged);
    g_autoptr(GArray) passes = by_passes ? median_of_samples(one->samples, Q_PASSES, false) : NULL;
    for (size_t i = 0, j = 0; passes && i < curve->len; i++) {
        while (j < passes->len && POINT(passes, j).x < POINT(curve, i).x) {
            j++;
        }
        POINT(curve, i).x = j < passes->len ? POINT(passes, j).y : NAN;
    }
    return curve;
}

point series_final(const series *one, quantity y) {
    g_autoptr(GArray) last = median_of_samples(one->finals, y, one->diverged);
    return last->len ? POINT(last, 0) : (point){NAN, NAN, NAN, NAN};
}

bool is_new_step(double last, double t) {
    return (t <= 100 && floor(t) != floor(last)) || floor(50 * log10(t)) != floor(50 * log10(last));
}

void spread(GPtrArray *items, size_t most) {
    if (items->len <= most) {
        return;
    }
    for (size_t i = 1; i < most; i++) {
        items->pdata[i] = items->pdata[i * (items->len - 1) / (most - 1)];
    }
    g_ptr_array_set_size(items, (int)most);
}
