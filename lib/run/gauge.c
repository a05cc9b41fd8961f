#include "run/gauge.h"

#include <cblas.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>

static bool wants(const rb_gauge *gauge, rb_measure measure) {
    return gauge->wanted >> measure & 1;
}

/* The minimiser, the point halfway to it, and one off to the side. */
static rb_status place_z(rb_gauge *gauge, rb_error *error) {
    const rb_problem *problem = gauge->driver->job->problem;
    size_t d = problem->dimension;
    double side = (problem->facts.R > 0 ? problem->facts.R : 1) / sqrt(d);
    if (!(gauge->z = rb_allocate(RB_COMPARED * d, sizeof(double), error))) {
        return error->status;
    }
    for (size_t j = 0; j < d; j++) {
        gauge->z[j] = problem->minimiser[j];
        gauge->z[d + j] = (problem->start[j] + problem->minimiser[j]) / 2;
        gauge->z[2 * d + j] = problem->minimiser[j] - side * sin(1.0 + j);
    }
    for (size_t i = 0; i < RB_COMPARED; i++) {
        gauge->z_gap[i] =
            rb_problem_at(problem, gauge->z + i * d, NULL, gauge->driver->scratch) - gauge->note.reference;
    }
    return RB_OK;
}

rb_status rb_gauge_start(rb_gauge *gauge, rb_driver *driver, uint32_t wanted, rb_error *error) {
    const rb_problem *problem = driver->job->problem;
    const rb_facts *facts = &problem->facts;
    const rb_batch *x = driver->run.x;
    rb_totals *totals = &gauge->totals;
    gauge->driver = driver;
    gauge->wanted = wanted;
    for (rb_measure measure = 0; measure < RB_MEASURES; measure++) {
        gauge->every_step |= wants(gauge, measure) && rb_measures[measure].every_step;
    }
    totals->gap_best = totals->grad2_best = totals->step_min = gauge->fw_gap_best = rb_all(INFINITY);
    totals->rise = totals->target = rb_all(-INFINITY);
    RB_EACH_LANE (k, x) {
        totals->alive[k] = 1;
    }
    if (!(gauge->x_sum = rb_batch_new(x->dimension, x->lanes, error)) ||
        !(gauge->spare = rb_batch_new(x->dimension, x->lanes, error))) {
        return error->status;
    }
    gauge->note = (rb_note){
        .step = &driver->run.step,
        .x = x->data,
        .g = driver->g->data,
        .x_sum = gauge->x_sum->data,
        .reference = isnan(facts->f_star) ? 0 : facts->f_star - problem->offset,
        .f_noise = 64 * DBL_EPSILON * fmax(facts->f_size, 0),
        .x_noise = 4 * DBL_EPSILON *
                   fmax(facts->x_size + facts->R, cblas_dnrm2((int)x->dimension, problem->start, 1)),
    };
    return wants(gauge, RB_ANY_Z) ? place_z(gauge, error) : RB_OK;
}

void rb_gauge_clear(rb_gauge *gauge) {
    rb_batch_free(gauge->x_sum);
    rb_batch_free(gauge->spare);
    free(gauge->z);
}

const rb_lanes *rb_whole_value(const rb_problem *problem, const rb_batch *x, const rb_lanes *f,
                               rb_lanes *sum) {
    if (problem->l1 == 0) {
        return f;
    }
    rb_lanes norm = {0};
    rb_kernel()->norm1(&norm, x->data, x->dimension, x->width);
    *sum = *f + problem->l1 * norm;
    return sum;
}

static void measure_fw_gap(rb_gauge *gauge) {
    rb_run *run = &gauge->driver->run;
    rb_batch *away = gauge->spare;
    rb_linear_minimiser(run, away, gauge->driver->g);
    rb_move(away, run->x, rb_all(-1), away);
    rb_kernel()->dot(&gauge->fw_gap, gauge->driver->g->data, away->data, away->dimension, away->width);
    RB_EACH_LANE (k, away) {
        gauge->fw_gap_best[k] = run->t ? fmin(gauge->fw_gap_best[k], gauge->fw_gap[k]) : INFINITY;
    }
}

