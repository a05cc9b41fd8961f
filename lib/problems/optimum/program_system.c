/* The Newton system (∇²f − Σzₖ∇²cₖ + Σwₖ∇cₖ∇cₖᵀ)·dv = −∇f + Σ∇cₖ·targetₖ/sₖ, with w = z/s. Each t, p and u
 * meets only one margin or coordinate and is eliminated, which leaves a system in x. The coupling constraint
 * borders it. */
#include <cblas.h>
#include <math.h>

#include "problems/optimum/program.h"
#include "problems/optimum/rows.h"
#include "problems/optimum/solvers.h"

static double give_of(const rb_program *program, size_t k) {
    return k < program->n ? program->give : 0;
}

static double weight(const rb_program *program, size_t k) {
    return program->z[k] / (program->s[k] + give_of(program, k) * program->z[k]);
}

/* Two inequalities that share a variable. Without it they act on their difference, with `joint` weight. */
typedef struct pair {
    double total, first, second, joint; /* first and second are shares of the total */
} pair;

static pair pair_of(const rb_program *program, size_t k, size_t distance) {
    double first = weight(program, k), second = weight(program, k + distance), total = first + second;
    return (pair){total, first / total, second / total, first * (second / total)};
}

/* What is left of p's row once t is gone: the difference of the two inequalities is margin − slope·p. */
typedef struct softplus {
    double slope, lean; /* `lean` is how far t follows p */
    double own, total;  /* p's curvature without the difference, and with it */
} softplus;

static softplus softplus_of(const rb_program *program, size_t i, pair t) {
    size_t n = program->n;
    double p = program->s[2 * n + i], q = program->s[3 * n + i], slope = 1 / p + 1 / q;
    double own = program->z[i] / (q * q) + program->z[n + i] / (p * p) + weight(program, 2 * n + i) +
                 weight(program, 3 * n + i);
    return (softplus){slope, t.first / q - t.second / p, own, own + t.joint * slope * slope};
}

static void weigh_rows(rb_program *program) {
    double *weights = program->row_work;
    if (program->form.kind == RB_CURVED_ROWS) {
        rb_rows_apply(program->form.data, program->v, weights);
        rb_logistic_weights(program->n, weights, weights);
        return;
    }
    for (size_t i = 0; i < program->n; i++) {
        if (program->form.kind == RB_HARD_ROWS) {
            weights[i] = weight(program, i);
            continue;
        }
        pair t = pair_of(program, i, program->n);
        weights[i] = t.joint;
        if (program->form.kind == RB_SOFTPLUS_ROWS) {
            softplus p = softplus_of(program, i, t);
            weights[i] *= p.own / p.total;
        }
    }
}

static double pull_on(const rb_program *program, size_t j) {
    return program->anchors ? program->pull * program->anchors[j] * program->anchors[j] : 0;
}

/* The diagonal of ∇²f − Σzₖ∇²cₖ, without the form's Hessian. */
static double own_curvature(const rb_program *program, size_t j) {
    double ball = rb_program_is_on(program, &rb_ball) ? program->z[program->coupling_at] : 0;
    return 2 * program->form.ridge + pull_on(program, j) + ball;
}

static double diagonal_entry(const rb_program *program, size_t j) {
    size_t d = program->form.dimension;
    double entry = own_curvature(program, j);
    for (size_t k = program->sides_at + j; k < program->sizes_at; k += d) {
        entry += weight(program, k);
    }
    if (program->sizes) {
        entry += 4 * pair_of(program, program->sizes_at + j, d).joint;
    }
    return entry;
}

static void eliminate_rows(rb_program *program, double *right) {
    size_t n = program->n;
    double *t_right = right + program->t_at;
    for (size_t i = 0; i < n; i++) {
        pair t = pair_of(program, i, n);
        double passed = -t.first * t_right[i];
        if (program->form.kind == RB_SOFTPLUS_ROWS) {
            softplus p = softplus_of(program, i, t);
            t_right[n + i] += p.lean * t_right[i];
            passed += t.joint * p.slope / p.total * t_right[n + i];
        }
        program->row_work[i] = rb_program_label(program, i) * passed;
    }
    rb_rows_add(program->form.data, program->row_work, right);
}

static void restore_rows(rb_program *program, double *step) {
    size_t n = program->n;
    double *dt = step + program->t_at;
    rb_rows_apply(program->form.data, step, program->row_work);
    for (size_t i = 0; i < n; i++) {
        pair t = pair_of(program, i, n);
        double margin = rb_program_label(program, i) * program->row_work[i];
        dt[i] = dt[i] / t.total - t.first * margin;
        if (program->form.kind == RB_SOFTPLUS_ROWS) {
            softplus p = softplus_of(program, i, t);
            dt[n + i] = (dt[n + i] + t.joint * p.slope * margin) / p.total;
            dt[i] += p.lean * dt[n + i];
        }
    }
}

