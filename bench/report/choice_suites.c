/* Chooses the figures that show one method on a whole suite. */
#include <math.h>

#include "report/chooser.h"

enum { FEW_VARIANTS = 3 };

/* One method, with one value of each of its swept names, on every member that it ran on. */
typedef struct cohort {
    const series *model;
    GPtrArray *members;
    double worst_gap;
    bool violates, tuned;
} cohort;

static void cohort_free(void *item) {
    g_ptr_array_unref(((cohort *)item)->members);
    g_free(item);
}

static void enrol(const study *all, series *one, GHashTable *found, GPtrArray *cohorts) {
    char *key = (char *)study_text(all, "%d %s", one->colour, one->variant_key);
    cohort *own = g_hash_table_lookup(found, key);
    if (!own) {
        own = g_memdup2(&(cohort){one, g_ptr_array_new(), -INFINITY}, sizeof(cohort));
        g_hash_table_insert(found, key, own);
        g_ptr_array_add(cohorts, own);
    }
    g_ptr_array_add(own->members, one);
    own->worst_gap = one->diverged ? INFINITY : fmax(own->worst_gap, one->last_gap);
    own->violates |= one->fails != NULL;
    own->tuned |= one->tuned;
}

static int by_method(const void *left, const void *right) {
    return (*(cohort *const *)left)->model->colour - (*(cohort *const *)right)->model->colour;
}

static GPtrArray *cohorts_of(const study *all, const GPtrArray *members) {
    GPtrArray *cohorts = g_ptr_array_new_with_free_func(cohort_free);
    g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
    EACH(const instance, on, members) {
        EACH(const group, peers, on->groups) {
            EACH(series, one, peers->members) {
                if (one->finals->len) {
                    enrol(all, one, found, cohorts);
                }
            }
        }
    }
    g_ptr_array_sort(cohorts, by_method);
    return cohorts;
}

/* All of a method's few cohorts; or else the one whose worst member ends lowest, and one with a violation. */
static void add_stand_ins(GPtrArray *chosen, cohort *const *own, size_t count) {
    const cohort *best = own[0], *violator = NULL;
    bool tuned = false;
    for (size_t i = 0; i < count; i++) {
        best = own[i]->worst_gap < best->worst_gap ? own[i] : best;
        violator = !violator && own[i]->violates ? own[i] : violator;
        tuned |= own[i]->tuned;
    }
    for (size_t i = 0; i < count; i++) {
        if ((count <= FEW_VARIANTS && !tuned) || own[i] == best || (own[i] == violator && !best->violates)) {
            g_ptr_array_add(chosen, own[i]);
        }
    }
}

void choose_suite(chooser *pick, const GPtrArray *members) {
    const study *all = pick->all;
    const instance *first = members->pdata[0];
    g_autoptr(GPtrArray) cohorts = cohorts_of(all, members);
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    cohort *const *sorted = (cohort *const *)cohorts->pdata;
    for (size_t start = 0, end = 0; start < cohorts->len; start = end) {
        while (end < cohorts->len && !by_method(sorted + start, sorted + end)) {
            end++;
        }
        add_stand_ins(chosen, sorted + start, end - start);
    }
    subject whole = subject_of(all, first->suite, first);
    size_t count = MIN(chosen->len, MOST_COMPARED);
    pick->left_out += chosen->len - count;
    for (size_t i = 0; i < count; i++) {
        const cohort *own = chosen->pdata[i];
        subject of = narrowed(all, whole, own->model->method, series_name(all, own->model));
        of = *own->model->variant_key ? narrowed(all, of, own->model->variant_key, NULL) : of;
        of.name = count > 1 ? of.name : whole.name;
        of.section = "Measured, exact worst case and bound";
        choose(pick, "rate", of, fill_suite, own->members, -1);
    }
}
