/* The figures that a config asks for. */
#include <math.h>

#include <ratebench/formula.h>

#include "report/kinds.h"
#include "report/report.h"
#include "report/text.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(rb_calculator, rb_calculator_free)

enum { MOST_SERIES = 400 };

static const char *const keys[] = {"name",  "problem", "method", "where",  "x",
                                   "y",     "scale",   "panels", "width",  "format",
                                   "title", "xlabel",  "ylabel", "bounds", NULL};
static const char *const scales[] = {"linear", "log-linear", "semi-log", "log-log", NULL};

static const char *text_or(const node *request, const char *key, const char *fallback) {
    const char *text = node_text(request, key);
    return text ? text : fallback;
}

/* In cm, or NaN. */
static double width_of(const char *text) {
    static const struct {
        const char *name;
        double cm;
    } units[] = {{"", 1}, {"cm", 1}, {"mm", 0.1}, {"in", 2.54}, {"pt", 2.54 / 72.27}};
    char *unit = NULL;
    double number = g_ascii_strtod(text, &unit);
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        if (g_str_equal(unit + strspn(unit, " "), units[i].name)) {
            return number * units[i].cm;
        }
    }
    return NAN;
}

/* Refuses a value that is in neither list. */
static rb_status check_choice(const node *request, const char *key, const char *const *choices,
                              const char *const *more, rb_error *error) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)choices);
    g_strv_builder_addv(builder, (const char **)(more ? more : (const char *[]){NULL}));
    g_auto(GStrv) names = g_strv_builder_end(builder);
    const node *value = node_get(request, key);
    if (!value || g_strv_contains((const char *const *)names, value->text)) {
        return RB_OK;
    }
    rb_fail_unknown(error, key, value->text, (const char *const *)names);
    return node_blame(value, error);
}

static rb_status check_where(const node *where, const char *const *swept, rb_error *error) {
    g_autoptr(rb_calculator) calculator = rb_calculator_new();
    const rb_formula *formula = rb_compile(calculator, where->text, error);
    for (const char *const *name = formula ? rb_formula_names(formula) : NULL; name && *name; name++) {
        if (!g_strv_contains(swept, *name) && !g_strv_contains(constant_names, *name)) {
            rb_fail_unknown(error, "name", *name, *swept ? swept : constant_names);
            return node_blame(where, error);
        }
    }
    return formula ? RB_OK : node_blame(where, error);
}

static rb_status read_formats(const node *request, unsigned *formats, rb_error *error) {
    const node *given = node_get(request, "format");
    for (size_t i = 0; given && i < (given->kind == NODE_LIST ? given->count : 1); i++) {
        const node *item = given->kind == NODE_LIST ? given->items[i] : given;
        if (formats_parse(item->kind == NODE_TEXT ? item->text : "", formats, error)) {
            return node_blame(item, error);
        }
    }
    return RB_OK;
}

static rb_status check_request(const node *request, const char *const *swept, rb_error *error) {
    unsigned formats = 0;
    if (node_check_keys(request, keys, error) || read_formats(request, &formats, error)) {
        return error->status;
    }
    for (size_t i = 0; i < request->count; i++) {
        const node *value = request->items[i];
        if (value->kind != NODE_TEXT && value != node_get(request, "format")) {
            return node_fail(value, error,
                             "a figure's %s is a single value; put it in quotes if it has brackets",
                             value->key);
        }
    }
    const node *width = node_get(request, "width"), *where = node_get(request, "where");
    if (!*text_or(request, "name", "")) {
        return node_fail(request, error, "a figure needs a name, which names its files");
    }
    if (width && !(width_of(width->text) >= 5 && width_of(width->text) <= 100)) {
        return node_fail(width, error,
                         "width '%s' is not a length from 5cm to 100cm; the units are cm, mm, in and pt",
                         width->text);
    }
    bool failed =
        check_choice(request, "x", (const char *[]){"t", "T", "passes", NULL}, swept, error) ||
        check_choice(request, "y", quantity_names, NULL, error) ||
        check_choice(request, "scale", scales, NULL, error) ||
        check_choice(request, "bounds", (const char *[]){"true", "false", NULL}, NULL, error) ||
        check_choice(request, "panels", (const char *[]){"problem", "method", NULL}, swept, error) ||
        (where && check_where(where, swept, error));
    return failed ? error->status : RB_OK;
}

rb_status report_check_figures(const node *figures, const char *const *swept, rb_error *error) {
    if (figures && figures->kind != NODE_LIST) {
        return node_fail(figures, error, "figures is a list, such as [{name: paper, y: gap}]");
    }
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; figures && i < figures->count; i++) {
        const node *request = figures->items[i];
        if (check_request(request, swept, error)) {
            return error->status;
        }
        const char *name = node_text(request, "name");
        const node *earlier = g_hash_table_lookup(names, name);
        if (earlier) {
            return node_fail(request, error, "the figure on line %zu is also named '%s'; rename one",
                             earlier->line, name);
        }
        g_hash_table_insert(names, (char *)name, (node *)request);
    }
    return RB_OK;
}

