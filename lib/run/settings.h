/* A setting's value at each step of a run. */
#pragma once

#include <ratebench/recipe.h>

/* How many formulas take turns: 0 for a word, or for a setting that has no value. */
size_t rb_setting_period(const rb_recipe *recipe, size_t setting);

/* The formula for one turn, given or by default. The calculator must be bound to the recipe. */
const rb_formula *rb_setting_formula(const rb_recipe *recipe, size_t setting, size_t turn,
                                     rb_calculator *calculator, rb_error *error);

/* Refuses a value outside the setting's range. */
rb_status rb_setting_check(const rb_setting *setting, double value, double t, double horizon,
                           rb_error *error);

/* One setting of all lanes, with what does not depend on t worked out once. */
typedef struct rb_dial rb_dial;

rb_dial *rb_dial_new(const rb_recipe *recipes, size_t lanes, size_t setting, const rb_facts *facts,
                     uint64_t horizon, rb_calculator *calculator, rb_error *error);
void rb_dial_free(rb_dial *dial);
bool rb_dial_is_constant(const rb_dial *dial);
/* The values at step t − origin; `origin` may be NULL. */
rb_status rb_dial_read(const rb_dial *dial, uint64_t t, const rb_lanes *origin, rb_lanes *values,
                       rb_error *error);
