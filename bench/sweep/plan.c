#include "sweep/plan.h"

#include <math.h>

#include <ratebench/worst_case.h>

#include "results/csv.h"
#include "results/terminal.h"
#include "sweep/problems.h"

/* A suite's hard instance whose dimension grows with T costs T² to run. */
enum { LONGEST_GROWING_RUN = 20000 };

size_t instance_seeds(const plan *sweep, const instance *problem) {
    return problem->dependence & RB_ON_SEED ? sweep->settings->seeds : 1;
}

size_t series_seeds(const plan *sweep, const series *curve) {
    bool stochastic = curve->method->method->flags & RB_STOCHASTIC;
    return curve->skipped ? 1 : stochastic ? sweep->settings->seeds : instance_seeds(sweep, curve->problem);
}

size_t series_lengths(const series *curve) {
    return curve->per_horizon ? curve->problem->horizon_count : 1;
}

uint64_t batch_horizon(batch runs) {
    const series *first = runs.crew->lanes[0];
    return first->problem->horizons[first->per_horizon ? runs.horizon : first->problem->horizon_count - 1];
}

/* Of two bindings with one name the later counts: so a swept one, or else the outermost problem's. */
size_t entry_bindings(const config_entry *owner, size_t choice, rb_binding *bindings) {
    size_t count = 0;
    for (int swept = 0; swept < 2; swept++) {
        for (size_t i = owner->axis_count; i-- > 0;) {
            const axis *values = owner->axes[i];
            double value = values->values[axis_pick(values, choice)];
            if (!isnan(value) && (values->column != NULL) == swept) {
                bindings[count++] = (rb_binding){values->name, value};
            }
        }
    }
    return count;
}

size_t instance_bindings(const instance *problem, rb_binding *bindings) {
    for (size_t i = 0; i < problem->derived_count; i++) {
        bindings[i] = problem->derived[i];
    }
    return problem->derived_count +
           entry_bindings(&problem->entry->base, problem->choice, bindings + problem->derived_count);
}

const rb_recipe *series_recipe(const series *curve, held_recipe *held) {
    const method_entry *method = curve->method;
    size_t count = instance_bindings(curve->problem, held->bindings);
    count += entry_bindings(&method->base, curve->choice, held->bindings + count);
    held->recipe = (rb_recipe){.method = method->method, .bindings = held->bindings, .binding_count = count};
    for (size_t i = 0; i < RB_SETTINGS; i++) {
        const axis *values = method->settings[i];
        if (values) {
            held->recipe.settings[i] = (rb_schedule){&values->texts[axis_pick(values, curve->choice)], 1};
        } else if (i < RB_OWN) {
            held->recipe.settings[i] = method->lists[i];
        }
    }
    return &held->recipe;
}

const char *swept_text(const config_entry *owner, size_t choice, const char *column, char room[NUMBER_TEXT]) {
    for (size_t i = 0; i < owner->axis_count; i++) {
        const axis *values = owner->axes[i];
        if (g_strcmp0(values->column, column) == 0) {
            size_t pick = axis_pick(values, choice);
            return isnan(values->values[pick]) ? values->texts[pick]
                                               : short_number(values->values[pick], room);
        }
    }
    return NULL;
}

static void describe_entry(GString *text, const char *name, const config_entry *owner, size_t choice) {
    const char *opening = " (";
    g_string_append(text, name);
    for (size_t i = 0; i < owner->axis_count; i++) {
        const axis *values = owner->axes[i];
        size_t pick = axis_pick(values, choice);
        if (values->column && isnan(values->values[pick])) {
            g_string_append_printf(text, "%s%s = %s", opening, values->column, values->texts[pick]);
        } else if (values->column) {
            g_string_append_printf(text, "%s%s = %g", opening, values->column, values->values[pick]);
        }
        opening = values->column ? ", " : opening;
    }
    g_string_append(text, opening[0] == ',' ? ")" : "");
}

char *describe_place(const instance *problem, const series *curve) {
    GString *text = g_string_new(NULL);
    describe_entry(text, problem->name, &problem->entry->base, problem->choice);
    if (curve) {
        g_string_append(text, ", ");
        describe_entry(text, curve->method->base.name, &curve->method->base, curve->choice);
    }
    return g_string_free(text, FALSE);
}

