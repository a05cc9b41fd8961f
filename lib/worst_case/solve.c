#include "worst_case/solve.h"

#include <math.h>

#include "worst_case/interior.h"
#include "worst_case/selection.h"

enum { ROUND_ITERATIONS = 120, PATIENCE = 4 };

/* Gaps, relative to the value. */
static const double RESTART = 2;   /* a new round starts from the last iterate with a wider one */
static const double LOOK = 0.1;    /* under this, the rows that are left out are watched */
static const double NEAR = 1e-4;   /* under this, the multipliers are nearly optimal */
static const double GOAL = 5e-8;   /* enough */
static const double LIMIT = 1e-11; /* rounding allows no more */
/* A worst case under this is as good as 0. */
static const double NEGLIGIBLE = 1e-24;

typedef struct search {
    const rb_sdp *program;
    rb_solve_options options;
    rb_solution *best;
    rb_interior *method;
    rb_iterate saved;
    rb_evidence evidence;
    rb_selection selection;
    double *blend;
    double point_value; /* of the best point, or what was attained */
    double outside;     /* the charge for the rows left out, at the last iterate examined */
} search;

static double relative_gap(const rb_interior *method) {
    return fmax(method->gap, fabs(method->bound - method->value)) / method->value;
}

static void examine_primal(search *state) {
    const rb_sdp *program = state->program;
    const rb_interior *method = state->method;
    const double *f = method->now.primal + program->order * program->order;
    rb_solution *best = state->best;
    rb_interior_vectors(method, state->evidence.vectors);
    bool strict = rb_check_primal(&state->evidence, f);
    rb_charges charges =
        rb_selection_charge(&state->selection, &state->evidence, method->now.dual + rb_point_size(program));
    double lower = method->value - charges.likely;
    state->outside = charges.outside;
    if (!strict && !(relative_gap(method) < NEAR && charges.likely < NEAR * method->value)) {
        return;
    }
    if (lower > best->lower) {
        best->lower = lower;
        best->estimate = (method->value + method->bound) / 2;
    }
    if (lower > state->point_value && (strict || !state->options.strict)) {
        memcpy(best->vectors, state->evidence.vectors,
               program->vector_count * program->order * sizeof(double));
        memcpy(best->f, f, program->variable_count * sizeof(double));
        state->point_value = lower;
        best->has_point = true;
    }
}

static bool keep_proof(search *state, const double *y) {
    const rb_sdp *program = state->program;
    const rb_map *map = &state->method->map;
    double upper = rb_check_dual(&state->evidence, map, y), *multipliers = state->best->multipliers;
    if (!(upper < state->best->upper)) {
        return false;
    }
    state->best->upper = upper;
    for (size_t k = 0; k < map->count; k++) {
        multipliers[map->rows[k] - program->rows] = y[k];
    }
    memcpy(multipliers + program->row_count, state->evidence.slack + program->order * program->order,
           program->variable_count * sizeof(double));
    return true;
}

/* Multipliers too near the boundary to be verified are drawn back towards the last that were. */
static void examine_dual(search *state) {
    static const double shares[] = {0, 0.03, 0.2};
    const rb_map *map = &state->method->map;
    const double *y = state->method->now.dual + rb_point_size(state->program);
    rb_interior_lengths(state->method, state->evidence.lengths);
    for (size_t i = 0; i < (isfinite(state->best->upper) ? G_N_ELEMENTS(shares) : 1); i++) {
        for (size_t k = 0; k < map->count; k++) {
            double verified = state->best->multipliers[map->rows[k] - state->program->rows];
            state->blend[k] = (1 - shares[i]) * y[k] + shares[i] * verified;
        }
        if (keep_proof(state, state->blend)) {
            break;
        }
    }
}

static bool is_within(const search *state, double relative, double absolute) {
    const rb_solution *best = state->best;
    return best->upper - best->lower <= fmax(relative * best->lower, absolute) &&
           (!state->options.strict || best->upper - state->point_value <= fmax(1e-5 * best->lower, absolute));
}

static void examine(search *state, double gap) {
    const rb_interior *method = state->method;
    if (gap > RESTART) {
        rb_iterate_copy(state->program, &state->saved, &method->now);
    }
    if (gap < LOOK) {
        examine_primal(state);
    }
    /* Far from the end, a proof now and then is for the case that the end is never reached. */
    bool due = gap < NEAR || method->bound < RB_ABSOLUTE_WIDTH || method->iterations % 8 == 0;
    if (due && method->bound < state->best->upper) {
        examine_dual(state);
    }
}

/* Iterates on the present rows. Returns whether more of them are needed. */
static bool run_round(search *state, rb_newton *system) {
    rb_interior *method = state->method;
    double least_gap = INFINITY, least_ratio = INFINITY;
    state->outside = 0;
    for (int count = 0, idle = 0; count < ROUND_ITERATIONS && idle < PATIENCE; count++) {
        if (!rb_interior_advance(method, system)) {
            break;
        }
        double gap = relative_gap(method);
        examine(state, gap);
        if (is_within(state, GOAL, NEGLIGIBLE) || (gap < GOAL / 10 && is_within(state, 10 * GOAL, 0))) {
            return false;
        }
        /* Violations that fade with the gap are harmless, and so are all while a known function does as well.
         */
        double outside = state->outside / method->value;
        if (gap < LOOK && outside > RB_RELATIVE_WIDTH) {
            if (outside / gap > 5 * least_ratio && method->value > (1 + GOAL) * state->point_value) {
                return true;
            }
            least_ratio = fmin(least_ratio, outside / gap);
        }
        idle = gap < LIMIT ? PATIENCE : gap < NEAR / 10 && method->gap > 0.7 * least_gap ? idle + 1 : 0;
        least_gap = fmin(least_gap, method->gap);
    }
    return state->outside > 0 && !is_within(state, RB_RELATIVE_WIDTH, 0);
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
        if (!run_round(state, system)) {
            return RB_OK;
        }
        rb_selection_grow(&state->selection, &state->evidence);
        rb_iterate_copy(state->program, &method->now, &state->saved);
    }
}

rb_status rb_solve_rounds(const rb_sdp *program, rb_solve_options options, rb_solution *solution,
                          rb_pool *pool) {
    *solution = (rb_solution){
        .lower = options.attained,
        .estimate = options.attained,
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
                    .blend = rb_take(pool, program->row_count),
                    .point_value = options.attained};
    if (!state.method) {
        return pool->status;
    }
    state.selection = rb_selection_new(&state.method->map, options.every_row, pool);
    if (pool->status) {
        return pool->status;
    }
    /* A start that is too near the origin stalls, and one too far out only takes longer. */
    static const double reaches[] = {1, 1e4, 1e12};
    for (size_t i = 0; i < G_N_ELEMENTS(reaches); i++) {
        if (solve_from(&state, reaches[i], pool->error)) {
            return pool->error->status;
        }
        if (solution->too_large || is_within(&state, RB_RELATIVE_WIDTH, RB_ABSOLUTE_WIDTH)) {
            break;
        }
    }
    if (solution->lower > solution->upper) { /* the charges fell short */
        solution->lower = fmin(options.attained, solution->upper);
    }
    solution->estimate = fmin(fmax(solution->estimate, solution->lower), solution->upper);
    solution->iterations = state.method->iterations;
    solution->flops = state.method->flops;
    return RB_OK;
}
