/* The methods and problem types that can be named: the built-in ones and those of plug-ins. */
#pragma once

#include <ratebench/catalogue.h>

#include "results/store.h"

typedef struct registry registry;

/* `plugins` is a NULL-terminated list of files, or NULL. */
registry *registry_new(const char *const *plugins, rb_error *error);
void registry_free(registry *known);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(registry, registry_free)

/* NULL-terminated. */
const rb_method *const *registry_methods(const registry *known);
const rb_problem_type *const *registry_problems(const registry *known);

/* By name, whatever its letter case. NULL and the nearest name where there is none. */
const rb_method *registry_method(const registry *known, const char *name, rb_error *error);
const rb_problem_type *registry_problem(const registry *known, const char *name, rb_error *error);
const rb_constraint_type *find_constraint(const char *name, rb_error *error);
const rb_class *find_class(const char *name, rb_error *error);

/* Mixes in the bytes of the plug-in that provides a method or problem type, if one does. */
void registry_add_to_key(const registry *known, const void *provided, store_key *key);
