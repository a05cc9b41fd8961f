#include "traces/request.h"

#include <getopt.h>
#include <math.h>

#include "commands/commands.h"
#include "input/number.h"

/* Those of `check` alone come first. */
enum { CHECK_OPTIONS = 4 };
static const struct option options[] = {
    {"at-most", required_argument, NULL, 'a'},   {"slope-at-most", required_argument, NULL, 's'},
    {"min-T", required_argument, NULL, 'm'},     {"let", required_argument, NULL, 'l'},
    {"x", required_argument, NULL, 'x'},         {"y", required_argument, NULL, 'y'},
    {"by", required_argument, NULL, 'b'},        {"where", required_argument, NULL, 'w'},
    {"f-star", required_argument, NULL, 'f'},    {"x-offset", required_argument, NULL, 'X'},
    {"separator", required_argument, NULL, 'S'}, {"decimal", required_argument, NULL, 'D'},
    {"header", required_argument, NULL, 'H'},    {"csv", no_argument, NULL, 'c'},
    {"no-figures", no_argument, NULL, 'n'},      {NULL}};

bool text_is_number(const char *text, double *value) {
    const char *end = number_scan(text, '.', value);
    return end && *end == '\0' && isfinite(*value);
}

static rb_status take_number(const char *option, double *value, rb_error *error) {
    return text_is_number(optarg, value)
               ? RB_OK
               : rb_fail(error, RB_BAD_INPUT, "%s needs a number, not '%s'", option, optarg);
}

static rb_status take_pair(const char *option, const char *form, GPtrArray *list, rb_error *error) {
    if (!strchr(optarg, '=') || optarg[0] == '=') {
        return rb_fail(error, RB_BAD_INPUT, "%s needs %s, not '%s'", option, form, optarg);
    }
    g_ptr_array_add(list, optarg);
    return RB_OK;
}

static void add_once(GPtrArray *list, char *text) {
    if (!g_ptr_array_find_with_equal_func(list, text, g_str_equal, NULL)) {
        g_ptr_array_add(list, text);
    }
}

static rb_status take_option(request *asked, int code, rb_error *error) {
    const char **texts[] = {['x'] = &asked->x,
                            ['f'] = &asked->f_star,
                            ['o'] = &asked->out,
                            ['S'] = &asked->layout.separator,
                            ['D'] = &asked->layout.decimal,
                            ['H'] = &asked->layout.header};
    switch (code) {
    case 'a':
    case 'b':
    case 'y':
        add_once(code == 'a' ? asked->at_most : code == 'b' ? asked->by : asked->y, optarg);
        return RB_OK;
    case 'w':
        return take_pair("--where", "COL=VALUE", asked->where, error);
    case 'l':
        return take_pair("--let", "NAME=VALUE", asked->lets, error);
    case 's':
        return take_number("--slope-at-most", &asked->slope_at_most, error);
    case 'm':
        return take_number("--min-T", &asked->min_T, error);
    case 'X':
        return take_number("--x-offset", &asked->x_offset, error);
    case 'c':
        asked->csv = true;
        return RB_OK;
    case 'n':
        asked->no_figures = true;
        return RB_OK;
    default:
        *texts[code] = optarg;
        return RB_OK;
    }
}

rb_status request_parse(request *asked, int argc, char **argv, bool checking, rb_error *error) {
    *asked = (request){.x_offset = NAN, .min_T = NAN, .slope_at_most = NAN, .layout.setting = "--"};
    GPtrArray **lists[] = {&asked->files, &asked->y,       &asked->by,
                           &asked->where, &asked->at_most, &asked->lets};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        *lists[i] = g_ptr_array_new();
    }
    const struct option *allowed = options + (checking ? 0 : CHECK_OPTIONS);
    for (int code; (code = getopt_long(argc, argv, ":o:", allowed, NULL)) != -1;) {
        if (code == '?' || code == ':') {
            return command_bad_option(code, argv, allowed, error);
        }
        if (take_option(asked, code, error)) {
            return error->status;
        }
    }
    for (int i = optind; i < argc; i++) {
        add_once(asked->files, argv[i]);
    }
    if (asked->files->len == 0) {
        return rb_fail(error, RB_BAD_INPUT, "%s needs a file: ratebench %s FILE...", argv[0], argv[0]);
    }
    if (checking && asked->at_most->len == 0 && isnan(asked->slope_at_most)) {
        return rb_fail(error, RB_BAD_INPUT, "nothing to check; give --at-most FORMULA or --slope-at-most S");
    }
    return RB_OK;
}

void request_clear(request *asked) {
    GPtrArray *lists[] = {asked->files, asked->y, asked->by, asked->where, asked->at_most, asked->lets};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        g_clear_pointer(&lists[i], g_ptr_array_unref);
    }
}