/* Beside a stochastic method's steps, a full gradient is dear. */
static bool needs_gradient(const rb_gauge *gauge, bool at_horizon) {
    return gauge->every_step || at_horizon || wants(gauge, RB_GRAD2) || !gauge->driver->draws.random ||
           gauge->driver->job->problem->constraint;
}

bool rb_gauge_can_wait(const rb_gauge *gauge, bool at_horizon) {
    return !needs_gradient(gauge, at_horizon) && !wants(gauge, RB_ANY_Z);
}

bool rb_gauge_note(rb_gauge *gauge, bool evaluate, bool at_horizon) {
    rb_driver *driver = gauge->driver;
    const rb_batch *x = driver->run.x;
    gauge->note.steps = driver->run.t - gauge->note.t;
    gauge->note.t = driver->run.t;
    gauge->note.f = NULL;
    gauge->has_gradient = false;
    if (evaluate) {
        rb_driver_show_iterate(driver);
        gauge->has_gradient = needs_gradient(gauge, at_horizon);
        rb_driver_evaluate(driver, x, gauge->has_gradient);
        gauge->note.f = rb_whole_value(driver->job->problem, x, &driver->f, &gauge->f);
        if (wants(gauge, RB_FW_GAP_BEST) && driver->job->problem->constraint) {
            measure_fw_gap(gauge);
        }
    }
    return rb_kernel()->note(&gauge->totals, &gauge->note, x->dimension, x->width);
}

static void fill(rb_point *points, const rb_batch *x, rb_measure measure, rb_lanes values) {
    RB_EACH_LANE (k, x) {
        points[k].of[measure] = values[k];
    }
}

static void distances(rb_gauge *gauge, const double *to, rb_lanes *dist2) {
    const rb_batch *x = gauge->driver->run.x;
    double *apart = gauge->spare->data;
    for (size_t j = 0; j < x->dimension; j++) {
        for (size_t k = 0; k < x->width; k++) {
            apart[j * x->width + k] = x->data[j * x->width + k] - to[j];
        }
    }
    rb_kernel()->dot(dist2, apart, apart, x->dimension, x->width);
}

static void read_any_z(rb_gauge *gauge, rb_point *points) {
    const rb_problem *problem = gauge->driver->job->problem;
    const rb_batch *x = gauge->driver->run.x;
    for (size_t i = 0; i < RB_COMPARED; i++) {
        const double *z = gauge->z + i * x->dimension;
        double start2 = 0;
        rb_lanes dist2 = {0};
        for (size_t j = 0; j < x->dimension; j++) {
            start2 += (problem->start[j] - z[j]) * (problem->start[j] - z[j]);
        }
        distances(gauge, z, &dist2);
        RB_EACH_LANE (k, x) {
            double *of = points[k].of, gap = gauge->totals.gap[k];
            double noise =
                rb_rounding_floor(RB_GAP, &points[k], &problem->facts) + 64 * DBL_EPSILON * fabs(gap);
            double drift = gauge->note.x_noise * (of[RB_T] + 4);
            double ratio = (2 * of[RB_STEP_SUM] * (gap - gauge->z_gap[i] - noise) + dist2[k]) /
                           (start2 + (2 * sqrt(start2) + drift) * drift);
            of[RB_ANY_Z] = start2 > 0 ? fmax(of[RB_ANY_Z], ratio) : of[RB_ANY_Z];
        }
    }
}

static void read_average(rb_gauge *gauge, rb_point *points) {
    rb_driver *driver = gauge->driver;
    const rb_problem *problem = driver->job->problem;
    rb_lanes share = rb_all(1.0 / driver->run.t), f = {0};
    rb_combine(gauge->spare, share, gauge->x_sum, -share, driver->run.x);
    rb_problem_evaluate(problem, &(rb_query){gauge->spare, &f, NULL, driver->scratch, driver->job->threads});
    fill(points, driver->run.x, RB_GAP_AVG,
         *rb_whole_value(problem, gauge->spare, &f, &f) - gauge->note.reference);
}

