/* Chooses the figures along swept names. */
#include <math.h>

#include "report/chooser.h"

enum {
    LEAST_POINTS = 3,
    LEAST_SHADES = 5,
    MOST_SHADES = 64,
    MOST_SWEEPS = 4, /* methods with a colour-bar figure and a heat map, on one instance */
};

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

void choose_sweeps(chooser *pick, const instance *on, subject of, int swept) {
    const study *all = pick->all;
    const char *name = all->swept->pdata[swept];
    g_autoptr(GPtrArray) finals = g_ptr_array_new();
    size_t methods = 0;
    EACH(const group, peers, on->groups) {
        g_autoptr(GPtrArray) line = along(all, peers->members, peers->leader, swept);
        if (line->len < LEAST_POINTS) {
            continue;
        }
        pick->left_out += methods >= MOST_SWEEPS && line->len >= LEAST_SHADES;
        if (++methods > MOST_COMPARED) {
            continue;
        }
        g_ptr_array_extend(finals, line, NULL, NULL);
        if (line->len >= LEAST_SHADES && methods <= MOST_SWEEPS && !*on->suite) {
            const char *method = peers->leader->method;
            subject part = narrowed(all, narrowed(all, of, method, method), name, NULL);
            spread(line, MOST_SHADES);
            choose(pick, "sweep", part, fill_sweep, line, swept);
            choose(pick, "heat", part, fill_heat, line, swept);
        }
    }
    if (finals->len) {
        choose(pick, "final", narrowed(all, of, name, NULL), fill_final, finals, swept);
    }
}

/* The one name of the problem in which the series differ, or -1. */
static int only_varying(const study *all, const GPtrArray *shown) {
    const series *first = shown->pdata[0];
    int found = -1, count = 0;
    for (int i = 0; i < (int)all->swept->len; i++) {
        bool varies = false;
        EACH(const series, one, shown) {
            varies |= one->swept[i] != first->swept[i];
        }
        if (varies && g_hash_table_contains(all->of_problem, all->swept->pdata[i])) {
            found = i;
            count++;
        }
    }
    return count == 1 ? found : -1;
}

void choose_scaling(chooser *pick, const GPtrArray *settings) {
    const instance *first = settings->pdata[0];
    g_autoptr(GPtrArray) leaders = leaders_of(settings, 1);
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    int swept = only_varying(pick->all, leaders), methods = 0;
    if (settings->len < LEAST_POINTS || swept < 0 || *first->suite) {
        return;
    }
    EACH(const series, one, leaders) {
        if (isnan(series_value(one, swept))) {
            return;
        }
    }
    g_ptr_array_sort_with_data(leaders, by_value, &swept);
    EACH(series, one, leaders) {
        methods += !shown->len || one->method != ((series *)shown->pdata[shown->len - 1])->method;
        if (methods <= MOST_COMPARED) {
            g_ptr_array_add(shown, one);
        }
    }
    choose(pick, "scaling", subject_of(pick->all, first->problem, NULL), fill_scaling, shown, swept);
}
