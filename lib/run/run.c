#include <math.h>
#include <stdlib.h>

#include "base/random.h"
#include "run/driver.h"

static bool take_memory(rb_driver *driver, rb_error *error) {
    const rb_problem *problem = driver->job->problem;
    size_t d = problem->dimension, lanes = driver->job->lanes;
    rb_run *run = &driver->run;
    for (size_t i = 0; i < driver->method->vectors; i++) {
        if (!(run->vectors[i] = rb_batch_new(d, lanes, error))) {
            return false;
        }
    }
    return (run->x = rb_batch_new(d, lanes, error)) && (driver->g = rb_batch_new(d, lanes, error)) &&
           (driver->scratch = rb_problem_scratch(problem, run->x->width, error)) &&
           (driver->points =
                rb_allocate(problem->constraint ? rb_padded(d) : 0, (lanes + 1) * sizeof(double), error));
}

static rb_status set_dials(rb_driver *driver, rb_error *error) {
    const rb_job *job = driver->job;
    rb_run *run = &driver->run;
    for (size_t i = 0; i < RB_SETTINGS; i++) {
        run->word[i] = rb_setting_word(job->recipes, i);
        run->has[i] = rb_setting_period(job->recipes, i) > 0;
        if (!run->has[i]) {
            continue;
        }
        driver->dials[i] =
            rb_dial_new(job->recipes, job->lanes, i, &run->facts, job->horizon, job->calculator, error);
        if (!driver->dials[i] || rb_dial_read(driver->dials[i], 0, NULL, &run->setting[i], error)) {
            return error->status;
        }
        if (rb_dial_is_constant(driver->dials[i])) {
            rb_dial_free(driver->dials[i]);
            driver->dials[i] = NULL;
        }
        driver->has_dials |= driver->dials[i] != NULL;
    }
    driver->given_step = run->step;
    return RB_OK;
}

static rb_status prepare_sampling(rb_driver *driver, rb_error *error) {
    const rb_run *run = &driver->run;
    size_t rows = run->problem->model ? run->problem->model->data->rows : 1;
    if (rows < 1 || rows > UINT32_MAX) {
        return rb_fail(error, RB_BAD_INPUT, "a stochastic method needs from 1 to 4e9 rows");
    }
    driver->draws = rb_draws_start(rb_stream_seed(driver->job->seed, RB_FOR_METHOD), rows);
    driver->lazy.v = rb_batch_new(run->x->dimension, run->x->lanes, error);
    return driver->lazy.v ? RB_OK : error->status;
}

static rb_status start(rb_driver *driver, rb_error *error) {
    rb_run *run = &driver->run;
    if (!take_memory(driver, error) || set_dials(driver, error) ||
        !(driver->state = rb_allocate(1, driver->method->state_size, error))) {
        return error->status;
    }
    RB_EACH_LANE (k, run->x) {
        rb_set_lane(run->x, k, run->problem->start);
    }
    if (driver->method->flags & RB_STOCHASTIC && prepare_sampling(driver, error)) {
        return error->status;
    }
    rb_status status = driver->method->start ? driver->method->start(run, driver->state, error) : RB_OK;
    driver->reads_iterate = false;
    return status;
}

rb_run *rb_run_new(const rb_job *job, rb_error *error) {
    if (job->lanes < 1 || job->lanes > (job->recipes->method->flags & RB_SINGLE ? 1 : RB_LANES)) {
        rb_fail(error, RB_BAD_INPUT, "the method cannot run in a batch of %zu", job->lanes);
        return NULL;
    }
    if (job->recipes->method->vectors > RB_VECTORS) {
        rb_fail(error, RB_BAD_INPUT, "the method asks for over %d vectors", RB_VECTORS);
        return NULL;
    }
    rb_driver *driver = rb_allocate(1, sizeof *driver, error);
    if (!driver) {
        return NULL;
    }
    driver->job = job;
    driver->method = job->recipes->method;
    driver->run = (rb_run){.horizon = job->horizon,
                           .tau = NAN,
                           .inequalities = NAN,
                           .facts = rb_recipe_facts(job->recipes, job->problem),
                           .problem = job->problem};
    if (start(driver, error)) {
        rb_run_free(&driver->run);
        return NULL;
    }
    return &driver->run;
}

void rb_run_free(rb_run *run) {
    if (!run) {
        return;
    }
    rb_driver *driver = rb_driver_of(run);
    if (driver->state && driver->method->stop) {
        driver->method->stop(driver->state);
    }
    for (size_t i = 0; i < RB_VECTORS; i++) {
        rb_batch_free(run->vectors[i]);
    }
    for (size_t i = 0; i < RB_SETTINGS; i++) {
        rb_dial_free(driver->dials[i]);
    }
    rb_batch_free(run->x);
    rb_batch_free(driver->g);
    rb_batch_free(driver->lazy.v);
    rb_draws_clear(&driver->draws);
    free(driver->state);
    free(driver->scratch);
    free(driver->points);
    free(driver);
}

rb_status rb_driver_step(rb_driver *driver, rb_error *error) {
    rb_run *run = &driver->run;
    run->step = driver->given_step;
    run->landmark = false;
    for (size_t i = 0; i < RB_SETTINGS && driver->has_dials; i++) {
        const rb_lanes *origin = i == RB_MOMENTUM ? &run->origin : NULL;
        if (driver->dials[i] && rb_dial_read(driver->dials[i], run->t, origin, &run->setting[i], error)) {
            return error->status;
        }
    }
    driver->method->step(run, driver->state);
    run->t++;
    return RB_OK;
}

rb_status rb_run_step(rb_run *run, rb_error *error) {
    rb_status status = rb_driver_step(rb_driver_of(run), error);
    rb_driver_show_iterate(rb_driver_of(run));
    return status;
}

bool rb_run_is_adaptive(const rb_run *run) {
    return rb_driver_of(run)->adaptive;
}
