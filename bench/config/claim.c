/* The entries of `claims`, and what they pick out. */
#include <math.h>

#include "config/reading.h"

static const char *const keys[] = {
    "name",   "method",        "problem",  "where", "metric", "at_most", "at_least", "slope",
    "within", "slope_at_most", "property", "with",  "for",    "expect",  "against",  NULL};

static bool same_name(const char *a, const char *b) {
    return b && g_ascii_strcasecmp(a, b) == 0;
}

/* A name picks the entries called so or, where there are none, those of that type. */
static bool picks(const char *name, const config_entry *candidate, const config_entry *first, size_t count,
                  size_t size) {
    bool is_a_name = false;
    if (!same_name(name, candidate->name) && !same_name(name, candidate->type)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        is_a_name |= g_str_equal(name, ((const config_entry *)((const char *)first + i * size))->name);
    }
    return !is_a_name || g_str_equal(name, candidate->name);
}

static bool picks_method(const config *settings, const char *name, const method_entry *method) {
    return picks(name, &method->base, &settings->methods->base, settings->method_count, sizeof *method);
}

static bool picks_problem(const config *settings, const char *name, const problem_entry *problem,
                          const char *member) {
    g_autofree char *full = member ? g_strconcat(problem->base.name, "/", member, NULL) : NULL;
    const config_entry as_member = {.name = full, .type = member}, *first = &settings->problems->base;
    return picks(name, &problem->base, first, settings->problem_count, sizeof *problem) ||
           (member && picks(name, &as_member, first, settings->problem_count, sizeof *problem));
}

bool claim_picks_method(const config *settings, const claim *test, const method_entry *method) {
    size_t count = 0, i = 0;
    const node *const *items = section_items(&test->methods, &count);
    while (i < count && !picks_method(settings, items[i]->text, method)) {
        i++;
    }
    return !test->methods || i < count;
}

bool claim_picks_problem(const config *settings, const claim *test, const problem_entry *problem,
                         const char *member) {
    size_t count = 0, i = 0;
    const node *const *items = section_items(&test->problems, &count);
    while (i < count && !picks_problem(settings, items[i]->text, problem, member)) {
        i++;
    }
    return !test->problems || i < count;
}

static bool names_a_method(const config *settings, const char *name, names *choices) {
    bool found = false;
    for (size_t i = 0; i < settings->method_count; i++) {
        found |= picks_method(settings, name, &settings->methods[i]);
        names_add(choices, settings->methods[i].base.name);
    }
    return found;
}

static bool names_a_problem(const config *settings, const char *name, names *choices) {
    bool found = false;
    for (size_t i = 0; i < settings->problem_count; i++) {
        const problem_entry *problem = &settings->problems[i];
        found |= picks_problem(settings, name, problem, problem->class ? "worst-case" : NULL);
        for (size_t k = 0; problem->class && problem->class->suite[k].name; k++) {
            found |= picks_problem(settings, name, problem, problem->class->suite[k].name);
        }
        names_add(choices, problem->base.name);
    }
    return found;
}

static rb_status check_picks(const config *settings, const node *given,
                             bool (*names_one)(const config *, const char *, names *), rb_error *error) {
    size_t count = 0;
    const node *const *items = section_items(&given, &count);
    for (size_t i = 0; i < count; i++) {
        g_autoptr(GPtrArray) choices = names_new(NULL);
        if (expect_text(items[i], error)) {
            return error->status;
        }
        if (!names_one(settings, items[i]->text, choices)) {
            rb_fail_unknown(error, given->key, items[i]->text, NAMES(choices));
            rb_fail_in(error, "the claim matches nothing");
            return node_blame(items[i], error);
        }
    }
    return given && !count ? node_fail(given, error, "the list is empty") : RB_OK;
}

static names *names_in_claims(const config *settings, const claim *test) {
    names *known = names_new(NULL);
    for (rb_measure measure = 0; measure < (test->of_steps ? 1 : RB_MEASURES); measure++) {
        names_add(known, rb_measures[measure].name);
    }
    for (const char *const *name = rb_fact_names; *name; name++) {
        names_add(known, *name);
    }
    names_add(known, test->of_steps ? "epsilon" : "t");
    names_add_problems(known, settings);
    for (size_t i = 0; i < settings->method_count; i++) {
        names_add_axes(known, &settings->methods[i].base);
    }
    return known;
}

