/* f(x) = f₁(Ax + b). It is convex if f₁ is, with G₁‖A‖ and β₁‖A‖² in the spectral norm. */
#include <glib.h>
#include <gsl/gsl_cblas.h>
#include <gsl/gsl_randist.h>
#include <lapacke.h>

#include "base/random.h"
#include "problems/minimum.h"
#include "problems/parts.h"

/* The numbers are b, and then A by rows. */
static double at_point(const rb_problem *problem, const double *x, double *g, double *scratch) {
    const rb_parts *parts = problem->state;
    int m = (int)parts->items[0]->dimension, d = (int)problem->dimension;
    const double *b = parts->numbers, *A = b + m;
    double *y = memcpy(scratch + parts->scratch, b, m * sizeof(double)), *part_g = y + m;
    cblas_dgemv(CblasRowMajor, CblasNoTrans, m, d, 1, A, d, x, 1, 1, y, 1);
    double f = rb_part_at(parts->items[0], y, part_g, scratch);
    cblas_dgemv(CblasRowMajor, CblasTrans, m, d, 1, A, d, part_g, 1, 0, g, 1);
    return f;
}

static void carry_constants(rb_facts *facts, const rb_problem *part, double largest, double least) {
    facts->traits = part->facts.traits & (RB_CONVEX | RB_QUADRATIC);
    facts->G = rb_round_up((long double)rb_global_G(part) * largest);
    facts->beta = rb_round_up((long double)part->facts.beta * largest * largest);
    facts->mu = -rb_round_up(-(long double)rb_global_mu(part) * least * least);
    facts->f_star_low = part->facts.f_star_low;
    facts->f_size = part->facts.f_size;
}

/* Where A has full row rank, some x has Ax + b = y*, the minimiser of f₁. This takes the shortest. */
static rb_status carry_optimum(rb_problem *problem, double largest, double least, rb_error *error) {
    const rb_parts *parts = problem->state;
    const rb_problem *part = parts->items[0];
    size_t m = part->dimension, d = problem->dimension;
    const double *b = parts->numbers;
    double *A = rb_allocate(m * d, sizeof(double), error), *x = problem->minimiser;
    if (!A) {
        return error->status;
    }
    memcpy(A, b + m, m * d * sizeof(double));
    for (size_t i = 0; i < m; i++) {
        x[i] = part->minimiser[i] - b[i];
    }
    bool solved = !LAPACKE_dgels(LAPACK_COL_MAJOR, 'T', (int)d, (int)m, 1, A, (int)d, x, (int)d);
    free(A);
    if (solved) {
        rb_facts *facts = &problem->facts;
        double y_error = 4 * DBL_EPSILON * (largest * rb_norm_up(x, d) + rb_norm_up(b, m));
        facts->f_star = part->facts.f_star;
        facts->x_error = (part->facts.x_error + y_error) / least;
        facts->f_size += fmax(rb_global_G(part), 0) * y_error / DBL_EPSILON;
    }
    return RB_OK;
}

static rb_status carry_facts(rb_problem *problem, rb_error *error) {
    const rb_parts *parts = problem->state;
    const rb_problem *part = parts->items[0];
    size_t m = part->dimension, d = problem->dimension;
    double *sigma = rb_singular_values(parts->numbers + m, m, d, error);
    if (!sigma) {
        return error->status;
    }
    double rounding = m * d == 1 ? 0 : 8 * DBL_EPSILON * sigma[0];
    double largest = sigma[0] + rounding, least = fmax(0, sigma[MIN(m, d) - 1] - rounding);
    free(sigma);
    carry_constants(&problem->facts, part, largest, m >= d ? least : 0);
    if (m <= d && least > 1e-10 * largest) {
        return carry_optimum(problem, largest, least, error);
    }
    return rb_try_minimiser(problem, problem->start, 0, error);
}

