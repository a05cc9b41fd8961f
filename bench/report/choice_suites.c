/* Chooses the figures that show one method on a whole suite. */
#include "report/chooser.h"

static int hardest_first(const void *left, const void *right) {
    const series *a = *(series *const *)left, *b = *(series *const *)right;
    double u = series_final(a, a->metric).y, v = series_final(b, b->metric).y;
    return a->T != b->T ? (a->T < b->T) - (a->T > b->T) : (u < v) - (u > v);
}

static int say_of(const instance *on) {
    const series *one = ((const group *)on->groups->pdata[0])->leader;
    return 2 * on->violated + (one->exact_metric != QUANTITIES);
}

static int greatest_say_first(const void *left, const void *right) {
    return say_of(*(instance *const *)right) - say_of(*(instance *const *)left);
}

/* The swept values to show of each method are those that stand for it on one member: one with a violation,
 * or else the worst case, or else the first that the method runs on. */
static GPtrArray *models_of(const GPtrArray *members) {
    GPtrArray *models = g_ptr_array_new();
    g_autoptr(GPtrArray) sorted = g_ptr_array_copy((GPtrArray *)members, NULL, NULL);
    g_autoptr(GHashTable) decided = g_hash_table_new(NULL, NULL);
    g_ptr_array_sort(sorted, greatest_say_first);
    EACH(instance, on, sorted) {
        g_autoptr(GPtrArray) compared = compared_on(on);
        EACH(series, one, compared) {
            const instance *decider = g_hash_table_lookup(decided, one->method);
            if (!decider || decider == on) {
                g_hash_table_insert(decided, (char *)one->method, on);
                g_ptr_array_add(models, one);
            }
        }
    }
    return models;
}

static GPtrArray *counterparts(const GPtrArray *members, const series *model) {
    GPtrArray *found = g_ptr_array_new();
    EACH(const instance, on, members) {
        EACH(const group, peers, on->groups) {
            EACH(series, one, peers->members) {
                if (one->method == model->method && one->variant_key == model->variant_key &&
                    one->finals->len) {
                    g_ptr_array_add(found, one);
                }
            }
        }
    }
    g_ptr_array_sort(found, hardest_first);
    return found;
}

void choose_suite(chooser *pick, const GPtrArray *members) {
    const study *all = pick->all;
    const instance *first = members->pdata[0];
    g_autoptr(GPtrArray) models = models_of(members);
    subject whole = subject_of(all, first->suite, first);
    size_t count = MIN(models->len, MOST_COMPARED);
    pick->left_out += models->len - count;
    for (size_t i = 0; i < count; i++) {
        const series *model = models->pdata[i];
        g_autoptr(GPtrArray) shown = counterparts(members, model);
        subject of = narrowed(all, whole, model->method, series_name(all, model));
        of = *model->variant_key ? narrowed(all, of, model->variant_key, NULL) : of;
        of.name = count > 1 ? of.name : whole.name;
        of.section = "Measured, exact worst case and bound";
        choose(pick, "rate", of, fill_suite, shown, -1);
    }
}
