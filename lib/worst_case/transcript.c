#include "worst_case/transcript.h"

#include <cblas.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include <ratebench/run.h>

/* The method's points have two coordinates before the basis, for x* and ∇f(x*). */
enum { ORIGIN, SLOPE, HIDDEN };
enum { LARGEST_BASIS = 2 * RB_WORST_CASE_HORIZON + 8 };
static const double ROUNDING = 1e-9;

typedef struct recorder {
    rb_transcript *out;
    rb_pool *pool;
    size_t room; /* for basis vectors */
    uint64_t t;
    double *spare;
    bool full, uses_prox;
    const char *refusal;
} recorder;

static bool same_point(const double *x, const double *y, size_t order) {
    while (order > 0 && fabs(x[order - 1] - y[order - 1]) <= 4e-15 * fabs(x[order - 1])) {
        order--;
    }
    return order == 0;
}

rb_answer *rb_answer_at(const rb_answers *answers, const double *x, size_t order) {
    for (size_t i = 0; i < answers->count; i++) {
        if (same_point(x, answers->items[i].x, order)) {
            return &answers->items[i];
        }
    }
    return NULL;
}

const double *rb_point_read(const rb_transcript *transcript, uint64_t t) {
    return rb_metric_reads(&transcript->terms, t) ? transcript->iterates[t]
           : t == 0                               ? transcript->mean
                                                  : NULL;
}

/* A copy of a vector's coordinates in the basis, times a factor. */
static double *keep(recorder *state, const double *vector, double factor) {
    double *copy = rb_take(state->pool, state->room);
    if (!copy) {
        return state->spare;
    }
    cblas_daxpy(state->room, factor, vector + HIDDEN, 1, copy, 1);
    return copy;
}

static void check_point(recorder *state, const double *x) {
    double size = cblas_dasum(state->room + HIDDEN, x, 1);
    if (state->refusal) {
        return;
    }
    if (!(size < 1e100)) {
        state->refusal = "diverges so fast that its coefficients overflow";
    } else if (fabs(x[ORIGIN] - 1) > ROUNDING) {
        state->refusal = "depends on where the origin is, which a class does not fix";
    } else if (fabs(x[SLOPE]) > ROUNDING) {
        state->refusal =
            "moves away when started at a minimiser, by as much as the gradient there, which the "
            "class does not bound";
    }
}

static rb_answer *new_answer(recorder *state, rb_answers *answers) {
    state->full |= state->out->order == state->room;
    if (state->full) {
        return NULL;
    }
    rb_answer *answer = &answers->items[answers->count++];
    *answer = (rb_answer){.t = state->t, .basis = state->out->order++};
    return answer;
}

/* Where f is convex, the new vector e has g = q·x + (1 − q)·e. In that basis a contraction cancels nothing.
 */
static const rb_answer *evaluate(recorder *state, const double *x) {
    rb_answer *answer = rb_answer_at(&state->out->f, x + HIDDEN, state->out->order);
    check_point(state, x);
    if (!answer && (answer = new_answer(state, &state->out->f))) {
        double q = fmax(state->out->terms.q, 0), *g = keep(state, x, q);
        g[answer->basis] = 1 - q;
        answer->g = g;
        answer->from = answer->x = keep(state, x, 1);
    }
    return answer;
}

static double at_point(const rb_problem *problem, const double *x, double *g, G_GNUC_UNUSED double *scratch) {
    recorder *state = problem->state;
    const rb_terms *terms = &state->out->terms;
    const rb_answer *answer = evaluate(state, x);
    if (g) {
        memset(g, 0, problem->dimension * sizeof(double));
        g[SLOPE] = rb_has_second_part(terms) ? terms->curvature : 0;
        if (answer) {
            cblas_daxpy(state->room, terms->curvature, answer->g, 1, g + HIDDEN, 1);
        }
    }
    return 0;
}

/* x⁺ = x − η·s, where s is a subgradient of h at x⁺. The new vector is η·(s + ∇f(x*)). */
static void take_prox(recorder *state, double *x, double eta) {
    rb_answer *answer = new_answer(state, &state->out->h);
    state->uses_prox = true;
    if (!(eta > 0)) {
        state->refusal = "projects a point that no gradient step led to, which the program cannot express";
    }
    if (answer) {
        double *g = keep(state, x, 0);
        g[answer->basis] = 1 / eta;
        answer->g = g;
        answer->from = keep(state, x, 1);
        x[HIDDEN + answer->basis] = -1;
        x[SLOPE] += eta;
        answer->x = keep(state, x, 1);
        check_point(state, x);
    }
}

