/* A results folder. Files are staged, then published together; a ledger says which files are ours. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

#include <ratebench/error.h>

typedef struct folder folder;

/* Creates the folder and locks it. Shards share the lock; anything else in use there is refused. */
folder *folder_open(const char *path, bool shard, rb_error *error);
void folder_free(folder *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(folder, folder_free)

/* Whether it was opened for a shard, which stages and publishes nothing. */
bool folder_is_shared(const folder *results);

/* Paths, which the caller frees: of a published file, of one in the hidden work folder, and of where a
 * file such as "figures/a.svg" is staged (its parent is created). */
char *folder_path(const folder *results, const char *name);
char *folder_work_path(const folder *results, const char *name);
char *folder_staged_path(folder *results, const char *name);

/* Adds text to the end of a staged file. Not for several threads at once. */
rb_status folder_append(folder *results, const char *name, const GString *text, rb_error *error);

/* Drops all that is staged, as opening, publishing and freeing do too. */
rb_status folder_discard(folder *results, rb_error *error);

/* Whether the file exists, and is not as we last published it. */
bool folder_is_edited(const folder *results, const char *name);

typedef enum folder_section { SECTION_TABLES, SECTION_REPORT } folder_section;

/* Replaces the section's files by all that is staged. Old and new files never stand side by side, and
 * manifest.yaml goes first and comes last. New tables also retire the report made from the old ones.
 * A file of the user's in the way is refused, and an edited script (*.gp) is kept. Any other file
 * that was changed since we wrote it is moved to .work/edited/. */
rb_status folder_publish(folder *results, folder_section section, rb_error *error);

/* A file name for any text: letters, digits, '.', '_' and '-', not hidden, and short. Different texts
 * get different names, even where case is ignored, and so do lists of names joined by "--". The caller
 * frees it. */
char *safe_file_name(const char *text);
