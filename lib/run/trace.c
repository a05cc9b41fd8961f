/* The one iteration loop. */
#include <glib.h>
#include <math.h>

#include "base/share.h"
#include "run/backlog.h"
#include "run/gauge.h"

typedef struct tracer {
    rb_gauge gauge;
    rb_run *run;
    const rb_watch *watch;
    rb_outcome *outcomes;
    rb_backlog backlog;
    bool asked_for_every_step;
    size_t alive;
    size_t reached[RB_LANES]; /* how many epsilons each lane has met */
    size_t horizon;           /* the first that lies ahead */
} tracer;

/* Notes overflows and the epsilons that were met, and aims each lane at its next one. */
static void answer_alarm(tracer *trace) {
    rb_totals *totals = &trace->gauge.totals;
    const rb_watch *watch = trace->watch;
    RB_EACH_LANE (k, trace->run->x) {
        if (totals->alive[k] && !isfinite(totals->gap[k])) {
            totals->alive[k] = 0;
            trace->alive--;
        }
        totals->target[k] = -INFINITY;
        for (size_t *i = &trace->reached[k]; totals->alive[k] && *i < watch->epsilon_count; ++*i) {
            double target = watch->epsilons[*i] * fmax(trace->run->facts.gap0, 0);
            if (isnan(trace->run->facts.gap0) || totals->gap[k] > target) {
                totals->target[k] = isnan(trace->run->facts.gap0) ? -INFINITY : target;
                break;
            }
            trace->outcomes[k].reached[*i] = trace->run->t;
        }
    }
}

static uint64_t next_horizon(tracer *trace, uint64_t t) {
    const rb_watch *watch = trace->watch;
    while (trace->horizon < watch->horizon_count && watch->horizons[trace->horizon] <= t) {
        trace->horizon++;
    }
    uint64_t last = trace->run->horizon;
    return trace->horizon < watch->horizon_count ? MIN(watch->horizons[trace->horizon], last) : last;
}

static rb_status hand_over(tracer *trace, rb_point *points, double t, rb_error *error) {
    RB_EACH_LANE (k, trace->run->x) {
        for (rb_measure measure = 0; measure < RB_LAST_STEP && !trace->gauge.totals.alive[k]; measure++) {
            points[k].of[measure] = measure == RB_F || measure == RB_GAP ? INFINITY : NAN;
        }
        points[k].of[RB_T] = t;
    }
    return trace->watch->record(trace->watch->context, points, error);
}

static rb_status record(tracer *trace, uint64_t t, bool at_horizon, rb_error *error) {
    rb_point points[RB_LANES];
    rb_gauge_read(&trace->gauge, at_horizon, points);
    return hand_over(trace, points, t, error);
}

static rb_status work_off_backlog(tracer *trace, rb_error *error) {
    rb_backlog *backlog = &trace->backlog;
    if (!backlog->count) {
        return RB_OK;
    }
    rb_lanes f[RB_BATCHES_AT_ONCE * RB_LANES] = {0};
    rb_status status = RB_OK;
    rb_backlog_evaluate(backlog, rb_driver_of(trace->run)->job, f);
    for (size_t i = 0; i < backlog->count && !status; i++) {
        rb_point *points = backlog->points + i * backlog->lanes;
        rb_gauge_read_value(&trace->gauge, &f[i], points);
        answer_alarm(trace);
        status = hand_over(trace, points, points->of[RB_T], error);
    }
    backlog->count = 0;
    return status;
}

/* Notes the present step and records it, now or once the backlog is full. */
static rb_status visit(tracer *trace, bool at_horizon, rb_error *error) {
    rb_gauge *gauge = &trace->gauge;
    rb_backlog *backlog = &trace->backlog;
    if (backlog->room && rb_gauge_can_wait(gauge, at_horizon)) {
        rb_gauge_note(gauge, false, at_horizon);
        rb_driver_show_iterate(gauge->driver);
        rb_gauge_read(gauge, at_horizon, rb_backlog_add(backlog, trace->run->x));
        return backlog->count == backlog->room ? work_off_backlog(trace, error) : RB_OK;
    }
    if (work_off_backlog(trace, error)) {
        return error->status;
    }
    rb_gauge_note(gauge, true, at_horizon);
    answer_alarm(trace);
    return record(trace, trace->run->t, at_horizon, error);
}

typedef struct stretch {
    tracer *trace;
    uint64_t stop;
    rb_error *error;
    rb_status status;
} stretch;

