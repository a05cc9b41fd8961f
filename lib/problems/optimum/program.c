/* A program's layout, its first point, and moving along a step. */
#include "problems/optimum/program.h"

#include <cblas.h>
#include <gsl/gsl_sf_log.h>
#include <math.h>

#include "problems/optimum/rows.h"

static void lay_out(rb_program *program) {
    static const size_t inequalities[] = {[RB_HARD_ROWS] = 1, [RB_HINGE_ROWS] = 2, [RB_SOFTPLUS_ROWS] = 4};
    const rb_form *form = &program->form;
    size_t d = form->dimension;
    bool is_box = rb_program_is_on(program, &rb_box), is_simplex = rb_program_is_on(program, &rb_simplex);
    program->n = form->data ? form->data->rows : 0;
    program->columns = form->data ? form->data->columns : d;
    program->sizes = form->l1 > 0 || rb_program_is_on(program, &rb_l1_ball) ? d : 0;
    program->t_at = program->columns + program->sizes;
    program->variables = program->t_at + inequalities[form->kind] / 2 * program->n;
    program->sides_at = inequalities[form->kind] * program->n;
    program->sizes_at = program->sides_at + (is_box ? 2 * d : is_simplex ? d : 0);
    program->coupling_at = program->sizes_at + 2 * program->sizes;
    program->is_coupled = form->set && !is_box;
    program->m = program->coupling_at + (program->is_coupled && !is_simplex);
}

rb_status rb_program_take(rb_pool *pool, const rb_form *form, rb_program *program) {
    *program = (rb_program){.form = *form};
    lay_out(program);
    double **by_variable[] = {&program->v,        &program->dv,    &program->gradient, &program->normal,
                              &program->response, &program->right, &program->kept_dv,  &program->carry};
    for (size_t k = 0; k < G_N_ELEMENTS(by_variable); k++) {
        *by_variable[k] = rb_take(pool, program->variables);
    }
    double **by_inequality[] = {&program->s,      &program->z,       &program->ds,    &program->dz,
                                &program->target, &program->kept_ds, &program->excess};
    for (size_t k = 0; k < G_N_ELEMENTS(by_inequality); k++) {
        *by_inequality[k] = rb_take(pool, program->coupling_at + 1);
    }
    program->row_work = rb_take(pool, program->n);
    program->system = rb_cholesky_take(pool, program->columns);
    if (form->smooth) {
        program->scratch = rb_adopt(pool, rb_problem_scratch(form->smooth, 1, pool->error));
    }
    return pool->status;
}

void rb_program_centre(rb_program *program) {
    const rb_constraint *set = program->form.set;
    size_t d = program->form.dimension;
    for (size_t j = 0; j < d; j++) {
        program->v[j] = rb_program_is_on(program, &rb_box)       ? (set->lower + set->upper) / 2
                        : rb_program_is_on(program, &rb_simplex) ? set->radius / d
                                                                 : 0;
    }
}

/* Returns the mean of t. */
static double enter_rows(rb_program *program) {
    const rb_form *form = &program->form;
    size_t n = program->n;
    double *s = program->s, *t = program->v + program->t_at, mean = 0;
    rb_rows_apply(form->data, program->v, program->row_work);
    double room = 1 + cblas_dasum(n, program->row_work, 1) / n;
    for (size_t i = 0; i < n; i++) {
        double margin = rb_program_label(program, i) * program->row_work[i];
        if (form->kind == RB_HARD_ROWS) {
            s[i] = margin - (form->levels ? form->levels[i] : 1);
            continue;
        }
        double shortfall = form->kind == RB_HINGE_ROWS ? 1 - margin : -margin;
        s[i] = room + fmax(0, -shortfall);
        t[i] = s[n + i] = room + fmax(0, shortfall);
        if (form->kind == RB_SOFTPLUS_ROWS) {
            t[i] += M_LN2;
            t[n + i] = s[2 * n + i] = s[3 * n + i] = 0.5;
        }
        mean += t[i] / n;
    }
    return mean;
}

/* Returns Σu. */
static double enter_sizes(rb_program *program, double scale) {
    const rb_form *form = &program->form;
    size_t d = form->dimension;
    double *x = program->v, *u = x + program->columns, *s = program->s + program->sizes_at, sum = 0;
    double room =
        rb_program_is_on(program, &rb_l1_ball) ? form->set->radius / (2 * d) : scale / (form->l1 * d);
    for (size_t j = 0; j < d; j++) {
        sum += u[j] = fabs(x[j]) + room;
        s[j] = u[j] - x[j];
        s[d + j] = u[j] + x[j];
    }
    return sum;
}

double rb_program_enter(rb_program *program, double scale) {
    const rb_form *form = &program->form;
    size_t d = form->dimension;
    double *x = program->v, *sides = program->s + program->sides_at, norm2 = cblas_ddot(d, x, 1, x, 1);
    double sizes = program->sizes ? enter_sizes(program, scale) : 0;
    for (size_t j = 0; j < d; j++) {
        if (rb_program_is_on(program, &rb_box)) {
            sides[j] = x[j] - form->set->lower;
            sides[d + j] = form->set->upper - x[j];
        } else if (rb_program_is_on(program, &rb_simplex)) {
            sides[j] = x[j];
        }
    }
    if (rb_program_is_on(program, &rb_ball)) {
        program->s[program->coupling_at] = (form->set->radius * form->set->radius - norm2) / 2;
    } else if (rb_program_is_on(program, &rb_l1_ball)) {
        program->s[program->coupling_at] = form->set->radius - sizes;
    }
    double value = form->l1 * sizes + (program->sides_at ? enter_rows(program) : 0);
    if (form->smooth) {
        return value + rb_problem_at(form->smooth, x, NULL, program->scratch) + form->smooth->offset;
    }
    return value + form->ridge * norm2 + (form->cost ? cblas_ddot(program->columns, form->cost, 1, x, 1) : 0);
}

double rb_program_bend(const rb_program *program, size_t k, double length) {
    size_t n = program->n;
    if (program->form.kind == RB_SOFTPLUS_ROWS && k < 2 * n) {
        size_t inside = k < n ? 3 * n + k : n + k; /* the inequality of the logarithm's argument */
        return gsl_sf_log_1plusx_mx(length * program->ds[inside] / program->s[inside]);
    }
    if (k == program->coupling_at && rb_program_is_on(program, &rb_ball)) {
        return -length * length * cblas_ddot(program->form.dimension, program->dv, 1, program->dv, 1) / 2;
    }
    return 0;
}

double rb_program_curvature(rb_program *program) {
    size_t d = program->form.dimension;
    double *dx = program->dv, curvature = 2 * program->form.ridge * cblas_ddot(d, dx, 1, dx, 1);
    if (program->form.hessian) {
        cblas_dsymv(CblasColMajor, CblasUpper, d, 1, program->form.hessian, d, dx, 1, 0, program->right, 1);
        curvature += fmax(0, cblas_ddot(d, dx, 1, program->right, 1));
    }
    return curvature;
}

/* The slacks are updated, not recomputed, because they grow far smaller than v's rounding. Kahan's sum keeps
 * v from drifting away from them. */
void rb_program_advance(rb_program *program, double length) {
    for (size_t j = 0; j < program->variables; j++) {
        double move = length * program->dv[j] + program->carry[j], moved = program->v[j] + move;
        program->carry[j] = move - (moved - program->v[j]);
        program->v[j] = moved;
    }
}
