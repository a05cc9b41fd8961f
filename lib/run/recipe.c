#include <ratebench/recipe.h>

#include <glib.h>
#include <math.h>

#include <ratebench/trace.h>

#include "run/settings.h"

const char *const rb_fact_names[] = {"beta", "mu", "G",    "R",  "D",      "B",
                                     "n",    "d",  "gap0", "f0", "f_star", NULL};

rb_facts rb_recipe_facts(const rb_recipe *recipe, const rb_problem *problem) {
    rb_facts facts = problem->facts;
    facts.B = facts.R * facts.R / 2;
    if (recipe->method->flags & RB_STOCHASTIC && problem->model) {
        facts.beta = facts.sample_beta;
        facts.G = facts.sample_G;
    }
    if (recipe->method->restate) {
        const char *words[RB_SETTINGS];
        for (size_t i = 0; i < RB_SETTINGS; i++) {
            words[i] = rb_setting_word(recipe, i);
        }
        recipe->method->restate(&facts, problem, words);
    }
    return facts;
}

void rb_recipe_bind(const rb_recipe *recipe, const rb_facts *facts, double horizon,
                    rb_calculator *calculator) {
    const double values[] = {facts->beta, facts->mu, facts->G,    facts->R,  facts->D,     facts->B,
                             facts->n,    facts->d,  facts->gap0, facts->f0, facts->f_star};
    rb_unbind(calculator);
    rb_bind(calculator, recipe->bindings, recipe->binding_count);
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        *rb_variable(calculator, rb_fact_names[i]) = values[i];
    }
    *rb_variable(calculator, "T") = horizon;
    *rb_variable(calculator, "t") = 0;
}

static const char *mismatch(const rb_method *method, const rb_problem *problem) {
    uint64_t traits = problem->facts.traits;
    if (method->refuses) {
        return method->refuses(problem);
    }
    if (traits & RB_INEQUALITIES) {
        return "the problem's inequalities have no projection; use barrier";
    }
    if (traits & RB_COMPOSITE && !(method->flags & RB_PROXIMAL)) {
        return "it has no proximal step for the l1 term";
    }
    if (traits & RB_CONSTRAINED && !(method->flags & (RB_PROXIMAL | RB_PROJECTS | RB_NEEDS_SET))) {
        return "it cannot keep to a constraint";
    }
    return method->flags & RB_NEEDS_SET && !(traits & RB_CONSTRAINED) ? "it needs a constraint" : NULL;
}

static bool is_known(const rb_formula *formula, const char *reader, const rb_facts *facts, rb_error *why) {
    const char *missing = formula ? rb_formula_missing(formula) : NULL;
    if (missing) {
        rb_fail(why, RB_BAD_INPUT, "the %s needs %s, which the problem does not have%s%s", reader, missing,
                facts->remark[0] ? ": " : "", facts->remark);
    }
    return formula && !missing;
}

bool rb_recipe_suits(const rb_recipe *recipe, const rb_problem *problem, rb_calculator *calculator,
                     rb_error *why) {
    const rb_method *method = recipe->method;
    const char *reason = mismatch(method, problem);
    if (reason) {
        rb_fail(why, RB_BAD_INPUT, "%s", reason);
        return false;
    }
    rb_facts facts = rb_recipe_facts(recipe, problem);
    rb_recipe_bind(recipe, &facts, 1, calculator);
    if (method->needs) {
        const rb_formula *condition = rb_compile(calculator, method->needs, why);
        if (!is_known(condition, "method", &facts, why)) {
            return false;
        }
        if (rb_evaluate(condition) == 0) {
            rb_fail(why, RB_BAD_INPUT, "it needs %s", method->needs);
            return false;
        }
    }
    for (size_t i = 0; i < RB_SETTINGS; i++) {
        for (size_t turn = 0; turn < rb_setting_period(recipe, i); turn++) {
            const rb_formula *formula = rb_setting_formula(recipe, i, turn, calculator, why);
            if (!is_known(formula, method->settings[i].name, &facts, why)) {
                return false;
            }
            /* A default such as R/(G√T) is 0 or 0/0 where the start is optimal. */
            double value = rb_evaluate(formula);
            if (!recipe->settings[i].count && rb_setting_check(&method->settings[i], value, 0, 1, why)) {
                rb_fail(why, RB_BAD_INPUT, "the default %s, %s, has no usable value here; give one",
                        method->settings[i].name, method->settings[i].fallback);
                return false;
            }
        }
    }
    return true;
}

bool rb_recipe_uses_horizon(const rb_recipe *recipe, const rb_facts *facts, rb_calculator *calculator) {
    rb_error ignored;
    bool uses = recipe->method->flags & RB_USES_HORIZON;
    rb_recipe_bind(recipe, facts, 1, calculator);
    for (size_t i = 0; i < RB_SETTINGS; i++) {
        for (size_t turn = 0; turn < rb_setting_period(recipe, i); turn++) {
            const rb_formula *formula = rb_setting_formula(recipe, i, turn, calculator, &ignored);
            uses |= formula && rb_formula_uses(formula, "T");
        }
    }
    return uses;
}

/* Every step of a short run and a spread of a long one's; the driver checks the rest as it goes. */
static uint64_t next_to_check(uint64_t t, uint64_t horizon) {
    return t < 1000 || t + 1 == horizon ? t + 1 : MIN(rb_next_checkpoint(t), horizon - 1);
}

rb_status rb_recipe_check(const rb_recipe *recipe, const rb_facts *facts, uint64_t horizon,
                          rb_calculator *calculator, rb_error *error) {
    rb_status status = RB_OK;
    for (size_t i = 0; i < RB_SETTINGS && !status; i++) {
        size_t period = rb_setting_period(recipe, i);
        if (!period) {
            continue;
        }
        rb_lanes value;
        rb_dial *dial = rb_dial_new(recipe, 1, i, facts, horizon, calculator, error);
        if (!dial) {
            return error->status;
        }
        uint64_t end = rb_dial_is_constant(dial) ? 1 : horizon;
        for (uint64_t t = 0; t < end && !status; t = t < period ? t + 1 : next_to_check(t, horizon)) {
            status = rb_dial_read(dial, t, NULL, &value, error);
        }
        rb_dial_free(dial);
    }
    return status;
}
