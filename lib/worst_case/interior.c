#include "worst_case/interior.h"

#include <cblas.h>
#include <lapacke.h>
#include <math.h>

enum { REFINEMENTS = 5 };

typedef struct pair {
    double *primal, *dual;
} pair;

typedef struct rb_workspace {
    size_t n, head; /* the order of X, and where the rows start in an iterate */
    double *theta, *residual, *target, *error;
    pair move, correction;
    double *square, *other, *eigenvalues, *lapack;
    lapack_int *integers, lapack_size;
} workspace;

rb_iterate rb_iterate_new(const rb_sdp *program, rb_pool *pool) {
    size_t size = rb_point_size(program) + program->row_count;
    return (rb_iterate){.R = rb_take(pool, program->order * program->order),
                        .primal = rb_take(pool, size),
                        .dual = rb_take(pool, size)};
}

void rb_iterate_copy(const rb_sdp *program, rb_iterate *to, const rb_iterate *from) {
    size_t bytes = (rb_point_size(program) + from->rows) * sizeof(double);
    memcpy(to->R, from->R, program->order * program->order * sizeof(double));
    memcpy(to->primal, from->primal, bytes);
    memcpy(to->dual, from->dual, bytes);
    to->rows = from->rows;
}

rb_interior *rb_interior_new(const rb_sdp *program, rb_pool *pool) {
    rb_interior *method = rb_take_items(pool, 1, sizeof *method);
    workspace *work = rb_take_items(pool, 1, sizeof *work);
    if (pool->status) {
        return NULL;
    }
    size_t n = program->order;
    *work = (workspace){.n = n, .head = rb_point_size(program), .lapack_size = 2 * n * n + 70 * n + 1};
    double **vectors[] = {&work->theta,       &work->residual,         &work->target,
                          &work->error,       &work->move.dual,        &work->correction.dual,
                          &work->move.primal, &work->correction.primal};
    for (size_t i = 0; i < G_N_ELEMENTS(vectors); i++) {
        *vectors[i] = rb_take(pool, work->head + program->row_count);
    }
    work->square = rb_take(pool, n * n);
    work->other = rb_take(pool, n * n);
    work->eigenvalues = rb_take(pool, n);
    work->lapack = rb_take(pool, work->lapack_size);
    work->integers = rb_take_items(pool, 6 * n + 3, sizeof(lapack_int));
    method->work = work;
    method->now = rb_iterate_new(program, pool);
    method->map = (rb_map){.program = program,
                           .rows = rb_take_items(pool, program->row_count, sizeof(rb_sdp_row *)),
                           .vectors = rb_take(pool, program->vector_count * n),
                           .scratch = rb_take(pool, program->vector_count * n)};
    return pool->status ? NULL : method;
}

static size_t length_of(const rb_interior *method) {
    return method->work->head + method->now.rows;
}

static double lambda(const rb_interior *method, size_t a) {
    return method->now.primal[a * method->work->n + a];
}

/* The mean product of a primal and a dual eigenvalue. */
static double centre(const rb_interior *method) {
    return method->gap / (method->work->n + method->map.program->variable_count + method->now.rows);
}

static void measure(rb_interior *method) {
    const rb_sdp *program = method->map.program;
    size_t n = program->order;
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, program->vector_count, n, n, 1, program->vectors,
                n, method->now.R, n, 0, method->map.vectors, n);
    method->gap = cblas_ddot(length_of(method), method->now.primal, 1, method->now.dual, 1);
    method->value = method->bound = 0;
    for (size_t i = 0; i < program->variable_count; i++) {
        method->value += program->variables[i].gain * method->now.primal[n * n + i];
    }
    for (size_t k = 0; k < method->now.rows; k++) {
        method->bound += method->map.rows[k]->limit * method->now.dual[method->work->head + k];
    }
}

void rb_interior_vectors(const rb_interior *method, double *vectors) {
    size_t n = method->work->n, count = method->map.program->vector_count;
    memcpy(vectors, method->map.vectors, count * n * sizeof(double));
    for (size_t a = 0; a < n; a++) {
        cblas_dscal(count, sqrt(lambda(method, a)), vectors + a, n);
    }
}

void rb_interior_lengths(const rb_interior *method, double *lengths) {
    size_t n = method->work->n;
    for (size_t a = 0; a < n; a++) {
        double square = 0;
        for (size_t b = 0; b < n; b++) {
            square += method->now.R[a * n + b] * method->now.R[a * n + b] * lambda(method, b);
        }
        lengths[a] = sqrt(square);
    }
}

