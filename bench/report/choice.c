/* Chooses the automatic figures from what was swept, within fixed limits. */
#include <math.h>

#include "report/kinds.h"

enum {
    MOST_FIGURES = 160,
    MOST_INSTANCES = 48,
    MOST_SETTINGS = 4, /* of one problem */
    MOST_CURVES = 200,
    MOST_COMPARED = 10,
    FEW_SERIES = 4, /* that are all shown, rather than only the best of each method */
    MOST_SHADES = 64,
    LEAST_SHADES = 5,
    MOST_SWEEPS = 4, /* methods with a colour-bar figure and a heat map, on one instance */
    MOST_SUITE_FIGURES = 24,
};

typedef struct chooser {
    study *all;
    GPtrArray *figures;
    GHashTable *names;
    size_t left_out;
} chooser;

/* What a figure is of: its part of the file name, and its title. */
typedef struct subject {
    const char *name, *title, *section;
} subject;

static const char *file_part(const study *all, const char *text) {
    g_autofree char *safe = safe_file_name(text);
    return study_text(all, "%s", safe);
}

static subject subject_of(const study *all, const char *name, const instance *on) {
    subject made = {file_part(all, name), name, on && *on->suite ? on->suite : name};
    if (on && *on->key) {
        made.name = study_text(all, "%s--%s", made.name, file_part(all, on->key));
        made.title = study_text(all, "%s, %s", name, on->setting);
    }
    return made;
}

static subject narrowed(const study *all, subject whole, const char *name, const char *title) {
    return (subject){study_text(all, "%s--%s", whole.name, file_part(all, name)),
                     title ? study_text(all, "%s on %s", title, whole.title) : whole.title, whole.section};
}

static void order(chooser *pick, const char *kind, subject of, filler *fill, const GPtrArray *shown,
                  int swept) {
    if (pick->figures->len >= MOST_FIGURES) {
        pick->left_out++;
        return;
    }
    figure *drawn = figure_new();
    drawn->name = study_text(pick->all, "%s%s%.200s", kind, *of.name ? "--" : "", of.name);
    for (const char *stem = drawn->name; !g_hash_table_add(pick->names, (char *)drawn->name);) {
        drawn->name = study_text(pick->all, "%s-%u", stem, g_hash_table_size(pick->names));
        stem = drawn->name;
    }
    drawn->title = of.title;
    drawn->section = of.section;
    drawn->fill = fill;
    drawn->swept = swept;
    bool needs_curves =
        fill != fill_final && fill != fill_scaling && fill != fill_steps && fill != fill_profile;
    EACH(series, one, shown) {
        g_ptr_array_add(drawn->shown, one);
        one->wanted |= needs_curves;
    }
    g_ptr_array_add(pick->figures, drawn);
}

/* The series that stand for a method: all of a few, or else its leader and one that violates a check. */
static void add_stand_ins(GPtrArray *shown, const group *peers, bool all_of_them) {
    bool seeks_violation = !peers->leader->fails;
    EACH(series, one, peers->members) {
        bool violates = seeks_violation && one->fails;
        if (one->finals->len &&
            (one == peers->leader || violates || (all_of_them && !peers->leader->tuned))) {
            g_ptr_array_add(shown, one);
            seeks_violation &= !violates;
        }
    }
}

static GPtrArray *compared_on(const instance *on) {
    size_t count = 0;
    EACH(const group, peers, on->groups) {
        count += peers->leader->tuned ? 1 : peers->members->len;
    }
    GPtrArray *shown = g_ptr_array_new();
    EACH(const group, peers, on->groups) {
        add_stand_ins(shown, peers, count <= FEW_SERIES || count <= on->groups->len + 2);
    }
    return shown;
}

static int by_value(const void *left, const void *right, void *swept) {
    const series *a = *(series *const *)left, *b = *(series *const *)right;
    double u = series_value(a, *(int *)swept), v = series_value(b, *(int *)swept);
    return a->colour != b->colour ? a->colour - b->colour : (u > v) - (u < v);
}

/* The candidates that differ from `model` in one swept name only, sorted by its value. */
static GPtrArray *along(const study *all, const GPtrArray *candidates, const series *model, int swept) {
    GPtrArray *line = g_ptr_array_new();
    EACH(series, one, candidates) {
        bool same = one->finals->len && !isnan(series_value(one, swept));
        for (int i = 0; same && i < (int)all->swept->len; i++) {
            same = i == swept || one->swept[i] == model->swept[i];
        }
        if (same) {
            g_ptr_array_add(line, one);
        }
    }
    g_ptr_array_sort_with_data(line, by_value, &swept);
    return line;
}

