#include "commands/worst_case_options.h"

#include <getopt.h>
#include <math.h>
#include <omp.h>

#include "commands/commands.h"

#define CONSTANT(name)                                                                                       \
    { #name, offsetof(rb_question, name), offsetof(rb_facts, name) }

const class_constant class_constants[] = {CONSTANT(beta), CONSTANT(mu), CONSTANT(G),
                                          CONSTANT(R),    CONSTANT(D),  CONSTANT(gap0)};
const char *const schedule_names[] = {"steps", "momenta"};

/* Splits at the commas that are outside parentheses. */
static GStrv split_list(const char *text) {
    GPtrArray *items = g_ptr_array_new();
    int depth = 0;
    for (const char *start = text, *at = text; start; at++) {
        depth += (*at == '(') - (*at == ')');
        if (!*at || (*at == ',' && depth == 0)) {
            g_ptr_array_add(items, g_strstrip(g_strndup(start, at - start)));
            start = *at ? at + 1 : NULL;
        }
    }
    g_ptr_array_add(items, NULL);
    return (GStrv)g_ptr_array_free(items, FALSE);
}

static rb_status read_count(const char *option, const char *text, int limit, uint64_t *count,
                            rb_error *error) {
    char *end = NULL;
    double value = g_ascii_strtod(text, &end);
    if (*end || !(value >= 1 && value <= limit) || value != floor(value)) {
        return rb_fail(error, RB_BAD_INPUT,
                       "%s is '%.100s'; it must be a whole number from 1 to the limit, %d", option, text,
                       limit);
    }
    *count = (uint64_t)value;
    return RB_OK;
}

static rb_status read_horizons(GArray *horizons, const char *text, rb_error *error) {
    g_auto(GStrv) items = split_list(text);
    for (char **item = items; *item; item++) {
        uint64_t horizon = 0;
        if (read_count("-T", *item, RB_WORST_CASE_HORIZON, &horizon, error)) {
            return error->status;
        }
        bool repeated = false;
        for (size_t i = 0; i < horizons->len; i++) {
            repeated |= g_array_index(horizons, uint64_t, i) == horizon;
        }
        if (!repeated) {
            g_array_append_val(horizons, horizon);
        }
    }
    return RB_OK;
}

/* Returns the name of NAME=VALUE, and points `value` at the rest. */
static const char *split_assignment(worst_case_options *options, const char *option, const char *text,
                                    const char **value, rb_error *error) {
    const char *sign = strchr(text, '=');
    if (!sign || sign == text) {
        rb_fail(error, RB_BAD_INPUT, "%s takes NAME=VALUE, not '%.200s'", option, text);
        return NULL;
    }
    *value = sign + 1;
    return g_strstrip(g_string_chunk_insert_len(options->names, text, sign - text));
}

static rb_status read_setting(worst_case_options *options, const char *text, rb_error *error) {
    const rb_method *method = options->recipe.method;
    const char *value = NULL, *name = split_assignment(options, "--set", text, &value, error);
    const char *choices[RB_SETTINGS + 1] = {NULL};
    for (size_t i = 0, count = 0; name && i < RB_SETTINGS; i++) {
        if (!(choices[count] = method->settings[i].name)) {
            continue;
        }
        bool list = i < RB_OWN && g_ascii_strcasecmp(name, schedule_names[i]) == 0;
        if (g_ascii_strcasecmp(name, choices[count++]) == 0 || list) {
            if (options->formulas[i]) {
                return rb_fail(error, RB_BAD_INPUT, "the %s is given twice", method->settings[i].name);
            }
            options->formulas[i] = list ? split_list(value) : g_strdupv((char *[]){(char *)value, NULL});
            options->recipe.settings[i] =
                (rb_schedule){(const char *const *)options->formulas[i], g_strv_length(options->formulas[i])};
            return RB_OK;
        }
    }
    if (name) {
        rb_fail_unknown(error, "setting", name, choices);
        rb_fail_in(error, "%s", method->name);
    }
    return error->status;
}

static bool is_used(const worst_case_options *options, const char *name) {
    rb_error ignored;
    for (size_t i = 0; i < RB_SETTINGS; i++) {
        for (char **text = options->formulas[i]; text && *text; text++) {
            const rb_formula *formula = rb_compile(options->question.calculator, *text, &ignored);
            if (!formula || rb_formula_uses(formula, name)) { /* the run reports bad syntax */
                return true;
            }
        }
    }
    return false;
}

static rb_status bind(worst_case_options *options, const char *name, double value, rb_error *error) {
    const char *names[CLASS_CONSTANTS + 1] = {NULL};
    for (size_t i = 0; i < CLASS_CONSTANTS; i++) {
        names[i] = class_constants[i].name;
        if (g_str_equal(name, names[i])) {
            bool may_vanish = g_str_equal(name, "mu") &&
                              !g_str_equal(options->question.class_name, "smooth-strongly-convex");
            G_STRUCT_MEMBER(double, &options->question, class_constants[i].in_question) = value;
            return value > 0 || (value == 0 && may_vanish)
                       ? RB_OK
                       : rb_fail(error, RB_BAD_INPUT, "%s must be above 0 in this class", name);
        }
    }
    if (g_strv_contains(rb_fact_names, name) || g_ascii_strcasecmp(name, "t") == 0) {
        return rb_fail(error, RB_BAD_INPUT, "%s has a meaning of its own; choose another name", name);
    }
    if (!is_used(options, name)) {
        rb_fail_unknown(error, "constant", name, names);
        return rb_fail_in(error, "no step or setting reads it");
    }
    rb_binding binding = {name, value};
    g_array_append_val(options->bindings, binding);
    return RB_OK;
}

/* The value is a formula, which sees the names before it. */
static rb_status read_let(worst_case_options *options, const char *text, rb_error *error) {
    rb_calculator *calculator = options->question.calculator;
    const char *given = NULL, *name = split_assignment(options, "--let", text, &given, error);
    if (!name) {
        return error->status;
    }
    const rb_formula *formula = rb_compile(calculator, given, error);
    double value = formula ? rb_evaluate(formula) : NAN;
    if (formula && !isfinite(value)) {
        rb_fail(error, RB_BAD_INPUT, "its value is not a finite number");
    }
    if (!isfinite(value) || bind(options, name, value, error)) {
        return rb_fail_in(error, "--let %.200s", text);
    }
    *rb_variable(calculator, name) = value;
    return RB_OK;
}

/* What can be read only once the method is known. */
typedef struct postponed {
    const char *method;
    GPtrArray *settings, *lets, *plugins;
} postponed;

static const struct option long_options[] = {{"method", required_argument, NULL, 'm'},
                                             {"class", required_argument, NULL, 'c'},
                                             {"horizons", required_argument, NULL, 'T'},
                                             {"step", required_argument, NULL, 's'},
                                             {"steps", required_argument, NULL, 'S'},
                                             {"set", required_argument, NULL, 'e'},
                                             {"let", required_argument, NULL, 'l'},
                                             {"metric", required_argument, NULL, 'M'},
                                             {"output", required_argument, NULL, 'o'},
                                             {"plugin", required_argument, NULL, 'p'},
                                             {"jobs", required_argument, NULL, 'j'},
                                             {"csv", no_argument, NULL, 'C'},
                                             {0}};

static const char *in_lower_case(worst_case_options *options, const char *name) {
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return g_string_chunk_insert(options->names, lower);
}

static rb_status read_option(worst_case_options *options, postponed *later, int code, char **argv,
                             rb_error *error) {
    uint64_t threads = 0;
    switch (code) {
    case 'm':
        later->method = optarg;
        break;
    case 'c':
        options->question.class_name = in_lower_case(options, optarg);
        break;
    case 'T':
        return read_horizons(options->horizons, optarg, error);
    case 's':
    case 'S':
    case 'e':
        g_ptr_array_add(later->settings, g_strconcat(code == 's'   ? "step="
                                                     : code == 'S' ? "steps="
                                                                   : "",
                                                     optarg, NULL));
        break;
    case 'l':
    case 'p':
        g_ptr_array_add(code == 'l' ? later->lets : later->plugins, optarg);
        break;
    case 'M':
        options->question.metric = in_lower_case(options, optarg);
        break;
    case 'o':
        options->folder = optarg;
        break;
    case 'j':
        if (read_count("-j", optarg, 1024, &threads, error)) {
            return error->status;
        }
        options->question.threads = (int)threads;
        break;
    case 'C':
        options->csv = true;
        break;
    default:
        return command_bad_option(code, argv, long_options, error);
    }
    return RB_OK;
}

static rb_status read_recipe(worst_case_options *options, const postponed *later, rb_error *error) {
    g_ptr_array_add(later->plugins, NULL);
    if (!(options->known = registry_new((const char *const *)later->plugins->pdata, error)) ||
        !(options->recipe.method = registry_method(options->known, later->method, error))) {
        return error->status;
    }
    for (size_t i = 0; i < later->settings->len; i++) {
        if (read_setting(options, later->settings->pdata[i], error)) {
            return error->status;
        }
    }
    for (size_t i = 0; i < later->lets->len; i++) {
        if (read_let(options, later->lets->pdata[i], error)) {
            return error->status;
        }
    }
    options->recipe.bindings = (const rb_binding *)options->bindings->data;
    options->recipe.binding_count = options->bindings->len;
    return RB_OK;
}

rb_status worst_case_options_read(worst_case_options *options, int argc, char **argv, rb_error *error) {
    options->question = (rb_question){.recipe = &options->recipe,
                                      .metric = "gap",
                                      .threads = omp_get_max_threads(),
                                      .calculator = rb_calculator_new()};
    options->horizons = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    options->bindings = g_array_new(FALSE, FALSE, sizeof(rb_binding));
    options->names = g_string_chunk_new(64);
    g_autoptr(GPtrArray) settings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) lets = g_ptr_array_new();
    g_autoptr(GPtrArray) plugins = g_ptr_array_new();
    postponed later = {NULL, settings, lets, plugins};
    for (int code; (code = getopt_long(argc, argv, ":T:o:j:", long_options, NULL)) != -1;) {
        if (read_option(options, &later, code, argv, error)) {
            return error->status;
        }
    }
    if (optind < argc) {
        return rb_fail(error, RB_BAD_INPUT, "'%.200s' belongs to no option; write lists without spaces",
                       argv[optind]);
    }
    if (!later.method || !options->question.class_name || !options->horizons->len) {
        return rb_fail(error, RB_BAD_INPUT, "%s is missing, as in '--method gd --class smooth-convex -T 10'",
                       !later.method                   ? "--method"
                       : !options->question.class_name ? "--class"
                                                       : "-T");
    }
    options->question.wants_function = options->folder;
    return read_recipe(options, &later, error);
}

void worst_case_options_clear(worst_case_options *options) {
    for (size_t i = 0; i < RB_SETTINGS; i++) {
        g_strfreev(options->formulas[i]);
    }
    g_clear_pointer(&options->question.calculator, rb_calculator_free);
    g_clear_pointer(&options->horizons, g_array_unref);
    g_clear_pointer(&options->bindings, g_array_unref);
    g_clear_pointer(&options->names, g_string_chunk_free);
    g_clear_pointer(&options->known, registry_free);
}
