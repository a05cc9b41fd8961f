#include "problems/optimum/enclosure.h"

#include <cblas.h>
#include <float.h>
#include <math.h>

#include "problems/fitted.h"
#include "problems/optimum/rows.h"

/* A gradient's entry under this share of its terms is one that the data's last digits would remove. */
static const double NEGLIGIBLE = 1e-13;

static double shrink(double value, double threshold) {
    return copysign(fmax(fabs(value) - threshold, 0), value);
}

/* Shrinking and then projecting is exact for the balls and the box. On the simplex ‖y‖₁ is constant. */
void rb_proximal_point(const rb_problem *problem, double threshold, double *x, double *scratch) {
    const rb_constraint *set = problem->constraint;
    if (threshold > 0 && !(set && set->type == &rb_simplex)) {
        for (size_t j = 0; j < problem->dimension; j++) {
            x[j] = shrink(x[j], threshold);
        }
    }
    if (set) {
        set->type->project(set, x, scratch);
    }
}

double rb_least_margin(const rb_model *model, const double *x) {
    double least = INFINITY;
    for (size_t i = 0; i < model->data->rows; i++) {
        least = fmin(least, model->labels[i] * rb_row_dot(rb_row_of(model->data, i), x));
    }
    return least;
}

/* The size of the loss's slopes before they cancel. */
static double slope_size(const rb_enclosure *enclosure, const double *x) {
    if (enclosure->model->loss != RB_SQUARED_LOSS) {
        return 1;
    }
    double size = sqrt(2 * enclosure->problem->facts.f_size);
    for (size_t j = 0; j < enclosure->problem->dimension; j++) {
        size += enclosure->columns[j] * fabs(x[j]);
    }
    return size;
}

/* How far g·(y − x) + (mu/2)‖y − x‖² + l1·‖y‖₁ can fall from y = x, with no constraint. Without mu it falls
 * for ever along a slope that is not exactly 0, so a negligible one counts over the coordinate's scale. */
static double free_fall(const rb_enclosure *enclosure, const double *x, const double *g, double mu) {
    const rb_problem *problem = enclosure->problem;
    double l1 = problem->l1, fall = 0, slopes = problem->model ? slope_size(enclosure, x) : 0;
    for (size_t j = 0; j < problem->dimension; j++) {
        double excess = shrink(g[j], l1), part = INFINITY;
        if (mu > 0) {
            double y = shrink(x[j] - g[j] / mu, l1 / mu), move = y - x[j];
            part =
                l1 > 0 ? l1 * (fabs(x[j]) - fabs(y)) - move * (g[j] + mu / 2 * move) : g[j] * g[j] / (2 * mu);
        }
        double column = problem->model ? enclosure->columns[j] : 0;
        if (fabs(excess) <= NEGLIGIBLE * slopes * column) {
            double beyond = excess == 0 ? 0 : fabs(excess) * (fabs(x[j]) + slopes / column);
            part = fmin(part, l1 * fabs(x[j]) + (g[j] - excess) * x[j] + beyond);
        }
        fall += part;
    }
    return fall;
}

/* The same over the set without mu, which is the Frank-Wolfe gap. It uses l1·|y| ≥ w·y for any |w| ≤ l1. */
static double linear_fall(rb_enclosure *enclosure, const double *x, const double *g) {
    const rb_constraint *set = enclosure->problem->constraint;
    double l1 = enclosure->problem->l1, *slope = enclosure->work[0], *vertex = enclosure->work[1], fall = 0;
    bool is_box = set->type == &rb_box;
    int sign = set->type == &rb_simplex || (is_box && set->lower >= 0) ? 1 : -(is_box && set->upper <= 0);
    for (size_t j = 0; j < set->dimension; j++) {
        slope[j] = sign ? g[j] + sign * l1 : shrink(g[j], l1);
    }
    set->type->minimise(set, slope, vertex);
    for (size_t j = 0; j < set->dimension; j++) {
        fall += slope[j] * (x[j] - vertex[j]) + l1 * fabs(x[j]) - (slope[j] - g[j]) * x[j];
    }
    return fall;
}

