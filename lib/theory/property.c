#include <ratebench/property.h>

#include <glib.h>

#include "problems/parts.h"
#include "theory/inequalities.h"

typedef enum need { NOTHING, BETA, MU, GLOBAL_G, LOWER_BOUND, SET } need;

typedef struct rb_sampler {
    rb_pair_test *test;
    need needs;
    bool in_set;                     /* the property speaks only of feasible points */
    void (*search)(rb_probe *probe); /* in place of trying `test` on pairs */
    const char *combinator;          /* in place of both: tests what this type has carried over */
} rb_sampler;

/* Why a property does not apply, or NULL. */
static const char *lacking(need needs, const rb_problem *problem, const rb_facts *facts) {
    switch (needs) {
    case BETA:
        return isnan(facts->beta) ? "the problem has no beta" : NULL;
    case MU:
        return facts->mu > 0 ? NULL : "the problem has no positive mu";
    case GLOBAL_G:
        return isnan(facts->G)              ? "the problem has no G"
               : facts->traits & RB_LOCAL_G ? "the problem's G holds only along a run"
                                            : NULL;
    case LOWER_BOUND:
        return isnan(facts->f_star_low) ? "the problem has no known f*"
               : (facts->traits & RB_INEQUALITIES) || problem->oracles->prox
                   ? "feasible points of the problem cannot be drawn"
                   : NULL;
    case SET:
        return problem->constraint ? NULL : "the problem has no constraint with a projection";
    default:
        return NULL;
    }
}

/* Puts probe->a at or near a landmark, and returns a distance on the scale of its neighbourhood. */
static double draw_point(rb_probe *probe, size_t number) {
    double radius = probe->length * rb_probe_magnitude(probe, number % 2 ? -7 : -1, 1);
    bool on_landmark = gsl_rng_uniform_int(probe->random, 8) == 0;
    const double *direction = rb_probe_direction(probe);
    rb_probe_place(probe, &probe->a, rb_probe_landmark(probe, number % 5), on_landmark ? 0 : radius,
                   direction);
    return radius * rb_probe_magnitude(probe, -2, 0.5);
}

static void try_random_pairs(rb_probe *probe, rb_pair_test *test) {
    for (size_t k = rb_probe_afford(probe, 3, 20, 2000); k-- > 0;) {
        double distance = draw_point(probe, k);
        rb_probe_place(probe, &probe->b, probe->a.x, distance, rb_probe_direction(probe));
        test(probe);
    }
}

/* Random directions miss the extremes of curvature once there are many variables. */
static void try_extreme_curvatures(rb_probe *probe, rb_pair_test *test) {
    size_t rounds = rb_probe_afford(probe, (double)probe->basis_size, 3, 24);
    for (size_t k = 0; k < rounds; k++) {
        double distance = 1e-3 * probe->length;
        if (k < 3) {
            rb_probe_place(probe, &probe->a, rb_probe_landmark(probe, k), 0, NULL);
        } else {
            distance = draw_point(probe, k);
        }
        rb_probe_curvature(probe, distance);
        for (int end = 0; end < 4; end++) {
            rb_probe_place(probe, &probe->b, probe->a.x, end < 2 ? distance : 100 * distance,
                           end % 2 ? probe->direction : probe->spare);
            test(probe);
        }
    }
}

/* Uphill, the gradient of a convex function only grows. */
static void try_steepest_ascents(rb_probe *probe, rb_pair_test *test) {
    const int strides = 10;
    for (size_t k = rb_probe_afford(probe, strides, 2, 40); k-- > 0;) {
        double distance = draw_point(probe, k);
        for (int t = 0; t < strides && isnormal(probe->a.slope); t++) {
            rb_probe_place(probe, &probe->b, probe->a.x, distance * pow(2, t) / probe->a.slope, probe->a.g);
            test(probe);
            rb_sample behind = probe->a;
            probe->a = probe->b;
            probe->b = behind;
        }
    }
}

static void try_pairs(rb_probe *probe, const rb_sampler *sampler) {
    probe->in_set = sampler->in_set;
    try_random_pairs(probe, sampler->test);
    try_extreme_curvatures(probe, sampler->test);
    try_steepest_ascents(probe, sampler->test);
}

static const rb_sampler convexity = {rb_test_convexity}, first_order = {rb_test_first_order_lower},
                        smooth = {rb_test_smooth, BETA}, strong = {rb_test_strong_convexity, MU},
                        lipschitz = {rb_test_lipschitz, GLOBAL_G, true};

/* The facts of a combinator are what the closure lemmas promise. */
static void try_carried_facts(rb_probe *probe) {
    if (probe->facts->traits & RB_CONVEX) {
        try_pairs(probe, &convexity);
    }
    const rb_sampler *constants[] = {&lipschitz, &smooth, &strong};
    for (size_t i = 0; i < G_N_ELEMENTS(constants); i++) {
        if (!lacking(constants[i]->needs, probe->problem, probe->facts)) {
            try_pairs(probe, constants[i]);
        }
    }
}

