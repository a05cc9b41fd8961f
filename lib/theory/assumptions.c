/* Whether a bound applies. Settings are compared by value, so `step: c/beta` with c = 1 is the step 1/β. */
#include <ratebench/bound.h>

#include <glib.h>
#include <math.h>

#include "run/settings.h"

char *rb_bound_statement(const rb_bound *bound) {
    return g_strconcat(bound->metric,
                       bound->at_most ? " <= " : " >= ", bound->at_most ? bound->at_most : bound->at_least,
                       NULL);
}

char *rb_bound_assumptions(const rb_bound *bound) {
    GString *text = g_string_new(bound->domain->name);
    for (size_t i = 0; i < RB_OWN; i++) {
        const char *parts[][2] = {{i == RB_STEP ? "step = " : "momentum = ", bound->schedule[i]},
                                  {"", bound->where[i]},
                                  {"no ", bound->without[i]}};
        for (size_t k = 0; k < G_N_ELEMENTS(parts); k++) {
            if (parts[k][1]) {
                g_string_append_printf(text, "; %s%s", parts[k][0], parts[k][1]);
            }
        }
    }
    return g_string_free(text, FALSE);
}

bool rb_bound_is_about(const rb_bound *bound, const rb_method *method) {
    return bound->method ? g_str_equal(bound->method, method->name) : method->flags & RB_SPAN;
}

static bool is_fact(const char *name) {
    return g_strv_contains(rb_fact_names, name);
}

/* The first constant that a formula needs and the problem lacks. A gap needs f*, and a distance R. */
static const char *constant_missing(const char *text, rb_calculator *calculator) {
    rb_error ignored;
    const rb_formula *formula = text ? rb_compile(calculator, text, &ignored) : NULL;
    for (const char *const *name = formula ? rb_formula_names(formula) : NULL; name && *name; name++) {
        rb_measure measure = rb_measure_named(*name);
        const char *needed = measure == RB_DIST2                                               ? "R"
                             : measure < RB_MEASURES && rb_measures[measure].unit == RB_OF_GAP ? "f_star"
                                                                                               : *name;
        if (is_fact(needed) && isnan(*rb_variable(calculator, needed))) {
            return needed;
        }
    }
    return NULL;
}

const char *rb_constant_missing(const char *const *formulas, size_t count, const rb_facts *facts,
                                rb_calculator *calculator) {
    const char *missing = NULL;
    rb_recipe_bind(&(rb_recipe){0}, facts, 1, calculator);
    for (size_t i = 0; i < count && !missing; i++) {
        missing = constant_missing(formulas[i], calculator);
    }
    return missing;
}

bool rb_bound_fits_problem(const rb_bound *bound, const rb_facts *facts, rb_calculator *calculator,
                           rb_error *why) {
    const rb_domain *domain = bound->domain;
    const char *formulas[] = {domain->premise, bound->metric, bound->at_most, bound->at_least,
                              bound->schedule[0]};
    if ((facts->traits & (domain->needs | domain->forbids)) != domain->needs ||
        (domain->one_of && !(facts->traits & domain->one_of))) {
        rb_fail(why, RB_OK, "the problem is not %s", domain->name);
        return false;
    }
    const char *missing = rb_constant_missing(formulas, G_N_ELEMENTS(formulas), facts, calculator);
    if (missing) {
        rb_fail(why, RB_OK, "needs %s, which the problem does not have", missing);
        return false;
    }
    if (domain->premise && rb_evaluate(rb_compile(calculator, domain->premise, why)) == 0) {
        rb_fail(why, RB_OK, "needs %s", domain->premise);
        return false;
    }
    return true;
}

/* The calculator is bound to the recipe. */
static bool follows(const rb_recipe *recipe, size_t setting, const char *text, uint64_t horizon,
                    rb_calculator *calculator, rb_error *why) {
    size_t period = rb_setting_period(recipe, setting);
    const rb_formula *wanted = rb_compile(calculator, text, why);
    double *t = rb_variable(calculator, "t");
    horizon = MAX(horizon, 2); /* many schedules share their first step */
    for (size_t turn = 0; turn < MIN(period, horizon); turn++) {
        *t = turn;
        const rb_formula *given = rb_setting_formula(recipe, setting, turn, calculator, why);
        bool varies = given != wanted && (rb_formula_uses(given, "t") || rb_formula_uses(wanted, "t"));
        for (uint64_t now = turn; now < horizon && (varies || now == turn); now += period) {
            *t = now;
            double value = rb_evaluate(wanted);
            if (!(fabs(rb_evaluate(given) - value) <= 1e-13 * fabs(value))) {
                return false;
            }
        }
    }
    return period > 0;
}

bool rb_bound_fits_recipe(const rb_bound *bound, const rb_recipe *recipe, const rb_facts *facts,
                          uint64_t horizon, uint64_t steps, rb_calculator *calculator, rb_error *why) {
    const rb_setting *settings = recipe->method->settings;
    for (size_t i = 0; i < RB_SETTINGS * RB_OWN; i++) {
        const char *name = settings[i / RB_OWN].name, *barred = bound->without[i % RB_OWN];
        if (name && barred && recipe->settings[i / RB_OWN].count && g_str_equal(name, barred)) {
            rb_fail(why, RB_OK, "needs %s to be left out", name);
            return false;
        }
    }
    for (size_t i = 0; i < RB_OWN && bound->schedule[i]; i++) {
        rb_recipe_bind(recipe, facts, horizon, calculator);
        if (!follows(recipe, i, bound->schedule[i], steps, calculator, why)) {
            rb_fail(why, RB_OK, "needs the %s %s", settings[i].name, bound->schedule[i]);
            return false;
        }
    }
    return true;
}

bool rb_bound_uses_horizon(const rb_bound *bound, rb_calculator *calculator) {
    rb_error ignored;
    const char *step = bound->schedule[RB_STEP];
    return step && rb_formula_uses(rb_compile(calculator, step, &ignored), "T");
}
