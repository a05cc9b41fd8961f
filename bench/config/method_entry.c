/* An entry of `methods`. */
#include <math.h>

#include "config/reading.h"

static const char *const list_keys[RB_OWN] = {[RB_STEP] = "steps", [RB_MOMENTUM] = "momenta"};
static const char *const step_words[] = {"constant", "best", "anytime", "linear-decay", NULL};

static const char *const *words_of(const rb_method *method, size_t setting) {
    return setting == RB_STEP ? step_words : method->settings[setting].words;
}

static rb_status read_list(config *settings, const node *list, rb_schedule *schedule,
                           const char *const *known, rb_error *error) {
    const node *const *items = section_items(&list, &schedule->count);
    const char **formulas = config_new(settings, const char *, schedule->count);
    schedule->formulas = formulas;
    for (size_t i = 0; i < schedule->count; i++) {
        if (expect_text(items[i], error) || check_formula(settings, items[i], items[i]->text, known, error)) {
            return error->status;
        }
        formulas[i] = items[i]->text;
    }
    return schedule->count ? RB_OK : node_fail(list, error, "the list of %s is empty", list->key);
}

static rb_status read_setting(config *settings, method_entry *method, size_t i, const char *const *known,
                              rb_error *error) {
    const rb_setting *setting = &method->method->settings[i];
    const node *value = node_get(method->base.place, setting->name);
    const node *list = i < RB_OWN ? node_get(method->base.place, list_keys[i]) : NULL;
    method->places[i] = value ? value : list;
    if (value && list) {
        return node_fail(list, error, "give %s or %s, not both", setting->name, list_keys[i]);
    }
    if (list) {
        return read_list(settings, list, &method->lists[i], known, error);
    }
    if (!value) {
        return RB_OK;
    }
    axis_rule rule = {setting->name, setting->kind, words_of(method->method, i)};
    const axis *values = method->settings[i] = read_axis(settings, &method->base, value, rule, error);
    if (!values || check_axis(settings, values, rule.words, known, error)) {
        return error->status;
    }
    for (size_t k = 0; k < values->count && setting->kind == RB_COUNT; k++) {
        const rb_formula *formula = rb_compile(settings->calculator, values->texts[k], error);
        if (formula && rb_formula_uses(formula, "t")) {
            return node_fail(value, error, "%s cannot change with t", setting->name);
        }
    }
    return RB_OK;
}

static rb_status read_tune(method_entry *method, rb_error *error) {
    const char *name = NULL;
    g_autoptr(GPtrArray) swept = names_new(NULL);
    if (read_text(method->base.place, "tune", &name, error)) {
        return error->status;
    }
    for (size_t i = 0; name && i < method->base.axis_count; i++) {
        const axis *values = method->base.axes[i];
        names_add(swept, values->column);
        method->tune = g_strcmp0(values->column, name) == 0 ? values : method->tune;
    }
    if (name && !method->tune) {
        rb_fail_unknown(error, "swept name", name, NAMES(swept));
        return node_blame(node_get(method->base.place, "tune"), error);
    }
    return RB_OK;
}

/* A swept name that nothing reads would repeat one run under many labels. */
static rb_status check_with_is_used(config *settings, const method_entry *method, size_t with_count,
                                    rb_error *error) {
    g_autoptr(GPtrArray) used = names_new(NULL);
    for (size_t i = 0; i < RB_SETTINGS; i++) {
        const axis *values = method->settings[i];
        rb_schedule texts =
            values ? (rb_schedule){values->texts, values->count} : method->lists[MIN(i, RB_MOMENTUM)];
        for (size_t k = 0; k < texts.count; k++) {
            const rb_formula *formula = rb_compile(settings->calculator, texts.formulas[k], error);
            for (const char *const *name = formula ? rb_formula_names(formula) : NULL; name && *name;
                 name++) {
                names_add(used, *name);
            }
        }
    }
    for (size_t i = 0; i < with_count; i++) {
        const axis *values = method->base.axes[i];
        if (values->count > 1 && !g_strv_contains(NAMES(used), values->name)) {
            return node_fail(values->place, error, "%s is swept, but no formula of this method uses it",
                             values->name);
        }
    }
    return RB_OK;
}

rb_status read_method(config *settings, const node *place, method_entry *method, rb_error *error) {
    const node *type = place->kind == NODE_TEXT ? place : node_get(place, "type");
    method->base = (config_entry){.place = place, .choices = 1};
    if (!type) {
        return node_fail(place, error, "a method needs a 'type'; 'ratebench list methods' names them");
    }
    if (expect_text(type, error)) {
        return error->status;
    }
    if (!(method->method = registry_method(settings->known, type->text, error))) {
        return node_blame(type, error);
    }
    method->base.type = method->method->name;
    g_autoptr(GPtrArray) keys = names_new(LIST_OF("type", "name", "with", "tune"));
    for (size_t i = 0; i < RB_SETTINGS; i++) {
        const char *name = method->method->settings[i].name;
        names_add(keys, name);
        names_add(keys, name && i < RB_OWN ? list_keys[i] : NULL);
    }
    if ((type != place && node_check_keys(place, NAMES(keys), error)) ||
        read_with(settings, &method->base, error)) {
        return error->status;
    }
    size_t with_count = method->base.axis_count;
    g_autoptr(GPtrArray) known = names_new(rb_fact_names);
    names_add(known, "t");
    names_add(known, "T");
    names_add_axes(known, &method->base);
    names_add_problems(known, settings);
    for (size_t i = 0; i < RB_SETTINGS; i++) {
        if (method->method->settings[i].name && read_setting(settings, method, i, NAMES(known), error)) {
            return error->status;
        }
    }
    return check_with_is_used(settings, method, with_count, error) ? error->status : read_tune(method, error);
}
