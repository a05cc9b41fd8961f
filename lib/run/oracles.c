/* All that a method may ask of a problem. */
#include <ratebench/method.h>

#include "kernels/kernels.h"
#include "run/driver.h"

void rb_driver_evaluate(rb_driver *driver, const rb_batch *x, bool gradient) {
    bool same_point = driver->where == x && driver->version == x->version;
    if (same_point && driver->has_gradient >= gradient) {
        return;
    }
    rb_query query = {x, &driver->f, gradient ? driver->g : NULL, driver->scratch, driver->job->threads};
    rb_problem_evaluate(driver->job->problem, &query);
    driver->g->version++;
    driver->where = x;
    driver->version = x->version;
    driver->has_gradient = gradient;
    driver->charged &= same_point;
}

static rb_driver *ask(rb_run *run, const rb_batch *x, bool gradient) {
    rb_driver *driver = rb_driver_of(run);
    rb_driver_evaluate(driver, x, gradient);
    if (!driver->charged) {
        rb_charge(run, 1);
    }
    driver->charged = true;
    return driver;
}

const rb_batch *rb_gradient(rb_run *run, const rb_batch *x) {
    rb_driver_of(run)->reads_iterate |= x == run->x;
    return ask(run, x, true)->g;
}

const rb_lanes *rb_value(rb_run *run, const rb_batch *x) {
    rb_driver_of(run)->adaptive = true;
    return &ask(run, x, false)->f;
}

void rb_charge(rb_run *run, double passes) {
    run->passes += passes;
}

void rb_dot_into(rb_run *run, rb_lanes *out, const rb_batch *x, const rb_batch *y) {
    rb_driver_of(run)->adaptive = true;
    *out = rb_all(0);
    rb_kernel()->dot(out, x->data, y->data, x->dimension, x->width);
}

double *rb_coordinates(rb_run *run, rb_batch *x) {
    rb_driver_of(run)->adaptive = true;
    x->version++;
    return x->data;
}

static RB_OUT_OF_LINE void project(rb_driver *driver, const rb_constraint *set, rb_batch *x) {
    size_t stride = rb_padded(x->dimension);
    double *scratch = driver->points, *points = scratch + stride;
    rb_kernel()->take_apart(points, stride, x);
    RB_EACH_LANE (k, x) {
        set->type->project(set, points + k * stride, scratch);
    }
    rb_kernel()->put_together(x, points, stride);
}

void rb_prox_by(rb_run *run, rb_batch *x, const rb_lanes *eta) {
    const rb_problem *problem = run->problem;
    const rb_constraint *set = problem->constraint;
    if (problem->oracles->prox) {
        problem->oracles->prox(problem, x, eta);
        x->version++;
        return;
    }
    if (problem->l1 > 0 && !(set && set->type == &rb_simplex)) {
        /* Thresholding then projecting is the joint proximal map on every set that we have; on the simplex
         * the l1 term is constant. */
        rb_lanes threshold = *eta * problem->l1;
        rb_kernel()->soft_threshold(x->data, &threshold, x->dimension, x->width);
        x->version++;
    }
    if (set) {
        project(rb_driver_of(run), set, x);
    }
}

void rb_linear_minimiser(rb_run *run, rb_batch *out, const rb_batch *g) {
    const rb_constraint *set = run->problem->constraint;
    size_t stride = rb_padded(g->dimension);
    double *vertices = rb_driver_of(run)->points, *slopes = vertices + stride;
    rb_kernel()->take_apart(slopes, stride, g);
    RB_EACH_LANE (k, g) {
        set->type->minimise(set, slopes + k * stride, vertices + k * stride); /* over the slope before it */
    }
    rb_kernel()->put_together(out, vertices, stride);
}
