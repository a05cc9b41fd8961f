#include "problems/parts.h"

#include <glib.h>

void rb_parts_free(void *state) {
    rb_parts *parts = state;
    for (size_t i = 0; i < parts->count; i++) {
        rb_problem_free(parts->items[i]);
    }
    g_free(parts->items);
    free(parts);
}

rb_problem *rb_whole_new(const rb_oracles *oracles, const rb_request *request, size_t dimension,
                         size_t number_count, rb_error *error) {
    for (size_t i = 0; i < request->part_count; i++) {
        const rb_problem *part = request->parts[i];
        if (part->facts.traits & (RB_CONSTRAINED | RB_INEQUALITIES | RB_COMPOSITE)) {
            rb_fail(error, RB_BAD_INPUT,
                    "part %zu has a constraint or an l1 term; constrain the whole, or add the type l1-norm",
                    i + 1);
            return NULL;
        }
    }
    rb_problem *whole =
        rb_analytic_new(oracles, sizeof(rb_parts) + number_count * sizeof(double), dimension, error);
    if (!whole) {
        return NULL;
    }
    rb_parts *parts = whole->state;
    parts->combinator = request->type->name;
    parts->items = g_new(rb_problem *, request->part_count);
    size_t widest = 0;
    for (size_t i = 0; i < request->part_count; i++) {
        const rb_problem *part = parts->items[parts->count++] = g_steal_pointer(&request->parts[i]);
        parts->scratch = MAX(parts->scratch, rb_nested_scratch(part));
        widest = MAX(widest, part->dimension);
        whole->cost += part->cost;
    }
    whole->scratch = parts->scratch + 2 * widest;
    return whole;
}

rb_problem *rb_whole_of_equals(const rb_oracles *oracles, const rb_request *request, size_t number_count,
                               rb_error *error) {
    const rb_problem *first = request->parts[0];
    for (size_t i = 1; i < request->part_count; i++) {
        if (request->parts[i]->dimension != first->dimension) {
            rb_fail(error, RB_BAD_INPUT, "part %zu has dimension %zu, but part 1 has %zu; make them equal",
                    i + 1, request->parts[i]->dimension, first->dimension);
            return NULL;
        }
    }
    rb_problem *whole = rb_whole_new(oracles, request, first->dimension, number_count, error);
    if (whole) {
        memcpy(whole->start, first->start, first->dimension * sizeof(double));
    }
    return whole;
}

const char *rb_combinator_of(const rb_problem *problem) {
    return problem->oracles->free_state == rb_parts_free ? ((const rb_parts *)problem->state)->combinator
                                                         : NULL;
}

double rb_part_at(const rb_problem *part, const double *x, double *g, double *scratch) {
    return rb_problem_at(part, x, g, scratch) + part->offset;
}

double rb_global_G(const rb_problem *part) {
    return part->facts.traits & RB_LOCAL_G ? NAN : part->facts.G;
}

double rb_global_mu(const rb_problem *part) {
    return part->model && part->model->ridge == 0 ? 0 : part->facts.mu;
}

rb_status rb_try_minimiser(rb_problem *whole, const double *x, double x_error, rb_error *error) {
    rb_facts *facts = &whole->facts;
    if (isnan(x_error) || !isnan(facts->f_star)) {
        return RB_OK;
    }
    double *scratch = rb_problem_scratch(whole, 1, error);
    if (!scratch) {
        return error->status;
    }
    double f = rb_problem_at(whole, x, NULL, scratch);
    free(scratch);
    if (f - facts->f_star_low <= 8 * DBL_EPSILON * fmax(facts->f_size, fabs(f))) {
        memcpy(whole->minimiser, x, whole->dimension * sizeof(double));
        facts->f_star = fmax(f, facts->f_star_low);
        facts->x_error = x_error;
    }
    return RB_OK;
}

rb_status rb_try_parts_minimisers(rb_problem *whole, rb_error *error) {
    const rb_parts *parts = whole->state;
    for (size_t i = 0; i < parts->count; i++) {
        /* Only an exact minimiser of a part says how near it is to that of the whole. */
        const rb_problem *part = parts->items[i];
        if (part->facts.x_error == 0 && rb_try_minimiser(whole, part->minimiser, 0, error)) {
            return error->status;
        }
    }
    return RB_OK;
}
