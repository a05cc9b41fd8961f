#include "worst_case/evidence.h"

#include <cblas.h>
#include <float.h>
#include <math.h>

#include "worst_case/tiles.h"

rb_evidence rb_evidence_new(const rb_sdp *program, rb_pool *pool) {
    size_t n = program->order, p = program->vector_count;
    return (rb_evidence){.program = program,
                         .vectors = rb_take(pool, p * n),
                         .excess = rb_take(pool, program->row_count),
                         .size = rb_take(pool, program->row_count),
                         .table = rb_take(pool, p * p),
                         .slack = rb_take(pool, rb_point_size(program)),
                         .doubt = rb_take(pool, rb_point_size(program)),
                         .lengths = rb_take(pool, n),
                         .scratch = rb_take(pool, p * n)};
}

bool rb_check_primal(rb_evidence *evidence, const double *f) {
    const rb_sdp *program = evidence->program;
    size_t n = program->order, p = program->vector_count;
    bool strict = true;
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, p, p, n, 1, evidence->vectors, n, evidence->vectors,
                n, 0, evidence->table, p);
    for (size_t k = 0; k < program->row_count; k++) {
        const rb_sdp_row *row = &program->rows[k];
        const double *u = evidence->table + row->u * p;
        double size = fabs(u[row->v]) + fabs(u[row->w]) + row->limit;
        for (size_t e = 0; e < row->term_count; e++) {
            size += fabs(row->terms[e].weight) * f[row->terms[e].variable];
        }
        evidence->size[k] = size;
        evidence->excess[k] = u[row->v] - u[row->w] + rb_row_linear(row, f) - row->limit;
        strict &= evidence->excess[k] < -64 * DBL_EPSILON * size;
    }
    return strict;
}

/* What the rounding of Aᵀy scales with. For the matrix that is |Aᵀ|·y applied to the lengths, a vector. */
static void find_doubt(rb_evidence *evidence, const rb_map *rows, const double *y) {
    const rb_sdp *program = evidence->program;
    size_t n = program->order;
    memset(evidence->doubt, 0, rb_point_size(program) * sizeof(double));
    for (size_t k = 0; k < rows->count; k++) {
        const rb_sdp_row *row = rows->rows[k];
        const double *u = program->vectors + row->u * n;
        const double *v = program->vectors + row->v * n, *w = program->vectors + row->w * n;
        double u_length = 0, d_length = 0, half = y[k] / 2;
#pragma omp simd reduction(+ : u_length, d_length)
        for (size_t a = 0; a < n; a++) {
            u_length += fabs(u[a]) * evidence->lengths[a];
            d_length += fabs(v[a] - w[a]) * evidence->lengths[a];
        }
#pragma omp simd
        for (size_t a = 0; a < n; a++) {
            evidence->doubt[a] += half * (fabs(u[a]) * d_length + fabs(v[a] - w[a]) * u_length);
        }
        for (const rb_term *term = row->terms; term < row->terms + row->term_count; term++) {
            evidence->doubt[n * n + term->variable] += y[k] * fabs(term->weight);
        }
    }
}

/* Whether the exact matrix of Aᵀy is positive semidefinite. Forming it errs by at most γ·|Aᵀ|y, and
 * Cholesky's factorisation by γ·√(SₐₐS_bb). An error within E, entry by entry, is at most diag(E·d/d) for any
 * positive d, so it is enough that the factorisation succeeds with that much taken off the diagonal. */
static bool surely_semidefinite(rb_evidence *evidence, double gamma) {
    size_t n = evidence->program->order;
    double *S = evidence->slack, total = 0;
    for (size_t a = 0; a < n; a++) {
        total += sqrt(S[a * n + a]) * evidence->lengths[a];
    }
    for (size_t a = 0; a < n; a++) {
        S[a * n + a] -= gamma * (evidence->doubt[a] + sqrt(S[a * n + a]) * total) / evidence->lengths[a];
    }
    return rb_factor_by_tiles(S, n, 1);
}

double rb_check_dual(rb_evidence *evidence, const rb_map *rows, const double *y) {
    const rb_sdp *program = evidence->program;
    size_t n = program->order;
    rb_map map = {program, rows->rows, rows->count, program->vectors, evidence->scratch};
    /* No sum has more terms than a few times the order, and each rounds by half an epsilon. */
    double gamma = (2.0 * n + 8) * DBL_EPSILON, bound = 0;
    bool valid = true;
    for (size_t k = 0; k < map.count; k++) {
        valid &= y[k] >= 0;
        bound += y[k] * map.rows[k]->limit;
    }
    rb_map_adjoint(&map, y, evidence->slack);
    find_doubt(evidence, &map, y);
    for (size_t i = 0; i < program->variable_count; i++) {
        evidence->slack[n * n + i] -= program->variables[i].gain;
        valid &= evidence->slack[n * n + i] >= gamma * evidence->doubt[n * n + i];
    }
    return valid && surely_semidefinite(evidence, gamma) ? bound * (1 + gamma) : INFINITY;
}
