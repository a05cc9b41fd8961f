#include "worst_case/newton.h"

#include <cblas.h>
#include <lapacke.h>
#include <math.h>

#include "worst_case/tiles.h"

struct rb_newton {
    const rb_map *map;
    const double *theta;
    int threads;
    bool by_rows;
    size_t order;
    double shift; /* the relative rise of the diagonal that has proved necessary */
    double *matrix, *work;
    /* By rows. */
    double *table;   /* the products of the vectors */
    double *columns; /* for each variable, its weight in each row */
    /* By unknowns. A group is the rows that share their u. */
    size_t groups;
    size_t *members, *starts;
    double *leaders;        /* the u of each group */
    double *differences;    /* (v − w)/√E for the rows of one group */
    double *moments;        /* for each group, uuᵀ and Σ (v − w)(v − w)ᵀ/E, packed */
    double *partners;       /* for each variable and group, Σ weight·(v − w)/E */
    double *axes, *vectors; /* a rotation, by rows, and the map's vectors after it */
    double *square, *slab, *mixers;
};

static size_t triangle(size_t n) {
    return n * (n + 1) / 2;
}

static size_t packed(size_t a, size_t b) {
    return a > b ? triangle(a) + b : triangle(b) + a;
}

/* Packing with this factor keeps inner products. */
static double packing(size_t a, size_t b) {
    return a == b ? 1 : M_SQRT2;
}

size_t rb_newton_order(const rb_sdp *program, size_t rows) {
    return MIN(rows, triangle(program->order) + program->variable_count);
}

/* AΘAᵀ + E. With d = v − w, rows k and l meet in ((uₖ·uₗ)(dₖ·dₗ) + (uₖ·dₗ)(dₖ·uₗ))/2. */
static void assemble_by_rows(rb_newton *system) {
    const rb_map *map = system->map;
    size_t n = map->program->order, p = map->program->vector_count, m = map->count;
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, p, p, n, M_SQRT1_2, map->vectors, n, map->vectors, n,
                0, system->table, p);
    for (size_t k = 0; k < m; k++) {
        const rb_sdp_row *row = map->rows[k];
        const double *u = system->table + row->u * p;
        double *d = system->work, *line = system->matrix + k * m;
        for (size_t a = 0; a < p; a++) {
            d[a] = system->table[row->v * p + a] - system->table[row->w * p + a];
        }
        for (size_t l = 0; l <= k; l++) {
            const rb_sdp_row *other = map->rows[l];
            line[l] = u[other->u] * (d[other->v] - d[other->w]) + (u[other->v] - u[other->w]) * d[other->u];
        }
        for (const rb_term *term = row->terms; term < row->terms + row->term_count; term++) {
            cblas_daxpy(k + 1, term->weight * system->theta[n * n + term->variable],
                        system->columns + term->variable * m, 1, line, 1);
        }
        line[k] += system->theta[rb_point_size(map->program) + k];
    }
}

/* Sums over the rows of a group, and adds their part of the corner that belongs to f. */
static void sum_group(rb_newton *system, size_t group) {
    const rb_map *map = system->map;
    size_t n = map->program->order, entries = triangle(n);
    const size_t *members = system->members + system->starts[group];
    size_t count = system->starts[group + 1] - system->starts[group];
    for (size_t k = 0; k < count; k++) {
        const rb_sdp_row *row = map->rows[members[k]];
        double root = 1 / sqrt(system->theta[rb_point_size(map->program) + members[k]]);
        double *d = system->differences + k * n;
        for (size_t a = 0; a < n; a++) {
            d[a] = root * (system->vectors[row->v * n + a] - system->vectors[row->w * n + a]);
        }
        for (const rb_term *term = row->terms; term < row->terms + row->term_count; term++) {
            double *line = system->matrix + (entries + term->variable) * system->order + entries;
            cblas_daxpy(n, root * term->weight, d, 1,
                        system->partners + (term->variable * system->groups + group) * n, 1);
            for (size_t e = 0; e < row->term_count; e++) {
                line[row->terms[e].variable] += root * root * term->weight * row->terms[e].weight;
            }
        }
    }
    const double *u = system->vectors + map->rows[members[0]]->u * n;
    double *moments = system->moments + 2 * group * entries;
    memcpy(system->leaders + group * n, u, n * sizeof(double));
    cblas_dsyrk(CblasRowMajor, CblasLower, CblasTrans, n, count, 1, system->differences, n, 0, system->square,
                n);
    for (size_t a = 0; a < n; a++) {
        for (size_t b = 0; b <= a; b++) {
            moments[packed(a, b)] = u[a] * u[b];
            moments[entries + packed(a, b)] = system->square[a * n + b];
        }
    }
}