/* Normal entries of variance 1/m keep lengths, on average. */
static void draw(double *A, size_t m, size_t d, uint64_t seed) {
    gsl_rng *random = rb_random_new(seed, RB_FOR_PROBLEM);
    for (size_t k = 0; k < m * d; k++) {
        A[k] = gsl_ran_gaussian(random, 1 / sqrt((double)m));
    }
    gsl_rng_free(random);
}

static void fill(rb_problem *problem, const rb_request *request) {
    rb_parts *parts = problem->state;
    size_t m = parts->items[0]->dimension, d = problem->dimension, rows = 0, columns = 0;
    double *b = parts->numbers, *A = b + m;
    const double *offset = rb_array(request->values, "offset", &rows, &columns);
    for (size_t i = 0; offset && i < m; i++) {
        b[i] = offset[rows * columns == 1 ? 0 : i];
    }
    const double *matrix = rb_array(request->values, "matrix", &rows, &columns);
    if (matrix) {
        memcpy(A, matrix, m * d * sizeof(double));
    } else if (rb_given(request->values, "dimension")) {
        draw(A, m, d, request->seed);
    } else {
        for (size_t i = 0; i < m; i++) {
            A[i * d + i] = 1;
        }
    }
    cblas_dscal((int)(m * d), rb_number(request->values, "scale"), A, 1);
}

/* The number of columns of A, or 0 on error. */
static size_t read_dimension(const rb_values *values, size_t m, rb_error *error) {
    size_t rows = 0, columns = 0;
    if (rb_array(values, "offset", &rows, &columns) && rows * columns != 1 && rows * columns != m) {
        rb_fail(error, RB_BAD_INPUT, "'offset' has %zu numbers, but the part has dimension %zu",
                rows * columns, m);
        return 0;
    }
    if (!rb_array(values, "matrix", &rows, &columns)) {
        columns = rb_given(values, "dimension") ? (size_t)rb_number(values, "dimension") : m;
    } else if (rows != m || rb_given(values, "dimension")) {
        rb_fail(error, RB_BAD_INPUT,
                "'matrix' needs a row for each of the part's %zu variables, and no 'dimension'", m);
        return 0;
    }
    if ((double)m * (double)columns > 1e7) {
        rb_fail(error, RB_BAD_INPUT, "the matrix is %zu x %zu, and the limit is 1e7 entries", m, columns);
        return 0;
    }
    return columns;
}

static rb_problem *build(const rb_request *request, rb_error *error) {
    static const rb_oracles oracles = {
        .at_point = at_point, .certify = rb_find_minimum, .free_state = rb_parts_free};
    if (request->part_count != 1) {
        rb_fail(error, RB_BAD_INPUT, "'of' must list one problem, but lists %zu", request->part_count);
        return NULL;
    }
    size_t m = request->parts[0]->dimension, d = read_dimension(request->values, m, error);
    rb_problem *problem = d ? rb_whole_new(&oracles, request, d, m * (d + 1), error) : NULL;
    if (!problem) {
        return NULL;
    }
    problem->cost += 2 * (double)(m * d);
    fill(problem, request);
    if (carry_facts(problem, error)) {
        return rb_abandon(problem);
    }
    if (!isnan(problem->facts.f_star) && rb_largest_entry(problem->minimiser, d) == 0) {
        rb_start_on_diagonal(problem, 1);
    }
    return problem;
}

const rb_problem_type rb_affine = {
    .name = "affine",
    .summary = "A problem, evaluated at an affine map of x",
    .flags = RB_HAS_PARTS | RB_RANDOM,
    .parameters =
        {
            {"matrix", RB_ARRAY, NULL,
             "A, with a row for each variable of the part; the identity without it"},
            {"offset", RB_ARRAY, NULL, "b, or one number for every entry; 0 without it"},
            {"dimension", RB_COUNT, NULL, "draws A from the seed, with this many columns"},
            {"scale", RB_POSITIVE, "1", "multiplies A"},
        },
    .build = build,
};
