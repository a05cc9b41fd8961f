#include "theory/inequalities.h"

#include <cblas.h>

#include "problems/analytic.h"

/* What the inequalities say about two points x and y. */
typedef struct pair {
    double distance;
    double from, to; /* g(x)·(y − x) and g(y)·(y − x) */
    double rise;     /* f(y) − f(x) */
    double noise;    /* of any of these three */
} pair;

static pair pair_of(const rb_probe *probe, const rb_sample *x, const rb_sample *y) {
    pair p = {.distance = rb_distance(x->x, y->x, probe->d), .rise = y->f - x->f};
    for (size_t j = 0; j < probe->d; j++) {
        p.from += x->g[j] * (y->x[j] - x->x[j]);
        p.to += y->g[j] * (y->x[j] - x->x[j]);
    }
    p.noise = x->f_noise + y->f_noise + (x->g_noise + y->g_noise) * p.distance;
    return p;
}

static pair under_test(const rb_probe *probe) {
    return pair_of(probe, &probe->a, &probe->b);
}

/* Puts probe->c this share of the way from x to y. */
static void place_between(rb_probe *probe, double share) {
    for (size_t j = 0; j < probe->d; j++) {
        probe->c.x[j] = probe->a.x[j] + share * (probe->b.x[j] - probe->a.x[j]);
    }
    rb_probe_place(probe, &probe->c, probe->c.x, 0, NULL);
}

static void judge_pair(rb_probe *probe, const char *small_name, double small, const char *large_name,
                       double large, double noise) {
    rb_probe_judge(probe, (rb_instance){small, large, noise, small_name, large_name, .of_pair = true});
}

void rb_test_convexity(rb_probe *probe) {
    static const char *const names[] = {"f - its chord, a quarter of the way from x to y,",
                                        "f - its chord, half way from x to y,",
                                        "f - its chord, three quarters of the way from x to y,"};
    size_t quarter = gsl_rng_uniform_int(probe->random, 3);
    double w = (double)(quarter + 1) / 4;
    place_between(probe, w);
    judge_pair(probe, names[quarter], probe->c.f - ((1 - w) * probe->a.f + w * probe->b.f), NULL, 0,
               probe->a.f_noise + probe->b.f_noise + probe->c.f_noise);
}

void rb_test_first_order_lower(rb_probe *probe) {
    pair p = under_test(probe);
    judge_pair(probe, "f(x) + g(x).(y - x) - f(y)", p.from - p.rise, NULL, 0, p.noise);
}

void rb_test_monotone_gradient(rb_probe *probe) {
    pair p = under_test(probe);
    judge_pair(probe, "-(g(x) - g(y)).(x - y)", p.from - p.to, NULL, 0, p.noise);
}

/* The mean of v·∇²f·v along a segment with direction v is a bound on the least eigenvalue somewhere on it. */
void rb_test_hessian(rb_probe *probe) {
    pair p = under_test(probe);
    double square = p.distance * p.distance;
    if (square > 0) {
        judge_pair(probe, "minus the mean second derivative from x to y", (p.from - p.to) / square, NULL, 0,
                   p.noise / square);
    }
}

void rb_test_strong_convexity(rb_probe *probe) {
    pair p = under_test(probe);
    judge_pair(probe, "mu |x - y|^2/2", probe->facts->mu * p.distance * p.distance / 2,
               "f(y) - f(x) - g(x).(y - x)", p.rise - p.from, p.noise);
}

void rb_test_lipschitz(rb_probe *probe) {
    pair p = under_test(probe);
    judge_pair(probe, "|f(x) - f(y)|", fabs(p.rise), "G |x - y|", probe->facts->G * p.distance, p.noise);
}

void rb_test_bounded_gradient(rb_probe *probe) {
    const rb_sample *x = &probe->a;
    rb_probe_judge(probe, (rb_instance){x->slope, probe->facts->G, x->g_noise, "|g(x)|", "G"});
    if (probe->facts->G_max < probe->facts->G && probe->facts->G == probe->problem->facts.G) {
        rb_probe_judge(probe, (rb_instance){rb_largest_entry(x->g, probe->d), probe->facts->G_max, x->g_noise,
                                            "the largest entry of g(x)", "G_max"});
    }
}

void rb_test_smooth(rb_probe *probe) {
    const rb_sample *x = &probe->a, *y = &probe->b;
    judge_pair(probe, "|g(x) - g(y)|", rb_distance(x->g, y->g, probe->d), "beta |x - y|",
               probe->facts->beta * rb_distance(x->x, y->x, probe->d), x->g_noise + y->g_noise);
}

void rb_test_quadratic_upper(rb_probe *probe) {
    pair p = under_test(probe);
    judge_pair(probe, "|f(y) - f(x) - g(x).(y - x)|", fabs(p.rise - p.from), "beta |x - y|^2/2",
               probe->facts->beta * p.distance * p.distance / 2, p.noise);
}

void rb_test_quadratic(rb_probe *probe) {
    pair p = under_test(probe);
    judge_pair(probe, "|f(y) - f(x) - (g(x) + g(y)).(y - x)/2|", fabs(p.rise - (p.from + p.to) / 2), NULL, 0,
               p.noise);
}

/* Over a short step, the slope of the chord lies between the gradient's slopes at its ends, even across a
 * kink. Curvature can break that by an amount that shrinks with the step; the error of a wrong gradient
 * stays. */
void rb_test_gradient(rb_probe *probe) {
    double distance = under_test(probe).distance, beta = fmax(probe->problem->facts.beta, 0);
    double least = INFINITY, largest = 0, noise = 0;
    for (int k = 0; k < 3 && distance > 0 && least > noise; k++) {
        place_between(probe, 1e-4 * probe->length / pow(16, k) / distance);
        pair p = pair_of(probe, &probe->a, &probe->c);
        double outside = fmax(fmin(p.from, p.to) - p.rise, p.rise - fmax(p.from, p.to)) / p.distance;
        least = outside >= least ? least : outside;
        largest = fmax(largest, outside);
        noise = p.noise / p.distance + beta * p.distance;
    }
    if (distance > 0) {
        judge_pair(probe, "the error of the gradient against finite differences, from x towards y,",
                   least < largest / 4 ? 0 : least, NULL, 0, noise);
    }
}

void rb_test_minimum(rb_probe *probe) {
    const rb_problem *problem = probe->problem;
    double f = probe->a.f + problem->offset + problem->l1 * cblas_dasum((int)probe->d, probe->a.x, 1);
    rb_probe_judge(probe, (rb_instance){probe->facts->f_star_low - f, 0,
                                        probe->a.f_noise + 16 * DBL_EPSILON * fabs(f), "f* - f(x)"});
}