static void prox(const rb_problem *problem, rb_batch *x, const rb_lanes *eta) {
    recorder *state = problem->state;
    double step = (*eta)[0] * state->out->terms.curvature;
    /* A projection is the proximal map for every η. */
    take_prox(state, x->data, problem->constraint ? -x->data[SLOPE] : step);
    x->version++;
}

static void project(const rb_constraint *set, double *x, G_GNUC_UNUSED double *scratch) {
    take_prox(set->state, x, -x[SLOPE]);
}

/* The new vector is s − x*, and −g is normal to the set at s. */
static void minimise(const rb_constraint *set, const double *g, double *s) {
    recorder *state = set->state;
    rb_answer *answer = new_answer(state, &state->out->h);
    state->out->uses_vertices = true;
    if (!(g[SLOPE] > 0) || fabs(g[ORIGIN]) > 0) {
        state->refusal = "gives the linear minimiser something other than a positive sum of gradients";
    }
    const double *normal = keep(state, g, -1 / g[SLOPE]);
    memset(s, 0, set->dimension * sizeof(double));
    s[ORIGIN] = 1;
    if (answer) {
        s[HIDDEN + answer->basis] = 1;
        answer->x = keep(state, s, 1);
        answer->g = normal;
    }
}

static rb_problem *symbolic_problem(recorder *state, rb_error *error) {
    static const rb_oracles plain = {.at_point = at_point}, with_prox = {.at_point = at_point, .prox = prox};
    static const rb_constraint_type any_set = {.name = "any", .project = project, .minimise = minimise};
    const rb_terms *terms = &state->out->terms;
    size_t dimension = HIDDEN + state->room;
    rb_problem *problem =
        rb_problem_alloc(rb_has_second_part(terms) ? &with_prox : &plain, state, dimension, error);
    if (!problem) {
        return NULL;
    }
    rb_state_class(terms, &problem->facts);
    problem->facts.n = problem->facts.d = NAN; /* the worst case is over all dimensions */
    problem->start[ORIGIN] = 1;
    problem->start[HIDDEN] = state->out->order;
    problem->l1 = terms->family == RB_COMPOSITE_CLASS;
    if (terms->family == RB_CONSTRAINED_CLASS) {
        problem->constraint = rb_allocate(1, sizeof(rb_constraint), error);
        if (!problem->constraint) {
            rb_problem_free(problem);
            return NULL;
        }
        *problem->constraint = (rb_constraint){.type = &any_set,
                                               .dimension = dimension,
                                               .diameter = terms->facts.D,
                                               .reach = NAN,
                                               .state = state};
    }
    return problem;
}

static rb_status follow(recorder *state, rb_run *run, rb_error *error) {
    rb_transcript *out = state->out;
    uint64_t T = out->terms.horizon;
    double *mean = rb_take(state->pool, HIDDEN + state->room);
    for (state->t = 0; !state->pool->status && !state->full; state->t++) {
        if (rb_run_is_adaptive(run)) {
            state->refusal = "is adaptive: it reads values, products or coordinates as it runs";
            break;
        }
        check_point(state, run->x->data);
        out->iterates[state->t] = keep(state, run->x->data, 1);
        if ((state->t == 0 && !rb_has_second_part(&out->terms)) || /* a function's table starts at x₀ */
            (rb_metric_reads(&out->terms, state->t) && out->terms.aim != RB_AIM_DIST2)) {
            evaluate(state, run->x->data);
        }
        if (state->t == T) {
            out->mean = out->terms.aim == RB_AIM_GAP_AVG && evaluate(state, mean) ? mean + HIDDEN : NULL;
            break;
        }
        cblas_daxpy(HIDDEN + state->room, 1.0 / T, run->x->data, 1, mean, 1);
        if (rb_run_step(run, error)) {
            return error->status;
        }
    }
    return state->pool->status ? error->status : RB_OK;
}

