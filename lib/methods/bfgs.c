/* GSL's vector_bfgs2, with Fletcher's line search. A step is one iteration, whatever it costs. */
#include <gsl/gsl_multimin.h>

#include "methods/methods.h"

typedef struct minimiser {
    gsl_multimin_function_fdf function;
    gsl_multimin_fdfminimizer *solver;
    bool stuck;
} minimiser;

static const rb_batch *as_batch(rb_run *run, const gsl_vector *x) {
    gsl_vector_view trial = gsl_vector_view_array(run->vectors[0]->data, x->size);
    if (!gsl_vector_equal(&trial.vector, x)) {
        rb_set_lane(run->vectors[0], 0, x->data);
    }
    return run->vectors[0];
}

static double value(const gsl_vector *x, void *run) {
    return (*rb_value(run, as_batch(run, x)))[0];
}

static void gradient(const gsl_vector *x, void *run, gsl_vector *g) {
    rb_get_lane(rb_gradient(run, as_batch(run, x)), 0, g->data);
}

static void both(const gsl_vector *x, void *run, double *f, gsl_vector *g) {
    gradient(x, run, g);
    *f = value(x, run);
}

static rb_status start(rb_run *run, void *state, rb_error *error) {
    minimiser *own = state;
    size_t d = run->x->dimension;
    gsl_vector_view x = gsl_vector_view_array(rb_coordinates(run, run->x), d);
    own->function = (gsl_multimin_function_fdf){value, gradient, both, d, run};
    own->solver = gsl_multimin_fdfminimizer_alloc(gsl_multimin_fdfminimizer_vector_bfgs2, d);
    if (!own->solver) {
        return rb_fail(error, RB_FAILURE, "out of memory for BFGS in %zu dimensions", d);
    }
    own->stuck = gsl_multimin_fdfminimizer_set(own->solver, &own->function, &x.vector, run->step[0], 0.1);
    return RB_OK;
}

static void step(rb_run *run, void *state) {
    minimiser *own = state;
    own->stuck = own->stuck || gsl_multimin_fdfminimizer_iterate(own->solver) || !isfinite(own->solver->f);
    if (!own->stuck) {
        rb_set_lane(run->x, 0, own->solver->x->data);
    }
}

static void stop(void *state) {
    gsl_multimin_fdfminimizer_free(((minimiser *)state)->solver);
}

const rb_method rb_bfgs = {
    .name = "bfgs",
    .summary = "GSL's BFGS, with its line search",
    .flags = RB_ISOTROPIC | RB_SINGLE,
    .settings = {[RB_STEP] = {"step", "1", "the length of the first step to try", RB_POSITIVE}},
    .vectors = 1,
    .state_size = sizeof(minimiser),
    .start = start,
    .step = step,
    .stop = stop,
};
