#include "worst_case/solve.h"

#include <cblas.h>
#include <math.h>

#include "worst_case/evidence.h"
#include "worst_case/interior.h"

enum { ROUND_ITERATIONS = 120, PATIENCE = 4, SMALL_SYSTEM = 100 };

/* Relative widths: where to stop, where to start looking for violated rows, and where to return to then. */
#define GOAL 2e-8
#define LOOK 3e-2
#define RETURN 0.3
static const double NEGLIGIBLE = 1e-24;

typedef struct search {
    const rb_sdp *program;
    rb_solve_options options;
    rb_solution *best;
    rb_interior *method;
    rb_iterate saved;
    rb_evidence evidence;
    bool *in_use;
    double point_value; /* of the best solution's point */
    bool point_is_strict;
    double unseen; /* what the rows that are left out may be worth at the present iterate */
} search;

typedef enum ending { FINISHED, STALLED, WANTS_ROWS } ending;

static void use_row(search *state, size_t k) {
    rb_map *map = &state->method->map;
    if (!state->in_use[k]) {
        state->in_use[k] = true;
        map->rows[map->count++] = &state->program->rows[k];
    }
}

/* Takes the rest too, once that would cost little more. */
static void round_up(search *state) {
    size_t full = rb_newton_order(state->program, state->program->row_count);
    bool cheap = full <= SMALL_SYSTEM || (full <= RB_LARGEST_SYSTEM && state->method->map.count > 0.6 * full);
    for (size_t k = 0; (cheap || state->options.every_row) && k < state->program->row_count; k++) {
        use_row(state, k);
    }
}

static void use_violated_rows(search *state) {
    for (size_t k = 0; k < state->program->row_count; k++) {
        if (state->evidence.excess[k] > 0) {
            use_row(state, k);
        }
    }
    round_up(state);
}

static double relative_gap(const rb_interior *method) {
    return fmax(method->gap, fabs(method->bound - method->value)) / method->value;
}

/* Relaxing rows by δ raises the optimum by at most y·δ, for optimal multipliers y. A row that is left out has
 * no multiplier yet, so the worst of them is charged as if every row were violated as much. */
static double lower_bound(search *state) {
    const rb_interior *method = state->method;
    const rb_evidence *evidence = &state->evidence;
    const double *y = method->now.dual + rb_point_size(state->program);
    double seen = 0, weight = 0, volume = 0;
    for (size_t k = 0; k < method->map.count; k++) {
        size_t row = method->map.rows[k] - state->program->rows;
        seen += y[k] * fmax(evidence->excess[row] + 4e-16 * evidence->size[row], 0);
        weight += y[k];
        volume += y[k] * evidence->size[row];
    }
    state->unseen = 0;
    for (size_t k = 0; k < state->program->row_count; k++) {
        if (!state->in_use[k] && evidence->excess[k] > 0) {
            state->unseen =
                fmax(state->unseen, evidence->excess[k] * fmin(weight, volume / evidence->size[k]));
        }
    }
    return method->value - 2 * seen - state->unseen;
}

static void keep_point(search *state, bool strict, double value) {
    const rb_sdp *program = state->program;
    if (value > state->point_value && (strict || !state->options.strict)) {
        memcpy(state->best->vectors, state->evidence.vectors,
               program->vector_count * program->order * sizeof(double));
        memcpy(state->best->f, state->method->now.primal + program->order * program->order,
               program->variable_count * sizeof(double));
        state->point_value = value;
        state->best->has_point = true;
    }
}

static void examine_primal(search *state) {
    const rb_interior *method = state->method;
    size_t n = state->program->order;
    rb_interior_vectors(method, state->evidence.vectors);
    bool strict = rb_check_primal(&state->evidence, method->now.primal + n * n);
    double lower = lower_bound(state);
    /* Unless every row holds, the bound leans on the multipliers, which must then be nearly optimal. */
    if (strict || (relative_gap(method) < 1e-3 && lower > 0.999 * method->value)) {
        if (lower > state->best->lower) {
            state->best->lower = lower;
            state->best->estimate = (method->value + method->bound) / 2;
        }
        keep_point(state, strict, lower);
    }
}

