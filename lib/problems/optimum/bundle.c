/* A proximal bundle method. Each round minimises t + ρ‖x − best‖²/2 over the set, with t above the tangents
 * seen. The multipliers average the tangents into one, whose minimum over the set is the lower bound. */
#include <cblas.h>
#include <float.h>
#include <math.h>

#include "problems/optimum/program.h"
#include "problems/optimum/rows.h"
#include "problems/optimum/solvers.h"

static const double WORK_ALLOWED = 5e11;

/* Row i is (−gᵢ, 1), so that the tangent gᵢ·x + levelsᵢ ≤ t reads row·(x, t) ≥ levelsᵢ. */
typedef struct bundle {
    rb_enclosure *enclosure;
    size_t d, capacity;
    rb_data cuts;
    double *levels, *weights; /* a tangent's weight is its last multiplier */
    double *centre, *proposal, *cost, *mean, *x;
    double rho, steepest, work;
} bundle;

static double l1_term(const bundle *method, const double *x) {
    return method->enclosure->problem->l1 * cblas_dasum(method->d, x, 1);
}

/* Adds the tangent at x unless it is there, if need be in place of the one that matters least. */
static void add_cut(bundle *method, const double *x) {
    rb_enclosure *enclosure = method->enclosure;
    size_t d = method->d, slot = 0;
    double value = rb_try_point(enclosure, x), *row = method->mean;
    for (size_t j = 0; j < d; j++) {
        row[j] = -enclosure->g[j];
    }
    row[d] = 1;
    /* A tangent taken far away is lowered by its rounding. */
    double rise = cblas_ddot(d, row, 1, enclosure->point, 1);
    double level = value - l1_term(method, enclosure->point) + rise - 2 * DBL_EPSILON * fabs(rise);
    for (size_t i = 0; i < method->cuts.rows; i++) {
        if (!memcmp(row, rb_row_of(&method->cuts, i).values, d * sizeof *row)) {
            method->levels[i] = fmax(method->levels[i], level);
            return;
        }
        slot = method->weights[i] < method->weights[slot] ? i : slot;
    }
    slot = method->cuts.rows < method->capacity ? method->cuts.rows++ : slot;
    memcpy(method->cuts.values + slot * (d + 1), row, (d + 1) * sizeof *row);
    method->levels[slot] = level;
    method->weights[slot] = 1;
    method->steepest = fmax(method->steepest, cblas_dnrm2(d, row, 1) + enclosure->problem->l1 * sqrt(d));
}

static double highest_cut(const bundle *method, const double *x) {
    double highest = -INFINITY;
    for (size_t i = 0; i < method->cuts.rows; i++) {
        const double *row = rb_row_of(&method->cuts, i).values;
        highest = fmax(highest, method->levels[i] - cblas_ddot(method->d, row, 1, x, 1));
    }
    return highest;
}

static void try_mean_cut(bundle *method, const double *multipliers) {
    size_t count = method->cuts.rows, d = method->d;
    memset(method->mean, 0, (d + 1) * sizeof *method->mean);
    rb_rows_add(&method->cuts, multipliers, method->mean);
    double total = method->mean[d], level = cblas_ddot(count, multipliers, 1, method->levels, 1) / total;
    cblas_dscal(d, -1 / total, method->mean, 1);
    double value = level + cblas_ddot(d, method->mean, 1, method->centre, 1);
    rb_try_minorant(method->enclosure, method->centre, value, method->mean, 0);
}

static rb_status propose(bundle *method, rb_error *error) {
    const rb_problem *problem = method->enclosure->problem;
    size_t d = method->d, count = method->cuts.rows;
    for (size_t j = 0; j < d; j++) {
        method->cost[j] = -method->rho * method->centre[j];
    }
    method->cost[d] = 1;
    rb_form form = {.dimension = d,
                    .kind = RB_HARD_ROWS,
                    .data = &method->cuts,
                    .levels = method->levels,
                    .cost = method->cost,
                    .ridge = method->rho / 2,
                    .l1 = problem->l1,
                    .set = problem->constraint};
    g_auto(rb_pool) pool = {error};
    rb_program program;
    if (rb_program_take(&pool, &form, &program)) {
        return pool.status;
    }
    double gap = method->steepest * form.set->diameter;
    rb_program_centre(&program);
    program.v[d] = highest_cut(method, program.v) + gap;
    rb_program_enter(&program, gap);
    rb_interior_begin(&program, gap * program.m / count);
    double wanted = 1e-3 * (method->enclosure->high - method->enclosure->low);
    for (int k = 0;
         k < 60 &&
         (gap > wanted || -program.excess[program.coupling_at] * program.z[program.coupling_at] > wanted);
         k++) {
        gap = rb_interior_step(&program, 0);
        try_mean_cut(method, program.z);
        method->work += (double)(d + 200) * (d + 10) * (count + d);
    }
    memcpy(method->weights, program.z, count * sizeof *program.z);
    memcpy(method->proposal, program.v, d * sizeof *program.v);
    rb_proximal_point(problem, 0, method->proposal, method->x);
    return RB_OK;
}

/* Tangents are cheap beside a proposal, so several are taken on the way to it. As in a level method, ρ is
 * steered so that a proposal promises a fair share of the enclosure's width. */
static void learn(bundle *method) {
    rb_enclosure *enclosure = method->enclosure;
    double before = enclosure->high;
    double promise = before - highest_cut(method, method->proposal) - l1_term(method, method->proposal);
    for (int k = 0; k < 4; k++) {
        for (size_t j = 0; j < method->d; j++) {
            method->x[j] = method->centre[j] + ldexp(method->proposal[j] - method->centre[j], -k);
        }
        add_cut(method, method->x);
        method->work += 20 * enclosure->problem->cost;
    }
    double share = promise / (before - enclosure->low);
    method->rho *= share < 0.03 ? 0.25 : share > 0.3 && enclosure->high >= before ? 2 : 1;
}

rb_status rb_solve_bundle(rb_enclosure *enclosure, rb_error *error) {
    size_t d = enclosure->problem->dimension, capacity = 3 * d + 30;
    g_auto(rb_pool) pool = {error};
    bundle method = {.enclosure = enclosure, .d = d, .capacity = capacity};
    method.cuts = (rb_data){.columns = d + 1, .stride = d + 1, .values = rb_take(&pool, capacity * (d + 1))};
    method.levels = rb_take(&pool, capacity);
    method.weights = rb_take(&pool, capacity);
    double **vectors[] = {&method.centre, &method.proposal, &method.cost, &method.mean, &method.x};
    for (size_t k = 0; k < G_N_ELEMENTS(vectors); k++) {
        *vectors[k] = rb_take(&pool, d + 1);
    }
    if (pool.status) {
        return pool.status;
    }
    add_cut(&method, enclosure->best);
    method.rho = method.steepest / enclosure->problem->constraint->diameter;
    rb_progress progress = {INFINITY};
    for (size_t k = 0; k < 5000 && method.work < WORK_ALLOWED && !rb_has_stalled(enclosure, k, &progress);
         k++) {
        memcpy(method.centre, enclosure->best, d * sizeof *method.centre);
        rb_status status = propose(&method, error);
        if (status) {
            return status;
        }
        learn(&method);
    }
    return RB_OK;
}
