/* A function through points (xᵢ, gᵢ, fᵢ) that lies in its class by construction, whatever the numbers are.
 *
 * Smooth classes: μ‖x‖²/2 + (β − μ)·M(x), where M is the envelope of envelope.h over the (zᵢ, cᵢ) of
 * formulate.c. A convex class adds the point (0, 0) and raises every cᵢ to 0, which makes 0 the minimiser.
 * Without convexity μ = −β, and Jensen's inequality puts the minimiser at one of the 2zᵢ.
 *
 * Lipschitz: the largest of 0 and the pieces gᵢ·x − cᵢ, with cᵢ = max(0, gᵢ·xᵢ − fᵢ). */
#include "worst_case/interpolant.h"

#include <glib.h>

#include "worst_case/envelope.h"

enum { MOST_POINTS = 5000 };

const char *const rb_function_classes[] = {"smooth-convex", "smooth-strongly-convex", "smooth",
                                           "lipschitz-convex", NULL};

typedef struct interpolant {
    rb_hull hull; /* for a Lipschitz function, z holds the slopes */
    wide beta, mu, minimum;
    wide storage[];
} interpolant;

static double smooth_at(const rb_problem *problem, const double *x, double *g, double *scratch) {
    const interpolant *f = problem->state;
    wide *gradient = (wide *)(scratch + (uintptr_t)scratch / sizeof(double) % 2);
    wide value = (f->beta - f->mu) * rb_envelope(&f->hull, x, gradient, gradient + problem->dimension);
    for (size_t j = 0; j < problem->dimension; j++) {
        value += f->mu * x[j] * x[j] / 2;
        g[j] = (double)(f->mu * x[j] + (f->beta - f->mu) * gradient[j]);
    }
    return (double)(value - f->minimum);
}

static double pieces_at(const rb_problem *problem, const double *x, double *g,
                        G_GNUC_UNUSED double *scratch) {
    const rb_hull *pieces = &((const interpolant *)problem->state)->hull;
    size_t d = problem->dimension, best = 0;
    wide largest = -INFINITY;
    for (size_t i = 0; i < pieces->count; i++) {
        wide value = -pieces->c[i];
        for (size_t j = 0; j < d; j++) {
            value += pieces->z[i * d + j] * x[j];
        }
        if (value > largest || isnan(value)) {
            largest = value;
            best = i;
        }
    }
    for (size_t j = 0; j < d; j++) {
        g[j] = (double)pieces->z[best * d + j];
    }
    return (double)largest;
}

static void read_row(const rb_data *points, size_t i, double *row) {
    if (!points->starts) {
        memcpy(row, points->values + i * points->stride, points->columns * sizeof(double));
        return;
    }
    memset(row, 0, points->columns * sizeof(double));
    for (size_t p = points->starts[i]; p < points->starts[i + 1]; p++) {
        row[points->indices[p]] = points->values[p];
    }
}

/* Returns f − ‖g‖²/2β where μ = −β. The least of these is the minimum. */
static wide set_smooth_point(interpolant *f, size_t i, const double *x, const double *g, double value) {
    size_t d = f->hull.dimension;
    wide c = value / (f->beta - f->mu), floor = 0;
    for (size_t j = 0; j < d; j++) {
        wide e = (g[j] - f->mu * x[j]) / (f->beta - f->mu), z = x[j] - e;
        c -= (f->mu / (f->beta - f->mu) * x[j] * x[j] + e * e) / 2;
        floor -= z * z;
        f->hull.z[i * d + j] = z;
    }
    f->hull.c[i] = f->mu < 0 ? c : fmaxl(c, 0);
    return f->beta * (2 * c + floor);
}

static void set_piece(interpolant *f, size_t i, const double *x, const double *g, double value) {
    wide c = -value;
    for (size_t j = 0; j < f->hull.dimension; j++) {
        c += (wide)g[j] * x[j];
        f->hull.z[i * f->hull.dimension + j] = g[j];
    }
    f->hull.c[i] = fmaxl(c, 0);
}