static const node *requests_of(const study *all) {
    return node_get(node_get(all->manifest, "config"), "figures");
}

void requests_prepare(study *all) {
    const node *requests = requests_of(all);
    for (size_t i = 0; requests && i < requests->count; i++) {
        all->quantities |= 1U << quantity_named(text_or(requests->items[i], "y", "gap"));
    }
}

static bool matches(const study *all, const node *request, const series *one, rb_calculator *calculator) {
    const char *problem = text_or(request, "problem", one->problem), *where = node_text(request, "where");
    if (!one->finals->len || !(g_str_equal(problem, one->problem) || g_str_equal(problem, one->suite)) ||
        !g_str_equal(text_or(request, "method", one->method), one->method)) {
        return false;
    }
    if (!where) {
        return true;
    }
    rb_unbind(calculator);
    for (size_t i = 0; i < CONSTANTS; i++) {
        *rb_variable(calculator, constant_names[i]) = one->constants[i];
    }
    for (int i = 0; i < (int)all->swept->len; i++) {
        if (*one->swept[i]) {
            *rb_variable(calculator, all->swept->pdata[i]) = series_value(one, i);
        }
    }
    /* A series that lacks a name of the formula, such as another method's, is not narrowed by it. */
    const rb_formula *formula = rb_compile(calculator, where, &(rb_error){0});
    return rb_formula_missing(formula) || rb_evaluate(formula) != 0;
}

static bool is_of_a_method(const study *all, const char *name) {
    return study_swept(all, name) >= 0 && !g_hash_table_contains(all->of_problem, name);
}

bool request_shows_tuned(const study *all, const figure *drawn) {
    return !is_of_a_method(all, text_or(drawn->request, "panels", "")) &&
           !is_of_a_method(all, text_or(drawn->request, "x", "")) && !node_get(drawn->request, "method");
}

static void keep_tuned(const study *all, figure *drawn) {
    g_autoptr(GHashTable) tuned = g_hash_table_new(NULL, NULL);
    EACH(const series, one, drawn->shown) {
        if (one->tuned) {
            g_hash_table_add(tuned, (char *)study_text(all, "%p %d", (void *)one->on, one->colour));
        }
    }
    size_t kept = 0;
    EACH(series, one, drawn->shown) {
        if (one->tuned ||
            !g_hash_table_contains(tuned, study_text(all, "%p %d", (void *)one->on, one->colour))) {
            drawn->shown->pdata[kept++] = one;
        }
    }
    g_ptr_array_set_size(drawn->shown, (int)kept);
}

static rb_status choose(study *all, const node *request, figure *drawn, rb_error *error) {
    g_autoptr(rb_calculator) calculator = rb_calculator_new();
    g_autofree char *name = safe_file_name(node_text(request, "name"));
    int along = study_swept(all, text_or(request, "x", ""));
    drawn->name = study_text(all, "%s", name);
    drawn->title = text_or(request, "title", "");
    drawn->section = "Figures of the config";
    drawn->request = request;
    drawn->fill = fill_requested;
    const char *scale = text_or(request, "scale", NULL);
    drawn->x.log = scale ? g_str_has_prefix(scale, "log-") : along < 0;
    drawn->y.log = scale ? g_str_has_suffix(scale, "-log") : !g_str_equal(text_or(request, "y", ""), "f");
    drawn->swept = along;
    drawn->width = width_of(text_or(request, "width", "8.5"));
    EACH(series, one, all->series) {
        if (matches(all, request, one, calculator) && (along < 0 || !isnan(series_value(one, along)))) {
            g_ptr_array_add(drawn->shown, one);
        }
    }
    if (request_shows_tuned(all, drawn)) {
        keep_tuned(all, drawn);
    }
    if (along < 0 && drawn->shown->len > MOST_SERIES) {
        figure_say(drawn, study_text(all, "%d of %u curves are drawn.", MOST_SERIES, drawn->shown->len));
        spread(drawn->shown, MOST_SERIES);
    }
    EACH(series, one, drawn->shown) {
        one->wanted |= along < 0;
    }
    drawn->trouble = drawn->shown->len ? NULL : "no finished run matches its problem, method and where";
    return read_formats(request, &drawn->formats, error);
}

rb_status requests_choose(study *all, GPtrArray *figures, rb_error *error) {
    const node *requests = requests_of(all);
    g_autoptr(GPtrArray) swept = g_ptr_array_copy(all->swept, NULL, NULL);
    g_ptr_array_add(swept, NULL);
    report_check_figures(requests, (const char *const *)swept->pdata, error);
    for (size_t i = 0; requests && i < requests->count && !error->status; i++) {
        g_ptr_array_add(figures, figure_new());
        choose(all, requests->items[i], figures->pdata[i], error);
    }
    return error->status;
}
