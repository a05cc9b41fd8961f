/* Putting all that a problem states through the sampled checks. */
#include <ratebench/property.h>

#include <cblas.h>
#include <glib.h>

#include "problems/analytic.h"
#include "theory/probe.h"

/* The minimiser must attain f*, and lie within R of the start. */
static rb_status verify_minimiser(const rb_problem *problem, rb_error *error) {
    const rb_facts *facts = &problem->facts;
    double distance = rb_distance(problem->start, problem->minimiser, problem->dimension);
    if (distance > facts->R * (1 + RB_TIGHT)) {
        return rb_fail(error, RB_BAD_INPUT, "its R is wrong: the start is %.9g from the minimiser, not %.9g",
                       distance, facts->R);
    }
    rb_probe probe;
    rb_status status = rb_probe_open(&probe, problem, facts, 0, NULL, error);
    if (status == RB_OK) {
        rb_probe_place(&probe, &probe.a, problem->minimiser, 0, NULL);
        double f = probe.a.f + problem->offset + problem->l1 * cblas_dasum((int)probe.d, probe.a.x, 1);
        double allowed = probe.a.f_noise + RB_TIGHT * fabs(f) + probe.a.slope * fmax(facts->x_error, 0);
        if (!(fabs(f - facts->f_star) <= allowed)) {
            status = rb_fail(error, RB_BAD_INPUT, "its f* is wrong: f is %.12g at the minimiser, not %.12g",
                             f, facts->f_star);
        }
    }
    rb_probe_close(&probe);
    return status;
}

rb_status rb_problem_verify(const rb_problem *problem, rb_error *error) {
    /* The gradient comes first, as a wrong one would make the others fail for the wrong reason. */
    static const struct statement {
        const char *property, *fault;
        uint64_t traits;
    } statements[] = {
        {"gradient", "its gradient is wrong"},
        {"first-order-lower", "it is not convex", RB_CONVEX},
        {"quadratic", "it is not quadratic", RB_QUADRATIC},
        {"smooth", "its beta is too small"},
        {"strong-convexity", "its mu is too large"},
        {"bounded-gradient", "its G is too small"},
        {"minimum", "its f* is not the minimum"},
    };
    const rb_facts *facts = &problem->facts;
    for (size_t i = 0; i < G_N_ELEMENTS(statements); i++) {
        const struct statement *statement = &statements[i];
        if ((facts->traits & statement->traits) != statement->traits) {
            continue;
        }
        rb_finding finding;
        if (rb_check_property(rb_property_named(statement->property, error), problem, facts, 0, &finding,
                              error)) {
            return error->status;
        }
        if (finding.verdict > RB_HOLDS) {
            return rb_fail(error, RB_BAD_INPUT, "%s: %s",
                           finding.verdict == RB_VIOLATED ? statement->fault : "it cannot be checked",
                           finding.reason);
        }
    }
    bool has_minimiser = !isnan(facts->R) && !isnan(facts->x_error) && !problem->oracles->prox;
    return has_minimiser ? verify_minimiser(problem, error) : RB_OK;
}