/* Solves the system without its border, in place. */
static void solve_inner(rb_program *program, double *step) {
    bool has_t = program->variables > program->t_at;
    double *du = step + program->columns;
    if (has_t) {
        eliminate_rows(program, step);
    }
    for (size_t j = 0; j < program->sizes; j++) {
        pair u = pair_of(program, program->sizes_at + j, program->sizes);
        step[j] += (u.first - u.second) * du[j];
    }
    rb_cholesky_solve(&program->system, step);
    for (size_t j = 0; j < program->sizes; j++) {
        pair u = pair_of(program, program->sizes_at + j, program->sizes);
        du[j] = du[j] / u.total + (u.first - u.second) * step[j];
    }
    if (has_t) {
        restore_rows(program, step);
    }
}

static void find_gradient(rb_program *program) {
    const rb_form *form = &program->form;
    double *g = program->gradient;
    if (form->smooth) {
        rb_problem_at(form->smooth, program->v, g, program->scratch);
    }
    for (size_t j = 0; j < program->columns && !form->smooth; j++) {
        double curvature = j < form->dimension ? 2 * form->ridge + pull_on(program, j) : 0;
        g[j] = curvature * program->v[j] + (form->cost ? form->cost[j] : 0);
    }
    for (size_t j = program->columns; j < MIN(program->variables, program->t_at + program->n); j++) {
        g[j] = j < program->t_at ? form->l1 : 1.0 / program->n;
    }
}

static void find_border(rb_program *program) {
    for (size_t j = 0; j < program->form.dimension; j++) {
        if (rb_program_is_on(program, &rb_l1_ball)) {
            program->normal[program->columns + j] = -1;
        } else {
            program->normal[j] = rb_program_is_on(program, &rb_ball) ? -program->v[j] : -1;
        }
    }
    memcpy(program->response, program->normal, program->variables * sizeof *program->normal);
    solve_inner(program, program->response);
}

void rb_program_factor(rb_program *program) {
    rb_cholesky *system = &program->system;
    find_gradient(program);
    rb_cholesky_reset(system, program->form.hessian);
    if (program->n) {
        weigh_rows(program);
        rb_gram_add(program->form.data, program->row_work, system->matrix);
    }
    for (size_t j = 0; j < program->form.dimension; j++) {
        system->matrix[j * system->order + j] += diagonal_entry(program, j);
    }
    rb_cholesky_factor(system);
    if (program->is_coupled) {
        find_border(program);
    }
}

/* out += Σyₖ∇cₖ, without the coupling constraint. */
static void add_gradients(rb_program *program, const double *y, double *out) {
    size_t n = program->n, d = program->form.dimension;
    const double *s = program->s;
    for (size_t i = 0; i < n && program->sides_at; i++) {
        program->row_work[i] = rb_program_label(program, i) * y[i];
        if (program->form.kind != RB_HARD_ROWS) {
            out[program->t_at + i] += y[i] + y[n + i];
        }
        if (program->form.kind == RB_SOFTPLUS_ROWS) {
            out[program->t_at + n + i] +=
                y[n + i] / s[2 * n + i] - y[i] / s[3 * n + i] + y[2 * n + i] - y[3 * n + i];
        }
    }
    if (program->sides_at) {
        rb_rows_add(program->form.data, program->row_work, out);
    }
    for (size_t k = 0; k < program->sizes_at - program->sides_at; k++) {
        out[k < d ? k : k - d] += (k < d ? 1 : -1) * y[program->sides_at + k];
    }
    const double *under = y + program->sizes_at, *over = under + program->sizes;
    for (size_t j = 0; j < program->sizes; j++) {
        out[j] += over[j] - under[j];
        out[program->columns + j] += over[j] + under[j];
    }
}

