#include "config/reading.h"

#include <math.h>

void *config_keep(config *settings, void *memory) {
    g_ptr_array_add(settings->owned, memory);
    return memory;
}

names *names_new(const char *const *first) {
    names *list = g_ptr_array_new();
    g_ptr_array_add(list, NULL);
    for (; first && *first; first++) {
        names_add(list, *first);
    }
    return list;
}

void names_add(names *list, const char *name) {
    if (name && !g_strv_contains(NAMES(list), name)) {
        g_ptr_array_insert(list, list->len - 1, (char *)name);
    }
}

void names_add_axes(names *list, const config_entry *owner) {
    for (size_t i = 0; i < owner->axis_count; i++) {
        names_add(list, owner->axes[i]->name);
    }
}

void names_add_parameters(names *list, const rb_parameter *parameters) {
    for (size_t i = 0; i < RB_PARAMETERS; i++) {
        names_add(list, parameters[i].name);
    }
}

void names_add_problems(names *list, const config *settings) {
    for (const problem_entry *each = settings->problems; each < settings->problems + settings->problem_count;
         each++) {
        names_add_axes(list, &each->base);
        if (each->problem.type) {
            names_add_parameters(list, each->problem.type->parameters);
        }
    }
}

rb_status expect_text(const node *value, rb_error *error) {
    const char *name = value->key ? value->key : "an item of the list";
    if (value->kind != NODE_TEXT) {
        return node_fail(value, error, "%s takes a single value, not a %s", name,
                         value->kind == NODE_LIST ? "list" : "map");
    }
    return value->text[0] ? RB_OK : node_fail(value, error, "%s has no value", name);
}

rb_status read_text(const node *map, const char *key, const char **text, rb_error *error) {
    const node *value = node_get(map, key);
    if (value && expect_text(value, error)) {
        return error->status;
    }
    *text = value ? value->text : *text;
    return RB_OK;
}

rb_status read_word(const node *map, const char *key, const char *const *choices, size_t *index,
                    rb_error *error) {
    const char *word = NULL;
    if (read_text(map, key, &word, error)) {
        return error->status;
    }
    for (size_t i = 0; word && choices[i]; i++) {
        if (g_ascii_strcasecmp(word, choices[i]) == 0) {
            *index = i;
            return RB_OK;
        }
    }
    if (word) {
        rb_fail_unknown(error, "value", word, choices);
        rb_fail_in(error, "%s", key);
        return node_blame(node_get(map, key), error);
    }
    return RB_OK;
}

rb_status read_number(config *settings, const node *value, const char *name, rb_kind kind, double *number,
                      rb_error *error) {
    if (expect_text(value, error)) {
        return error->status;
    }
    const rb_formula *formula = rb_compile(settings->calculator, value->text, error);
    if (!formula) {
        rb_fail_in(error, "%s", name);
        return node_blame(value, error);
    }
    *number = rb_formula_names(formula)[0] ? NAN : rb_evaluate(formula);
    const char *range = rb_range_missed(kind, *number);
    return range ? node_fail(value, error, "%s is '%.100s', but must be %s", name, value->text, range)
                 : RB_OK;
}

rb_status check_formula(config *settings, const node *place, const char *text, const char *const *known,
                        rb_error *error) {
    const rb_formula *formula = rb_compile(settings->calculator, text, error);
    if (!formula) {
        return node_blame(place, error);
    }
    for (const char *const *name = rb_formula_names(formula); *name; name++) {
        if (!g_strv_contains(known, *name)) {
            rb_fail_unknown(error, "name", *name, known);
            rb_fail_in(error, "in the formula '%.200s'", text);
            return node_blame(place, error);
        }
    }
    return RB_OK;
}

const node *const *section_items(const node *const *section, size_t *count) {
    bool is_list = *section && (*section)->kind == NODE_LIST;
    *count = is_list ? (*section)->count : *section != NULL;
    return is_list ? (const node *const *)(*section)->items : section;
}
