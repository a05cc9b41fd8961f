#include "traces/trace.h"

#include <float.h>
#include <math.h>

static const double ROUNDING = 16 * DBL_EPSILON;

double trace_f_star(const trace *curve, const point *at) {
    const optimum *f_star = &curve->f_star;
    return f_star->column < 0 ? f_star->value : frame_number(curve->data, at->row, f_star->column);
}

double trace_gap(const trace *curve, const point *at) {
    return frame_number(curve->data, at->row, curve->y) - trace_f_star(curve, at);
}

static double blur_of(const trace *curve, double y) {
    return precision_error(&curve->data->columns[curve->y].digits, y) + curve->f_star.error;
}

double trace_blur(const trace *curve, const point *at) {
    return blur_of(curve, frame_number(curve->data, at->row, curve->y));
}

static double first_size(const trace *curve) {
    for (size_t i = 0; i < curve->steps; i++) {
        if (isfinite(curve->gap[i])) {
            return fabs(curve->gap[i]);
        }
    }
    return 0;
}

bool trace_is_below_optimum(const trace *curve, const point *at) {
    double gap = trace_gap(curve, at);
    return gap < 0 && -gap > curve->floor + trace_blur(curve, at) + ROUNDING * first_size(curve);
}

static void average_repetitions(trace *curve) {
    for (size_t i = 0, end = 0; i < curve->count; i = end) {
        double sum = 0;
        for (; end < curve->count && curve->points[end].T == curve->points[i].T; end++) {
            sum += trace_gap(curve, &curve->points[end]);
        }
        curve->T[curve->steps] = curve->points[i].T;
        curve->gap[curve->steps++] = sum / (end - i);
        curve->gap0 = curve->points[i].T == 0 ? sum / (end - i) : curve->gap0;
    }
}

/* A column of gaps hides the size of the values that were subtracted. They are taken to be near 1, unless
 * the gaps start far below that. */
static void estimate_floor(trace *curve) {
    double f_star = trace_f_star(curve, &curve->points[curve->count - 1]);
    curve->rounding = ROUNDING * fmax(fabs(f_star), fmin(1, 1e3 * first_size(curve)));
    curve->floor = curve->rounding + blur_of(curve, f_star);
}

/* An estimated floor that the curve stays far above says nothing of where its true floor lies. */
static rb_rate fit_from(const trace *curve, double min_T) {
    size_t first = 0;
    bool reached = false;
    for (size_t i = 0; i < curve->steps; i++) {
        first += curve->T[i] < min_T;
        reached |= fabs(curve->gap[i]) <= 100 * curve->floor;
    }
    rb_curve part = {curve->T + first, curve->gap + first, curve->steps - first, reached ? curve->floor : 0};
    return rb_fit_rate(&part);
}

trace *trace_new(const trace *origin, const point *points, size_t count, double min_T, rb_error *error) {
    trace *curve = g_new(trace, 1);
    *curve =
        (trace){.data = origin->data, .y = origin->y, .f_star = origin->f_star, .count = count, .gap0 = NAN};
    curve->points = rb_allocate(count, sizeof *points, error);
    curve->T = rb_allocate(count, sizeof(double), error);
    curve->gap = rb_allocate(count, sizeof(double), error);
    if (!curve->points || !curve->T || !curve->gap) {
        trace_free(curve);
        return NULL;
    }
    memcpy(curve->points, points, count * sizeof *points);
    average_repetitions(curve);
    estimate_floor(curve);
    curve->rate = fit_from(curve, min_T);
    return curve;
}

void trace_free(trace *curve) {
    g_free(curve->problem);
    g_free(curve->method);
    free(curve->points);
    free(curve->T);
    free(curve->gap);
    g_free(curve);
}
