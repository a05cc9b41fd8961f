/* An entry of `problems`. */
#include "config/reading.h"

/* A number, a list of numbers, or a list of equally long lists. */
static rb_status read_array(config *settings, const node *value, const char *name, rb_argument *array,
                            rb_error *error) {
    bool nested = value->kind == NODE_LIST && value->count && value->items[0]->kind == NODE_LIST;
    const node *const *rows = nested ? (const node *const *)value->items : &value;
    *array = (rb_argument){.name = name, .rows = nested ? value->count : 1};
    section_items(rows, &array->columns);
    for (size_t i = 0; i < array->rows; i++) {
        size_t columns = 0;
        section_items(rows + i, &columns);
        if (columns != array->columns || !columns) {
            return node_fail(rows[i], error, columns ? "the rows of %s differ in length" : "%s is empty",
                             name);
        }
    }
    double *numbers = config_new(settings, double, array->rows * array->columns);
    array->array = numbers;
    for (size_t i = 0; i < array->rows; i++) {
        const node *const *items = section_items(rows + i, &array->columns);
        for (size_t j = 0; j < array->columns; j++) {
            if (read_number(settings, items[j], name, RB_NUMBER, numbers++, error)) {
                return error->status;
            }
        }
    }
    return RB_OK;
}

/* `keys` are those that the map may have besides the parameters. */
static rb_status read_arguments(config *settings, config_entry *owner, const node *map,
                                const rb_parameter *parameters, names *keys, arguments *given,
                                rb_error *error) {
    g_autoptr(GPtrArray) known = names_new(LIST_OF("T", "S"));
    names_add_parameters(keys, parameters);
    names_add_parameters(known, parameters);
    names_add_axes(known, owner);
    if (node_check_keys(map, NAMES(keys), error)) {
        return error->status;
    }
    given->items = config_new(settings, argument, RB_PARAMETERS);
    for (const rb_parameter *each = parameters; each < parameters + RB_PARAMETERS && each->name; each++) {
        const node *value = node_get(map, each->name);
        if (!value) {
            continue;
        }
        argument *next = &given->items[given->count++];
        bool failed =
            each->kind == RB_ARRAY
                ? read_array(settings, value, each->name, &next->fixed, error)
                : !(next->values = read_axis(settings, owner, value,
                                             (axis_rule){each->name, each->kind, each->words}, error)) ||
                      (each->kind != RB_WORD &&
                       check_axis(settings, next->values, NULL, NAMES(known), error));
        if (failed) {
            return error->status;
        }
    }
    return RB_OK;
}

/* An entry is a map with a `type`, or the type's name alone. */
static rb_status read_type(const node **place, const char *what, const node **type, rb_error *error) {
    static const node bare = {.kind = NODE_MAP};
    *type = (*place)->kind == NODE_TEXT ? *place : node_get(*place, "type");
    if (!*type) {
        return node_fail(*place, error, "a %s needs a 'type'; 'ratebench list %ss' names them", what, what);
    }
    *place = *type == *place ? &bare : *place;
    return expect_text(*type, error);
}

static rb_status read_constraint(config *settings, config_entry *owner, const node *map, description *problem,
                                 rb_error *error) {
    const node *type = NULL;
    g_autoptr(GPtrArray) keys = names_new(LIST_OF("type"));
    if (read_type(&map, "constraint", &type, error)) {
        return error->status;
    }
    if (!(problem->constraint = find_constraint(type->text, error))) {
        return node_blame(type, error);
    }
    return read_arguments(settings, owner, map, problem->constraint->parameters, keys,
                          &problem->of_constraint, error);
}

static rb_status read_seed(config *settings, config_entry *owner, const node *value, description *problem,
                           rb_error *error) {
    axis *seeds = read_axis(settings, owner, value, (axis_rule){"problem_seed", RB_INDEX, NULL, true}, error);
    for (size_t i = 0; seeds && i < seeds->count; i++) {
        if (seeds->values[i] > RB_LARGEST_SEED) {
            return node_fail(value, error, "a seed may be up to %d", RB_LARGEST_SEED);
        }
    }
    return (problem->seed = seeds) ? RB_OK : error->status;
}