static void read_history(rb_gauge *gauge, rb_point *points) {
    const rb_totals *totals = &gauge->totals;
    const rb_batch *x = gauge->driver->run.x;
    double T = gauge->driver->run.t;
    fill(points, x, RB_GAP_BEST, totals->gap_best);
    if (T > 0) {
        fill(points, x, RB_GAP_MEAN, totals->gap_sum / T);
        fill(points, x, RB_GAP_WEIGHTED, totals->gap_by_step / totals->step_sum);
        fill(points, x, RB_GAP_LATE, totals->gap_by_time / (T * (T + 1) / 2));
        fill(points, x, RB_GRAD2_BEST, totals->grad2_best);
        fill(points, x, RB_GRAD2_MAX, totals->grad2_max);
        fill(points, x, RB_DESCENT, totals->descent);
        fill(points, x, RB_RISE, totals->rise);
    }
}

static void read_steps(const rb_gauge *gauge, rb_point *points) {
    const rb_run *run = &gauge->driver->run;
    fill(points, run->x, RB_LAST_STEP, run->step);
    fill(points, run->x, RB_STEP_MIN, gauge->totals.step_min);
    fill(points, run->x, RB_STEP_MAX, gauge->totals.step_max);
    fill(points, run->x, RB_STEP_SUM, gauge->totals.step_sum);
    fill(points, run->x, RB_STEP_SUM2, gauge->totals.step_sum2);
}

static void read_place(rb_gauge *gauge, rb_point *points) {
    const rb_problem *problem = gauge->driver->job->problem;
    const rb_batch *x = gauge->driver->run.x;
    if (!isnan(problem->facts.R)) {
        rb_lanes dist2 = {0};
        distances(gauge, problem->minimiser, &dist2);
        fill(points, x, RB_DIST2, dist2);
    }
    if (problem->constraint && problem->l1 == 0) {
        measure_fw_gap(gauge);
        fill(points, x, RB_FW_GAP, gauge->fw_gap);
        if (wants(gauge, RB_FW_GAP_BEST) && gauge->driver->run.t) {
            fill(points, x, RB_FW_GAP_BEST, gauge->fw_gap_best);
        }
    }
    for (size_t j = 0; j < x->dimension && problem->facts.d <= 2; j++) {
        RB_EACH_LANE (k, x) {
            points[k].of[RB_X1 + j] = x->data[j * x->width + k];
        }
    }
}

void rb_gauge_read_value(rb_gauge *gauge, const rb_lanes *f, rb_point *points) {
    const rb_run *run = &gauge->driver->run;
    gauge->totals.gap = *f - gauge->note.reference;
    fill(points, run->x, RB_F, *f + run->problem->offset);
    fill(points, run->x, RB_GAP, isnan(run->facts.f_star) ? rb_all(NAN) : gauge->totals.gap);
}

void rb_gauge_read(rb_gauge *gauge, bool at_horizon, rb_point *points) {
    const rb_run *run = &gauge->driver->run;
    const rb_batch *x = run->x;
    for (rb_measure measure = 0; measure < RB_MEASURES; measure++) {
        fill(points, x, measure, rb_all(NAN));
    }
    fill(points, x, RB_T, rb_all(run->t));
    if (gauge->note.f) {
        rb_gauge_read_value(gauge, gauge->note.f, points);
    }
    fill(points, x, RB_GRAD2, gauge->has_gradient ? gauge->totals.grad2 : rb_all(NAN));
    fill(points, x, RB_PASSES, run->passes);
    fill(points, x, RB_TAU, rb_all(run->tau));
    fill(points, x, RB_M, rb_all(run->inequalities));
    read_place(gauge, points);
    if (run->t) {
        read_steps(gauge, points);
    }
    if (gauge->every_step) {
        read_history(gauge, points);
    }
    if (gauge->every_step && run->t && (at_horizon || wants(gauge, RB_GAP_AVG))) {
        read_average(gauge, points);
    }
    if (run->t && wants(gauge, RB_ANY_Z)) {
        read_any_z(gauge, points);
    }
    for (rb_measure measure = 0; measure < RB_MEASURES && isnan(run->facts.f_star); measure++) {
        if (rb_measures[measure].unit == RB_OF_GAP) {
            fill(points, x, measure, rb_all(NAN));
        }
    }
}
