#include "worst_case/probe.h"

#include <cblas.h>
#include <math.h>

enum { GRID = 160, SECTIONS = 50 };

/* The transcript's run, repeated on a real function. */
typedef struct replay {
    const rb_transcript *transcript;
    size_t dimension;
    double *basis;            /* what each basis vector is on this function */
    size_t *read, read_count; /* the answers that the metric reads */
    double *last;
    rb_data *points;
} replay;

/* Given x, each writes the new basis vector e and returns f. */
typedef double oracle(const replay *run, double parameter, const double *x, double *e);

static double huber(const replay *run, double delta, const double *x, double *e) {
    double q = run->transcript->terms.q;
    *e = fabs(*x) <= delta ? *x : copysign(delta, *x);
    return q * *x * *x / 2 + (1 - q) * *e * (*x - *e / 2);
}

/* max(0, x₁, x₂, ...), with the gradient of the first largest. */
static double largest_entry(const replay *run, G_GNUC_UNUSED double unused, const double *x, double *e) {
    size_t first = 0;
    for (size_t j = 1; j < run->dimension; j++) {
        first = x[j] > x[first] ? j : first;
    }
    memset(e, 0, run->dimension * sizeof(double));
    e[first] = x[first] > 0;
    return fmax(x[first], 0);
}

/* Every coordinate is summed in the same order, so that those which tie in exact arithmetic tie here. */
static void locate(const replay *run, const double *coefficients, size_t count, double *x) {
    size_t d = run->dimension;
    for (size_t j = 0; j < d; j++) {
        x[j] = cblas_ddot(count, coefficients, 1, run->basis + j, d);
    }
}

static double metric_of(const replay *run) {
    const rb_transcript *transcript = run->transcript;
    rb_aim aim = transcript->terms.aim;
    size_t d = run->dimension;
    if (aim == RB_AIM_DIST2) {
        locate(run, transcript->iterates[transcript->terms.horizon], transcript->order, run->last);
        return cblas_ddot(d, run->last, 1, run->last, 1);
    }
    double least = INFINITY, sum = 0;
    for (const size_t *i = run->read; i < run->read + run->read_count; i++) {
        const double *g = run->points->values + *i * run->points->stride + d;
        double value = aim >= RB_AIM_GRAD2 ? cblas_ddot(d, g, 1, g, 1) : run->points->labels[*i];
        least = fmin(least, value);
        sum += value;
    }
    return aim == RB_AIM_GAP_MEAN ? sum / run->read_count : least;
}

static double run_on(const replay *run, oracle *function, double parameter) {
    const rb_transcript *transcript = run->transcript;
    size_t d = run->dimension;
    for (size_t j = 0; j < d; j++) {
        run->basis[j] = (1 - 1e-15) / sqrt(d);
    }
    for (size_t i = 0; i < transcript->f.count; i++) {
        const rb_answer *answer = &transcript->f.items[i];
        double *x = run->points->values + i * run->points->stride, *e = run->basis + answer->basis * d;
        locate(run, answer->x, answer->basis, x);
        run->points->labels[i] = function(run, parameter, x, e);
        for (size_t j = 0; j < d; j++) {
            x[d + j] = transcript->terms.q * x[j] + (1 - transcript->terms.q) * e[j];
        }
    }
    return metric_of(run);
}

static void try_huber(const replay *run, double delta, double *best, double *best_value) {
    double value = run_on(run, huber, delta);
    if (value > *best_value) {
        *best = delta;
        *best_value = value;
    }
}

/* A grid from 1e-8 to 1, and the two quadratics, then a search that halves its stride. */
static double hardest_delta(const replay *run) {
    double best = 0, value = run_on(run, huber, 0), stride = log(1e8) / GRID;
    try_huber(run, INFINITY, &best, &value);
    for (int i = 0; i <= GRID; i++) {
        try_huber(run, exp(-i * stride), &best, &value);
    }
    for (int i = 0; i < SECTIONS && isnormal(best); i++) {
        double centre = best;
        stride *= 0.6;
        try_huber(run, centre * exp(stride), &best, &value);
        try_huber(run, centre * exp(-stride), &best, &value);
    }
    return best;
}

static void find_read_answers(replay *run) {
    const rb_transcript *transcript = run->transcript;
    for (uint64_t t = 0; transcript->terms.aim != RB_AIM_DIST2 && t <= transcript->terms.horizon; t++) {
        const double *x = rb_point_read(transcript, t);
        if (x) {
            run->read[run->read_count++] =
                rb_answer_at(&transcript->f, x, transcript->order) - transcript->f.items;
        }
    }
}

rb_status rb_probe_class(const rb_transcript *transcript, rb_probe *probe, rb_pool *pool) {
    bool lipschitz = transcript->terms.family == RB_LIPSCHITZ_CLASS;
    size_t count = transcript->f.count, d = lipschitz ? count : 1;
    *probe = (rb_probe){0};
    if (transcript->terms.family == RB_SMOOTH_CLASS || rb_has_second_part(&transcript->terms)) {
        return RB_OK;
    }
    replay run = {.transcript = transcript,
                  .dimension = d,
                  .basis = rb_take(pool, transcript->order * d),
                  .read = rb_take_items(pool, transcript->terms.horizon + 1, sizeof(size_t)),
                  .last = rb_take(pool, d),
                  .points = probe->points = rb_take_items(pool, 1, sizeof(rb_data))};
    rb_data points = {count, 2 * d, rb_take(pool, count), rb_take(pool, 2 * d * count), 2 * d};
    if (pool->status) {
        return pool->status;
    }
    *run.points = points;
    find_read_answers(&run);
    double value = lipschitz ? run_on(&run, largest_entry, 0) : run_on(&run, huber, hardest_delta(&run));
    /* The points are sums of `order` rounded terms, and the metric is at most quadratic in them. */
    double rounding = 1e-15 * transcript->order * (lipschitz ? 1 : sqrt(value)) + 1e-13 * value;
    probe->value = isfinite(value) ? fmax(value - rounding, 0) : 0;
    return RB_OK;
}
