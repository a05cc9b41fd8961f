/* Figures along a swept name. The shown series come sorted by method, then by that name's value. */
#include <math.h>

#include "report/kinds.h"
#include "report/text.h"

static const char *swept_label(const study *all, const figure *drawn) {
    return text_symbol(all->swept->pdata[drawn->swept]);
}

void fill_sweep(const study *all, figure *drawn) {
    quantity metric = shown_metric(drawn);
    drawn->x.label = "steps T";
    drawn->y.label = quantity_labels[metric];
    drawn->y.log = metric != Q_F;
    drawn->z.log = suits_log_axis(drawn->shown, drawn->swept);
    figure_say(drawn, "A curve for each swept value.");
    for (size_t i = 0; i < drawn->shown->len; i++) {
        const series *one = drawn->shown->pdata[i];
        figure_add_shaded(all, drawn, i, floored(series_curve(one, metric, false), one, metric));
    }
    add_floor(drawn, metric);
}

/* The border between the values of the shown series i − 1 and i, among those from `first` to before `end`. */
static double border(const figure *drawn, bool log_scale, size_t first, size_t end, size_t i) {
    size_t right = CLAMP(i, first + 1, end - 1);
    double a = series_value(drawn->shown->pdata[right - 1], drawn->swept);
    double b = series_value(drawn->shown->pdata[right], drawn->swept),
           share = (double)i - (double)right + 0.5;
    return log_scale ? a * pow(b / a, share) : a + (b - a) * share;
}

static size_t end_of_method(const figure *drawn, size_t first) {
    const series *const *shown = (const series *const *)drawn->shown->pdata;
    size_t end = first + 1;
    while (end < drawn->shown->len && shown[end]->method == shown[first]->method) {
        end++;
    }
    return end;
}

static void add_diverged(const study *all, figure *drawn, size_t first, size_t end) {
    const series *const *shown = (const series *const *)drawn->shown->pdata;
    bool alone = first == 0 && end == drawn->shown->len;
    const char *label = alone ? "diverged" : study_text(all, "%s diverged", shown[first]->method);
    for (size_t i = first, from = first; i < end; i++) {
        from = shown[i]->diverged ? from : i + 1;
        if (shown[i]->diverged && (i + 1 == end || !shown[i + 1]->diverged)) {
            GArray *region = points_new();
            points_add(region, border(drawn, drawn->x.log, first, end, from), 1);
            points_add(region, border(drawn, drawn->x.log, first, end, i + 1), 1);
            figure_add(drawn, ROLE_REGION, region, alone ? 0 : shown[i]->colour, figure_once(drawn, label));
        }
    }
}

static void add_finals(const study *all, figure *drawn, size_t first, size_t end, quantity metric) {
    GArray *points = points_new(), *mark = points_new();
    const series *best = NULL;
    for (size_t i = first; i < end; i++) {
        const series *one = drawn->shown->pdata[i];
        point last = series_final(one, metric);
        last.x = series_value(one, drawn->swept);
        if (!one->diverged) {
            g_array_append_val(points, last);
            best = !best || series_beats(one, best) ? one : best;
        }
    }
    const char *label = ((const series *)drawn->shown->pdata[first])->method;
    if (best) {
        floored(points, best, metric);
        points_add(mark, series_value(best, drawn->swept), fmax(series_final(best, metric).y, best->floor));
        label = study_text(all, "%s: best at %s", label, best->variant);
    }
    figure_add_series(drawn, first, points, label)->diverged = false;
    figure_add(drawn, ROLE_BEST, mark, 0, NULL);
}

void fill_final(const study *all, figure *drawn) {
    const series *leader = drawn->shown->pdata[0];
    quantity metric = isnan(leader->constants[CONSTANT_GAP0]) ? shown_metric(drawn) : Q_GAP;
    drawn->x.label = swept_label(all, drawn);
    drawn->x.log = suits_log_axis(drawn->shown, drawn->swept);
    drawn->y.label =
        study_text(all, "%s at T = %.0f", metric == Q_GAP ? "gap" : quantity_labels[metric], leader->T);
    drawn->y.log = metric != Q_F;
    figure_say(drawn, "Where each swept value ends; the ring marks the best.");
    for (size_t first = 0; first < drawn->shown->len; first = end_of_method(drawn, first)) {
        add_finals(all, drawn, first, end_of_method(drawn, first), metric);
    }
    for (size_t first = 0; first < drawn->shown->len; first = end_of_method(drawn, first)) {
        add_diverged(all, drawn, first, end_of_method(drawn, first));
    }
    add_floor(drawn, metric);
}

/* About six steps a decade, from those that the best series has, and always its last. */
static GArray *heat_steps(const figure *drawn, quantity metric) {
    const series *best = drawn->shown->pdata[0];
    EACH(const series, one, drawn->shown) {
        best = series_beats(one, best) ? one : best;
    }
    g_autoptr(GArray) recorded = series_curve(best, metric, false);
    GArray *steps = points_new();
    double gap = pow(best->T, 1.0 / 24);
    for (size_t i = recorded->len; i-- > 0;) {
        double t = POINT(recorded, i).x;
        if (t > 0 && (!steps->len || t * gap <= POINT(steps, 0).x)) {
            g_array_prepend_val(steps, POINT(recorded, i));
        }
    }
    return steps;
}

