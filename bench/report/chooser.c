#include "report/chooser.h"

enum {
    MOST_FIGURES = 160,
    FEW_SERIES = 4, /* that are all shown, rather than only the best of each method */
};

static const char *file_part(const study *all, const char *text) {
    g_autofree char *safe = safe_file_name(text);
    return study_text(all, "%s", safe);
}

subject subject_of(const study *all, const char *name, const instance *on) {
    subject made = {file_part(all, name), name, on && *on->suite ? on->suite : name};
    if (on && *on->key) {
        made.name = study_text(all, "%s--%s", made.name, file_part(all, on->key));
        made.title = study_text(all, "%s, %s", name, on->setting);
    }
    return made;
}

subject narrowed(const study *all, subject whole, const char *name, const char *title) {
    return (subject){study_text(all, "%s--%s", whole.name, file_part(all, name)),
                     title ? study_text(all, "%s on %s", title, whole.title) : whole.title, whole.section};
}

void choose(chooser *pick, const char *kind, subject of, filler *fill, const GPtrArray *shown, int swept) {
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

/* The series that stand for a method: all of a few (only the tuned, if it has any), or else its leader and
 * one that violates a check. */
static void add_stand_ins(GPtrArray *shown, const group *peers, bool all_of_them) {
    bool seeks_violation = !peers->leader->fails;
    EACH(series, one, peers->members) {
        bool violates = seeks_violation && one->fails;
        if (one->finals->len &&
            (one == peers->leader || violates || (all_of_them && one->tuned == peers->leader->tuned))) {
            g_ptr_array_add(shown, one);
            seeks_violation &= !violates;
        }
    }
}

GPtrArray *compared_on(const instance *on) {
    size_t count = 0;
    EACH(const group, peers, on->groups) {
        EACH(const series, one, peers->members) {
            count += one->tuned == peers->leader->tuned;
        }
    }
    GPtrArray *shown = g_ptr_array_new();
    EACH(const group, peers, on->groups) {
        add_stand_ins(shown, peers, count <= FEW_SERIES || count <= on->groups->len + 2);
    }
    return shown;
}

GPtrArray *leaders_of(const GPtrArray *instances, size_t least) {
    GPtrArray *leaders = g_ptr_array_new();
    EACH(const instance, on, instances) {
        for (size_t i = 0; on->groups->len >= least && i < on->groups->len; i++) {
            g_ptr_array_add(leaders, ((group *)on->groups->pdata[i])->leader);
        }
    }
    return leaders;
}