/* The same over the set with mu > 0. The point y is rounded like x − g/mu, which is allowed for. */
static double curved_fall(rb_enclosure *enclosure, const double *x, const double *g, double mu) {
    const rb_problem *problem = enclosure->problem;
    double l1 = problem->l1, *y = enclosure->work[0], fall = 0;
    for (size_t j = 0; j < problem->dimension; j++) {
        y[j] = x[j] - g[j] / mu;
    }
    rb_proximal_point(problem, l1 / mu, y, enclosure->work[1]);
    for (size_t j = 0; j < problem->dimension; j++) {
        double move = y[j] - x[j];
        fall += l1 * (fabs(x[j]) - fabs(y[j])) - move * (g[j] + mu / 2 * move);
        fall += DBL_EPSILON * pow(fabs(g[j]) + l1, 2) / mu;
    }
    return fall;
}

/* Returns how far the bound lies under the minorant's value at x. */
static double raise_low(rb_enclosure *enclosure, const double *x, double value, const double *g, double mu) {
    const rb_problem *problem = enclosure->problem;
    if (!isfinite(value + cblas_dasum(problem->dimension, g, 1))) {
        return INFINITY;
    }
    double fall = free_fall(enclosure, x, g, mu);
    if (problem->constraint) {
        fall = fmin(fall, linear_fall(enclosure, x, g));
        fall = mu > 0 ? fmin(fall, curved_fall(enclosure, x, g, mu)) : fall;
    }
    /* Far from the optimum, large terms cancel. */
    double rounding = 64 * DBL_EPSILON * fabs(fall);
    enclosure->low = fmax(enclosure->low, value - fall - rounding);
    return fall;
}

static double l1_term(const rb_problem *problem, const double *x) {
    return problem->l1 > 0 ? problem->l1 * cblas_dasum(problem->dimension, x, 1) : 0;
}

void rb_try_minorant(rb_enclosure *enclosure, const double *x, double value, const double *g, double mu) {
    raise_low(enclosure, x, value + l1_term(enclosure->problem, x), g, mu);
}

static bool make_feasible(rb_enclosure *enclosure) {
    const rb_problem *problem = enclosure->problem;
    if (!enclosure->is_hard) {
        rb_proximal_point(problem, 0, enclosure->point, enclosure->work[0]);
        return true;
    }
    double margin = rb_least_margin(enclosure->model, enclosure->point);
    cblas_dscal(problem->dimension, 1 / margin, enclosure->point, 1);
    return margin > 0;
}

/* An oracle does not show its terms, so the fall from the start stands in where f* and x* are both 0. */
static double size_of_terms(const rb_enclosure *enclosure, double value) {
    const rb_problem *problem = enclosure->problem;
    double size = fmax(fabs(value) + fabs(problem->offset), problem->facts.f_size), margin_terms2 = 0;
    for (size_t j = 0; j < problem->dimension; j++) {
        size += fabs(enclosure->g[j] * enclosure->point[j]);
        margin_terms2 += enclosure->is_hard ? pow(enclosure->columns[j] * enclosure->point[j], 2) : 0;
    }
    return enclosure->model ? size + 2 * value * sqrt(margin_terms2) : fmax(size, enclosure->first - value);
}

static void keep_point(rb_enclosure *enclosure, double value, double gap) {
    enclosure->high = value;
    enclosure->best_gap = gap;
    enclosure->size = size_of_terms(enclosure, value);
    memcpy(enclosure->best, enclosure->point, enclosure->problem->dimension * sizeof *enclosure->best);
}

/* Between values that differ only by rounding, the gradients decide. */
double rb_try_point(rb_enclosure *enclosure, const double *x) {
    const rb_problem *problem = enclosure->problem;
    double *point = enclosure->point;
    memcpy(point, x, problem->dimension * sizeof *x);
    if (!make_feasible(enclosure)) {
        return INFINITY;
    }
    double value = rb_problem_at(problem, point, enclosure->g, enclosure->scratch) + problem->offset +
                   l1_term(problem, point);
    double gap = raise_low(enclosure, point, value, enclosure->g, problem->facts.mu);
    double rounding = 8 * DBL_EPSILON * enclosure->size;
    bool is_tied =
        fabs(value - enclosure->high) <= rounding && fmin(gap, enclosure->best_gap) < 1e8 * rounding;
    if (is_tied ? gap < enclosure->best_gap : value < enclosure->high) {
        keep_point(enclosure, value, gap);
    }
    return value;
}

