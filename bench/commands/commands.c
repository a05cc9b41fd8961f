#include "commands/commands.h"

int command_bad_option(int code, char **argv, const struct option *options, rb_error *error) {
    const char *given = argv[optind - 1];
    if (code == ':') {
        return rb_fail(error, RB_BAD_INPUT, "%s needs a value", given);
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (; options->name; options++) {
        g_ptr_array_add(names, g_strconcat("--", options->name, NULL));
    }
    g_ptr_array_add(names, NULL);
    return rb_fail_unknown(error, "option", given, (const char *const *)names->pdata);
}

int command_read_short(int argc, char **argv, struct option own, const char **value, GPtrArray *plugins,
                       const char **operand, rb_error *error) {
    const struct option options[] = {own, {"plugin", required_argument, NULL, 'p'}, {0}};
    for (int code = 0; (code = getopt_long(argc, argv, ":", options, NULL)) != -1;) {
        if (code == 'p') {
            g_ptr_array_add(plugins, optarg);
        } else if (code == own.val) {
            *value = own.has_arg ? optarg : "";
        } else {
            return command_bad_option(code, argv, options, error);
        }
    }
    g_ptr_array_add(plugins, NULL);
    *operand = argv[optind];
    if (optind + 1 != argc) {
        return rb_fail(error, RB_BAD_INPUT, "%s takes one argument; see 'ratebench %s --help'", argv[0],
                       argv[0]);
    }
    return RB_OK;
}
