/* Fills a figure that a config asks for: a panel for each value of `panels`, a curve for what else differs.
 */
#include <math.h>

#include "report/kinds.h"
#include "report/text.h"

enum { MOST_PANELS = 12, MOST_CURVES = 400, MOST_NAMED = 12, LEAST_SHADES = 6 };

typedef struct layout {
    const study *all;
    figure *drawn;
    const char *panels;
    int along; /* the swept name on the x axis, or -1 */
    quantity y;
    bool many_problems;
    bool only_tuned; /* each tuned method is shown by one series an instance, whose value may differ */
    GPtrArray *labels, *models; /* the legend's entries, and the first series of each */
} layout;

static bool varies(const figure *drawn, int swept, const char *method) {
    const char *seen = NULL;
    EACH(const series, one, drawn->shown) {
        if (*one->swept[swept] && (!method || one->method == method)) {
            if (seen && seen != one->swept[swept]) {
                return true;
            }
            seen = one->swept[swept];
        }
    }
    return false;
}

static const char *assignment(const study *all, const series *one, int swept) {
    const char *name = all->swept->pdata[swept];
    return *one->swept[swept] ? study_assignment(all, name, one->swept[swept])
                              : study_text(all, "no %s", name);
}

static const char *heading_of(const layout *plan, const series *one) {
    int swept = study_swept(plan->all, plan->panels);
    return swept >= 0                             ? assignment(plan->all, one, swept)
           : g_str_equal(plan->panels, "problem") ? one->problem
           : g_str_equal(plan->panels, "method")  ? one->method
                                                  : "";
}

/* Whether the name tells curves apart, rather than panels or points. */
static bool names_curves(const layout *plan, int swept) {
    return swept != plan->along && swept != study_swept(plan->all, plan->panels);
}

static const char *label_of(const layout *plan, const series *one) {
    g_autoptr(GString) label = g_string_new(one->method);
    if (plan->many_problems) {
        g_string_append_printf(label, " on %s", one->problem);
    }
    for (int i = 0; i < (int)plan->all->swept->len; i++) {
        bool of_problem = g_hash_table_contains(plan->all->of_problem, plan->all->swept->pdata[i]);
        if (*one->swept[i] && names_curves(plan, i) && (of_problem || !plan->only_tuned || !one->tuned)) {
            g_string_append_printf(label, ", %s", assignment(plan->all, one, i));
        }
    }
    g_string_append(label, one->tuned && plan->only_tuned ? ", tuned" : "");
    return study_text(plan->all, "%s", label->str);
}

static int position_in(GPtrArray *list, const char *text) {
    guint position = list->len;
    if (!g_ptr_array_find(list, text, &position)) {
        g_ptr_array_add(list, (char *)text);
    }
    return (int)position;
}

/* The one numeric name that tells a method's many curves apart, or -1. */
static int shading_name(const layout *plan, const char *method) {
    int found = -1, count = 0, members = 0;
    for (int i = 0; i < (int)plan->all->swept->len; i++) {
        if (names_curves(plan, i) && varies(plan->drawn, i, method)) {
            found = i;
            count++;
        }
    }
    EACH(const series, one, plan->drawn->shown) {
        if (one->method == method && found >= 0 && isnan(series_value(one, found))) {
            return -1;
        }
        members +=
            one->method == method && heading_of(plan, one) == heading_of(plan, plan->drawn->shown->pdata[0]);
    }
    return count == 1 && members >= LEAST_SHADES && plan->along < 0 && !plan->many_problems ? found : -1;
}

static GArray *points_of(const layout *plan, const series *one) {
    if (plan->along < 0) {
        bool by_passes = !g_strcmp0(node_text(plan->drawn->request, "x"), "passes");
        return floored(series_curve(one, plan->y, by_passes), one, plan->y);
    }
    GArray *last = points_new();
    point at = series_final(one, plan->y);
    at.x = series_value(one, plan->along);
    g_array_append_vals(last, &at, one->diverged ? 0 : 1);
    return floored(last, one, plan->y);
}

static void add_named(const layout *plan, size_t i, GArray *points, int panel, const char *label) {
    figure *drawn = plan->drawn;
    const series *one = drawn->shown->pdata[i];
    size_t first = drawn->curves->len;
    int entry = position_in(plan->labels, label), variant = 0;
    if (entry == (int)plan->models->len) {
        g_ptr_array_add(plan->models, (series *)one);
    }
    for (int j = 0; j < entry; j++) {
        variant += ((const series *)plan->models->pdata[j])->method == one->method;
    }
    if (entry < MOST_NAMED) {
        figure_add_series(drawn, i, points, figure_once(drawn, label))->diverged &= plan->along < 0;
    } else {
        figure_add(drawn, ROLE_MEMBER, points, one->colour, figure_once(drawn, "others"))->diverged =
            one->diverged;
    }
    if (plan->along < 0 && !g_strcmp0(node_text(drawn->request, "bounds"), "true") && entry < MOST_NAMED &&
        g_strcmp0(node_text(drawn->request, "x"), "passes") != 0) {
        add_limits(plan->all, drawn, one, plan->y, drawn->shown->len > 1);
    }
    for (size_t j = first; j < drawn->curves->len; j++) {
        curve *line = drawn->curves->pdata[j];
        line->panel = panel;
        line->variant = variant;
    }
}

