#include "commands/commands.h"

#include <getopt.h>
#include <glib.h>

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
