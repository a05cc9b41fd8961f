/* Meets every problem with every method before any run: what is skipped, what depends on T, and what
 * must be measured. */
#include <math.h>

#include <ratebench/worst_case.h>

#include "results/terminal.h"
#include "sweep/problems.h"
#include "sweep/workers.h"

enum { MOST_NOTES = 8 };

static uint32_t measures_of(const char *text, rb_calculator *calculator) {
    rb_error ignored;
    const rb_formula *formula = text ? rb_compile(calculator, text, &ignored) : NULL;
    return formula ? rb_measures_in(formula) : 0;
}

static uint32_t measures_in_figures(const config *settings, rb_calculator *calculator) {
    const node *figures = node_get(settings->root, "figures");
    uint32_t wanted = measures_of(node_text(figures, "y"), calculator);
    for (size_t i = 0; figures && figures->kind == NODE_LIST && i < figures->count; i++) {
        wanted |= measures_of(node_text(figures->items[i], "y"), calculator);
    }
    return wanted;
}

static uint32_t measures_in_claims(const plan *sweep, const series *curve, rb_calculator *calculator) {
    const config *settings = sweep->settings;
    uint32_t wanted = measures_in_figures(settings, calculator) | 1U << curve->problem->exact_metric;
    for (const claim *test = settings->claims; test < settings->claims + settings->claim_count; test++) {
        if (claim_covers(sweep, test, curve)) {
            wanted |= measures_of(test->metric, calculator) | measures_of(test->bound, calculator) |
                      measures_of(test->where, calculator);
        }
    }
    return wanted & ~(1U << RB_MEASURES);
}

static uint64_t bounds_that_fit(const rb_method *method, const rb_facts *facts, rb_calculator *calculator) {
    uint64_t fitting = 0;
    rb_error ignored;
    for (size_t i = 0; rb_bounds[i].id; i++) {
        if (rb_bound_is_about(&rb_bounds[i], method) &&
            rb_bound_fits_problem(&rb_bounds[i], facts, calculator, &ignored)) {
            fitting |= 1ULL << i;
        }
    }
    return fitting;
}

static void want_for_bounds(series *curve, const rb_recipe *recipe, const rb_facts *facts, uint64_t horizon,
                            rb_calculator *calculator) {
    rb_error ignored;
    for (uint64_t left = curve->bounds; left; left &= left - 1) {
        const rb_bound *bound = &rb_bounds[__builtin_ctzll(left)];
        uint32_t measures = measures_of(bound->metric, calculator);
        if (measures & ~curve->wanted &&
            rb_bound_fits_recipe(bound, recipe, facts, horizon, MIN(horizon, 100), calculator, &ignored)) {
            curve->wanted |= measures;
        }
    }
}

/* Lanes share their words and counts. Two counts are sure to agree if their formulas and swept inputs do. */
static uint64_t kinship_of(const rb_recipe *recipe, rb_calculator *calculator) {
    store_key key = {0};
    rb_error ignored;
    for (size_t i = 0; i < RB_SETTINGS; i++) {
        const char *word = rb_setting_word(recipe, i);
        key_add_text(&key, word);
        if (!word && recipe->settings[i].count && recipe->method->settings[i].kind == RB_COUNT) {
            const rb_formula *formula = rb_compile(calculator, recipe->settings[i].formulas[0], &ignored);
            key_add_text(&key, recipe->settings[i].formulas[0]);
            for (size_t k = 0; k < recipe->binding_count; k++) {
                key_add_bindings(&key, &recipe->bindings[k],
                                 rb_formula_uses(formula, recipe->bindings[k].name));
            }
        }
    }
    return key.low;
}

static bool has_worst_case(const instance *problem, const rb_recipe *recipe, const rb_facts *facts,
                           rb_calculator *calculator, rb_error *why) {
    rb_question question = {.recipe = recipe,
                            .class_name = problem->member ? problem->entry->class->name
                                                          : instance_word(problem, "class", "smooth-convex"),
                            .metric = rb_measures[problem->exact_metric].name,
                            .horizon = MIN(problem->horizons[problem->horizon_count - 1], 30),
                            .beta = fmax(facts->beta, 0),
                            .mu = fmax(facts->mu, 0),
                            .G = fmax(facts->G, 0),
                            .R = fmax(facts->R, 0),
                            .calculator = calculator};
    return rb_has_worst_case(&question, why);
}

