/* What the readers of a config's sections share. */
#pragma once

#include "config/config.h"

/* Memory that lives as long as the config. */
void *config_keep(config *settings, void *memory);
#define config_new(settings, type, count) ((type *)config_keep(settings, g_new0(type, count)))

/* A list of names under construction, always NULL-terminated. */
typedef GPtrArray names;
names *names_new(const char *const *first);
void names_add(names *list, const char *name);
void names_add_parameters(names *list, const rb_parameter *parameters);
/* All that the problems' entries give a value to. */
void names_add_problems(names *list, const config *settings);
void names_add_axes(names *list, const config_entry *owner);
#define NAMES(list) ((const char *const *)(list)->pdata)
#define LIST_OF(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Fails unless the node is text that is not empty. */
rb_status expect_text(const node *value, rb_error *error);
/* The text of a key, where it is there. */
rb_status read_text(const node *map, const char *key, const char **text, rb_error *error);
/* The index of a key's word among the choices, where it is there. */
rb_status read_word(const node *map, const char *key, const char *const *choices, size_t *index,
                    rb_error *error);
/* A number, or a formula without variables, in the range of `kind`. */
rb_status read_number(config *settings, const node *value, const char *name, rb_kind kind, double *number,
                      rb_error *error);
/* Fails unless the text is a formula that reads only the given names. */
rb_status check_formula(config *settings, const node *place, const char *text, const char *const *known,
                        rb_error *error);

/* The items of a section: its list, or itself where it is a single entry. */
const node *const *section_items(const node *const *section, size_t *count);

/* How the values of an axis are to be read. */
typedef struct axis_rule {
    const char *name;
    rb_kind kind;             /* RB_WORD with no words is any text */
    const char *const *words; /* allowed in place of a formula */
    bool constant;            /* formulas may not have variables */
    bool always_shown;        /* has a column even with one value */
} axis_rule;

/* Reads one value, a list or a range, and adds it to the entry's axes. */
axis *read_axis(config *settings, config_entry *owner, const node *value, axis_rule rule, rb_error *error);
/* Checks the names in an axis's formulas. */
rb_status check_axis(config *settings, const axis *values, const char *const *words, const char *const *known,
                     rb_error *error);
/* Reads the entry's `with`. */
rb_status read_with(config *settings, config_entry *owner, rb_error *error);

rb_status read_problem(config *settings, const node *place, problem_entry *problem, rb_error *error);
rb_status read_method(config *settings, const node *place, method_entry *method, rb_error *error);
rb_status read_claims(config *settings, const node *section, rb_error *error);
