/* Figures of what an accuracy costs. */
#include <math.h>

#include "report/kinds.h"
#include "report/text.h"

point steps_needed(const series *one, double epsilon) {
    g_autoptr(GArray) medians = points_median(one->steps);
    for (size_t i = 0; i < medians->len; i++) {
        if (POINT(medians, i).x == epsilon) {
            return POINT(medians, i);
        }
    }
    return (point){epsilon, INFINITY, INFINITY, INFINITY};
}

double common_epsilon(const GPtrArray *shown, double share) {
    g_autoptr(GArray) epsilons = points_median(((const series *)shown->pdata[0])->steps);
    for (size_t i = 0; i < epsilons->len; i++) {
        double reached = 0;
        EACH(const series, one, shown) {
            reached += isfinite(steps_needed(one, POINT(epsilons, i).x).y);
        }
        if (reached >= share * shown->len) {
            return POINT(epsilons, i).x;
        }
    }
    return NAN;
}

void fill_steps(const study *all, figure *drawn) {
    drawn->x.label = "accuracy 1/ε";
    drawn->y.label = "steps to gap ≤ ε gap₀";
    figure_say(drawn, "The steps needed for each accuracy. A curve ends at the last ε that its run reached.");
    for (size_t i = 0; i < drawn->shown->len; i++) {
        const series *one = drawn->shown->pdata[i];
        GArray *points = points_median(one->steps);
        for (size_t j = 0; j < points->len; j++) {
            point *at = &POINT(points, j);
            *at = (point){1 / at->x, isfinite(at->y) ? at->y : NAN, at->low, at->high};
        }
        points_sort(points);
        figure_add_series(drawn, i, points, series_name(all, one));
    }
}

void fill_cost(const study *all, figure *drawn) {
    quantity metric = shown_metric(drawn);
    drawn->x.label = quantity_labels[Q_PASSES];
    drawn->y.label = quantity_labels[metric];
    drawn->y.log = metric != Q_F;
    figure_say(drawn, "Progress against the oracle calls that it took.");
    for (size_t i = 0; i < drawn->shown->len; i++) {
        const series *one = drawn->shown->pdata[i];
        figure_add_series(drawn, i, floored(series_curve(one, metric, true), one, metric),
                          series_name(all, one));
    }
    add_floor(drawn, metric);
}

/* In passes where they are known. Without an ε, the last gap stands in for the cost. */
static double cost_of(const series *one, double epsilon) {
    if (isnan(epsilon)) {
        double least = fmax(one->floor, 1e-16 * one->constants[CONSTANT_GAP0]);
        double gap = series_final(one, Q_GAP).y;
        return one->diverged || isnan(gap) ? INFINITY : fmax(gap, fmax(least, 1e-300));
    }
    double passes = series_final(one, Q_PASSES).y;
    return fmax(steps_needed(one, epsilon).y, 1) * (passes > 0 && isfinite(passes) ? passes / one->T : 1);
}

static GArray *staircase(GArray *ratios, double problems, double end) {
    GArray *stairs = points_new();
    size_t solved = 0;
    points_sort(ratios);
    while (solved < ratios->len && POINT(ratios, solved).x == 1) {
        solved++;
    }
    points_add(stairs, 1, (double)solved / problems);
    for (; solved < ratios->len; solved++) {
        points_add(stairs, POINT(ratios, solved).x, (double)solved / problems);
        points_add(stairs, POINT(ratios, solved).x, (double)(solved + 1) / problems);
    }
    points_add(stairs, end, (double)solved / problems);
    return stairs;
}

/* Dolan and Moré (2002). The shown series are the methods' leaders, instance by instance. */
void fill_profile(const study *all, figure *drawn) {
    enum { MOST_METHODS = 10 };
    const series *const *shown = (const series *const *)drawn->shown->pdata;
    double epsilon = common_epsilon(drawn->shown, 0.5), problems = 0, widest = 2;
    GArray *ratios[MOST_METHODS] = {NULL};
    const char *names[MOST_METHODS] = {NULL};
    for (size_t first = 0, end = 0; first < drawn->shown->len; first = end, problems++) {
        double least = INFINITY;
        for (; end < drawn->shown->len && shown[end]->on == shown[first]->on; end++) {
            least = fmin(least, cost_of(shown[end], epsilon));
        }
        for (size_t i = first; i < end; i++) {
            int method = shown[i]->colour - 1;
            double ratio = cost_of(shown[i], epsilon) / least;
            if (method >= MOST_METHODS) {
                figure_say(drawn, "Only the first ten methods are drawn.");
                continue;
            }
            ratios[method] = ratios[method] ? ratios[method] : points_new();
            names[method] = shown[i]->method;
            if (isfinite(ratio)) {
                points_add(ratios[method], ratio, 0);
                widest = fmax(widest, ratio);
            }
        }
    }
    drawn->x = (axis){isnan(epsilon) ? "last gap over the best method's" : "cost over the best method's",
                      true, 1, pow(widest, 1.1)};
    drawn->y = (axis){"share of the problems", false, -0.03, 1.03};
    for (int i = 0; i < MOST_METHODS; i++) {
        if (ratios[i]) {
            figure_add(drawn, ROLE_MEASURED, staircase(ratios[i], problems, drawn->x.high), i + 1, names[i])
                ->look = i;
            g_array_unref(ratios[i]);
        }
    }
    if (!isnan(epsilon)) {
        drawn->title = study_text(all, "%s, ε = %s", drawn->title, text_number("%g", epsilon).text);
    }
    const char *cost = isnan(epsilon)
                           ? "its gap at the last horizon"
                           : study_text(all, "its cost in passes to ε = %s", text_number("%g", epsilon).text);
    figure_say(drawn,
               study_text(all,
                          "The share of %.0f problems on which a method, at its best swept values, has %s "
                          "within a factor of the best method's.",
                          problems, cost));
}