static rb_status set_points(rb_problem *problem, const rb_terms *terms, const rb_data *points,
                            rb_error *error) {
    interpolant *f = problem->state;
    size_t d = problem->dimension;
    g_autofree double *row = g_new(double, 2 * d);
    for (size_t i = 0; i < points->rows; i++) {
        read_row(points, i, row);
        if (i == 0) {
            memcpy(problem->start, row, d * sizeof(double));
        }
        if (terms->family == RB_LIPSCHITZ_CLASS) {
            if (rb_norm_up(row + d, d) > terms->facts.G) {
                return rb_fail(error, RB_BAD_INPUT,
                               "the gradient in row %zu has norm %.17g; raise 'G' to that", i + 1,
                               rb_norm_up(row + d, d));
            }
            set_piece(f, i, row, row + d, points->labels[i]);
        } else if (f->mu < f->beta) {
            wide floor = set_smooth_point(f, i, row, row + d, points->labels[i]);
            if (f->mu < 0 && (i == 0 || floor < f->minimum)) {
                f->minimum = floor;
                for (size_t j = 0; j < d; j++) {
                    problem->minimiser[j] = (double)(2 * f->hull.z[i * d + j]);
                }
            }
        }
    }
    if (rb_norm_up(problem->start, d) > terms->facts.R) {
        return rb_fail(error, RB_BAD_INPUT, "the first point has norm %.17g; raise 'R' to that",
                       rb_norm_up(problem->start, d));
    }
    return RB_OK;
}

rb_problem *rb_interpolant_new(const rb_terms *terms, const rb_data *points, rb_error *error) {
    static const rb_oracles smooth = {.at_point = smooth_at, .free_state = free};
    static const rb_oracles pieces = {.at_point = pieces_at, .free_state = free};
    bool convex = terms->family != RB_SMOOTH_CLASS, lipschitz = terms->family == RB_LIPSCHITZ_CLASS;
    size_t d = points->columns / 2, count = points->rows + convex;
    rb_problem *problem = rb_analytic_new(lipschitz ? &pieces : &smooth,
                                          sizeof(interpolant) + count * (d + 1) * sizeof(wide), d, error);
    if (!problem) {
        return NULL;
    }
    interpolant *f = problem->state;
    f->hull = (rb_hull){.count = count, .dimension = d, .z = f->storage, .c = f->storage + count * d};
    f->beta = terms->facts.beta;
    f->mu = convex ? terms->facts.mu : -f->beta;
    if (set_points(problem, terms, points, error)) {
        return rb_abandon(problem);
    }
    problem->scratch =
        lipschitz ? 0 : (d + rb_envelope_scratch(&f->hull)) * sizeof(wide) / sizeof(double) + 1;
    problem->cost = 20.0 * count * d;
    rb_set_optimum(problem, 0);
    rb_state_class(terms, &problem->facts);
    problem->facts.f_size = convex ? 0 : terms->facts.gap0;
    return problem;
}

rb_question rb_question_from(const rb_values *values) {
    return (rb_question){.class_name = rb_word(values, "class"),
                         .beta = rb_number(values, "beta"),
                         .mu = rb_number(values, "mu"),
                         .G = rb_number(values, "G"),
                         .R = rb_number(values, "R"),
                         .gap0 = rb_number(values, "gap0")};
}

static rb_problem *build(const rb_request *request, rb_error *error) {
    const rb_data *points = request->data;
    rb_question question = rb_question_from(request->values);
    rb_terms terms;
    if (!points || !points->rows || !points->columns || points->columns % 2) {
        rb_fail(
            error, RB_BAD_INPUT,
            "interpolant needs 'data': a table whose rows hold a point, the gradient there, and the value");
        return NULL;
    }
    if (points->rows > MOST_POINTS || points->columns / 2 > MOST_POINTS) {
        rb_fail(error, RB_BAD_INPUT, "interpolant is limited to %d points and dimensions", MOST_POINTS);
        return NULL;
    }
    return rb_terms_of(&question, &terms, error) ? NULL : rb_interpolant_new(&terms, points, error);
}

const rb_problem_type rb_interpolant = {
    .name = "interpolant",
    .summary = "A function of a class through the points of a table, as 'worst-case -o' writes it",
    .flags = RB_READS_DATA,
    .parameters = {RB_CLASS_PARAMETERS},
    .build = build,
};
