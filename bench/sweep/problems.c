#include "sweep/problems.h"

#include <math.h>

#include <ratebench/worst_case.h>

enum { HELD_BYTES = 128 << 20 };

/* An instance as the library takes it. */
typedef struct spelled {
    rb_spec spec;
    rb_binding bindings[MOST_AXES];
    size_t binding_count;
    store_key data; /* of its files and plug-ins */
    GPtrArray *owned;
} spelled;

static void spelled_clear(spelled *problem) {
    g_ptr_array_unref(problem->owned);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(spelled, spelled_clear)

static void *room(spelled *out, size_t count, size_t size) {
    void *memory = g_malloc0_n(count, size);
    g_ptr_array_add(out->owned, memory);
    return memory;
}

/* There is room for two more. */
static rb_arguments choose_arguments(spelled *out, arguments given, size_t choice) {
    rb_argument *chosen = room(out, given.count + 2, sizeof *chosen);
    for (size_t i = 0; i < given.count; i++) {
        const axis *values = given.items[i].values;
        chosen[i] = values ? (rb_argument){values->name, values->texts[axis_pick(values, choice)]}
                           : given.items[i].fixed;
    }
    return (rb_arguments){chosen, given.count};
}

static rb_spec choose_spec(const plan *sweep, spelled *out, const description *problem, size_t choice) {
    const dataset *file = dataset_of(sweep, problem, choice);
    rb_spec *parts = room(out, problem->part_count, sizeof *parts);
    for (size_t i = 0; i < problem->part_count; i++) {
        parts[i] = choose_spec(sweep, out, &problem->parts[i], choice);
    }
    key_add(&out->data, file ? &file->key : NULL, file ? sizeof file->key : 0);
    registry_add_to_key(sweep->settings->known, problem->type, &out->data);
    return (rb_spec){.type = problem->type,
                     .arguments = choose_arguments(out, problem->own, choice),
                     .data = file ? file->data : NULL,
                     .start = problem->start.array,
                     .start_count = problem->start.rows * problem->start.columns,
                     .constraint = problem->constraint,
                     .constraint_arguments = choose_arguments(out, problem->of_constraint, choice),
                     .parts = parts,
                     .part_count = problem->part_count};
}

static void spell(const plan *sweep, const instance *problem, spelled *out) {
    const problem_entry *given = problem->entry;
    *out = (spelled){.owned = g_ptr_array_new_with_free_func(g_free)};
    out->binding_count = entry_bindings(&given->base, problem->choice, out->bindings);
    out->spec = choose_spec(sweep, out, &given->problem, problem->choice);
    rb_arguments constants = out->spec.arguments;
    if (problem->member_spec) {
        out->spec = *problem->member_spec;
        out->spec.member_of = given->class;
        out->spec.class_arguments = constants;
    } else if (problem->member) {
        rb_argument *more = (rb_argument *)constants.items + constants.count;
        more[0] = (rb_argument){"class", given->class->name};
        more[1] = (rb_argument){"metric", rb_measures[problem->exact_metric].name};
        out->spec = (rb_spec){&rb_worst_case_problem, {constants.items, constants.count + 2}};
    }
}

static void key_add_arguments(store_key *key, rb_arguments given) {
    key_add(key, &given.count, sizeof given.count);
    for (const rb_argument *each = given.items; each < given.items + given.count; each++) {
        key_add_text(key, each->name);
        key_add_text(key, each->text);
        key_add(key, &each->rows, sizeof each->rows);
        key_add(key, each->array, each->rows * each->columns * sizeof(double));
    }
}

static void key_add_spec(store_key *key, const rb_spec *spec) {
    key_add_text(key, spec->type->name);
    key_add_text(key, spec->constraint ? spec->constraint->name : NULL);
    key_add_text(key, spec->member_of ? spec->member_of->name : NULL);
    key_add_arguments(key, spec->arguments);
    key_add_arguments(key, spec->constraint_arguments);
    key_add_arguments(key, spec->class_arguments);
    key_add(key, spec->start, spec->start_count * sizeof(double));
    key_add(key, &spec->part_count, sizeof spec->part_count);
    for (size_t i = 0; i < spec->part_count; i++) {
        key_add_spec(key, &spec->parts[i]);
    }
}

static unsigned dependence_of(const instance *problem, const rb_spec *spec, rb_calculator *calculator) {
    return rb_spec_dependence(spec, calculator) & ~(problem->entry->problem.seed ? RB_ON_SEED : 0);
}

unsigned instance_dependence(const plan *sweep, const instance *problem, rb_calculator *calculator) {
    g_auto(spelled) given;
    spell(sweep, problem, &given);
    return dependence_of(problem, &given.spec, calculator);
}

const char *instance_word(const instance *problem, const char *name, const char *fallback) {
    arguments own = problem->entry->problem.own;
    for (size_t i = 0; i < own.count; i++) {
        const axis *values = own.items[i].values;
        if (values && g_str_equal(values->name, name)) {
            return values->texts[axis_pick(values, problem->choice)];
        }
    }
    return fallback;
}

/* The parameter's formula, given or by default. An array overrides the default sizes. */
static const char *formula_behind(const rb_parameter *parameter, rb_arguments given) {
    const char *text = parameter->fallback;
    for (const rb_argument *each = given.items; each < given.items + given.count; each++) {
        if (g_str_equal(each->name, parameter->name)) {
            return each->text;
        }
        text = each->array && parameter->kind == RB_COUNT ? NULL : text;
    }
    return text;
}

/* Each pass finds the formulas whose inputs are known by now. Those that read T or S never are. */
static void derive_numbers(instance *problem, const spelled *given, rb_calculator *calculator) {
    const rb_parameter *parameters = given->spec.type->parameters;
    rb_binding found[RB_PARAMETERS];
    size_t count = 0;
    rb_unbind(calculator);
    rb_bind(calculator, given->bindings, given->binding_count);
    for (size_t before = SIZE_MAX; before != count;) {
        before = count;
        for (const rb_parameter *each = parameters; each < parameters + RB_PARAMETERS && each->name; each++) {
            rb_error ignored;
            double *value = rb_variable(calculator, each->name);
            const char *text =
                each->kind < RB_WORD && isnan(*value) ? formula_behind(each, given->spec.arguments) : NULL;
            const rb_formula *formula = text ? rb_compile(calculator, text, &ignored) : NULL;
            if (formula && !rb_formula_missing(formula) && !isnan(*value = rb_evaluate(formula))) {
                found[count++] = (rb_binding){each->name, *value};
            }
        }
    }
    problem->derived = g_memdup2(found, count * sizeof *found);
    problem->derived_count = count;
}

void instance_identify(const plan *sweep, instance *problem, rb_calculator *calculator) {
    g_auto(spelled) given;
    spell(sweep, problem, &given);
    problem->dependence = dependence_of(problem, &given.spec, calculator);
    if (problem->entry->problem.type == &rb_worst_case_problem && !given.spec.start &&
        !given.spec.constraint) {
        problem->exact_metric = rb_measure_named(instance_word(problem, "metric", "gap"));
    }
    if (!problem->member) {
        derive_numbers(problem, &given, calculator);
    }
    problem->key = sweep->program;
    key_add(&problem->key, &given.data, sizeof given.data);
    key_add_spec(&problem->key, &given.spec);
    key_add_bindings(&problem->key, given.bindings, given.binding_count);
    if (!(problem->dependence & RB_ON_HORIZON)) {
        problem->holdings = g_new0(holding, instance_seeds(sweep, problem));
    }
}

void key_add_bindings(store_key *key, const rb_binding *bindings, size_t count) {
    for (size_t i = 0; i < count; i++) {
        key_add_text(key, bindings[i].name);
        key_add(key, &bindings[i].value, sizeof bindings[i].value);
    }
}

static uint64_t seed_of(const plan *sweep, const instance *problem, size_t index) {
    const axis *pinned = problem->entry->problem.seed;
    return pinned                             ? (uint64_t)pinned->values[axis_pick(pinned, problem->choice)]
           : problem->dependence & RB_ON_SEED ? seed_number(sweep, index)
                                              : 0;
}

static store_key optimum_key(const plan *sweep, const instance *problem, size_t seed, uint64_t horizon) {
    store_key key = problem->key;
    const uint64_t context[] = {seed_of(sweep, problem, seed),
                                problem->dependence & RB_ON_HORIZON ? horizon : 0};
    key_add(&key, context, sizeof context);
    return key;
}

static rb_status store_optimum(store *work, store_key key, const rb_problem *built, rb_error *error) {
    if (store_find(work, key)) {
        return RB_OK;
    }
    g_autoptr(store_draft) draft = draft_new(work);
    bool failed = draft_write(draft, &built->facts, sizeof built->facts, error) ||
                  draft_write(draft, built->minimiser, built->dimension * sizeof(double), error) ||
                  draft_commit(draft, key, error);
    return failed ? error->status : RB_OK;
}

static bool is_unverified(const rb_spec *spec) {
    bool unverified = spec->type->flags & RB_UNVERIFIED;
    for (size_t i = 0; i < spec->part_count; i++) {
        unverified |= is_unverified(&spec->parts[i]);
    }
    return unverified;
}

static rb_status certify(store *work, store_key key, const rb_spec *spec, rb_problem *built,
                         rb_error *error) {
    const store_record *record = work ? store_find(work, key) : NULL;
    size_t size = built->dimension * sizeof(double);
    bool failed = record ? store_read(work, record, 0, &built->facts, sizeof built->facts, error) ||
                               store_read(work, record, sizeof built->facts, built->minimiser, size, error)
                         : rb_problem_certify(built, error) ||
                               (is_unverified(spec) && rb_problem_verify(built, error)) ||
                               (work && store_optimum(work, key, built, error));
    return failed ? error->status : RB_OK;
}

rb_problem *instance_build(const plan *sweep, const instance *problem, size_t seed, uint64_t horizon,
                           const rb_recipe *recipe, rb_calculator *calculator, rb_error *error) {
    g_auto(spelled) given;
    spell(sweep, problem, &given);
    rb_context context = {calculator, given.bindings, given.binding_count, seed_of(sweep, problem, seed),
                          horizon,    recipe};
    rb_problem *built = rb_problem_new(&given.spec, &context, error);
    /* A problem made for one run is stored only as that run's result. */
    store *work = problem->dependence & RB_ON_METHOD ? NULL : sweep->work;
    if (built && !certify(work, optimum_key(sweep, problem, seed, horizon), &given.spec, built, error)) {
        return built;
    }
    rb_problem_free(built);
    g_autofree char *place = describe_place(problem, NULL);
    rb_fail_in(error, "%s", place);
    node_blame(problem->entry->base.place, error);
    return NULL;
}

holding *instance_holding(const instance *problem, size_t seed) {
    return problem->holdings ? &problem->holdings[problem->dependence & RB_ON_SEED ? seed : 0] : NULL;
}

void holding_offer(plan *sweep, const instance *problem, size_t seed, rb_problem *built) {
    holding *held = instance_holding(problem, seed);
    double numbers = 2.0 * built->dimension + (problem->entry->problem.data ? built->facts.n : built->cost);
    size_t bytes = 2000 + (size_t)(8 * numbers);
    if (held && (size_t)g_atomic_pointer_add(&sweep->held_bytes, bytes) < HELD_BYTES) {
        held->forms[AS_BUILT] = built;
    } else {
        rb_problem_free(built);
    }
}

/* NULL, with no error, where the problem has no such form. */
static rb_problem *transform(const rb_problem *built, form wanted, rb_error *error) {
    const rb_oracles *oracles = built->oracles;
    error->status = RB_OK;
    if (wanted == CONDENSED) {
        return oracles->condense ? oracles->condense(built, error) : NULL;
    }
    return oracles->diagonalise && !built->constraint && built->l1 == 0 ? oracles->diagonalise(built, error)
                                                                        : NULL;
}

const rb_problem *holding_take(const plan *sweep, const instance *problem, size_t seed, form best,
                               rb_calculator *calculator, rb_error *error) {
    holding *held = instance_holding(problem, seed);
    rb_problem **built = &held->forms[AS_BUILT];
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&held->lock);
    (void)locker;
    if ((!*built && !(*built = instance_build(sweep, problem, seed, 1, NULL, calculator, error))) ||
        store_optimum(sweep->work, optimum_key(sweep, problem, seed, 1), *built, error)) {
        return NULL;
    }
    for (; best > AS_BUILT; best--) {
        if (!held->tried[best] && !(held->forms[best] = transform(*built, best, error)) && error->status) {
            return NULL;
        }
        held->tried[best] = true;
        if (held->forms[best]) {
            break;
        }
    }
    return held->forms[best];
}

static void holding_clear(holding *held) {
    for (size_t i = FORMS; i-- > 0;) {
        g_clear_pointer(&held->forms[i], rb_problem_free);
        held->tried[i] = false;
    }
}

void holding_release(holding *held) {
    if (held && g_atomic_pointer_add(&held->users, -1) == 1) {
        holding_clear(held);
    }
}

void problems_free(plan *sweep) {
    for (size_t i = 0; sweep->instances && i < sweep->instance_count; i++) {
        const instance *problem = &sweep->instances[i];
        for (size_t seed = 0; problem->holdings && seed < instance_seeds(sweep, problem); seed++) {
            holding_clear(&problem->holdings[seed]);
        }
        g_free(problem->holdings);
        g_free(problem->derived);
    }
    g_clear_pointer(&sweep->datasets, g_hash_table_unref);
}
