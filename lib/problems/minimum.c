#include "problems/minimum.h"

#include <cblas.h>
#include <glib.h>

#include "problems/analytic.h"

/* The multiplications that one search may take. */
static const double budget = 2e10;

/* The minimiser that a search has left in the problem. */
typedef struct optimum {
    double f, f_low, x_error;
    double slope; /* the norm of a subgradient near it */
} optimum;

/* Nesterov's method, for a fixed number of steps: the oracle may be a plug-in's, and not yet verified. Then f
 * − f* ≤ ‖g‖²/2μ and ‖x − x*‖ ≤ ‖g‖/μ. */
static optimum accelerate(rb_problem *problem, double *work, double *scratch) {
    int d = (int)problem->dimension;
    double beta = problem->facts.beta, mu = problem->facts.mu, root = sqrt(beta / mu);
    double momentum = (root - 1) / (root + 1), *x = work, *y = x + d, *g = y + d;
    cblas_dcopy(d, problem->start, 1, x, 1);
    cblas_dcopy(d, problem->start, 1, y, 1);
    optimum best = {.f = NAN, .slope = INFINITY};
    size_t steps = (size_t)fmin(100 * root, budget / (problem->cost + 100));
    for (size_t t = 0; t < steps && best.slope > 0; t++) {
        double f = rb_problem_at(problem, y, g, scratch), slope = cblas_dnrm2(d, g, 1);
        if (slope < best.slope) {
            best = (optimum){.f = f, .slope = slope};
            cblas_dcopy(d, y, 1, problem->minimiser, 1);
        }
        for (int j = 0; j < d; j++) {
            double next = y[j] - g[j] / beta;
            y[j] = next + momentum * (next - x[j]);
            x[j] = next;
        }
    }
    best.x_error = (best.slope + 4 * DBL_EPSILON * beta * cblas_dnrm2(d, problem->minimiser, 1)) / mu;
    best.f_low = best.f - mu * best.x_error * best.x_error / 2;
    return best;
}

static double ellipsoid_steps(double d) {
    return 100 * d * (d + 1); /* each shrinks the mean axis by exp(−1/(2d(d + 1))) or more */
}

/* The ellipsoid method, from the ball of this radius round the start. {c + Lu : ‖u‖ ≤ 1} keeps the best
 * points of the ball, so f(c) − ‖Lᵀg‖ bounds f there. If it ends strictly inside the ball, they are the best
 * of all. */
static optimum cut(rb_problem *problem, double radius, double *work, double *scratch) {
    int d = (int)problem->dimension;
    double *c = problem->minimiser, *g = work, *p = g + d, *axis = p + d, *L = axis + d;
    double along = d / (d + 1.0), across = d > 1 ? d / sqrt(d * d - 1.0) : along;
    cblas_dcopy(d, problem->start, 1, c, 1);
    for (int k = 0; k < d * d; k++) {
        L[k] = k % (d + 1) ? 0 : radius;
    }
    optimum found = {.f_low = -INFINITY};
    for (size_t t = 0;; t++) {
        found.f = rb_problem_at(problem, c, g, scratch);
        found.slope = cblas_dnrm2(d, g, 1);
        if (found.slope == 0) {
            return (optimum){found.f, found.f};
        }
        cblas_dgemv(CblasRowMajor, CblasTrans, d, d, 1, L, d, g, 1, 0, p, 1);
        double width = cblas_dnrm2(d, p, 1);
        found.f_low = fmax(found.f_low, found.f - width);
        /* A thinner cut would be lost in the rounding of c. */
        bool resolved = width > 64 * d * DBL_EPSILON * found.slope * cblas_dnrm2(d, c, 1);
        if (!resolved || (double)t >= ellipsoid_steps(d)) {
            break;
        }
        cblas_dgemv(CblasRowMajor, CblasNoTrans, d, d, 1 / width, L, d, p, 1, 0, axis, 1);
        cblas_daxpy(d, -1.0 / (d + 1), axis, 1, c, 1);
        cblas_dscal(d * d, across, L, 1);
        cblas_dger(CblasRowMajor, d, d, (along - across) / width, axis, 1, p, 1, L, d);
    }
    found.x_error = cblas_dnrm2(d * d, L, 1);
    bool inside = rb_distance(c, problem->start, problem->dimension) + found.x_error < radius;
    return inside ? found : (optimum){.f = NAN};
}

static optimum cut_wider_and_wider(rb_problem *problem, double *work, double *scratch) {
    double radius = 10 * fmax(1, rb_norm_up(problem->start, problem->dimension));
    optimum found = {.f = NAN};
    for (int tries = 0; tries < 4 && isnan(found.f); tries++) {
        found = cut(problem, radius * pow(1000, tries), work, scratch);
    }
    return found;
}

static void record(rb_problem *problem, optimum found) {
    rb_facts *facts = &problem->facts;
    double size = fmax(facts->f_size, 0) + fabs(found.f) +
                  found.slope * rb_norm_up(problem->minimiser, problem->dimension);
    facts->x_error = found.x_error;
    facts->f_size = size;
    if (isnan(facts->f_star)) {
        facts->f_star = found.f + problem->offset;
        facts->f_star_low = fmin(found.f, found.f_low) + problem->offset - 4 * DBL_EPSILON * size;
    }
}

static rb_status give_up(rb_facts *facts, const char *why) {
    g_snprintf(facts->remark, sizeof facts->remark, "%s is unknown: %s", isnan(facts->f_star) ? "f*" : "R",
               why);
    return RB_OK;
}

rb_status rb_find_minimum(rb_problem *problem, rb_error *error) {
    rb_facts *facts = &problem->facts;
    if (problem->constraint || !isnan(facts->x_error)) {
        return RB_OK;
    }
    if (!(facts->traits & RB_CONVEX)) {
        return give_up(facts, "the function is not known to be convex");
    }
    size_t d = problem->dimension;
    bool can_cut = ellipsoid_steps(facts->d) * (4 * facts->d * facts->d + problem->cost) <= budget;
    bool accelerates = facts->mu > 0 && (facts->beta / facts->mu <= 1e8 || (facts->beta > 0 && !can_cut));
    if (!accelerates && !can_cut) {
        return give_up(facts, "without both beta and mu, only small problems can be certified");
    }
    double *work = rb_allocate(accelerates ? 3 * d : (3 + d) * d, sizeof(double), error);
    double *scratch = work ? rb_problem_scratch(problem, 1, error) : NULL;
    if (!scratch) {
        free(work);
        return error->status;
    }
    optimum found =
        accelerates ? accelerate(problem, work, scratch) : cut_wider_and_wider(problem, work, scratch);
    free(work);
    free(scratch);
    if (!isfinite(found.f)) {
        return give_up(facts, "no single minimiser was found; there may be none, or many");
    }
    record(problem, found);
    return RB_OK;
}