static bool is_inequality(const claim *test) {
    return (test->kind == CLAIM_AT_MOST || test->kind == CLAIM_AT_LEAST) && !test->of_steps;
}

static bool covers(const config *settings, const claim *test, const instance *problem,
                   const method_entry *method) {
    /* A suite's worst cases stop at a small T and are each made for one metric. */
    bool suits =
        !is_suite_worst_case(problem) || (is_inequality(test) && test->measure == problem->exact_metric);
    return suits && test->kind != CLAIM_PROPERTY && claim_picks_method(settings, test, method) &&
           claim_picks_problem(settings, test, problem->entry,
                               is_suite_worst_case(problem) ? "worst-case" : problem->member);
}

bool claim_covers(const plan *sweep, const claim *test, const series *curve) {
    return covers(sweep->settings, test, curve->problem, curve->method);
}

/* A suite's worst case is made only for the methods that have a claim on its metric. */
static bool is_paired(const config *settings, const instance *problem, const method_entry *method) {
    bool claimed = false;
    for (size_t i = 0; i < settings->claim_count && is_suite_worst_case(problem); i++) {
        claimed |= covers(settings, &settings->claims[i], problem, method);
    }
    return claimed || !is_suite_worst_case(problem);
}

static void *keep(plan *sweep, void *memory) {
    g_ptr_array_add(sweep->owned, memory);
    return memory;
}

static void add_worst_cases(plan *sweep, instance member, GArray *kinds) {
    const config *settings = sweep->settings;
    member.horizon_count = MIN(settings->exact_up_to, settings->horizons[settings->horizon_count - 1]);
    uint64_t *horizons = keep(sweep, g_new(uint64_t, member.horizon_count));
    for (size_t i = 0; i < member.horizon_count; i++) {
        horizons[i] = i + 1;
    }
    member.horizons = horizons;
    member.member = "worst-case";
    uint32_t added = 0;
    for (size_t i = 0; i < settings->claim_count && member.horizon_count; i++) {
        const claim *test = &settings->claims[i];
        if (!is_inequality(test) || test->measure == RB_MEASURES || added >> test->measure & 1 ||
            !g_strv_contains(rb_worst_case_metrics, test->metric) ||
            !claim_picks_problem(settings, test, member.entry, member.member)) {
            continue;
        }
        member.exact_metric = test->measure;
        member.name = keep(sweep, g_strconcat(member.entry->base.name, "/worst-case", added ? "-" : NULL,
                                              test->metric, NULL));
        g_array_append_val(kinds, member);
        added |= 1U << test->measure;
    }
}

/* An instance for each entry and each member of a suite, with the swept values still to choose. */
static GArray *list_kinds(plan *sweep) {
    const config *settings = sweep->settings;
    GArray *kinds = g_array_new(FALSE, FALSE, sizeof(instance));
    for (const problem_entry *each = settings->problems; each < settings->problems + settings->problem_count;
         each++) {
        instance kind = {.entry = each,
                         .name = each->base.name,
                         .exact_metric = RB_MEASURES,
                         .horizons = settings->horizons,
                         .horizon_count = settings->horizon_count};
        if (!each->class) {
            g_array_append_val(kinds, kind);
            continue;
        }
        for (const struct rb_member *member = each->class->suite; member->name; member++) {
            instance own = kind;
            own.member = member->name;
            own.member_spec = &member->spec;
            own.name = keep(sweep, g_strconcat(kind.name, "/", member->name, NULL));
            g_array_append_val(kinds, own);
        }
        add_worst_cases(sweep, kind, kinds);
    }
    return kinds;
}

