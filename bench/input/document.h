/* YAML documents as trees that remember their lines. Aliases are expanded. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include <ratebench/error.h>

/* The size holds for the text, and again for all that its aliases stand for. */
enum { DOCUMENT_MAX_BYTES = 16 << 20, DOCUMENT_MAX_DEPTH = 64 };

typedef enum node_kind { NODE_TEXT, NODE_LIST, NODE_MAP } node_kind;

typedef struct node {
    node_kind kind;
    const char *source; /* the file, or the --set option, that it came from */
    size_t line;        /* from 1; 0 for an option. For a value in a map, the line of its key */
    char *key;          /* where the parent is a map */
    char *text;         /* of NODE_TEXT; empty for a null */
    struct node **items;
    size_t count;
} node;

node *document_read(const char *path, rb_error *error);
node *document_parse(const char *text, size_t length, const char *source, rb_error *error);
void document_free(node *root);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(node, document_free)

/* Applies "problems.0.data=my.svm". The value is YAML. */
rb_status document_set(node *root, const char *assignment, rb_error *error);
/* Appends the document as YAML that reads back to the same tree. */
void document_write(const node *root, GString *out);

/* For building a document. node_add takes over `item` and returns it; `key` is NULL in a list. */
node *node_new(node_kind kind, const char *text);
node *node_copy(const node *original);
node *node_add(node *parent, const char *key, node *item);

/* The value of a key, whatever its letter case, or NULL; `map` may be NULL. An exact match wins. */
const node *node_get(const node *map, const char *key);
/* Its text, or NULL where it is absent or not text. */
const char *node_text(const node *map, const char *key);
/* Refuses anything but a map whose keys are all among the NULL-terminated `keys`. */
rb_status node_check_keys(const node *map, const char *const *keys, rb_error *error);

/* Puts the node's file and line before the error's message. */
rb_status node_blame(const node *place, rb_error *error);
/* Fails as bad input at the node's file and line. */
rb_status node_fail(const node *place, rb_error *error, const char *format, ...) G_GNUC_PRINTF(3, 4);
