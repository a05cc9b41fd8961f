#include "problems/values.h"

#include <glib.h>
#include <math.h>

static size_t parameter_count(const rb_parameter *parameters) {
    size_t count = 0;
    while (count < RB_PARAMETERS && parameters[count].name) {
        count++;
    }
    return count;
}

/* RB_PARAMETERS where there is none of that name. */
static size_t position(const rb_parameter *parameters, const char *name) {
    for (size_t i = 0; i < parameter_count(parameters); i++) {
        if (g_str_equal(parameters[i].name, name)) {
            return i;
        }
    }
    return RB_PARAMETERS;
}

static const struct rb_value *value_named(const rb_values *values, const char *name) {
    static const struct rb_value absent = {.number = NAN};
    size_t i = position(values->parameters, name);
    return i < RB_PARAMETERS ? &values->items[i] : &absent;
}

double rb_number(const rb_values *values, const char *name) {
    return value_named(values, name)->number;
}

const char *rb_word(const rb_values *values, const char *name) {
    return value_named(values, name)->text;
}

const double *rb_array(const rb_values *values, const char *name, size_t *rows, size_t *columns) {
    const struct rb_value *value = value_named(values, name);
    const rb_argument *argument = value->argument;
    if (argument && argument->array) {
        *rows = argument->rows;
        *columns = argument->columns;
        return argument->array;
    }
    *rows = *columns = argument ? 1 : 0;
    return argument ? &value->number : NULL;
}

bool rb_given(const rb_values *values, const char *name) {
    return value_named(values, name)->argument;
}

static bool is_formula(rb_kind kind) {
    return kind != RB_WORD && kind != RB_ARRAY;
}

/* What is wrong with a value of this kind, or NULL. */
static const char *range_fault(rb_kind kind, double value) {
    const double largest_count = 1e10;
    if (!isfinite(value)) {
        return "a finite number";
    }
    bool whole = value == floor(value) && value <= largest_count;
    switch (kind) {
    case RB_NON_NEGATIVE:
        return value >= 0 ? NULL : "at least 0";
    case RB_POSITIVE:
        return value > 0 ? NULL : "above 0";
    case RB_COUNT:
        return whole && value >= 1 ? NULL : "a whole number from 1 to 1e10";
    case RB_INDEX:
        return whole && value >= 0 ? NULL : "a whole number from 0 to 1e10";
    default:
        return NULL;
    }
}

static const rb_binding *binding_named(const rb_scope *scope, const char *name) {
    for (size_t i = scope->binding_count; i-- > 0;) {
        if (g_str_equal(scope->bindings[i].name, name)) {
            return &scope->bindings[i];
        }
    }
    return NULL;
}

static rb_status fail_unknown_name(const rb_values *values, size_t reader, const char *name,
                                   const rb_scope *scope, rb_error *error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < parameter_count(values->parameters); i++) {
        if (i != reader && values->items[i].text && is_formula(values->parameters[i].kind)) {
            g_ptr_array_add(names, (char *)values->parameters[i].name);
        }
    }
    for (size_t i = 0; i < scope->binding_count; i++) {
        g_ptr_array_add(names, (char *)scope->bindings[i].name);
    }
    g_ptr_array_add(names, NULL);
    return rb_fail_unknown(error, "name", name, (const char *const *)names->pdata);
}

static rb_status read_number(rb_values *values, size_t i, const rb_scope *scope, rb_error *error);

/* A name means another parameter, except that what the user bound beats a default in the user's formulas. */
static rb_status look_up(rb_values *values, size_t reader, const char *name, const rb_scope *scope,
                         double *number, rb_error *error) {
    const rb_binding *binding = binding_named(scope, name);
    size_t i = position(values->parameters, name);
    bool is_parameter =
        i < RB_PARAMETERS && i != reader && values->items[i].text && is_formula(values->parameters[i].kind);
    if (is_parameter && (!binding || values->items[i].argument || !values->items[reader].argument)) {
        rb_status status = read_number(values, i, scope, error);
        *number = values->items[i].number;
        return status;
    }
    if (!binding) {
        fail_unknown_name(values, reader, name, scope, error);
        return rb_fail_in(error, "'%s'", values->parameters[reader].name);
    }
    *number = binding->value;
    return RB_OK;
}

