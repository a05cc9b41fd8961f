#include "theory/probe.h"

#include <glib.h>
#include <gsl/gsl_cblas.h>
#include <gsl/gsl_randist.h>
#include <lapacke.h>

#include "base/random.h"
#include "problems/analytic.h"

enum { LARGEST_BASIS = 32, VECTORS = 8 };

static double first_positive(double a, double b) {
    return a > 0 && isfinite(a) ? a : b;
}

static double norm(const rb_probe *probe, const double *x) {
    return cblas_dnrm2((int)probe->d, x, 1);
}

/* The scales come from the problem's own facts, so that a claim about it cannot change them. */
static void find_scales(rb_probe *probe) {
    const rb_problem *problem = probe->problem;
    double start = norm(probe, problem->start);
    probe->length =
        first_positive(problem->facts.D, first_positive(problem->facts.R, first_positive(start, 1)));
    probe->extent = probe->length + fmax(start, problem->facts.x_size);
    double slope = 0;
    for (int k = 0; k < 4; k++) {
        rb_probe_place(probe, &probe->a, problem->start, k ? probe->length : 0, rb_probe_direction(probe));
        slope = fmax(slope, first_positive(probe->a.slope, 0));
    }
    probe->slope = slope;
}

rb_status rb_probe_open(rb_probe *probe, const rb_problem *problem, const rb_facts *facts, uint64_t seed,
                        rb_finding *finding, rb_error *error) {
    size_t d = problem->dimension, basis_size = MIN(d, CLAMP(20000000 / d, 2, LARGEST_BASIS));
    *probe = (rb_probe){.problem = problem,
                        .facts = facts,
                        .d = d,
                        .random = rb_random_new(seed, RB_FOR_CHECK),
                        .basis_size = basis_size,
                        .finding = finding};
    if (!(probe->basis = rb_allocate((basis_size + VECTORS) * d, sizeof(double), error)) ||
        !(probe->scratch = rb_problem_scratch(problem, 1, error))) {
        return error->status;
    }
    double **vectors[VECTORS] = {&probe->a.x, &probe->a.g, &probe->b.x,       &probe->b.g,
                                 &probe->c.x, &probe->c.g, &probe->direction, &probe->spare};
    for (size_t k = 0; k < VECTORS; k++) {
        *vectors[k] = probe->basis + (basis_size + k) * d;
    }
    find_scales(probe);
    return RB_OK;
}

void rb_probe_close(rb_probe *probe) {
    gsl_rng_free(probe->random);
    free(probe->basis);
    free(probe->scratch);
}

size_t rb_probe_afford(const rb_probe *probe, double evaluations, size_t least, size_t most) {
    const double multiplications = 1e8;
    double each = evaluations * (probe->problem->cost + 100 * (double)probe->d);
    return (size_t)fmin((double)most, fmax((double)least, multiplications / each));
}

void rb_probe_place(rb_probe *probe, rb_sample *sample, const double *origin, double distance,
                    const double *direction) {
    const rb_problem *problem = probe->problem;
    for (size_t j = 0; j < probe->d; j++) {
        sample->x[j] = origin[j] + (direction ? distance * direction[j] : 0);
    }
    if (probe->in_set && problem->constraint) {
        problem->constraint->type->project(problem->constraint, sample->x, sample->g);
    }
    sample->f = rb_problem_at(problem, sample->x, sample->g, probe->scratch);
    sample->slope = norm(probe, sample->g);
    /* The terms of f and g may cancel, so these take their size from the surroundings too. */
    double unit = DBL_EPSILON * (32 + 4 * sqrt((double)probe->d + problem->facts.n));
    double reach = norm(probe, sample->x) + probe->extent;
    double g_size = sample->slope + probe->slope + first_positive(problem->facts.beta, 0) * reach;
    sample->g_noise = unit * g_size;
    sample->f_noise = unit * (fabs(sample->f) + first_positive(problem->facts.f_size, 0) + g_size * reach);
}

double rb_probe_magnitude(rb_probe *probe, double low, double high) {
    return pow(10, gsl_ran_flat(probe->random, low, high));
}

bool rb_normalise(double *v, size_t d) {
    double size = cblas_dnrm2((int)d, v, 1);
    if (!isnormal(size)) {
        return false;
    }
    cblas_dscal((int)d, 1 / size, v, 1);
    return true;
}

static void draw_normal_direction(rb_probe *probe, double *v) {
    do {
        for (size_t j = 0; j < probe->d; j++) {
            v[j] = gsl_ran_gaussian_ziggurat(probe->random, 1);
        }
    } while (!rb_normalise(v, probe->d));
}

