#include "worst_case/points.h"

#include <cblas.h>
#include <math.h>

/* Undoes the change of variables of formulate.c. Without convexity the run may never come near f* = 0, so a
 * last row puts a minimiser in a new direction, far enough off to leave the inequalities of the others true.
 */
static rb_data *points_of(const rb_formulation *formulation, const rb_solution *solution, rb_error *error) {
    const rb_transcript *transcript = formulation->transcript;
    bool apart = transcript->terms.family == RB_SMOOTH_CLASS;
    size_t n = transcript->order, d = n + apart, count = transcript->f.count;
    double q = transcript->terms.q, smoothing = transcript->terms.family != RB_LIPSCHITZ_CLASS, height = 0;
    rb_data *points = rb_data_new_dense(count + apart, 2 * d, error);
    for (size_t i = 0; points && i < count; i++) {
        const rb_site *site = &formulation->f[i];
        const double *z = solution->vectors + site->z * n, *e = solution->vectors + site->e * n;
        double *x = points->values + i * points->stride, *g = x + d;
        points->labels[i] = (1 - q) * solution->f[site->c];
        for (size_t a = 0; a < n; a++) {
            x[a] = z[a] + smoothing * e[a];
            g[a] = q * x[a] + (1 - q) * e[a];
            points->labels[i] += (q * x[a] * x[a] + smoothing * (1 - q) * e[a] * e[a]) / 2;
        }
        height = fmax(height, solution->f[site->c] - cblas_ddot(n, e, 1, z, 1));
    }
    if (points && apart) {
        points->values[count * points->stride + n] = 4 * sqrt(height + 1);
    }
    return points;
}

static rb_data *copy_of(const rb_data *original, rb_error *error) {
    rb_data *points = rb_data_new_dense(original->rows, original->columns, error);
    for (size_t i = 0; points && i < points->rows; i++) {
        cblas_dcopy(points->columns, original->values + i * original->stride, 1,
                    points->values + i * points->stride, 1);
        points->labels[i] = original->labels[i];
    }
    return points;
}

/* The factor by which a smooth function must shrink to meet the class's condition on the start. */
static double shrinkage(const rb_data *points, const rb_terms *terms) {
    size_t d = points->columns / 2;
    double least = INFINITY;
    for (size_t i = 0; i < points->rows; i++) {
        const double *g = points->values + i * points->stride + d;
        least = fmin(least, points->labels[i] - cblas_ddot(d, g, 1, g, 1) / 2);
    }
    double start = terms->family == RB_SMOOTH_CLASS ? sqrt(points->labels[0] - least)
                                                    : cblas_dnrm2(d, points->values, 1);
    return (1 - 1e-13) / fmax(start, 1);
}

static void give_units(rb_data *points, const rb_terms *terms) {
    size_t d = points->columns / 2;
    bool lipschitz = terms->family == RB_LIPSCHITZ_CLASS;
    double length = terms->length * (lipschitz ? 1 : shrinkage(points, terms));
    double slope = lipschitz ? terms->facts.G : terms->facts.beta * length;
    for (size_t i = 0; i < points->rows; i++) {
        cblas_dscal(d, length, points->values + i * points->stride, 1);
        cblas_dscal(d, slope, points->values + i * points->stride + d, 1);
        points->labels[i] *= length * slope;
    }
}

rb_status rb_worst_points(const rb_formulation *formulation, const rb_solution *solution,
                          const rb_probe *probe, rb_data **points, rb_error *error) {
    if (!solution->has_point && probe->value == 0) {
        return RB_OK;
    }
    *points = solution->has_point ? points_of(formulation, solution, error) : copy_of(probe->points, error);
    if (!*points) {
        return error->status;
    }
    give_units(*points, &formulation->transcript->terms);
    return RB_OK;
}