/* The equations of the entries (a, c) of X, for c ≤ a. With a group's moments U and Q, and
 * K(ab, cd) = Σ (U_ab·Q_cd + Q_ab·U_cd)/4, entry (a, c) meets entry (b, d) in K(ab, cd) + K(ad, cb). */
static void assemble_slab(rb_newton *system, size_t a) {
    size_t entries = triangle(system->map->program->order), inner = 2 * system->groups;
    size_t width = triangle(a + 1);
    for (size_t b = 0; b <= a; b++) {
        for (size_t g = 0; g < inner; g++) {
            system->mixers[b * inner + g] = system->moments[(g ^ 1) * entries + packed(a, b)];
        }
    }
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, a + 1, width, inner, 0.25, system->mixers, inner,
                system->moments, entries, 0, system->slab, width);
    for (size_t c = 0; c <= a; c++) {
        double *line = system->matrix + packed(a, c) * system->order, factor = packing(a, c) * M_SQRT2;
        for (size_t b = 0; b <= a; b++) {
            const double *first = system->slab + b * width, *second = system->slab + packed(c, b);
            for (size_t d = 0; d <= b; d++) {
                *line++ = factor * (first[packed(c, d)] + second[d * width]);
            }
            line[-1] *= M_SQRT1_2;
        }
    }
}

static void pack(const double *matrix, size_t n, double *out) {
    for (size_t a = 0; a < n; a++) {
        for (size_t b = 0; b <= a; b++) {
            *out++ = packing(a, b) * matrix[a * n + b];
        }
    }
}

/* Near the optimum the vectors are long in some directions and short in the others. Along their principal
 * axes that only scales the equations, which costs Cholesky's method nothing; in any other basis it costs
 * half of the digits. */
static void find_axes(rb_newton *system) {
    const rb_map *map = system->map;
    size_t n = map->program->order, p = map->program->vector_count;
    cblas_dsyrk(CblasColMajor, CblasLower, CblasNoTrans, n, p, 1, map->vectors, n, 0, system->axes, n);
    if (LAPACKE_dsyev_work(LAPACK_COL_MAJOR, 'V', 'L', n, system->axes, n, system->work, system->slab,
                           3 * n)) {
        system->axes[0] = NAN; /* the factorisation then fails */
    }
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, p, n, n, 1, map->vectors, n, system->axes, n, 0,
                system->vectors, n);
}

/* Takes a matrix to the principal axes, or back. */
static void rotate(const rb_newton *system, double *matrix, bool back) {
    size_t n = system->map->program->order;
    cblas_dgemm(CblasRowMajor, back ? CblasTrans : CblasNoTrans, CblasNoTrans, n, n, n, 1, system->axes, n,
                matrix, n, 0, system->square, n);
    cblas_dgemm(CblasRowMajor, CblasNoTrans, back ? CblasNoTrans : CblasTrans, n, n, n, 0.5, system->square,
                n, system->axes, n, 0, matrix, n);
    rb_add_transpose(matrix, n);
}

/* Θ⁻¹ + AᵀE⁻¹A */
static void assemble_by_unknowns(rb_newton *system) {
    const rb_sdp *program = system->map->program;
    size_t n = program->order, entries = triangle(n), variables = program->variable_count;
    find_axes(system);
    memset(system->matrix + entries * system->order, 0, variables * system->order * sizeof(double));
    memset(system->partners, 0, variables * system->groups * n * sizeof(double));
    for (size_t group = 0; group < system->groups; group++) {
        sum_group(system, group);
    }
    for (size_t a = 0; a < n; a++) {
        assemble_slab(system, a);
    }
    for (size_t i = 0; i < variables; i++) {
        cblas_dgemm(CblasRowMajor, CblasTrans, CblasNoTrans, n, n, system->groups, 0.5, system->leaders, n,
                    system->partners + i * system->groups * n, n, 0, system->square, n);
        rb_add_transpose(system->square, n);
        pack(system->square, n, system->matrix + (entries + i) * system->order);
    }
    for (size_t i = 0; i < system->order; i++) {
        system->matrix[i * system->order + i] += i < entries ? 1 : 1 / system->theta[n * n + i - entries];
    }
}

bool rb_newton_factor(rb_newton *system, const double *theta, double *flops) {
    system->theta = theta;
    while (system->shift < 1e-9) {
        (system->by_rows ? assemble_by_rows : assemble_by_unknowns)(system);
        cblas_dscal(system->order, 1 + system->shift, system->matrix, system->order + 1);
        *flops += pow(system->order, 3) / 3;
        if (rb_factor_by_tiles(system->matrix, system->order, system->threads)) {
            return true;
        }
        system->shift = system->shift ? 10 * system->shift : 2e-15;
    }
    return false;
}