static void choose_sweeps(chooser *pick, const instance *on, subject of, int swept) {
    const study *all = pick->all;
    const char *name = all->swept->pdata[swept];
    g_autoptr(GPtrArray) finals = g_ptr_array_new();
    size_t methods = 0;
    EACH(const group, peers, on->groups) {
        g_autoptr(GPtrArray) line = along(all, peers->members, peers->leader, swept);
        if (line->len < 3 || ++methods > MOST_COMPARED) {
            continue;
        }
        g_ptr_array_extend(finals, line, NULL, NULL);
        if (line->len >= LEAST_SHADES && methods <= MOST_SWEEPS && !*on->suite) {
            const char *method = peers->leader->method;
            subject part = narrowed(all, narrowed(all, of, method, method), name, NULL);
            spread(line, MOST_SHADES);
            order(pick, "sweep", part, fill_sweep, line, swept);
            order(pick, "heat", part, fill_heat, line, swept);
        }
    }
    if (finals->len) {
        order(pick, "final", narrowed(all, of, name, NULL), fill_final, finals, swept);
    }
}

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
        if (medians->len > 1 && isfinite(POINT(medians, medians->len - 1).y)) {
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
    order(pick, "rate", subject_of(pick->all, on->problem, on), fill_rate, shown, -1);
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
        order(pick, "tightness", of, fill_tightness, shown, -1);
    }
    if (!*on->suite && reaches_two_epsilons(shown)) {
        order(pick, "steps", of, fill_steps, shown, -1);
    }
    if (!*on->suite && costs_differ(shown)) {
        order(pick, "cost", of, fill_cost, shown, -1);
    }
    if (!*on->suite && *first->surface) {
        order(pick, "iterates", of, fill_iterates, shown, -1);
    }
}

static int hardest_first(const void *left, const void *right) {
    const series *a = *(series *const *)left, *b = *(series *const *)right;
    double u = series_final(a, a->metric).y, v = series_final(b, b->metric).y;
    return a->T != b->T ? (a->T < b->T) - (a->T > b->T) : (u < v) - (u > v);
}

/* The signature figure, for each series that stands for a method on the suite's hardest member. */
static void choose_suite(chooser *pick, const GPtrArray *members) {
    const study *all = pick->all;
    const instance *model = members->pdata[0];
    EACH(const instance, on, members) {
        model = on->violated > model->violated ? on : model;
    }
    g_autoptr(GPtrArray) models = compared_on(model);
    subject whole = subject_of(all, model->suite, model);
    pick->left_out += models->len - MIN(models->len, MOST_COMPARED);
    for (size_t i = 0; i < MIN(models->len, MOST_COMPARED); i++) {
        const series *sought = models->pdata[i];
        g_autoptr(GPtrArray) shown = g_ptr_array_new();
        EACH(const instance, on, members) {
            EACH(const group, peers, on->groups) {
                EACH(series, one, peers->members) {
                    if (one->method == sought->method && one->finals->len &&
                        !memcmp(one->swept, sought->swept, all->swept->len * sizeof *one->swept)) {
                        g_ptr_array_add(shown, one);
                    }
                }
            }
        }
        g_ptr_array_sort(shown, hardest_first);
        subject of = narrowed(all, whole, sought->method, series_name(all, sought));
        of = *sought->variant_key ? narrowed(all, of, sought->variant_key, NULL) : of;
        of.name = models->len > 1 ? of.name : whole.name;
        of.section = "Measured, exact worst case and bound";
        order(pick, "rate", of, fill_suite, shown, -1);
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

static GPtrArray *leaders_of(const GPtrArray *instances, size_t least) {
    GPtrArray *leaders = g_ptr_array_new();
    EACH(const instance, on, instances) {
        for (size_t i = 0; on->groups->len >= least && i < on->groups->len; i++) {
            g_ptr_array_add(leaders, ((group *)on->groups->pdata[i])->leader);
        }
    }
    return leaders;
}

/* Where a problem sweeps one name over several numbers. */
static void choose_scaling(chooser *pick, const GPtrArray *settings) {
    const instance *first = settings->pdata[0];
    int swept = -1, varying = 0;
    g_autoptr(GPtrArray) leaders = leaders_of(settings, 1);
    for (int i = 0; i < (int)pick->all->swept->len; i++) {
        bool varies = false,
             numeric = g_hash_table_contains(pick->all->of_problem, pick->all->swept->pdata[i]);
        EACH(const series, one, leaders) {
            varies |= numeric && one->swept[i] != ((series *)leaders->pdata[0])->swept[i];
        }
        swept = varies ? i : swept;
        varying += varies;
    }
    if (settings->len >= 3 && varying == 1 && !*first->suite &&
        !isnan(series_value(leaders->pdata[0], swept))) {
        g_ptr_array_sort_with_data(leaders, by_value, &swept);
        while (((series *)leaders->pdata[leaders->len - 1])->colour >
               ((series *)leaders->pdata[0])->colour + MOST_COMPARED - 1) {
            g_ptr_array_set_size(leaders, (int)leaders->len - 1);
        }
        order(pick, "scaling", subject_of(pick->all, first->problem, NULL), fill_scaling, leaders, swept);
    }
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
        if (i < MOST_SUITE_FIGURES) {
            choose_suite(pick, suites->pdata[i]);
        }
        pick->left_out += i >= MOST_SUITE_FIGURES;
    }
    if (rivals->len && ((series *)rivals->pdata[0])->on != ((series *)rivals->pdata[rivals->len - 1])->on) {
        order(pick, "profile", (subject){"", "Performance profile", "Across problems"}, fill_profile, rivals,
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
