#include <getopt.h>
#include <stdio.h>

#include "commands/commands.h"
#include "diff/diff.h"
#include "input/number.h"
#include "results/csv.h"
#include "results/terminal.h"

#define COLUMNS "change,in,of,detail"

enum { MOST_SHOWN = 40 }; /* of each kind of change, on a terminal */

static const char *const kind_names[] = {"regression", "improvement", "change", "addition"};
static const char *const topic_names[] = {"verdict", "check", "rate", "run"};

static void add_row(const difference *found, bool csv, sheet *rows, GString *text) {
    const char *cells[] = {kind_names[found->kind], topic_names[found->what], found->label, found->detail};
    for (size_t i = 0; i < G_N_ELEMENTS(cells); i++) {
        csv ? csv_text(text, cells[i]) : sheet_add(rows, "%s", cells[i]);
    }
    if (csv) {
        csv_end(text);
    }
}

/* Regressions come first. Returns how many there are. */
static size_t print_differences(const differences *result, bool csv) {
    g_autoptr(sheet) rows = sheet_new(COLUMNS);
    g_autoptr(GString) text = g_string_new(COLUMNS "\n");
    size_t counts[NO_CHANGE] = {0};
    for (change_kind kind = 0; kind < NO_CHANGE; kind++) {
        for (size_t i = 0; i < result->found->len; i++) {
            const difference *found = &g_array_index(result->found, difference, i);
            if (found->kind == kind && (counts[kind]++ < MOST_SHOWN || csv)) {
                add_row(found, csv, rows, text);
            }
        }
        if (counts[kind] > MOST_SHOWN && !csv) {
            note("the first %d of %zu %ss are shown; --csv lists all", MOST_SHOWN, counts[kind],
                 kind_names[kind]);
        }
    }
    if (csv) {
        fputs(text->str, stdout);
    } else if (result->found->len == 0) {
        printf("No differences in %zu rows.\n", result->compared);
    } else {
        sheet_print(rows);
        printf("\nOf %zu rows: %zu worse, %zu better, %zu otherwise changed; %zu added.\n", result->compared,
               counts[REGRESSION], counts[IMPROVEMENT], counts[CHANGE], counts[ADDITION]);
    }
    return counts[REGRESSION];
}

static int run(int argc, char **argv, rb_error *error) {
    static const struct option options[] = {
        {"csv", no_argument, NULL, 'c'}, {"tolerance", required_argument, NULL, 't'}, {NULL}};
    bool csv = false;
    double tolerance = 1e-6;
    for (int code; (code = getopt_long(argc, argv, ":", options, NULL)) != -1;) {
        if (code == '?' || code == ':') {
            return command_bad_option(code, argv, options, error);
        }
        csv |= code == 'c';
        if (code == 't' && !(number_read(optarg, '.', &tolerance) && tolerance >= 0 && tolerance < 1)) {
            return rb_fail(error, RB_BAD_INPUT, "--tolerance needs a number from 0 to under 1, not '%s'",
                           optarg);
        }
    }
    if (argc - optind != 2) {
        return rb_fail(error, RB_BAD_INPUT, "diff needs two results folders: ratebench diff OLD_DIR NEW_DIR");
    }
    g_auto(differences) result = {0};
    if (diff_folders(&result, argv[optind], argv[optind + 1], tolerance, error)) {
        return error->status;
    }
    return print_differences(&result, csv) > 0 ? EXIT_CHECK_FAILED : 0;
}

const command diff_command = {
    "diff", "Compare two results folders, and fail on a regression",
    "usage: ratebench diff OLD_DIR NEW_DIR [--tolerance R] [--csv]\n\n"
    "Lists the verdicts, rates and final gaps that changed beyond rounding, and what went missing.\n"
    "Exits with 1 if any of it is a regression.\n\n"
    "  --tolerance R  the relative change of a gap that counts as rounding (default 1e-6)\n"
    "  --csv          print every difference as CSV\n",
    run};