static rb_status blame_setting(const series *curve, rb_error *error) {
    const node *place = curve->method->base.place;
    for (size_t i = 0; i < RB_SETTINGS; i++) {
        const char *name = curve->method->method->settings[i].name;
        if (curve->method->places[i] && g_str_has_prefix(error->message + strlen("the "), name)) {
            place = curve->method->places[i];
        }
    }
    g_autofree char *which = describe_place(curve->problem, curve);
    rb_fail_in(error, "%s", which);
    return node_blame(place, error);
}

/* `built` serves horizons first .. end − 1. `before` is the series surveyed last on it, or NULL. */
static rb_status survey_series(const plan *sweep, series *curve, const series *before,
                               const rb_problem *built, size_t first, size_t end, rb_calculator *calculator,
                               rb_error *error) {
    const instance *problem = curve->problem;
    held_recipe held;
    const rb_recipe *recipe = series_recipe(curve, &held);
    rb_facts facts = rb_recipe_facts(recipe, built);
    if (!rb_recipe_suits(recipe, built, calculator, error) ||
        (problem->exact_metric != RB_MEASURES && first == 0 &&
         !has_worst_case(problem, recipe, &facts, calculator, error))) {
        curve->skipped = g_intern_string(error->message);
        curve->per_horizon = false;
        return RB_OK;
    }
    curve->per_horizon =
        problem->dependence & RB_ON_HORIZON || rb_recipe_uses_horizon(recipe, &facts, calculator);
    curve->kinship = kinship_of(recipe, calculator);
    bool alike = before && before->method == curve->method && before->kinship == curve->kinship;
    curve->bounds =
        alike ? before->bounds : curve->bounds | bounds_that_fit(recipe->method, &facts, calculator);
    curve->wanted |= measures_in_claims(sweep, curve, calculator);
    curve->wanted |= recipe->method->flags & RB_STOCHASTIC && built->model && !sweep->settings->record_all
                         ? 0
                         : 1U << RB_GRAD2;
    for (size_t i = first; i < end; i++) {
        if ((curve->per_horizon || i + 1 == end) &&
            rb_recipe_check(recipe, &facts, problem->horizons[i], calculator, error)) {
            return blame_setting(curve, error);
        }
        want_for_bounds(curve, recipe, &facts, problem->horizons[i], calculator);
    }
    return RB_OK;
}

static void describe(instance *problem, const rb_problem *built) {
    problem->class_name = problem->member ? problem->entry->class->name : rb_class_of(&built->facts);
    problem->remark = built->facts.remark[0] ? g_intern_string(built->facts.remark) : problem->remark;
    problem->cost = built->cost;
    problem->dimension = built->dimension;
    problem->samples = built->facts.n;
    problem->parts = built->model ? rb_data_parts(built->model->data) : 1;
    problem->planar |= built->dimension <= 2;
}

static rb_status survey_instance(void *context, size_t index, worker *self, rb_error *error) {
    plan *sweep = context;
    instance *problem = &sweep->instances[index];
    instance_identify(sweep, problem, self->calculator);
    bool per_horizon = problem->dependence & RB_ON_HORIZON;
    size_t builds = per_horizon ? problem->horizon_count : 1;
    rb_status status = RB_OK;
    for (size_t i = 0; i < instance_seeds(sweep, problem) * builds && !status; i++) {
        size_t seed = i / builds, first = i % builds, end = per_horizon ? first + 1 : problem->horizon_count;
        rb_problem *built =
            instance_build(sweep, problem, seed, problem->horizons[first], NULL, self->calculator, error);
        if (!built) {
            return error->status;
        }
        describe(problem, built);
        const series *before = NULL;
        for (size_t k = 0; k < problem->series_count && !status; k++) {
            series *curve = &sweep->series[problem->first_series + k];
            if (!curve->skipped) {
                status = survey_series(sweep, curve, before, built, first, end, self->calculator, error);
                before = curve->skipped ? before : curve;
            }
        }
        holding_offer(sweep, problem, seed, built);
    }
    return status;
}