void rb_prefer_point(rb_enclosure *enclosure, const double *x) {
    double value = rb_try_point(enclosure, x);
    if (value <= enclosure->high + 64 * DBL_EPSILON * enclosure->size) {
        keep_point(enclosure, value, enclosure->best_gap);
    }
}

void rb_try_multipliers(rb_enclosure *enclosure, const double *x, const double *multipliers) {
    rb_try_point(enclosure, x);
    const rb_model *model = enclosure->model;
    size_t n = model->data->rows, d = model->data->columns;
    double *g = enclosure->work[2], *row = enclosure->row_work, cap = enclosure->is_hard ? INFINITY : 1.0 / n;
    long double value = model->ridge * cblas_ddot(d, x, 1, x, 1);
    rb_rows_apply(model->data, x, row);
    for (size_t i = 0; i < n; i++) {
        double multiplier = fmax(0, fmin(multipliers[i], cap));
        value += multiplier * (1 - model->labels[i] * row[i]);
        row[i] = -multiplier * model->labels[i];
    }
    for (size_t j = 0; j < d; j++) {
        g[j] = 2 * model->ridge * x[j];
    }
    rb_rows_add(model->data, row, g);
    rb_try_minorant(enclosure, x, value, g, 2 * model->ridge);
}

rb_status rb_enclosure_take(rb_pool *pool, const rb_problem *problem, rb_enclosure *enclosure) {
    const rb_model *margins = rb_hard_margins(problem), *model = margins ? margins : problem->model;
    size_t d = problem->dimension;
    *enclosure = (rb_enclosure){.problem = problem,
                                .model = model,
                                .is_hard = margins,
                                .low = model ? 0 : -INFINITY, /* no loss is negative */
                                .high = INFINITY,
                                .first = NAN,
                                .best_gap = INFINITY};
    double **vectors[] = {&enclosure->best,    &enclosure->point,   &enclosure->g,      &enclosure->columns,
                          &enclosure->work[0], &enclosure->work[1], &enclosure->work[2]};
    for (size_t k = 0; k < G_N_ELEMENTS(vectors); k++) {
        *vectors[k] = rb_take(pool, d);
    }
    enclosure->row_work = rb_take(pool, model ? model->data->rows : 0);
    enclosure->scratch = pool->status ? NULL : rb_adopt(pool, rb_problem_scratch(problem, 1, pool->error));
    if (pool->status) {
        return pool->status;
    }
    if (model) {
        rb_gram_diagonal(model->data, NULL, enclosure->columns);
        for (size_t j = 0; j < d; j++) {
            enclosure->columns[j] = sqrt(enclosure->columns[j]);
        }
    }
    enclosure->first = rb_try_point(enclosure, problem->start);
    return RB_OK;
}

bool rb_is_within(const rb_enclosure *enclosure, double share) {
    return enclosure->high - enclosure->low <= share * enclosure->size;
}

bool rb_has_stalled(const rb_enclosure *enclosure, size_t iteration, rb_progress *progress) {
    double width = enclosure->high - enclosure->low;
    if (width < progress->width / 2) {
        *progress = (rb_progress){width, iteration};
    }
    bool is_idle = iteration > progress->iteration + progress->iteration / 5 + 1;
    return rb_is_within(enclosure, is_idle ? RB_SETTLED : RB_CLOSED);
}

void rb_enclosure_record(const rb_enclosure *enclosure, rb_problem *problem) {
    rb_facts *facts = &problem->facts;
    memcpy(problem->minimiser, enclosure->best, problem->dimension * sizeof *enclosure->best);
    facts->f_size = enclosure->size;
    facts->f_star = enclosure->high;
    facts->f_star_low = fmin(enclosure->low, enclosure->high) - 8 * DBL_EPSILON * enclosure->size;
    double width = facts->f_star - facts->f_star_low;
    if (enclosure->model) {
        facts->f_star_low = fmax(facts->f_star_low, 0);
    }
    facts->x_error = facts->mu > 0 ? sqrt(2 * width / facts->mu) : 0;
    if (problem->constraint) {
        facts->x_error = fmin(facts->x_error, problem->constraint->diameter);
    }
    if (!rb_is_within(enclosure, 1e-9)) {
        g_snprintf(facts->remark, sizeof facts->remark,
                   "f* is known only to within %.2g: the problem is too large or too ill-conditioned", width);
    }
}