static rb_status check_formulas(config *settings, const claim *test, rb_error *error) {
    g_autoptr(GPtrArray) known = names_in_claims(settings, test);
    for (const char *const *key = LIST_OF("where", "at_most", "at_least", test->of_steps ? NULL : "metric");
         *key; key++) {
        const node *value = node_get(test->place, *key);
        if (!value) {
            continue;
        }
        if (expect_text(value, error) || check_formula(settings, value, value->text, NAMES(known), error)) {
            return error->status;
        }
        if (!g_str_equal(*key, "where") &&
            rb_formula_is_condition(rb_compile(settings->calculator, value->text, error))) {
            return node_fail(value, error,
                             "%s takes one side of the inequality, as in {metric: gap, at_most: 1/T}", *key);
        }
    }
    return RB_OK;
}

static rb_status check_against(const config *settings, const claim *test, rb_error *error) {
    const node *place = test->place, *against = node_get(place, "against");
    bool has_slope = node_get(place, "slope") || node_get(place, "slope_at_most");
    g_autoptr(GPtrArray) swept = names_new(NAMES(settings->columns));
    names_add(swept, test->of_steps ? "epsilon" : NULL);
    if (test->of_steps && !settings->epsilon_count) {
        return node_fail(place, error, "a claim on steps needs 'epsilons' at the top of the config");
    }
    if (against && (!has_slope || node_get(place, "at_most") || node_get(place, "at_least"))) {
        return node_fail(against, error, "'against' goes with 'slope' or 'slope_at_most' alone");
    }
    if (against && !g_strv_contains(NAMES(swept), test->against)) {
        rb_fail_unknown(error, "swept name", test->against, NAMES(swept));
        return node_blame(against, error);
    }
    if (test->of_steps && has_slope && !against) {
        return node_fail(place, error, "the slope of steps needs 'against': epsilon, or a swept name");
    }
    return RB_OK;
}

/* All but the tests themselves. */
static rb_status read_scope(config *settings, claim *test, rb_error *error) {
    const node *place = test->place;
    size_t some = 0, violated = 0;
    if (node_check_keys(place, keys, error) || read_text(place, "name", &test->name, error) ||
        read_text(place, "where", &test->where, error) || read_text(place, "metric", &test->metric, error) ||
        read_text(place, "against", &test->against, error) ||
        read_word(place, "for", LIST_OF("all", "some"), &some, error) ||
        read_word(place, "expect", LIST_OF("holds", "violated"), &violated, error)) {
        return error->status;
    }
    test->methods = node_get(place, "method");
    test->problems = node_get(place, "problem");
    test->for_some = some;
    test->expect_violated = violated;
    test->of_steps = g_str_equal(test->metric, "steps");
    test->measure = rb_measure_named(test->metric);
    bool failed = check_picks(settings, test->methods, names_a_method, error) ||
                  check_picks(settings, test->problems, names_a_problem, error) ||
                  check_formulas(settings, test, error) || check_against(settings, test, error);
    return failed ? error->status : RB_OK;
}

static void add_bound(config *settings, claim test, const char *key, claim_kind kind, GArray *tests) {
    if ((test.bound = node_text(test.place, key))) {
        test.kind = kind;
        test.statement =
            config_keep(settings, g_strdup_printf("%s %s %s", test.metric,
                                                  kind == CLAIM_AT_MOST ? "<=" : ">=", test.bound));
        g_array_append_val(tests, test);
    }
}