/* Takes steps until `stop`, a landmark, or the overflow of every lane. The last of them is not yet noted. */
RB_LANEWISE static void take_steps(void *context) {
    stretch *part = context;
    tracer *trace = part->trace;
    rb_run *run = trace->run;
    rb_gauge *gauge = &trace->gauge;
    for (;;) {
        gauge->driver->unwatched =
            gauge->every_step || gauge->driver->has_dials ? 0 : part->stop - run->t - 1;
        part->status = rb_driver_step(gauge->driver, part->error);
        gauge->every_step &= trace->asked_for_every_step || gauge->driver->reads_iterate;
        if (part->status || run->t == part->stop || run->landmark || !trace->alive) {
            return;
        }
        if (rb_gauge_note(gauge, gauge->every_step, false)) {
            answer_alarm(trace);
        }
    }
}

static bool reads_single_rows(const tracer *trace) {
    return trace->run->problem->model && trace->gauge.driver->draws.random && !trace->asked_for_every_step;
}

static rb_status advance(tracer *trace, uint64_t stop, rb_error *error) {
    const rb_job *job = trace->gauge.driver->job;
    stretch part = {trace, stop, error};
    bool shares_rows = rb_passes_over_rows(job->problem) && !reads_single_rows(trace);
    size_t parts = shares_rows ? rb_data_parts(job->problem->model->data) : 1;
    rb_stand_by(MIN(job->threads, (int)parts), take_steps, &part);
    return part.status;
}

/* As many as take a few milliseconds. */
static uint64_t steps_between_reports(const tracer *trace) {
    const rb_run *run = trace->run;
    const rb_model *model = run->problem->model;
    double cost =
        reads_single_rows(trace) ? 2.0 * rb_data_size(model->data) / model->data->rows : run->problem->cost;
    return 1 + (uint64_t)(2e7 / (cost * run->x->width + 2000));
}

static rb_status report_steps(const rb_watch *watch, uint64_t steps, rb_error *error) {
    return watch->advance ? watch->advance(watch->context, steps, error) : RB_OK;
}

static rb_status iterate(tracer *trace, rb_error *error) {
    rb_run *run = trace->run;
    const rb_watch *watch = trace->watch;
    rb_gauge *gauge = &trace->gauge;
    uint64_t checkpoint = 0, horizon = 0, reported = 0;
    trace->asked_for_every_step = gauge->every_step || watch->epsilon_count || watch->record_all;
    gauge->every_step = true;
    const uint64_t between_reports = steps_between_reports(trace);
    for (;;) {
        if (run->t == checkpoint || run->landmark) {
            if (visit(trace, run->t == horizon, error)) {
                return error->status;
            }
            horizon = next_horizon(trace, run->t);
            checkpoint = MIN(watch->record_all ? run->t + 1 : rb_next_checkpoint(run->t), horizon);
        } else if (rb_gauge_note(gauge, gauge->every_step, false)) {
            answer_alarm(trace);
        }
        if (run->t == run->horizon || !trace->alive) {
            break;
        }
        if (advance(trace, MIN(checkpoint, reported + between_reports), error)) {
            return error->status;
        }
        if (run->t - reported == between_reports) {
            reported = run->t;
            if (report_steps(watch, between_reports, error)) {
                return error->status;
            }
        }
    }
    /* Where every lane has overflowed, the checkpoints ahead still get their points. */
    for (uint64_t t = run->t; t < run->horizon;) {
        t = MIN(rb_next_checkpoint(t), next_horizon(trace, t));
        if (record(trace, t, false, error)) {
            return error->status;
        }
    }
    RB_EACH_LANE (k, run->x) {
        trace->outcomes[k].reads_iterate = rb_driver_of(run)->reads_iterate;
    }
    return report_steps(watch, run->horizon - reported, error);
}

rb_status rb_trace(const rb_job *job, const rb_watch *watch, rb_outcome *outcomes, rb_error *error) {
    if (watch->epsilon_count > RB_MOST_EPSILONS) {
        return rb_fail(error, RB_BAD_INPUT, "there are over %d epsilons", RB_MOST_EPSILONS);
    }
    for (size_t k = 0; k < job->lanes; k++) {
        for (size_t i = 0; i < RB_MOST_EPSILONS; i++) {
            outcomes[k].reached[i] = NAN;
        }
    }
    bool flushed_before = rb_flushes_subnormals();
    rb_flush_subnormals(true);
    tracer trace = {.run = rb_run_new(job, error), .watch = watch, .outcomes = outcomes, .alive = job->lanes};
    bool failed = !trace.run || rb_gauge_start(&trace.gauge, rb_driver_of(trace.run), watch->wanted, error) ||
                  rb_backlog_start(&trace.backlog, job, error) || iterate(&trace, error);
    rb_backlog_clear(&trace.backlog);
    rb_gauge_clear(&trace.gauge);
    rb_run_free(trace.run);
    rb_flush_subnormals(flushed_before);
    return failed ? error->status : RB_OK;
}
