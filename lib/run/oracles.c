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
        double **point = rb_driver_of(run)->point;
        RB_EACH_LANE (k, x) {
            rb_get_lane(x, k, point[0]);
            set->type->project(set, point[0], point[1]);
            rb_set_lane(x, k, point[0]);
        }
    }
}

void rb_linear_minimiser(rb_run *run, rb_batch *out, const rb_batch *g) {
    const rb_constraint *set = run->problem->constraint;
    double **point = rb_driver_of(run)->point;
    RB_EACH_LANE (k, g) {
        rb_get_lane(g, k, point[0]);
        set->type->minimise(set, point[0], point[1]);
        rb_set_lane(out, k, point[1]);
    }
}