/* One in four is an axis, along which a fault in a single coordinate is not diluted. */
const double *rb_probe_direction(rb_probe *probe) {
    if (gsl_rng_uniform_int(probe->random, 4)) {
        draw_normal_direction(probe, probe->direction);
    } else {
        memset(probe->direction, 0, probe->d * sizeof(double));
        size_t axis = gsl_rng_uniform_int(probe->random, probe->d);
        probe->direction[axis] = gsl_rng_uniform_int(probe->random, 2) ? 1 : -1;
    }
    return probe->direction;
}

const double *rb_probe_landmark(rb_probe *probe, size_t number) {
    const rb_problem *problem = probe->problem;
    double from_start = number == 0, from_minimiser = number == 1;
    if (number > 2) {
        from_start = gsl_rng_uniform(probe->random);
        from_minimiser = 1 - from_start;
    }
    for (size_t j = 0; j < probe->d; j++) {
        double minimiser = isnan(problem->facts.R) ? 0 : problem->minimiser[j];
        probe->spare[j] = from_start * problem->start[j] + from_minimiser * minimiser;
    }
    return probe->spare;
}

/* Lanczos's process on differences of gradients. Returns the order of the tridiagonal matrix. */
static int tridiagonalise(rb_probe *probe, double distance, double *diagonal, double *beside) {
    int d = (int)probe->d, order = 0;
    draw_normal_direction(probe, probe->basis);
    for (bool grows = true; grows; order++) {
        double *v = probe->basis + order * probe->d, *change = probe->b.g;
        rb_probe_place(probe, &probe->b, probe->a.x, distance, v);
        cblas_daxpy(d, -1, probe->a.g, 1, change, 1);
        diagonal[order] = cblas_ddot(d, change, 1, v, 1);
        double before = norm(probe, change);
        for (int k = 0; k <= order; k++) {
            const double *earlier = probe->basis + k * probe->d;
            cblas_daxpy(d, -cblas_ddot(d, change, 1, earlier, 1), earlier, 1, change, 1);
        }
        beside[order] = norm(probe, change);
        grows = order + 1 < (int)probe->basis_size && beside[order] > 1e-8 * before &&
                rb_normalise(change, probe->d);
        if (grows) {
            cblas_dcopy(d, change, 1, v + d, 1);
        }
    }
    return order;
}

void rb_probe_curvature(rb_probe *probe, double distance) {
    double diagonal[LARGEST_BASIS], beside[LARGEST_BASIS], vectors[LARGEST_BASIS * LARGEST_BASIS];
    int d = (int)probe->d, order = tridiagonalise(probe, distance, diagonal, beside);
    if (LAPACKE_dstev(LAPACK_COL_MAJOR, 'V', order, diagonal, beside, vectors, order)) {
        order = 1; /* a gradient was not finite: any direction will do */
        vectors[0] = 1;
    }
    cblas_dgemv(CblasColMajor, CblasNoTrans, d, order, 1, probe->basis, d, vectors, 1, 0, probe->direction,
                1);
    cblas_dgemv(CblasColMajor, CblasNoTrans, d, order, 1, probe->basis, d, vectors + (order - 1) * order, 1,
                0, probe->spare, 1);
}

static void append_point(GString *text, const char *name, const double *x, size_t d) {
    const size_t shown = 6;
    g_string_append_printf(text, "%s = (", name);
    for (size_t j = 0; j < MIN(d, shown); j++) {
        g_string_append_printf(text, "%s%.12g", j ? ", " : "", x[j]);
    }
    g_string_append(text, d > shown ? ", ...)" : ")");
}

static void write_witness(const rb_probe *probe, const rb_instance *instance) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s is %.9g, above ", instance->small_name, instance->small);
    if (instance->large_name) {
        g_string_append_printf(text, "%s = ", instance->large_name);
    }
    g_string_append_printf(text, "%.9g, at ", instance->large);
    append_point(text, "x", probe->a.x, probe->d);
    if (instance->of_pair) {
        append_point(text, " and y", probe->b.x, probe->d);
    }
    g_strlcpy(probe->finding->reason, text->str, sizeof probe->finding->reason);
}

void rb_probe_judge(rb_probe *probe, rb_instance instance) {
    rb_finding *finding = probe->finding;
    double allowed = instance.noise + RB_TIGHT * fabs(instance.large),
           excess = instance.small - instance.large;
    if (!isfinite(excess) || !isfinite(allowed)) {
        probe->undefined++;
        return;
    }
    finding->points++;
    bool violated = excess > allowed;
    if (instance.large_name && instance.large > 0 && (violated || instance.noise < 1e-6 * instance.large)) {
        double ratio = instance.small / instance.large;
        finding->worst_ratio = fmax(finding->worst_ratio, violated ? ratio : fmin(ratio, 1));
    }
    if (violated && excess / allowed > probe->strongest) {
        probe->strongest = excess / allowed;
        finding->verdict = RB_VIOLATED;
        write_witness(probe, &instance);
    }
}
