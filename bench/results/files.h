/* File operations that the folder, its ledger and its store share. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include <ratebench/error.h>

/* Fails with "cannot ACTION PATH" and errno's reason. */
rb_status fail_on_file(rb_error *error, const char *action, const char *path);

/* All of the bytes at an offset, or else false with errno set. */
bool read_at(int file, void *bytes, size_t size, uint64_t offset);
bool write_at(int file, const void *bytes, size_t size, uint64_t offset);

/* Adds to the end of a file, which is created with its parents where need be. */
rb_status append_to_file(const char *path, const void *bytes, size_t size, rb_error *error);
/* Renames a file, creating the parents of its new name. */
rb_status move_file(const char *from, const char *to, rb_error *error);
void make_parents(const char *path);
/* Follows no links. A missing tree is no error. */
rb_status remove_tree(const char *path, rb_error *error);
