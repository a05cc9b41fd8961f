/* The means to test a property of a function: points to try, their rounding errors, and the evidence. */
#pragma once

#include <gsl/gsl_rng.h>

#include <ratebench/property.h>

/* A point with f and a subgradient, and how much rounding may have changed them. */
typedef struct rb_sample {
    double *x, *g;
    double f, slope; /* slope = ‖g‖ */
    double f_noise, g_noise;
} rb_sample;

typedef struct rb_probe {
    const rb_problem *problem;
    const rb_facts *facts; /* those under test */
    size_t d;
    gsl_rng *random;
    bool in_set;   /* points are projected on the problem's constraint */
    double length; /* the problem's own scale of distance */
    double extent; /* how far from 0 the start and the minimiser may lie */
    double slope;  /* the norm of a typical gradient */

    rb_sample a, b, c; /* the pair under test, and a third for the test's own use */
    double *direction, *spare;
    double *basis; /* room for basis_size directions */
    size_t basis_size;
    double *scratch;

    rb_finding *finding;
    double strongest; /* the clearest violation so far, in units of its rounding error */
    size_t undefined; /* comparisons that were left out because f was not finite */
} rb_probe;

/* rb_probe_close is due even on failure. */
rb_status rb_probe_open(rb_probe *probe, const rb_problem *problem, const rb_facts *facts, uint64_t seed,
                        rb_finding *finding, rb_error *error);
void rb_probe_close(rb_probe *probe);

/* How often something that takes this many evaluations can be afforded, from `least` to `most`. */
size_t rb_probe_afford(const rb_probe *probe, double evaluations, size_t least, size_t most);

/* Moves a sample to origin + distance·direction, and evaluates it. `direction` may be NULL. */
void rb_probe_place(rb_probe *probe, rb_sample *sample, const double *origin, double distance,
                    const double *direction);

/* A number from 10^low to 10^high, uniform in its logarithm. */
double rb_probe_magnitude(rb_probe *probe, double low, double high);

/* Makes probe->direction a random unit vector, and returns it. */
const double *rb_probe_direction(rb_probe *probe);

/* The start, the minimiser where it is known, 0, and then points between the first two. */
const double *rb_probe_landmark(rb_probe *probe, size_t number);

/* Scales v to norm 1, and returns whether it could. */
bool rb_normalise(double *v, size_t d);

/* Estimates the directions of least and of most curvature at probe->a, from gradients at this distance, and
 * leaves them in probe->direction and probe->spare. It overwrites probe->b. */
void rb_probe_curvature(rb_probe *probe, double distance);

/* One instance of "small ≤ large", which rounding may break by `noise`. Its witness is x = probe->a, with
 * y = probe->b if `of_pair`. */
typedef struct rb_instance {
    double small, large, noise;
    const char *small_name, *large_name; /* large_name is NULL where the large side is 0 */
    bool of_pair;
} rb_instance;

void rb_probe_judge(rb_probe *probe, rb_instance instance);
