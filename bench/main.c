#include <errno.h>
#include <glib.h>
#include <signal.h>
#include <stdio.h>

#include <ratebench/version.h>

#include "commands/commands.h"
#include "results/terminal.h"

static const command *const commands[] = {&run_command,   &report_command,     &diff_command, &fit_command,
                                          &check_command, &worst_case_command, &list_command, NULL};

static void print_usage(FILE *stream) {
    fputs("usage: ratebench COMMAND [options]\n\n", stream);
    for (size_t i = 0; commands[i]; i++) {
        fprintf(stream, "  %-11s %s\n", commands[i]->name, commands[i]->summary);
    }
    fputs("\n'ratebench COMMAND --help' lists a command's options.\n", stream);
}

static gboolean asks_for_help(char **arguments) {
    return g_strv_contains((const char *const *)arguments, "--help") ||
           g_strv_contains((const char *const *)arguments, "-h");
}

static int dispatch(int argc, char **argv, rb_error *error) {
    const char *names[G_N_ELEMENTS(commands)] = {NULL};
    if (argc < 2) {
        print_usage(stderr);
        return rb_fail(error, RB_BAD_INPUT, "no command was given");
    }
    for (size_t i = 0; commands[i]; i++) {
        names[i] = commands[i]->name;
        if (g_str_equal(argv[1], names[i])) {
            return asks_for_help(argv) ? fputs(commands[i]->usage, stdout) < 0
                                       : commands[i]->run(argc - 1, argv + 1, error);
        }
    }
    if (g_str_equal(argv[1], "--version")) {
        puts("ratebench " RB_VERSION);
    } else if (asks_for_help(argv) || g_str_equal(argv[1], "help")) {
        print_usage(stdout);
    } else {
        return rb_fail_unknown(error, "command", argv[1], names);
    }
    return 0;
}

int main(int argc, char **argv) {
    rb_error error = {0};
    signal(SIGXFSZ, SIG_IGN); /* a write past the file size limit then fails like one to a full disk */
    int status = dispatch(argc, argv, &error);
    if (status < RB_BAD_INPUT && (fflush(stdout) || ferror(stdout))) {
        status = rb_fail(&error, RB_FAILURE, "cannot write to standard output: %s", g_strerror(errno));
    }
    if (status >= RB_BAD_INPUT) {
        show_message("error", error.message);
    }
    return status;
}