static rb_status read_number(rb_values *values, size_t i, const rb_scope *scope, rb_error *error) {
    struct rb_value *value = &values->items[i];
    const rb_parameter *parameter = &values->parameters[i];
    if (value->progress == RB_READ) {
        return RB_OK;
    }
    if (value->progress == RB_READING) {
        return rb_fail(error, RB_BAD_INPUT, "'%s' is defined in terms of itself; give it a number",
                       parameter->name);
    }
    value->progress = RB_READING;
    const rb_formula *formula = rb_compile(scope->calculator, value->text, error);
    if (!formula) {
        return rb_fail_in(error, "'%s'", parameter->name);
    }
    /* The first pass reads the other parameters, which overwrites the variables; the second only binds. */
    const char *const *names = rb_formula_names(formula);
    for (int pass = 0; pass < 2; pass++) {
        for (size_t k = 0; names[k]; k++) {
            if (look_up(values, i, names[k], scope, rb_formula_variables(formula)[k], error)) {
                return error->status;
            }
        }
    }
    value->number = rb_evaluate(formula);
    value->progress = RB_READ;
    const char *fault = range_fault(parameter->kind, value->number);
    if (fault) {
        return rb_fail(error, RB_BAD_INPUT, "'%s' must be %s, but '%.200s' is %.12g", parameter->name, fault,
                       value->text, value->number);
    }
    return RB_OK;
}

static rb_status check_array(const rb_parameter *parameter, const rb_argument *argument, rb_error *error) {
    if (parameter->kind != RB_ARRAY) {
        return rb_fail(error, RB_BAD_INPUT, "'%s' takes one value, not a list", parameter->name);
    }
    size_t count = argument->rows * argument->columns;
    if (count == 0) {
        return rb_fail(error, RB_BAD_INPUT, "'%s' is an empty list; give it a number", parameter->name);
    }
    for (size_t k = 0; k < count; k++) {
        if (!isfinite(argument->array[k])) {
            return rb_fail(error, RB_BAD_INPUT, "entry %zu of '%s' must be finite", k + 1, parameter->name);
        }
    }
    return RB_OK;
}

static rb_status read_value(rb_values *values, size_t i, const rb_scope *scope, rb_error *error) {
    const struct rb_value *value = &values->items[i];
    const rb_parameter *parameter = &values->parameters[i];
    if (value->argument && !value->text) {
        return check_array(parameter, value->argument, error);
    }
    if (!value->text) {
        return RB_OK;
    }
    if (parameter->kind != RB_WORD) {
        return read_number(values, i, scope, error);
    }
    return g_strv_contains(parameter->words, value->text)
               ? RB_OK
               : rb_fail_unknown(error, parameter->name, value->text, parameter->words);
}

/* Pairs each parameter with its argument or default. Returns an argument that has no parameter, or NULL. */
static const rb_argument *match(rb_values *values, const rb_parameter *parameters, rb_arguments arguments) {
    *values = (rb_values){.parameters = parameters};
    for (size_t i = 0; i < parameter_count(parameters); i++) {
        values->items[i] = (struct rb_value){.text = parameters[i].fallback, .number = NAN};
    }
    for (size_t k = 0; k < arguments.count; k++) {
        const rb_argument *argument = &arguments.items[k];
        size_t i = position(parameters, argument->name);
        if (i == RB_PARAMETERS) {
            return argument;
        }
        values->items[i].argument = argument;
        values->items[i].text = argument->text;
    }
    return NULL;
}

rb_status rb_values_read(rb_values *values, const rb_parameter *parameters, rb_arguments arguments,
                         const rb_scope *scope, rb_error *error) {
    size_t count = parameter_count(parameters);
    const rb_argument *stray = match(values, parameters, arguments);
    if (stray) {
        const char *names[RB_PARAMETERS + 1] = {0};
        for (size_t i = 0; i < count; i++) {
            names[i] = parameters[i].name;
        }
        return rb_fail_unknown(error, "parameter", stray->name, names);
    }
    for (size_t i = 0; i < count; i++) {
        if (read_value(values, i, scope, error)) {
            return error->status;
        }
    }
    return RB_OK;
}

bool rb_arguments_use(const rb_parameter *parameters, rb_arguments arguments, const char *variable,
                      rb_calculator *calculator) {
    rb_values values;
    match(&values, parameters, arguments);
    for (size_t i = 0; i < parameter_count(parameters); i++) {
        if (values.items[i].text && parameters[i].kind != RB_WORD) {
            rb_error left_to_the_build;
            const rb_formula *formula = rb_compile(calculator, values.items[i].text, &left_to_the_build);
            if (formula && rb_formula_uses(formula, variable)) {
                return true;
            }
        }
    }
    return false;
}
