/* Each command takes the arguments from its own name on, and returns the exit code. For 2 and 3 it fills
 * in the error, which main prints. */
#pragma once

#include <getopt.h>
#include <glib.h>

#include <ratebench/error.h>

enum { EXIT_CHECK_FAILED = 1 };

typedef struct command {
    const char *name, *summary;
    const char *usage; /* the text of --help, which main prints */
    int (*run)(int argc, char **argv, rb_error *error);
} command;

extern const command run_command, report_command, diff_command, fit_command, check_command,
    worst_case_command, list_command;

/* Reads the arguments of a command that takes one operand, --plugin, and one option of its own. `*value`
 * becomes that option's argument, or "" where it takes none. `plugins` ends with NULL. */
int command_read_short(int argc, char **argv, struct option own, const char **value, GPtrArray *plugins,
                       const char **operand, rb_error *error);

/* The error for getopt_long's '?' or ':', given an option string that starts with ':'. */
int command_bad_option(int code, char **argv, const struct option *options, rb_error *error);