static void shorten_if_growing(instance *kind, rb_calculator *calculator) {
    const rb_spec *spec = kind->member_spec;
    if (!spec || kind->horizons[kind->horizon_count - 1] <= LONGEST_GROWING_RUN) {
        return;
    }
    size_t dimensions[2] = {0};
    for (size_t i = 0; i < 2; i++) {
        rb_error ignored;
        rb_spec member = *spec;
        member.member_of = kind->entry->class;
        rb_problem *problem = rb_problem_new(&member, &(rb_context){calculator, .horizon = 10 + i}, &ignored);
        dimensions[i] = problem ? problem->dimension : 0;
        rb_problem_free(problem);
    }
    if (dimensions[0] != dimensions[1]) {
        static const uint64_t longest = LONGEST_GROWING_RUN;
        while (kind->horizon_count && kind->horizons[kind->horizon_count - 1] > longest) {
            kind->horizon_count--;
        }
        kind->horizons = kind->horizon_count ? kind->horizons : &longest;
        kind->horizon_count = MAX(kind->horizon_count, 1);
        note("%s grows with T, so the suite runs it only up to T = %d", kind->name, LONGEST_GROWING_RUN);
    }
}

static bool names_the_horizon(const method_entry *method, rb_calculator *calculator) {
    held_recipe held;
    static const problem_entry nothing;
    const rb_recipe *recipe = series_recipe(&(series){&(instance){&nothing}, method}, &held);
    const rb_facts unknown = {0}; /* with every constant known, a default takes its first form */
    return rb_recipe_uses_horizon(recipe, &unknown, calculator);
}

/* A lower bound on the runs, found before any is spelled out. */
static rb_status count_series(plan *sweep, GArray *kinds, rb_error *error) {
    const config *settings = sweep->settings;
    double runs = 0;
    for (instance *kind = (instance *)kinds->data; kind < (instance *)kinds->data + kinds->len; kind++) {
        kind->dependence = instance_dependence(sweep, kind, settings->calculator);
        shorten_if_growing(kind, settings->calculator);
        sweep->instance_count += kind->entry->base.choices;
        for (const method_entry *method = settings->methods; method->method; method++) {
            series first = {kind, method};
            first.per_horizon =
                kind->dependence & RB_ON_HORIZON || names_the_horizon(method, settings->calculator);
            size_t count =
                is_paired(settings, kind, method) ? kind->entry->base.choices * method->base.choices : 0;
            sweep->series_count += count;
            runs += (double)count * series_seeds(sweep, &first) * series_lengths(&first);
        }
        if (MAX(runs, sweep->instance_count) > MOST_RUNS) {
            return node_fail(
                kind->entry->base.place, error,
                "with its seeds and horizons, the sweep makes %.0f runs or more; the limit is %d (1e6)",
                MAX(runs, sweep->instance_count), MOST_RUNS);
        }
    }
    return RB_OK;
}

static rb_status spell_out(plan *sweep, rb_error *error) {
    const config *settings = sweep->settings;
    g_autoptr(GArray) kinds = list_kinds(sweep);
    if (count_series(sweep, kinds, error) || datasets_read(sweep, error)) {
        return error->status;
    }
    instance *problem = sweep->instances = keep(sweep, g_new0(instance, sweep->instance_count));
    series *curve = sweep->series = keep(sweep, g_new0(series, sweep->series_count + 1));
    for (const instance *kind = (instance *)kinds->data; kind < (instance *)kinds->data + kinds->len;
         kind++) {
        for (size_t choice = 0; choice < kind->entry->base.choices; choice++, problem++) {
            *problem = *kind;
            problem->choice = choice;
            problem->first_series = curve - sweep->series;
            for (const method_entry *method = settings->methods; method->method; method++) {
                size_t count = is_paired(settings, problem, method) ? method->base.choices : 0;
                for (size_t own = 0; own < count; own++) {
                    *curve++ = (series){problem, method, own};
                }
            }
            problem->series_count = curve - sweep->series - problem->first_series;
        }
    }
    return RB_OK;
}

plan *plan_new(const config *settings, store *work, int threads, rb_error *error) {
    g_autoptr(plan) sweep = g_new(plan, 1);
    *sweep = (plan){settings, threads, work, .owned = g_ptr_array_new_with_free_func(g_free)};
    if (spell_out(sweep, error) || key_add_program(&sweep->program, error) || plan_survey(sweep, error)) {
        return NULL;
    }
    plan_crews(sweep);
    return g_steal_pointer(&sweep);
}

void plan_free(plan *sweep) {
    if (sweep) {
        problems_free(sweep);
        g_ptr_array_unref(sweep->owned);
        g_free(sweep);
    }
}