static double step_border(const GArray *steps, size_t j) {
    size_t right = CLAMP(j, 1, steps->len - 1);
    double a = POINT(steps, right - 1).x, b = POINT(steps, right).x;
    return a * pow(b / a, (double)j - (double)right + 0.5);
}

/* Adds a row of cells, and keeps in `ridge` the best value of each column with its metric in z. */
static void add_heat_row(figure *drawn, size_t i, quantity metric, GArray *ridge, GArray *cells,
                         GArray *lost) {
    const series *one = drawn->shown->pdata[i];
    g_autoptr(GArray) values = floored(series_curve(one, metric, false), one, metric);
    double start = one->constants[CONSTANT_GAP0];
    for (size_t j = 0, k = 0; j < ridge->len; j++) {
        point *best = &POINT(ridge, j);
        while (k < values->len && POINT(values, k).x < best->x) {
            k++;
        }
        point cell = {step_border(ridge, j), border(drawn, drawn->y.log, 0, drawn->shown->len, i),
                      step_border(ridge, j + 1), border(drawn, drawn->y.log, 0, drawn->shown->len, i + 1),
                      k < values->len ? POINT(values, k).y : INFINITY};
        bool is_lost = !isfinite(cell.z) || (one->diverged && !(cell.z <= start));
        g_array_append_val(is_lost ? lost : cells, cell);
        if (!is_lost && cell.z > 0) {
            drawn->z.low = fmin(drawn->z.low, cell.z);
            drawn->z.high = fmax(drawn->z.high, cell.z);
        }
        if (!is_lost && cell.z < best->z) {
            best->y = cell.z > one->floor ? series_value(one, drawn->swept) : NAN; /* no best on the floor */
            best->z = cell.z;
        }
    }
}

void fill_heat(const study *all, figure *drawn) {
    quantity metric = shown_metric(drawn);
    g_autoptr(GArray) ridge = heat_steps(drawn, metric);
    if (ridge->len < 2 || metric == Q_F) {
        return;
    }
    size_t count = drawn->shown->len;
    bool log_scale = suits_log_axis(drawn->shown, drawn->swept);
    drawn->x = (axis){"steps T", true, step_border(ridge, 0), step_border(ridge, ridge->len)};
    drawn->y = (axis){swept_label(all, drawn), log_scale, border(drawn, log_scale, 0, count, 0),
                      border(drawn, log_scale, 0, count, count)};
    drawn->z.label = quantity_labels[metric];
    GArray *cells = figure_add(drawn, ROLE_CELLS, points_new(), 0, NULL)->points;
    GArray *lost = figure_add(drawn, ROLE_LOST, points_new(), 0, "diverging")->points;
    for (size_t j = 0; j < ridge->len; j++) {
        POINT(ridge, j) = (point){POINT(ridge, j).x, NAN, .z = INFINITY};
    }
    for (size_t i = 0; i < count; i++) {
        add_heat_row(drawn, i, metric, ridge, cells, lost);
    }
    drawn->z.low = fmax(drawn->z.low, drawn->z.high * 1e-20);
    for (size_t i = 0; i < cells->len; i++) {
        POINT(cells, i).z = fmax(POINT(cells, i).z, drawn->z.low);
    }
    drawn->trouble = isnan(drawn->z.low) ? "no value is positive, so none has a colour on a log scale" : NULL;
    figure_add(drawn, ROLE_RIDGE, g_steal_pointer(&ridge), 0,
               study_text(all, "best %s for each T", drawn->y.label));
    figure_say(drawn, "Every swept value at every number of steps.");
}

void fill_scaling(const study *all, figure *drawn) {
    double epsilon = common_epsilon(drawn->shown, 2.0 / 3);
    drawn->x.label = swept_label(all, drawn);
    drawn->x.log = suits_log_axis(drawn->shown, drawn->swept);
    drawn->y.label = isnan(epsilon) ? "gap at the last step"
                                    : study_text(all, "steps to ε = %s", text_number("%g", epsilon).text);
    figure_say(drawn, "How each method fares as the problem changes.");
    for (size_t first = 0; first < drawn->shown->len; first = end_of_method(drawn, first)) {
        GArray *points = points_new();
        for (size_t i = first, end = end_of_method(drawn, first); i < end; i++) {
            const series *one = drawn->shown->pdata[i];
            point at = isnan(epsilon) ? series_final(one, Q_GAP) : steps_needed(one, epsilon);
            at.x = series_value(one, drawn->swept);
            at.y = isnan(epsilon) && fabs(at.y) < one->floor ? one->floor : at.y;
            g_array_append_val(points, at);
        }
        figure_add_series(drawn, first, points, ((const series *)drawn->shown->pdata[first])->method);
    }
}