void rb_interior_start(rb_interior *method, double reach) {
    const rb_sdp *program = method->map.program;
    rb_iterate *now = &method->now;
    size_t n = program->order;
    double mu = 0;
    for (size_t i = 0; i < program->variable_count; i++) {
        mu += reach * reach * program->variables[i].gain * program->variables[i].size;
    }
    for (size_t i = 0; i < n * n; i++) {
        bool diagonal = i % (n + 1) == 0;
        now->primal[i] = now->dual[i] = diagonal ? sqrt(mu) : 0;
        now->R[i] = diagonal ? sqrt(reach) * program->lengths[i / n] / pow(mu, 0.25) : 0;
    }
    for (size_t i = 0; i < program->variable_count; i++) {
        now->primal[n * n + i] = reach * program->variables[i].size;
        now->dual[n * n + i] = mu / now->primal[n * n + i];
    }
    now->rows = 0;
}

void rb_interior_adopt(rb_interior *method) {
    rb_iterate *now = &method->now;
    size_t n = method->work->n, head = method->work->head;
    measure(method);
    double mu = centre(method), *vectors = method->map.scratch;
    rb_interior_vectors(method, vectors);
    for (size_t k = now->rows; k < method->map.count; k++) {
        const rb_sdp_row *row = method->map.rows[k];
        double uu = 0, dd = 0, linear = fabs(row->limit);
        for (size_t a = 0; a < n; a++) {
            double u = vectors[row->u * n + a], d = vectors[row->v * n + a] - vectors[row->w * n + a];
            uu += u * u;
            dd += d * d;
        }
        for (size_t e = 0; e < row->term_count; e++) {
            linear += fabs(row->terms[e].weight) * now->primal[n * n + row->terms[e].variable];
        }
        now->primal[head + k] = sqrt(uu) * sqrt(dd) + linear;
        now->dual[head + k] = mu / now->primal[head + k];
    }
    now->rows = method->map.count;
    measure(method);
}

/* What the dual point and the slacks must gain to be feasible. */
static void find_residual(rb_interior *method) {
    const rb_sdp *program = method->map.program;
    const rb_iterate *now = &method->now;
    size_t n = program->order, head = method->work->head;
    double *residual = method->work->residual;
    rb_map_adjoint(&method->map, now->dual + head, residual);
    cblas_daxpy(head, -1, now->dual, 1, residual, 1);
    for (size_t i = 0; i < program->variable_count; i++) {
        residual[n * n + i] -= program->variables[i].gain;
    }
    rb_map_apply(&method->map, now->primal, residual + head);
    for (size_t k = 0; k < now->rows; k++) {
        residual[head + k] = method->map.rows[k]->limit - residual[head + k] - now->primal[head + k];
    }
}

/* The error in move.primal + θ·move.dual = target, and its squared norm. */
static double find_error(const rb_interior *method) {
    const workspace *work = method->work;
    double norm = 0;
    for (size_t i = 0, length = length_of(method); i < length; i++) {
        work->error[i] = work->target[i] - work->move.primal[i] - work->theta[i] * work->move.dual[i];
        norm += work->error[i] * work->error[i] / work->theta[i];
    }
    return norm;
}

static void add_correction(const rb_interior *method, double share) {
    const workspace *work = method->work;
    cblas_daxpy(length_of(method), share, work->correction.primal, 1, work->move.primal, 1);
    cblas_daxpy(length_of(method), share, work->correction.dual, 1, work->move.dual, 1);
}

/* The move is feasible by construction, so the errors of the Newton system spoil only its centring. They are
 * refined until their squared norm is under `tolerance`. */
static void find_move(const rb_interior *method, const rb_newton *system, double tolerance) {
    const workspace *work = method->work;
    for (size_t i = 0, length = length_of(method); i < length; i++) {
        work->move.primal[i] = i < work->head ? 0 : work->residual[i];
        work->move.dual[i] = i < work->head ? work->residual[i] : 0;
    }
    double error = find_error(method);
    for (int round = 0; round < REFINEMENTS && error > tolerance; round++) {
        double before = error;
        rb_newton_solve(system, work->error, work->correction.primal, work->correction.dual);
        add_correction(method, 1);
        error = find_error(method);
        if (round > 0 && !(error < before)) {
            add_correction(method, -1);
            break;
        }
    }
}

/* The step from a point of the cone to its boundary. */
static double longest_step(const rb_interior *method, const double *point, const double *move) {
    const workspace *work = method->work;
    size_t n = work->n;
    double *roots = work->other, least = NAN;
    for (size_t a = 0; a < n; a++) {
        roots[a] = 1 / sqrt(lambda(method, a));
        for (size_t b = 0; b <= a; b++) {
            work->square[a * n + b] = move[a * n + b] * roots[a] * roots[b];
        }
    }
    lapack_int found = 0;
    if (isfinite(cblas_dasum(n * n, move, 1)) &&
        !LAPACKE_dsyevx_work(LAPACK_COL_MAJOR, 'N', 'I', 'U', n, work->square, n, 0, 0, 1, 1, 1e-4, &found,
                             work->eigenvalues, NULL, 1, work->lapack, 8 * n, work->integers,
                             work->integers + 5 * n)) {
        least = work->eigenvalues[0];
    }
    for (size_t i = n * n, length = length_of(method); i < length; i++) {
        least = MIN(move[i] / point[i], least);
    }
    return isnan(least) ? 0 : 1 / fmax(-least, 1e-9);
}