/* Along a swept name, the series that share a panel and a label are the points of one curve. */
static void add_curves(const layout *plan, const char *shaded) {
    figure *drawn = plan->drawn;
    g_autoptr(GHashTable) curves = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) firsts = g_array_new(FALSE, FALSE, sizeof(size_t));
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    for (size_t i = 0; i < drawn->shown->len; i++) {
        const series *one = drawn->shown->pdata[i];
        const char *heading = heading_of(plan, one);
        const char *key =
            study_text(plan->all, "%s\n%s\n%zu", heading, label_of(plan, one), plan->along < 0 ? i : 0);
        GArray *line = g_hash_table_lookup(curves, key);
        if (!line && (lines->len >= MOST_CURVES || (drawn->headings->len == MOST_PANELS &&
                                                    !g_ptr_array_find(drawn->headings, heading, NULL)))) {
            figure_say(drawn, "Further panels or curves are left out.");
            continue;
        }
        if (!line) {
            position_in(drawn->headings, heading);
            line = points_new();
            g_hash_table_insert(curves, (char *)key, line);
            g_ptr_array_add(lines, line);
            g_array_append_val(firsts, i);
        }
        g_autoptr(GArray) points = points_of(plan, one);
        g_array_append_vals(line, points->data, points->len);
    }
    for (size_t k = 0; k < lines->len; k++) {
        size_t i = g_array_index(firsts, size_t, k);
        const series *one = drawn->shown->pdata[i];
        int panel = position_in(drawn->headings, heading_of(plan, one));
        points_sort(lines->pdata[k]);
        if (one->method == shaded) {
            figure_add_shaded(plan->all, drawn, i, lines->pdata[k])->panel = panel;
        } else {
            add_named(plan, i, lines->pdata[k], panel, label_of(plan, one));
        }
    }
}

/* The first method with a long sweep gets the colour bar. Returns it, or NULL. */
static const char *choose_shaded(const layout *plan) {
    figure *drawn = plan->drawn;
    g_autoptr(GHashTable) tried = g_hash_table_new(NULL, NULL);
    EACH(const series, one, drawn->shown) {
        int swept = plan->along < 0 && g_hash_table_add(tried, (char *)one->method)
                        ? shading_name(plan, one->method)
                        : -1;
        if (swept >= 0) {
            drawn->swept = swept;
            drawn->z.log = suits_log_axis(drawn->shown, swept);
            return one->method;
        }
    }
    return NULL;
}

void fill_requested(const study *all, figure *drawn) {
    const node *request = drawn->request;
    const char *x = node_text(request, "x"), *y = node_text(request, "y"),
               *panels = node_text(request, "panels");
    const char *x_label = node_text(request, "xlabel"), *y_label = node_text(request, "ylabel");
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    g_autoptr(GPtrArray) models = g_ptr_array_new();
    layout plan = {all,
                   drawn,
                   panels ? panels : "",
                   drawn->swept,
                   y ? quantity_named(y) : shown_metric(drawn),
                   .labels = labels,
                   .models = models};
    EACH(const series, one, drawn->shown) {
        plan.many_problems |= one->problem != ((series *)drawn->shown->pdata[0])->problem &&
                              !g_str_equal(plan.panels, "problem");
    }
    plan.only_tuned = request_shows_tuned(all, drawn);
    if (plan.along >= 0 && !node_get(request, "scale")) {
        drawn->x.log = suits_log_axis(drawn->shown, plan.along);
    }
    drawn->x.label = x_label                   ? x_label
                     : plan.along >= 0         ? text_symbol(x)
                     : !g_strcmp0(x, "passes") ? "passes"
                                               : "steps T";
    drawn->y.label = y_label ? y_label : quantity_labels[plan.y];
    const char *shaded = choose_shaded(&plan);
    add_curves(&plan, shaded);
    if (shaded) {
        drawn->z.label = study_text(all, "%s of %s", drawn->z.label, shaded);
    }
    figure_say(drawn, plan.along >= 0
                          ? "Values are those at the last horizon; runs that diverged are left out."
                          : "");
}
