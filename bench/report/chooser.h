/* What the choices of automatic figures share. */
#pragma once

#include "report/kinds.h"

enum { MOST_COMPARED = 10 };

typedef struct chooser {
    study *all;
    GPtrArray *figures;
    GHashTable *names;
    size_t left_out;
} chooser;

/* What a figure is of: its part of the file name, its title, and where the report has it. */
typedef struct subject {
    const char *name, *title, *section;
} subject;

/* A problem or a suite, at the setting of `on` unless that is NULL. */
subject subject_of(const study *all, const char *name, const instance *on);
/* Adds `name` to the file name, and "TITLE on" to the title unless it is NULL. */
subject narrowed(const study *all, subject whole, const char *name, const char *title);

/* Adds a figure, if there is room for it. */
void choose(chooser *pick, const char *kind, subject of, filler *fill, const GPtrArray *shown, int swept);

/* The series that stand for the methods on an instance. */
GPtrArray *compared_on(const instance *on);
/* The leaders on those instances that have at least `least` methods. */
GPtrArray *leaders_of(const GPtrArray *instances, size_t least);

/* The figures along a name that methods sweep. */
void choose_sweeps(chooser *pick, const instance *on, subject of, int swept);
/* The figure along a name that a problem sweeps; `settings` are its instances. */
void choose_scaling(chooser *pick, const GPtrArray *settings);
/* The signature figure of each method; `members` are the instances of a suite at one setting. */
void choose_suite(chooser *pick, const GPtrArray *members);