static void solve_by_rows(const rb_newton *system, const double *right, double *primal, double *dual) {
    size_t head = rb_point_size(system->map->program), m = system->map->count;
    rb_map_apply(system->map, right, dual + head);
    cblas_daxpy(m, 1, right + head, 1, dual + head, 1);
    rb_solve_factored(system->matrix, m, dual + head);
    rb_map_adjoint(system->map, dual + head, dual);
    for (size_t i = 0; i < head; i++) {
        primal[i] = right[i] - system->theta[i] * dual[i];
    }
    rb_map_apply(system->map, primal, primal + head);
}

static void solve_by_unknowns(const rb_newton *system, const double *right, double *primal, double *dual) {
    const rb_sdp *program = system->map->program;
    size_t n = program->order, head = rb_point_size(program), end = head + system->map->count;
    for (size_t k = head; k < end; k++) {
        dual[k] = right[k] / system->theta[k];
    }
    rb_map_adjoint(system->map, dual + head, dual);
    for (size_t i = 0; i < head; i++) {
        primal[i] = right[i] / system->theta[i] - dual[i];
    }
    rotate(system, primal, false);
    pack(primal, n, system->work);
    memcpy(system->work + triangle(n), primal + n * n, program->variable_count * sizeof(double));
    rb_solve_factored(system->matrix, system->order, system->work);
    for (size_t a = 0; a < n; a++) {
        for (size_t b = 0; b <= a; b++) {
            primal[a * n + b] = primal[b * n + a] = system->work[packed(a, b)] / packing(a, b);
        }
    }
    rotate(system, primal, true);
    memcpy(primal + n * n, system->work + triangle(n), program->variable_count * sizeof(double));
    rb_map_apply(system->map, primal, primal + head);
    for (size_t k = head; k < end; k++) {
        dual[k] = (right[k] + primal[k]) / system->theta[k];
    }
    rb_map_adjoint(system->map, dual + head, dual);
}

void rb_newton_solve(const rb_newton *system, const double *right, double *primal, double *dual) {
    (system->by_rows ? solve_by_rows : solve_by_unknowns)(system, right, primal, dual);
    cblas_dscal(system->map->count, -1, primal + rb_point_size(system->map->program), 1);
}

static void prepare_rows(rb_newton *system, rb_pool *pool) {
    const rb_map *map = system->map;
    system->table = rb_take(pool, map->program->vector_count * map->program->vector_count);
    system->columns = rb_take(pool, map->program->variable_count * map->count);
    for (size_t k = 0; !pool->status && k < map->count; k++) {
        const rb_sdp_row *row = map->rows[k];
        for (const rb_term *term = row->terms; term < row->terms + row->term_count; term++) {
            system->columns[term->variable * map->count + k] += term->weight;
        }
    }
}

static void prepare_unknowns(rb_newton *system, rb_pool *pool) {
    const rb_map *map = system->map;
    size_t n = map->program->order, placed = 0, largest = 0;
    system->members = rb_take_items(pool, map->count, sizeof(size_t));
    system->starts = rb_take_items(pool, map->program->vector_count + 1, sizeof(size_t));
    for (size_t u = 0; !pool->status && u < map->program->vector_count; u++) {
        for (size_t k = 0; k < map->count; k++) {
            if (map->rows[k]->u == u) {
                system->members[placed++] = k;
            }
        }
        if (placed > system->starts[system->groups]) {
            largest = MAX(largest, placed - system->starts[system->groups]);
            system->starts[++system->groups] = placed;
        }
    }
    system->leaders = rb_take(pool, system->groups * n);
    system->differences = rb_take(pool, largest * n);
    system->moments = rb_take(pool, 2 * system->groups * triangle(n));
    system->partners = rb_take(pool, map->program->variable_count * system->groups * n);
    system->square = rb_take(pool, n * n);
    system->slab = rb_take(pool, n * (triangle(n) + 3));
    system->axes = rb_take(pool, n * n);
    system->vectors = rb_take(pool, map->program->vector_count * n);
    system->mixers = rb_take(pool, n * 2 * system->groups);
}

rb_newton *rb_newton_new(const rb_map *map, int threads, rb_pool *pool) {
    rb_newton *system = rb_take_items(pool, 1, sizeof *system);
    if (!system) {
        return NULL;
    }
    size_t order = rb_newton_order(map->program, map->count);
    *system = (rb_newton){.map = map, .threads = threads, .order = order, .by_rows = order == map->count};
    system->matrix = rb_take(pool, order * order);
    system->work = rb_take(pool, MAX(order, map->program->vector_count));
    (system->by_rows ? prepare_rows : prepare_unknowns)(system, pool);
    return pool->status ? NULL : system;
}