static const char *const file_keys[] = {"target", "separator", "decimal", "header", NULL};

static rb_status read_source(config *settings, config_entry *owner, const node *map, description *problem,
                             rb_error *error) {
    const node *data = node_get(map, "data");
    for (const char *const *key = file_keys; *key; key++) {
        const node *value = node_get(map, *key);
        if (value && !data) {
            return node_fail(value, error, "%s describes a data file, and there is no 'data'", *key);
        }
        if (value && expect_text(value, error)) {
            return error->status;
        }
    }
    bool failed =
        data && !(problem->data = read_axis(settings, owner, data, (axis_rule){"data", RB_WORD}, error));
    return failed ? error->status : RB_OK;
}

static rb_status read_description(config *settings, config_entry *owner, const node *map,
                                  description *problem, rb_error *error);

static rb_status read_parts(config *settings, config_entry *owner, const node *list, description *problem,
                            rb_error *error) {
    const node *const *items = section_items(&list, &problem->part_count);
    problem->parts = config_new(settings, description, problem->part_count);
    for (size_t i = 0; i < problem->part_count; i++) {
        if (read_description(settings, owner, items[i], &problem->parts[i], error)) {
            return error->status;
        }
    }
    return RB_OK;
}

static names *keys_of(const rb_problem_type *type, bool outermost) {
    names *keys = names_new(outermost ? LIST_OF("type", "start", "name", "with", "constraint")
                                      : LIST_OF("type", "start"));
    names_add(keys, type->flags & RB_HAS_PARTS ? "of" : NULL);
    names_add(keys, outermost && type->flags & (RB_RANDOM | RB_HAS_PARTS) ? "seed" : NULL);
    names_add(keys, type->flags & RB_READS_DATA ? "data" : NULL);
    for (const char *const *key = file_keys; *key && type->flags & RB_READS_DATA; key++) {
        names_add(keys, *key);
    }
    return keys;
}

static rb_status read_description(config *settings, config_entry *owner, const node *map,
                                  description *problem, rb_error *error) {
    const node *type = NULL;
    bool outermost = map == owner->place;
    problem->place = map;
    if (read_type(&map, "problem", &type, error)) {
        return error->status;
    }
    if (!(problem->type = registry_problem(settings->known, type->text, error))) {
        return node_blame(type, error);
    }
    g_autoptr(GPtrArray) keys = keys_of(problem->type, outermost);
    const node *start = node_get(map, "start"), *set = node_get(map, "constraint"),
               *seed = node_get(map, "seed");
    bool failed =
        read_arguments(settings, owner, map, problem->type->parameters, keys, &problem->own, error) ||
        read_source(settings, owner, map, problem, error) ||
        (start && read_array(settings, start, "start", &problem->start, error)) ||
        (set && read_constraint(settings, owner, set, problem, error)) ||
        (seed && read_seed(settings, owner, seed, problem, error)) ||
        read_parts(settings, owner, node_get(map, "of"), problem, error);
    return failed ? error->status : RB_OK;
}

rb_status read_problem(config *settings, const node *place, problem_entry *problem, rb_error *error) {
    config_entry *base = &problem->base;
    const node *class = node_get(place, "type") ? NULL : node_get(place, "class");
    *base = (config_entry){.place = place, .choices = 1};
    if (read_with(settings, base, error) || (class && expect_text(class, error))) {
        return error->status;
    }
    if (!class) {
        if (read_description(settings, base, place, &problem->problem, error)) {
            return error->status;
        }
        base->type = problem->problem.type->name;
        return RB_OK;
    }
    if (!(problem->class = find_class(class->text, error))) {
        return node_blame(class, error);
    }
    g_autoptr(GPtrArray) keys = names_new(LIST_OF("class", "name", "with"));
    base->type = problem->class->name;
    problem->problem.place = place;
    return read_arguments(settings, base, place, problem->class->parameters, keys, &problem->problem.own,
                          error);
}
