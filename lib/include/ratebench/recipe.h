/* A recipe is a method with its settings: all that one lane needs besides a problem. */
#pragma once

#include <ratebench/formula.h>
#include <ratebench/method.h>

enum { RB_LARGEST_SEED = 1000000000 };

/* One formula or word, or formulas that are used in turn and repeat. None means the default. */
typedef struct rb_schedule {
    const char *const *formulas;
    size_t count;
} rb_schedule;

/* It owns nothing. */
typedef struct rb_recipe {
    const rb_method *method;
    rb_schedule settings[RB_SETTINGS];
    const rb_binding *bindings; /* the swept values */
    size_t binding_count;
} rb_recipe;

/* The range that a value lies outside, such as "a positive number", or NULL. */
const char *rb_range_missed(rb_kind kind, double value);

/* The word that a setting was given, or NULL. */
const char *rb_setting_word(const rb_recipe *recipe, size_t setting);

/* The formula behind a named step (constant, best, anytime, linear-decay), or else `text` itself. */
const char *rb_named_step(const char *text);

/* The facts as the recipe's formulas and bounds see them: a stochastic method's beta is the largest βᵢ. */
rb_facts rb_recipe_facts(const rb_recipe *recipe, const rb_problem *problem);

/* Makes the calculator know those facts, the swept values and T, and nothing else. */
void rb_recipe_bind(const rb_recipe *recipe, const rb_facts *facts, double horizon,
                    rb_calculator *calculator);

/* The names that rb_recipe_bind gives the facts, NULL-terminated. */
extern const char *const rb_fact_names[];

/* Whether the recipe can run on the problem. If not, the error's message says why. */
bool rb_recipe_suits(const rb_recipe *recipe, const rb_problem *problem, rb_calculator *calculator,
                     rb_error *why);

/* Whether a run to one horizon differs from the start of a run to a later one. */
bool rb_recipe_uses_horizon(const rb_recipe *recipe, const rb_facts *facts, rb_calculator *calculator);

/* Refuses settings that leave their range before the horizon, such as a step of 0. */
rb_status rb_recipe_check(const rb_recipe *recipe, const rb_facts *facts, uint64_t horizon,
                          rb_calculator *calculator, rb_error *error);