/* Instances of one name stand together, and share a trace file's columns. */
static void spread_planar(plan *sweep) {
    for (size_t i = 1; i < 2 * sweep->instance_count - 1; i++) {
        bool forward = i < sweep->instance_count;
        instance *to = &sweep->instances[forward ? i : 2 * sweep->instance_count - 2 - i],
                 *from = forward ? to - 1 : to + 1;
        to->planar |= from->planar && from->name == to->name;
    }
}

static rb_status number_runs(plan *sweep, rb_error *error) {
    const config *settings = sweep->settings;
    g_autofree const series **examples = g_new0(const series *, settings->method_count + 1);
    for (series *curve = sweep->series; curve->method; curve++) {
        const series **example = &examples[curve->method - settings->methods];
        *example = !*example || ((*example)->skipped && !curve->skipped) ? curve : *example;
        curve->first_run = sweep->run_count + 1;
        sweep->run_count += series_seeds(sweep, curve) * series_lengths(curve);
    }
    for (const series **example = examples; *example; example++) {
        if ((*example)->skipped) {
            return node_fail((*example)->method->base.place, error,
                             "%s can run on none of the problems; on %s, %s", (*example)->method->base.name,
                             (*example)->problem->name, (*example)->skipped);
        }
    }
    if (sweep->run_count > MOST_RUNS) {
        return node_fail(settings->root, error, "the sweep makes %.0f runs; the limit is %d (1e6)",
                         (double)sweep->run_count, MOST_RUNS);
    }
    return RB_OK;
}

/* Whether `where` can be true for the series. One that reads the run is left to the run. */
static bool may_apply(const claim *test, const series *curve, rb_calculator *calculator) {
    rb_error ignored;
    held_recipe held;
    const rb_recipe *recipe = series_recipe(curve, &held);
    const rb_formula *where = test->where ? rb_compile(calculator, test->where, &ignored) : NULL;
    for (const char *const *name = where ? rb_formula_names(where) : NULL; name && *name; name++) {
        if (rb_measure_named(*name) < RB_MEASURES || g_strv_contains(rb_fact_names, *name) ||
            g_str_equal(*name, "t") || g_str_equal(*name, "epsilon")) {
            return true;
        }
    }
    rb_unbind(calculator);
    rb_bind(calculator, recipe->bindings, recipe->binding_count);
    return !where || (!rb_formula_missing(where) && rb_evaluate(where) != 0);
}

static rb_status check_claims_match(const plan *sweep, rb_error *error) {
    const config *settings = sweep->settings;
    for (const claim *test = settings->claims; test < settings->claims + settings->claim_count; test++) {
        const series *curve = sweep->series;
        while (curve->method && (curve->skipped || !claim_covers(sweep, test, curve) ||
                                 !may_apply(test, curve, settings->calculator))) {
            curve++;
        }
        if (!curve->method && test->kind != CLAIM_PROPERTY) {
            return node_fail(test->place, error,
                             "the claim '%s' matches no run; check its method, problem and where",
                             test->name);
        }
    }
    return RB_OK;
}

static void give_notes(const plan *sweep) {
    size_t notes = 0;
    for (const instance *problem = sweep->instances; problem < sweep->instances + sweep->instance_count;
         problem++) {
        if (problem->remark && notes++ < MOST_NOTES) {
            g_autofree char *place = describe_place(problem, NULL);
            note("%s: %s", place, problem->remark);
        }
    }
    for (const series *curve = sweep->series, *last = NULL; curve->method; last = curve++) {
        bool repeats = last && last->skipped == curve->skipped && last->method == curve->method &&
                       last->problem->entry == curve->problem->entry;
        if (curve->skipped && !repeats && notes++ < MOST_NOTES) {
            note("%s is skipped on %s: %s", curve->method->base.name, curve->problem->name, curve->skipped);
        }
    }
    if (notes > MOST_NOTES) {
        note("there are %zu more such notes; summary.csv lists what was skipped", notes - MOST_NOTES);
    }
}

rb_status plan_survey(plan *sweep, rb_error *error) {
    workers team = workers_new(sweep->threads, NULL);
    rb_status status = workers_run(&team, survey_instance, sweep, sweep->instance_count, error);
    workers_clear(&team);
    if (status || number_runs(sweep, error) || check_claims_match(sweep, error)) {
        return error->status;
    }
    spread_planar(sweep);
    give_notes(sweep);
    return RB_OK;
}