#define SAMPLER(...) (&(const rb_sampler){__VA_ARGS__})

const rb_property rb_properties[] = {
    {"convexity", "f(w x + (1 - w) y) <= w f(x) + (1 - w) f(y)", &convexity},
    {"first-order-lower", "f(y) >= f(x) + g(x).(y - x)", &first_order},
    {"monotone-gradient", "(g(x) - g(y)).(x - y) >= 0", SAMPLER(rb_test_monotone_gradient)},
    {"hessian", "the Hessian has no negative eigenvalue", SAMPLER(rb_test_hessian)},
    {"strong-convexity", "f(y) >= f(x) + g(x).(y - x) + mu |x - y|^2/2", &strong},
    {"lipschitz", "|f(x) - f(y)| <= G |x - y|", &lipschitz},
    {"bounded-gradient", "|g(x)| <= G", SAMPLER(rb_test_bounded_gradient, GLOBAL_G, true)},
    {"smooth", "|g(x) - g(y)| <= beta |x - y|", &smooth},
    {"quadratic-upper", "|f(y) - f(x) - g(x).(y - x)| <= beta |x - y|^2/2",
     SAMPLER(rb_test_quadratic_upper, BETA)},
    {"quadratic", "f(y) - f(x) = (g(x) + g(y)).(y - x)/2", SAMPLER(rb_test_quadratic)},
    {"gradient", "g agrees with finite differences of f", SAMPLER(rb_test_gradient)},
    {"minimum", "f(x) >= f*", SAMPLER(rb_test_minimum, LOWER_BOUND, true)},
    {"local-minima", "every local minimum is global",
     SAMPLER(.in_set = true, .search = rb_search_local_minima)},
    {"convex-set", "the set holds the segment between any two of its points",
     SAMPLER(.needs = SET, .search = rb_search_convex_set)},
    {"projection-nonexpansive", "|P(x) - P(y)| <= |x - y|",
     SAMPLER(.needs = SET, .search = rb_search_projection)},
    {"closure-affine", "f(A x + b) is convex with G |A| and beta |A|^2", SAMPLER(.combinator = "affine")},
    {"closure-sum", "a weighted sum is convex with the weighted sums of G and beta",
     SAMPLER(.combinator = "sum")},
    {"closure-max", "a maximum is convex with the largest G", SAMPLER(.combinator = "max")},
    {"closure-compose", "f1(f2(x)) has G1 G2, and is convex if both are and f1 does not fall",
     SAMPLER(.combinator = "compose")},
    {NULL},
};

static void conclude(const rb_probe *probe) {
    rb_finding *finding = probe->finding;
    if (finding->verdict == RB_VIOLATED) {
        return;
    }
    if (probe->undefined > finding->points) {
        finding->verdict = RB_INCONCLUSIVE;
        g_snprintf(finding->reason, sizeof finding->reason, "f or g is not finite in %zu of %zu trials",
                   probe->undefined, probe->undefined + finding->points);
    } else if (finding->points > 0) {
        finding->verdict = RB_HOLDS;
        g_strlcpy(finding->reason, "no counterexample found", sizeof finding->reason);
    } else {
        g_strlcpy(finding->reason, "the problem is not known to be convex, and has no G or beta",
                  sizeof finding->reason);
    }
}

rb_status rb_check_property(const rb_property *property, const rb_problem *problem, const rb_facts *facts,
                            uint64_t seed, rb_finding *finding, rb_error *error) {
    const rb_sampler *sampler = property->sampler;
    *finding = (rb_finding){.verdict = RB_NOT_APPLICABLE, .worst_ratio = NAN};
    const char *why_not = lacking(sampler->needs, problem, facts);
    if (why_not) {
        g_strlcpy(finding->reason, why_not, sizeof finding->reason);
        return RB_OK;
    }
    if (sampler->combinator && g_strcmp0(rb_combinator_of(problem), sampler->combinator)) {
        g_snprintf(finding->reason, sizeof finding->reason, "the problem is not of type %s",
                   sampler->combinator);
        return RB_OK;
    }
    rb_probe probe;
    rb_status status = rb_probe_open(&probe, problem, facts, seed, finding, error);
    if (status == RB_OK) {
        probe.in_set = sampler->in_set;
        if (sampler->combinator) {
            try_carried_facts(&probe);
        } else if (sampler->search) {
            sampler->search(&probe);
        } else {
            try_pairs(&probe, sampler);
        }
        conclude(&probe);
    }
    rb_probe_close(&probe);
    return status;
}

const rb_property *rb_property_named(const char *name, rb_error *error) {
    const char *names[G_N_ELEMENTS(rb_properties)] = {0};
    for (size_t i = 0; rb_properties[i].name; i++) {
        if (g_ascii_strcasecmp(rb_properties[i].name, name) == 0) {
            return &rb_properties[i];
        }
        names[i] = rb_properties[i].name;
    }
    rb_fail_unknown(error, "property", name, names);
    return NULL;
}
