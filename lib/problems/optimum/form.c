/* Which problems can be written with inequalities, and how. */
#include <cblas.h>
#include <math.h>

#include "problems/fitted.h"
#include "problems/optimum/program.h"
#include "problems/optimum/rows.h"

/* A convex function that has one gradient at all corners of a simplex round the set is affine on it. */
static bool is_affine_on_set(const rb_problem *problem) {
    size_t d = problem->dimension;
    rb_error error;
    g_auto(rb_pool) pool = {&error};
    double *x = rb_take(&pool, d), *first = rb_take(&pool, d), *g = rb_take(&pool, d);
    double *scratch = rb_adopt(&pool, rb_problem_scratch(problem, 1, &error));
    bool is_affine = !pool.status && problem->constraint;
    for (size_t corner = 0; corner <= d && is_affine; corner++) {
        for (size_t j = 0; j < d; j++) {
            x[j] = problem->constraint->reach * (j + 1 == corner ? 2.0 * d : -1);
        }
        rb_problem_at(problem, x, corner ? g : first, scratch);
        is_affine = !corner || !memcmp(g, first, d * sizeof *g);
    }
    return is_affine;
}

const char *rb_form_obstacle(const rb_problem *problem) {
    uint64_t traits = problem->facts.traits;
    const rb_constraint_type *set = problem->constraint ? problem->constraint->type : NULL;
    if (problem->dimension > RB_DENSE_LIMIT) {
        return "it factorises a d x d matrix, and d is over 2000";
    }
    if (set && set != &rb_ball && set != &rb_box && set != &rb_simplex && set != &rb_l1_ball) {
        return "it has no barrier for this constraint";
    }
    bool is_plain = traits & RB_CONVEX && !(traits & RB_INEQUALITIES) && !problem->oracles->prox;
    if (problem->model || rb_hard_margins(problem) ||
        (is_plain && (traits & RB_QUADRATIC || is_affine_on_set(problem)))) {
        return NULL;
    }
    return "it needs a self-concordant form, which only linear, quadratic and data problems have";
}

/* Column j is (∇f(h·eⱼ) − ∇f(0))/h, with h so long that ∇f(0) does not drown the difference. */
static void hessian_from_gradients(rb_pool *pool, const rb_problem *problem, double *hessian) {
    size_t d = problem->dimension;
    double *x = rb_take(pool, d), *g = rb_take(pool, d);
    double *scratch = rb_adopt(pool, rb_problem_scratch(problem, 1, pool->error));
    if (pool->status || !(problem->facts.traits & RB_QUADRATIC && problem->facts.beta > 0)) {
        return;
    }
    rb_problem_at(problem, x, g, scratch);
    double length = fmax(1, 1e6 * cblas_dnrm2(d, g, 1) / problem->facts.beta);
    for (size_t j = 0; j < d; j++) {
        x[j] = length;
        rb_problem_at(problem, x, hessian + j * d, scratch);
        x[j] = 0;
        cblas_daxpy(d, -1, g, 1, hessian + j * d, 1);
    }
    cblas_dscal(d * d, 1 / length, hessian, 1);
}

rb_status rb_form_take(rb_pool *pool, const rb_problem *problem, rb_form *form) {
    const rb_model *margins = rb_hard_margins(problem), *model = margins ? margins : problem->model;
    size_t d = problem->dimension;
    *form = (rb_form){.dimension = d, .l1 = problem->l1, .set = problem->constraint};
    form->ridge = model ? model->ridge : 0;
    if (model && model->loss != RB_SQUARED_LOSS) {
        form->kind = margins ? RB_HARD_ROWS : model->loss == RB_HINGE_LOSS ? RB_HINGE_ROWS : RB_CURVED_ROWS;
        form->smooth = form->kind == RB_CURVED_ROWS ? problem : NULL;
        form->data = model->data;
        form->labels = model->labels;
        return RB_OK;
    }
    double *hessian = rb_take(pool, d * d);
    if (pool->status) {
        return pool->status;
    }
    if (model) {
        rb_gram_add(model->data, NULL, hessian);
    } else {
        hessian_from_gradients(pool, problem, hessian);
    }
    form->smooth = problem;
    form->hessian = hessian;
    return pool->status;
}
