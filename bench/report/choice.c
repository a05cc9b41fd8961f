/* Chooses the automatic figures from what was swept, within fixed limits. */
#include <math.h>

#include "report/chooser.h"

enum {
    MOST_INSTANCES = 48,
    MOST_SETTINGS = 4, /* of one problem */
    MOST_CURVES = 200,
    MOST_SUITES = 24,
};

static bool costs_differ(const GPtrArray *shown) {
    EACH(const series, one, shown) {
        if (!one->diverged && fabs(log(series_final(one, Q_PASSES).y / (one->T + 0.5))) > log(1.6)) {
            return true;
        }
    }
    return false;
}

static bool reaches_two_epsilons(const GPtrArray *shown) {
    EACH(const series, one, shown) {
        g_autoptr(GArray) medians = points_median(one->steps);
        if (medians->len > 1 && isfinite(POINT(medians, medians->len - 2).y)) {
            return true;
        }
    }
    return false;
}

static void choose_rate(chooser *pick, const instance *on) {
    g_autoptr(GPtrArray) shown = compared_on(on);
    if (shown->len > MOST_CURVES) {
        study_note(pick->all, study_text(pick->all, "A rate figure shows at most %d curves.", MOST_CURVES));
        g_ptr_array_set_size(shown, MOST_CURVES);
    }
    choose(pick, "rate", subject_of(pick->all, on->problem, on), fill_rate, shown, -1);
}

/* A suite's members get few figures of their own: the suite's figure has their story. */
static void choose_details(chooser *pick, const instance *on) {
    g_autoptr(GPtrArray) shown = compared_on(on);
    const series *first = shown->pdata[0];
    subject of = subject_of(pick->all, on->problem, on);
    g_ptr_array_set_size(shown, MIN(shown->len, MOST_COMPARED));
    for (int i = 0; i < (int)pick->all->swept->len; i++) {
        choose_sweeps(pick, on, of, i);
    }
    if (!*on->suite || on->violated || first->exact_metric != QUANTITIES) {
        choose(pick, "tightness", of, fill_tightness, shown, -1);
    }
    if (!*on->suite && reaches_two_epsilons(shown)) {
        choose(pick, "steps", of, fill_steps, shown, -1);
    }
    if (!*on->suite && costs_differ(shown)) {
        choose(pick, "cost", of, fill_cost, shown, -1);
    }
    if (!*on->suite && *first->surface) {
        choose(pick, "iterates", of, fill_iterates, shown, -1);
    }
}

/* The instances that ran, in lists of the same problem or else of the same suite and setting. */
static GPtrArray *gathered(const study *all, bool by_suite) {
    GPtrArray *lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
    EACH(instance, on, all->instances) {
        if (!on->groups->len || (by_suite && !*on->suite)) {
            continue;
        }
        const char *key = by_suite ? study_text(all, "%s\n%s", on->suite, on->key) : on->problem;
        if (!g_hash_table_contains(found, key)) {
            g_ptr_array_add(lists, g_ptr_array_new());
            g_hash_table_insert(found, (char *)key, lists->pdata[lists->len - 1]);
        }
        g_ptr_array_add(g_hash_table_lookup(found, key), on);
    }
    return lists;
}

static int violated_first(const void *left, const void *right) {
    return (*(instance *const *)right)->violated - (*(instance *const *)left)->violated;
}

/* A few settings of each problem, and one that violates a check. */
static GPtrArray *instances_to_draw(const study *all, const GPtrArray *problems) {
    GPtrArray *chosen = g_ptr_array_new();
    size_t count = 0;
    EACH(GPtrArray, settings, problems) {
        g_autoptr(GPtrArray) few = g_ptr_array_copy(settings, NULL, NULL);
        bool violated = false;
        spread(few, MOST_SETTINGS);
        EACH(const instance, on, few) {
            violated |= on->violated;
        }
        EACH(instance, on, settings) {
            if (g_ptr_array_find(few, on, NULL) || (on->violated && !violated)) {
                g_ptr_array_add(chosen, on);
                violated |= on->violated;
            }
        }
        count += settings->len;
    }
    g_ptr_array_sort(chosen, violated_first);
    g_ptr_array_set_size(chosen, MIN(chosen->len, MOST_INSTANCES));
    if (chosen->len < count) {
        study_note(all,
                   study_text(all,
                              "%u of the %zu problems and settings have figures of their own, those with a "
                              "violation first. A config's figures can draw any other.",
                              chosen->len, count));
    }
    return chosen;
}

static void choose_automatic(chooser *pick) {
    const study *all = pick->all;
    g_autoptr(GPtrArray) suites = gathered(all, true);
    g_autoptr(GPtrArray) problems = gathered(all, false);
    g_autoptr(GPtrArray) chosen = instances_to_draw(all, problems);
    g_autoptr(GPtrArray) rivals = leaders_of(all->instances, 2);
    for (size_t i = 0; i < suites->len; i++) {
        if (i < MOST_SUITES) {
            choose_suite(pick, suites->pdata[i]);
        }
        pick->left_out += i >= MOST_SUITES;
    }
    if (rivals->len && ((series *)rivals->pdata[0])->on != ((series *)rivals->pdata[rivals->len - 1])->on) {
        choose(pick, "profile", (subject){"", "Performance profile", "Across problems"}, fill_profile, rivals,
               -1);
    }
    EACH(const instance, on, chosen) {
        choose_rate(pick, on);
    }
    EACH(const GPtrArray, settings, problems) {
        choose_scaling(pick, settings);
    }
    EACH(const instance, on, chosen) {
        choose_details(pick, on);
    }
}

GPtrArray *figures_choose(study *all, rb_error *error) {
    g_autoptr(GPtrArray) figures = g_ptr_array_new_with_free_func((GDestroyNotify)figure_free);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    if (requests_choose(all, figures, error)) {
        return NULL;
    }
    EACH(const figure, drawn, figures) {
        g_hash_table_add(names, (char *)drawn->name);
    }
    chooser pick = {all, figures, names};
    choose_automatic(&pick);
    if (pick.left_out) {
        study_note(all, study_text(all, "At least %zu further figures are not drawn.", pick.left_out));
    }
    return g_steal_pointer(&figures);
}