/* Aims at the central point for mu, allowing for the second-order term of the predicted move. */
static void aim(const rb_interior *method, double mu) {
    const workspace *work = method->work;
    const rb_iterate *now = &method->now;
    size_t n = work->n;
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, n, n, n, 1, work->move.primal, n, work->move.dual,
                n, 0, work->square, n);
    rb_add_transpose(work->square, n);
    for (size_t a = 0; a < n; a++) {
        for (size_t b = 0; b < n; b++) {
            work->target[a * n + b] = -work->square[a * n + b] / (lambda(method, a) + lambda(method, b));
        }
        work->target[a * n + a] += mu / lambda(method, a) - lambda(method, a);
    }
    for (size_t i = n * n, length = length_of(method); i < length; i++) {
        work->target[i] = (mu - work->move.primal[i] * work->move.dual[i]) / now->dual[i] - now->primal[i];
    }
}

/* Changes basis so that both matrices are Λ again: with X = LLᵀ and LᵀSL = QΛ²Qᵀ, R becomes R·L·Q/√Λ. */
static bool rescale(rb_interior *method) {
    const workspace *work = method->work;
    size_t n = work->n;
    double *L = method->now.primal, *S = method->now.dual, *R = method->now.R;
    if (LAPACKE_dpotrf_work(LAPACK_COL_MAJOR, 'U', n, L, n)) {
        return false;
    }
    cblas_dtrmm(CblasRowMajor, CblasRight, CblasLower, CblasNoTrans, CblasNonUnit, n, n, 1, L, n, S, n);
    cblas_dtrmm(CblasRowMajor, CblasLeft, CblasLower, CblasTrans, CblasNonUnit, n, n, 1, L, n, S, n);
    if (!isfinite(cblas_dasum(n * n, S, 1)) ||
        LAPACKE_dsyevd_work(LAPACK_COL_MAJOR, 'V', 'L', n, S, n, work->eigenvalues, work->lapack,
                            work->lapack_size, work->integers, 5 * n + 3) ||
        !(work->eigenvalues[0] > 0)) {
        return false;
    }
    for (size_t a = 0; a < n; a++) {
        cblas_dscal(n, pow(work->eigenvalues[a], -0.25), S + a * n, 1);
    }
    memcpy(work->square, R, n * n * sizeof(double));
    cblas_dtrmm(CblasRowMajor, CblasRight, CblasLower, CblasNoTrans, CblasNonUnit, n, n, 1, L, n,
                work->square, n);
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, n, n, n, 1, work->square, n, S, n, 0, R, n);
    memset(L, 0, n * n * sizeof(double));
    memset(S, 0, n * n * sizeof(double));
    for (size_t a = 0; a < n; a++) {
        L[a * n + a] = S[a * n + a] = sqrt(work->eigenvalues[a]);
    }
    return true;
}

bool rb_interior_advance(rb_interior *method, rb_newton *system) {
    const workspace *work = method->work;
    rb_iterate *now = &method->now;
    size_t length = length_of(method);
    for (size_t i = 0; i < length; i++) {
        work->theta[i] = i < work->n * work->n ? 1 : now->primal[i] / now->dual[i];
        work->target[i] = -now->primal[i];
    }
    method->iterations++;
    if (!rb_newton_factor(system, work->theta, &method->flops)) {
        return false;
    }
    find_residual(method);
    find_move(method, system, 1e-2 * centre(method));
    double primal = fmin(1, longest_step(method, now->primal, work->move.primal));
    double dual = fmin(1, longest_step(method, now->dual, work->move.dual));
    double predicted = 0, shorter = fmin(primal, dual);
    for (size_t i = 0; i < length; i++) {
        predicted +=
            (now->primal[i] + primal * work->move.primal[i]) * (now->dual[i] + dual * work->move.dual[i]);
    }
    double shrink = pow(fmax(predicted, 0) / method->gap, fmax(1.5, 3 * shorter * shorter));
    aim(method, fmin(shrink, 1) * centre(method));
    find_move(method, system, 1e-4 * centre(method));
    double margin = 0.9 + 0.09 * shorter;
    primal = fmin(1, margin * longest_step(method, now->primal, work->move.primal));
    dual = fmin(1, margin * longest_step(method, now->dual, work->move.dual));
    cblas_daxpy(length, primal, work->move.primal, 1, now->primal, 1);
    cblas_daxpy(length, dual, work->move.dual, 1, now->dual, 1);
    if (fmax(primal, dual) < 1e-6 || !rescale(method)) {
        return false;
    }
    measure(method);
    return isfinite(method->gap);
}