static rb_status add_slope(config *settings, claim test, GArray *tests, rb_error *error) {
    const node *slope = node_get(test.place, "slope"), *within = node_get(test.place, "within");
    const node *at_most = node_get(test.place, "slope_at_most");
    double value = 0, width = 0;
    if (!slope != !within || (slope && at_most)) {
        return node_fail(slope ? slope : within, error,
                         "write 'slope: -1' with 'within: 0.1', or 'slope_at_most' alone");
    }
    if (!slope && !at_most) {
        return RB_OK;
    }
    if (read_number(settings, slope ? slope : at_most, "the slope", RB_NUMBER, &value, error) ||
        (within && read_number(settings, within, "within", RB_POSITIVE, &width, error))) {
        return error->status;
    }
    test.kind = CLAIM_SLOPE;
    test.slope_low = slope ? value - width : -INFINITY;
    test.slope_high = value + width;
    g_autofree char *range =
        slope ? g_strdup_printf("= %g +- %g", value, width) : g_strdup_printf("<= %g", value);
    test.statement = config_keep(settings, g_strdup_printf("slope of %s against %s %s", test.metric,
                                                           test.against ? test.against : "T", range));
    g_array_append_val(tests, test);
    return RB_OK;
}

static rb_status check_constants(config *settings, const node *with, rb_error *error) {
    if (with && node_check_keys(with, LIST_OF("beta", "mu", "G"), error)) {
        return error->status;
    }
    for (size_t i = 0; with && i < with->count; i++) {
        const node *value = with->items[i];
        if (expect_text(value, error) || check_formula(settings, value, value->text, rb_fact_names, error)) {
            return error->status;
        }
    }
    return RB_OK;
}

static rb_status add_properties(config *settings, claim test, GArray *tests, rb_error *error) {
    const node *given = node_get(test.place, "property");
    size_t count = 0;
    const node *const *items = section_items(&given, &count);
    test.kind = CLAIM_PROPERTY;
    test.constants = node_get(test.place, "with");
    if (test.constants && !given) {
        return node_fail(test.constants, error, "a claim's 'with' gives the constants of a 'property'");
    }
    for (size_t i = 0; i < count; i++) {
        if (expect_text(items[i], error)) {
            return error->status;
        }
        if (!(test.property = rb_property_named(items[i]->text, error))) {
            return node_blame(items[i], error);
        }
        test.statement =
            config_keep(settings, g_strconcat(test.property->name, ": ", test.property->statement, NULL));
        g_array_append_val(tests, test);
    }
    return check_constants(settings, test.constants, error);
}

static rb_status read_claim(config *settings, claim test, GArray *tests, GHashTable *taken, rb_error *error) {
    size_t before = tests->len;
    if (read_scope(settings, &test, error)) {
        return error->status;
    }
    if (!g_hash_table_add(taken, (char *)test.name)) {
        return node_fail(test.place, error, "there is a claim or a built-in bound named '%s' already",
                         test.name);
    }
    add_bound(settings, test, "at_most", CLAIM_AT_MOST, tests);
    add_bound(settings, test, "at_least", CLAIM_AT_LEAST, tests);
    if (add_slope(settings, test, tests, error) || add_properties(settings, test, tests, error)) {
        return error->status;
    }
    if (tests->len == before) {
        return node_fail(test.place, error,
                         "a claim needs at_most, at_least, slope, slope_at_most or property");
    }
    if (tests->len > before + 1 && (test.for_some || test.expect_violated)) {
        return node_fail(test.place, error,
                         "with 'for: some' or 'expect: violated', make each test a claim of its own");
    }
    return RB_OK;
}

rb_status read_claims(config *settings, const node *section, rb_error *error) {
    size_t count = 0;
    const node *const *items = section_items(&section, &count);
    g_autoptr(GArray) tests = g_array_new(FALSE, FALSE, sizeof(claim));
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (const rb_bound *bound = rb_bounds; bound->id; bound++) {
        g_hash_table_add(taken, (char *)bound->id);
    }
    for (size_t i = 0; i < count; i++) {
        const char *name = config_keep(settings, g_strdup_printf("claim-%zu", i + 1));
        if (read_claim(settings, (claim){.place = items[i], .name = name, .metric = "gap"}, tests, taken,
                       error)) {
            return error->status;
        }
    }
    settings->claims = config_keep(settings, g_array_steal(tests, &settings->claim_count));
    return RB_OK;
}