static rb_status record(const rb_question *question, recorder *state, rb_error *error) {
    rb_transcript *out = state->out;
    *out = (rb_transcript){.terms = out->terms, .order = out->terms.family != RB_SMOOTH_CLASS};
    out->f.items = rb_take_items(state->pool, state->room, sizeof(rb_answer));
    out->h.items = rb_take_items(state->pool, state->room, sizeof(rb_answer));
    out->iterates = rb_take_items(state->pool, question->horizon + 1, sizeof(double *));
    state->spare = rb_take(state->pool, state->room);
    rb_problem *problem = state->pool->status ? NULL : symbolic_problem(state, error);
    if (!problem) {
        return error->status;
    }
    rb_calculator *own = question->calculator ? NULL : rb_calculator_new();
    rb_job job = {.problem = problem,
                  .recipes = question->recipe,
                  .lanes = 1,
                  .horizon = question->horizon,
                  .calculator = own ? own : question->calculator};
    rb_run *run = NULL;
    rb_status status = RB_OK;
    rb_facts facts = rb_recipe_facts(job.recipes, problem);
    if (!rb_recipe_suits(job.recipes, problem, job.calculator, error)) {
        error->status = RB_BAD_INPUT;
        status = rb_fail_in(error, "%s cannot run on the class %s", job.recipes->method->name,
                            rb_worst_case_classes[out->terms.family]);
    } else if (rb_recipe_check(job.recipes, &facts, job.horizon, job.calculator, error) ||
               !(run = rb_run_new(&job, error))) {
        status = error->status;
    } else {
        status = follow(state, run, error);
        rb_run_free(run);
    }
    rb_problem_free(problem);
    g_clear_pointer(&own, rb_calculator_free);
    return status;
}

/* An iterate is "x3". Any other point is named for the step that asked about it: "y3", then "y3.2". */
static void name_points(const rb_transcript *out, rb_answers *answers, char letter) {
    for (uint64_t t = out->terms.horizon + 1; t-- > 0;) {
        rb_answer *answer = rb_answer_at(answers, out->iterates[t], out->order);
        if (answer && !(out->uses_vertices && answers == &out->h)) {
            snprintf(answer->name, sizeof answer->name, "x%u", (unsigned)t);
        }
    }
    unsigned place = 0;
    for (size_t i = 0; i < answers->count; i++) {
        rb_answer *answer = &answers->items[i];
        place = i > 0 && answer[-1].t == answer->t ? place : 0;
        if (answer->t == out->terms.horizon && !answer->name[0]) {
            g_strlcpy(answer->name, "mean", sizeof answer->name);
        } else if (!answer->name[0]) {
            place++;
            g_snprintf(answer->name, sizeof answer->name, place > 1 ? "%c%u.%u" : "%c%u", letter,
                       (unsigned)answer->t, place);
        }
    }
}

static rb_status refuse(const rb_method *method, const char *why, rb_error *error) {
    return rb_fail(error, RB_BAD_INPUT, "%s has no exact worst case, because it %s", method->name, why);
}

rb_status rb_transcribe(const rb_question *question, rb_transcript *transcript, rb_pool *pool) {
    rb_error *error = pool->error;
    const rb_method *method = question->recipe->method;
    if (rb_terms_of(question, &transcript->terms, error)) {
        return error->status;
    }
    if (question->horizon < 1 || question->horizon > RB_WORST_CASE_HORIZON) {
        return rb_fail(error, RB_BAD_INPUT, "T is %" PRIu64 "; exact worst cases are limited to T = 1 to %d",
                       question->horizon, RB_WORST_CASE_HORIZON);
    }
    if (method->flags & RB_STOCHASTIC) {
        return refuse(method, "is stochastic", error);
    }
    if (!(method->flags & RB_FIXED_STEPS)) {
        return refuse(method, "is adaptive: it does not declare that its steps are fixed in advance", error);
    }
    recorder state = {.full = true, .room = question->horizon + 4};
    while (state.full && !state.refusal) {
        if (state.room == LARGEST_BASIS) {
            return rb_fail(error, RB_BAD_INPUT,
                           "%s needs over %d oracle calls, the limit for a worst case; "
                           "lower T",
                           method->name, LARGEST_BASIS);
        }
        state = (recorder){.out = transcript, .pool = pool, .room = MIN(2 * state.room, LARGEST_BASIS)};
        if (record(question, &state, error)) {
            return error->status;
        }
    }
    if (state.uses_prox && transcript->uses_vertices) {
        state.refusal = "both projects and calls the linear minimiser, which the program cannot express";
    }
    if (state.refusal) {
        return refuse(method, state.refusal, error);
    }
    if (transcript->uses_vertices) {
        transcript->terms.length = transcript->terms.facts.D;
    }
    name_points(transcript, &transcript->f, 'y');
    name_points(transcript, &transcript->h, 's');
    return RB_OK;
}
