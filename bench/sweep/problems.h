/* Building the plan's problems. An optimum is worked out once, and then comes from the store. */
#pragma once

#include "sweep/datasets.h"

void problems_free(plan *sweep);

unsigned instance_dependence(const plan *sweep, const instance *problem, rb_calculator *calculator);
/* Sets the instance's dependence, exact metric and key. */
void instance_identify(const plan *sweep, instance *problem, rb_calculator *calculator);

/* The text that the entry gives a parameter. */
const char *instance_word(const instance *problem, const char *name, const char *fallback);
void key_add_bindings(store_key *key, const rb_binding *bindings, size_t count);

/* The seed that a run's `seed` column shows. */
static inline uint64_t seed_number(const plan *sweep, size_t index) {
    return sweep->settings->first_seed + index;
}

/* A certified problem, which the caller frees. Without a recipe, one that fits itself to the method is a
 * stand-in. */
rb_problem *instance_build(const plan *sweep, const instance *problem, size_t seed, uint64_t horizon,
                           const rb_recipe *recipe, rb_calculator *calculator, rb_error *error);

/* The forms in which a run can take a problem, each cheaper than the one before where the problem has it. */
typedef enum form { AS_BUILT, CONDENSED, DIAGONAL, FORMS } form;

/* A problem that depends on neither horizon nor method is shared by its batches, and freed after the last. */
typedef struct holding {
    GMutex lock;
    rb_problem *forms[FORMS];
    bool tried[FORMS];
    size_t users;
} holding;

/* NULL where each batch builds its own problem. */
holding *instance_holding(const instance *problem, size_t seed);
/* Keeps a problem from the survey for its batches while memory allows, and otherwise frees it. */
void holding_offer(plan *sweep, const instance *problem, size_t seed, rb_problem *built);
/* The cheapest form that the problem has, up to `best`. */
const rb_problem *holding_take(const plan *sweep, const instance *problem, size_t seed, form best,
                               rb_calculator *calculator, rb_error *error);
void holding_release(holding *held);