static void examine_dual(search *state) {
    const rb_sdp *program = state->program;
    const rb_interior *method = state->method;
    size_t n = program->order;
    const double *y = method->now.dual + rb_point_size(program);
    for (size_t a = 0; a < n; a++) {
        double square = 0;
        for (size_t b = 0; b < n; b++) {
            square += method->now.R[a * n + b] * method->now.R[a * n + b] * method->now.primal[b * n + b];
        }
        state->evidence.lengths[a] = sqrt(square);
    }
    double upper = rb_check_dual(&state->evidence, &method->map, y), *multipliers = state->best->multipliers;
    if (upper < state->best->upper) {
        state->best->upper = upper;
        memset(multipliers, 0, program->row_count * sizeof(double));
        for (size_t k = 0; k < method->map.count; k++) {
            multipliers[method->map.rows[k] - program->rows] = y[k];
        }
        memcpy(multipliers + program->row_count, state->evidence.slack + n * n,
               program->variable_count * sizeof(double));
    }
}

static bool is_within(const search *state, double relative, double absolute) {
    const rb_solution *best = state->best;
    return best->upper - best->lower <= fmax(relative * best->lower, absolute) &&
           (!state->options.strict || best->upper - state->point_value <= fmax(1e-5 * best->lower, absolute));
}

static ending iterate(search *state, rb_newton *system) {
    rb_interior *method = state->method;
    double least = INFINITY;
    for (int count = 0, idle = 0; count < ROUND_ITERATIONS && idle < PATIENCE; count++) {
        if (!rb_interior_advance(method, system, 0)) {
            break;
        }
        double gap = relative_gap(method);
        if (gap > RETURN) {
            rb_iterate_copy(state->program, &state->saved, &method->now);
        }
        if (gap < LOOK) {
            examine_primal(state);
        }
        if (method->bound < state->best->upper &&
            (gap < 1e-4 || method->bound < RB_ABSOLUTE_WIDTH || count % 8 == 7)) {
            examine_dual(state);
        }
        if (is_within(state, GOAL, NEGLIGIBLE)) {
            return FINISHED;
        }
        if (gap < LOOK && state->unseen > fmax(30 * gap, 1e-7) * method->value) {
            return WANTS_ROWS;
        }
        idle = gap < 1e-6 && (method->gap > 0.7 * least || gap < 1e-10) ? idle + 1 : 0;
        least = fmin(least, method->gap);
    }
    return !is_within(state, RB_RELATIVE_WIDTH / 4, 0) && state->unseen > 0 ? WANTS_ROWS : STALLED;
}

static rb_status solve_from(search *state, double reach, rb_error *error) {
    rb_interior *method = state->method;
    rb_interior_start(method, reach);
    rb_iterate_copy(state->program, &state->saved, &method->now);
    for (;;) {
        size_t order = rb_newton_order(state->program, method->map.count);
        if (order > RB_LARGEST_SYSTEM) {
            state->best->too_large = order;
            return RB_OK;
        }
        g_auto(rb_pool) pool = {.error = error};
        rb_newton *system = rb_newton_new(&method->map, state->options.threads, &pool);
        if (!system) {
            return error->status;
        }
        rb_interior_adopt(method);
        state->unseen = 0;
        if (iterate(state, system) != WANTS_ROWS) {
            return RB_OK;
        }
        use_violated_rows(state);
        rb_iterate_copy(state->program, &method->now, &state->saved);
    }
}

rb_status rb_solve_rounds(const rb_sdp *program, rb_solve_options options, rb_solution *solution,
                          rb_pool *pool) {
    *solution = (rb_solution){
        .upper = INFINITY,
        .multipliers = rb_take(pool, program->row_count + program->variable_count),
        .vectors = rb_take(pool, program->vector_count * program->order),
        .f = rb_take(pool, program->variable_count),
    };
    search state = {.program = program,
                    .options = options,
                    .best = solution,
                    .method = rb_interior_new(program, pool),
                    .saved = rb_iterate_new(program, pool),
                    .evidence = rb_evidence_new(program, pool),
                    .in_use = rb_take_items(pool, program->row_count, sizeof(bool))};
    if (pool->status) {
        return pool->error->status;
    }
    for (size_t k = 0; k < program->row_count; k++) {
        if (program->rows[k].core) {
            use_row(&state, k);
        }
    }
    round_up(&state);
    double reaches[] = {1, 1e4, 1e12};
    for (size_t i = 0; i < G_N_ELEMENTS(reaches) && !solution->too_large; i++) {
        if (solve_from(&state, reaches[i], pool->error)) {
            return pool->error->status;
        }
        if (is_within(&state, RB_RELATIVE_WIDTH, RB_ABSOLUTE_WIDTH)) {
            break;
        }
    }
    if (solution->lower > solution->upper) { /* the multipliers misled it */
        solution->lower = 0;
    }
    solution->estimate = fmin(fmax(solution->estimate, solution->lower), solution->upper);
    solution->iterations = state.method->iterations;
    solution->flops = state.method->flops;
    return RB_OK;
}
