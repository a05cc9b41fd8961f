/* The command line of `worst-case`, as a question. */
#pragma once

#include <ratebench/worst_case.h>

#include "config/registry.h"

typedef struct worst_case_options {
    rb_question question; /* lacks its horizon */
    rb_recipe recipe;
    GArray *horizons; /* of uint64_t */
    const char *folder;
    bool csv;
    /* What the question points to. */
    registry *known;
    GArray *bindings;
    GStrv formulas[RB_SETTINGS];
    GStringChunk *names;
} worst_case_options;

/* Starts from all zeros, and is cleared even after a failure. */
rb_status worst_case_options_read(worst_case_options *options, int argc, char **argv, rb_error *error);
void worst_case_options_clear(worst_case_options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(worst_case_options, worst_case_options_clear)

/* The constants that a class may have: beta, mu, G, R, D and gap0. */
enum { CLASS_CONSTANTS = 6 };
typedef struct class_constant {
    const char *name;
    size_t in_question, in_facts;
} class_constant;
extern const class_constant class_constants[CLASS_CONSTANTS];

/* The names under which the first two settings take a list. */
extern const char *const schedule_names[RB_OWN];
