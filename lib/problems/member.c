#include "problems/member.h"

#include "problems/analytic.h"

/* F(x) = height·f(x/length) + pull·‖x − x*‖²/2, whose minimiser x* is length times that of f. */
typedef struct scaling {
    rb_problem *inner;
    double height, length, pull;
} scaling;

static void add_pull(const rb_problem *problem, double pull, const rb_query *query) {
    const rb_batch *x = query->x;
    for (size_t j = 0; j < x->dimension; j++) {
        RB_EACH_LANE (k, x) {
            double away = x->data[j * x->width + k] - problem->minimiser[j];
            (*query->f)[k] += pull * away * away / 2;
            if (query->g) {
                query->g->data[j * x->width + k] += pull * away;
            }
        }
    }
}

static void evaluate(const rb_problem *problem, const rb_query *query) {
    const scaling *scale = problem->state;
    rb_batch point = *query->x;
    point.data = query->scratch + rb_nested_scratch(scale->inner) * point.width;
    double shrink = 1 / scale->length, slope = scale->height / scale->length;
    size_t count = point.dimension * point.width;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        point.data[i] = query->x->data[i] * shrink;
    }
    rb_query inner = *query;
    inner.x = &point;
    rb_problem_evaluate(scale->inner, &inner);
    RB_EACH_LANE (k, &point) {
        (*query->f)[k] *= scale->height;
    }
    if (query->g) {
#pragma omp simd
        for (size_t i = 0; i < count; i++) {
            query->g->data[i] *= slope;
        }
    }
    if (scale->pull > 0) {
        add_pull(problem, scale->pull, query);
    }
}

static void free_scaling(void *state) {
    rb_problem_free(((scaling *)state)->inner);
    free(state);
}

static rb_problem *scaled(scaling scale, rb_error *error) {
    static const rb_oracles oracles = {.evaluate = evaluate, .free_state = free_scaling};
    const rb_problem *inner = scale.inner;
    scaling *state = rb_allocate(1, sizeof scale, error);
    if (!state) {
        return rb_abandon(scale.inner);
    }
    *state = scale;
    rb_problem *problem = rb_problem_alloc(&oracles, state, inner->dimension, error);
    if (!problem) {
        return NULL;
    }
    problem->scratch = rb_nested_scratch(inner) + inner->dimension;
    problem->cost += inner->cost;
    problem->offset = scale.height * inner->offset;
    for (size_t j = 0; j < inner->dimension; j++) {
        problem->start[j] = scale.length * inner->start[j];
        problem->minimiser[j] = scale.length * inner->minimiser[j];
    }
    rb_facts *facts = &problem->facts;
    facts->traits = inner->facts.traits & (RB_CONVEX | RB_QUADRATIC);
    facts->f_star = scale.height * inner->facts.f_star;
    facts->f_star_low = scale.height * inner->facts.f_star_low;
    facts->f_size = scale.height * inner->facts.f_size;
    facts->x_error = scale.length * inner->facts.x_error;
    facts->R = scale.length * inner->facts.R;
    return problem;
}

/* The scaling multiplies β by height/length², G by height/length, R by length and gap0 by height. */
static scaling scaling_for(rb_problem *inner, const rb_values *constants) {
    const rb_facts *own = &inner->facts;
    double beta = rb_number(constants, "beta"), mu = rb_number(constants, "mu");
    scaling scale = {.inner = inner, .length = rb_number(constants, "R") / own->R};
    if (isnan(beta)) {
        scale.height = rb_number(constants, "G") / own->G * scale.length;
    } else if (isnan(rb_number(constants, "R"))) {
        scale.height = rb_number(constants, "gap0") / (own->gap0 + (own->f_star - own->f_star_low));
        scale.length = sqrt(scale.height * own->beta / beta);
    } else {
        scale.pull = own->mu / own->beta < mu / beta ? mu : 0;
        scale.height = (beta - scale.pull) / own->beta * scale.length * scale.length;
    }
    return scale;
}

static void state_class_constants(rb_facts *facts, const rb_values *constants) {
    facts->beta = facts->sample_beta = rb_number(constants, "beta");
    facts->mu = rb_number(constants, "mu");
    facts->G = facts->G_max = facts->sample_G = rb_number(constants, "G");
    if (!isnan(rb_number(constants, "R"))) {
        facts->R = rb_number(constants, "R");
    }
}

rb_status rb_check_class_constants(const rb_values *constants, rb_error *error) {
    double beta = rb_number(constants, "beta"), mu = rb_number(constants, "mu");
    if (mu > beta) {
        return rb_fail(error, RB_BAD_INPUT, "'mu' is %g, but can be at most 'beta', which is %g", mu, beta);
    }
    return RB_OK;
}

rb_problem *rb_fit_to_class(rb_problem *problem, const rb_values *constants, rb_error *error) {
    if (rb_problem_certify(problem, error)) {
        return rb_abandon(problem);
    }
    scaling scale = scaling_for(problem, constants);
    if (!isfinite(scale.height) || !(scale.length > 0) || problem->constraint || problem->l1 > 0) {
        rb_fail(error, RB_BAD_INPUT, "the problem cannot be scaled to the constants of the class");
        return rb_abandon(problem);
    }
    bool fits = scale.height == 1 && scale.length == 1 && scale.pull == 0 && !problem->oracles->certify;
    if (!fits && !(problem = scaled(scale, error))) {
        return NULL;
    }
    state_class_constants(&problem->facts, constants);
    return problem;
}
