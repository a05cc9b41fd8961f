/* A plug-in is a shared object that adds methods and problem types. It lists them once, at file scope:
 *
 *     RB_PLUGIN(.methods = {&my_method, &my_other_method}, .problems = {&my_problem});
 */
#pragma once

#include <ratebench/catalogue.h>
#include <ratebench/version.h>

enum { RB_PLUGIN_ENTRIES = 64 };

typedef struct rb_plugin {
    size_t layout; /* RB_LAYOUT, which tells apart unreleased builds of one version */
    const rb_method *methods[RB_PLUGIN_ENTRIES];
    const rb_problem_type *problems[RB_PLUGIN_ENTRIES];
} rb_plugin;

#define RB_LAYOUT                                                                                            \
    (sizeof(rb_run) + sizeof(rb_method) + sizeof(rb_problem) + sizeof(rb_oracles) +                          \
     sizeof(rb_problem_type) + sizeof(rb_request))

/* The version is read from the file's bytes, so no code runs from a plug-in that does not fit. */
#define RB_STAMP "ratebench plug-in for version "

#define RB_PLUGIN(...)                                                                                       \
    __attribute__((visibility("default"))) const char rb_plugin_stamp[] = RB_STAMP RB_VERSION;               \
    __attribute__((visibility("default")))                                                                   \
    const rb_plugin rb_plugin_table = {.layout = RB_LAYOUT, __VA_ARGS__}