/* dsₖ = ∇cₖ·dv, without the coupling constraint. */
static void follow_slacks(rb_program *program) {
    size_t n = program->n, d = program->form.dimension;
    const double *dx = program->dv, *du = dx + program->columns, *dt = dx + program->t_at;
    double *ds = program->ds;
    if (program->sides_at) {
        rb_rows_apply(program->form.data, dx, ds);
    }
    for (size_t i = 0; i < n && program->sides_at; i++) {
        ds[i] *= rb_program_label(program, i);
        if (program->form.kind != RB_HARD_ROWS) {
            ds[i] += ds[n + i] = dt[i];
        }
        if (program->form.kind == RB_SOFTPLUS_ROWS) {
            ds[i] -= dt[n + i] / program->s[3 * n + i];
            ds[n + i] += dt[n + i] / program->s[2 * n + i];
            ds[2 * n + i] = dt[n + i];
            ds[3 * n + i] = -dt[n + i];
        }
    }
    for (size_t k = 0; k < program->sizes_at - program->sides_at; k++) {
        ds[program->sides_at + k] = k < d ? dx[k] : -dx[k - d];
    }
    for (size_t j = 0; j < program->sizes; j++) {
        ds[program->sizes_at + j] = du[j] - dx[j];
        ds[program->sizes_at + d + j] = du[j] + dx[j];
    }
}

/* Solves ∇c·dv + (s/z)·dz = wanted along with the rest. The inner system is nearly singular along the
 * border, so the multiplier is found once roughly and once more from a small right-hand side. */
static void solve_bordered(rb_program *program, double wanted) {
    size_t c = program->coupling_at, count = program->variables;
    bool is_equation = program->m == c;
    double give = is_equation ? 0 : program->s[c] / program->z[c], change = 0;
    double stiffness = cblas_ddot(count, program->normal, 1, program->response, 1) + give;
    program->dz[c] = 0;
    for (int round = 0; round < 2; round++) {
        cblas_daxpy(count, change, program->normal, 1, program->right, 1);
        memcpy(program->dv, program->right, count * sizeof *program->dv);
        solve_inner(program, program->dv);
        change = (wanted - cblas_ddot(count, program->normal, 1, program->dv, 1)) / stiffness;
        wanted -= give * change;
        program->dz[c] += change;
    }
    cblas_daxpy(count, change, program->response, 1, program->dv, 1);
    program->ds[c] = is_equation ? 0 : cblas_ddot(count, program->normal, 1, program->dv, 1);
}

/* Adds Σyₖ∇cₖ − ∇f to the right-hand side, and finds dv and ds. */
static void solve_for(rb_program *program, const double *y, double wanted) {
    cblas_daxpy(program->variables, -1, program->gradient, 1, program->right, 1);
    add_gradients(program, y, program->right);
    if (program->is_coupled) {
        cblas_daxpy(program->variables, y[program->coupling_at], program->normal, 1, program->right, 1);
        solve_bordered(program, wanted);
    } else {
        memcpy(program->dv, program->right, program->variables * sizeof *program->dv);
        solve_inner(program, program->dv);
    }
    follow_slacks(program);
}

void rb_program_solve(rb_program *program) {
    size_t c = program->coupling_at;
    memset(program->right, 0, program->variables * sizeof *program->right);
    for (size_t k = 0; k < c; k++) {
        double z = program->z[k], lag = give_of(program, k) * z;
        program->dz[k] = (program->target[k] + z * (lag - program->excess[k])) / (program->s[k] + lag);
    }
    program->dz[c] = program->z[c];
    solve_for(program, program->dz,
              program->m > c ? program->target[c] / program->z[c] - program->s[c] - program->excess[c] : 0);
    program->ds[c] += program->excess[c];
    for (size_t k = 0; k < c; k++) {
        program->dz[k] -= program->z[k] + weight(program, k) * program->ds[k];
        program->ds[k] += program->excess[k] + give_of(program, k) * program->dz[k];
    }
}

/* A huge weight turns the rounding of ds into an error in dz. The correction is small, and so is its error.
 */
void rb_program_refine(rb_program *program) {
    size_t c = program->coupling_at;
    double *dv = program->kept_dv, *ds = program->kept_ds, *y = program->target, dz_c = program->dz[c];
    memcpy(dv, program->dv, program->variables * sizeof *dv);
    memcpy(ds, program->ds, (c + 1) * sizeof *ds);
    for (size_t k = 0; k <= c; k++) {
        y[k] = program->z[k] + program->dz[k];
    }
    for (size_t j = 0; j < program->variables; j++) {
        program->right[j] = j < program->form.dimension ? -own_curvature(program, j) * dv[j] : 0;
    }
    solve_for(program, y, 0);
    for (size_t k = 0; k < c; k++) {
        double change = -weight(program, k) * program->ds[k];
        program->dz[k] += change;
        program->ds[k] += give_of(program, k) * change;
    }
    program->dz[c] += dz_c;
    cblas_daxpy(program->variables, 1, dv, 1, program->dv, 1);
    cblas_daxpy(c + 1, 1, ds, 1, program->ds, 1);
}
