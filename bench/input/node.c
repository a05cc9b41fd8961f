/* Building, searching and changing the tree of a document. */
#include "input/document.h"

node *node_new(node_kind kind, const char *text) {
    node *made = g_new0(node, 1);
    made->kind = kind;
    made->text = kind == NODE_TEXT ? g_strdup(text ? text : "") : NULL;
    return made;
}

void document_free(node *root) {
    if (!root) {
        return;
    }
    for (size_t i = 0; i < root->count; i++) {
        document_free(root->items[i]);
    }
    g_free(root->items);
    g_free(root->key);
    g_free(root->text);
    g_free(root);
}

node *node_add(node *parent, const char *key, node *item) {
    char *copy = g_strdup(key); /* `key` may be the item's own */
    g_free(item->key);
    item->key = copy;
    if ((parent->count & (parent->count - 1)) == 0) { /* the room is the next power of two */
        parent->items = g_renew(node *, parent->items, MAX(2 * parent->count, 1));
    }
    parent->items[parent->count++] = item;
    return item;
}

node *node_copy(const node *original) {
    node *copy = node_new(original->kind, original->text);
    copy->source = original->source;
    copy->line = original->line;
    copy->key = g_strdup(original->key);
    for (size_t i = 0; i < original->count; i++) {
        node_add(copy, original->items[i]->key, node_copy(original->items[i]));
    }
    return copy;
}

static node **slot_of_key(const node *map, const char *key) {
    node **near = NULL;
    for (size_t i = 0; map && map->kind == NODE_MAP && i < map->count; i++) {
        if (strcmp(map->items[i]->key, key) == 0) {
            return &map->items[i];
        }
        if (!near && g_ascii_strcasecmp(map->items[i]->key, key) == 0) {
            near = &map->items[i];
        }
    }
    return near;
}

const node *node_get(const node *map, const char *key) {
    node **slot = slot_of_key(map, key);
    return slot ? *slot : NULL;
}

const char *node_text(const node *map, const char *key) {
    const node *value = node_get(map, key);
    return value ? value->text : NULL;
}

rb_status node_blame(const node *place, rb_error *error) {
    if (!place || !place->source) {
        return error->status;
    }
    return place->line ? rb_fail_in(error, "%s:%zu", place->source, place->line)
                       : rb_fail_in(error, "%s", place->source);
}

rb_status node_fail(const node *place, rb_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    rb_fail(error, RB_BAD_INPUT, "%s", message);
    return node_blame(place, error);
}

static rb_status check_key(const node *map, const node *item, const char *const *keys, rb_error *error) {
    if (g_strv_contains(keys, item->key)) {
        return RB_OK;
    }
    for (const char *const *key = keys; *key; key++) {
        if (g_ascii_strcasecmp(*key, item->key) == 0) {
            const node *used = node_get(map, *key);
            return used == item ? RB_OK
                                : node_fail(item, error, "the key '%s' repeats '%s' of line %zu; keep one",
                                            item->key, used->key, used->line);
        }
    }
    rb_fail_unknown(error, "key", item->key, keys);
    return node_blame(item, error);
}

rb_status node_check_keys(const node *map, const char *const *keys, rb_error *error) {
    if (map->kind != NODE_MAP) {
        g_autofree char *list = g_strjoinv(", ", (char **)keys);
        g_autofree char *found = map->text ? g_strdup_printf("'%.60s'", map->text) : g_strdup("a list");
        return node_fail(map, error, "expected 'key: value' pairs, but found %s (keys: %s)", found, list);
    }
    for (size_t i = 0; i < map->count; i++) {
        if (check_key(map, map->items[i], keys, error)) {
            return error->status;
        }
    }
    return RB_OK;
}

/* Where one step of a dotted path leads. A missing key is added, with a null. */
static node **follow(node *parent, const char *step, const char *source, rb_error *error) {
    guint64 index = 0;
    if (parent->kind == NODE_LIST) {
        if (g_ascii_string_to_unsigned(step, 10, 0, G_MAXSIZE, &index, NULL) && index < parent->count) {
            return &parent->items[index];
        }
        rb_fail(error, RB_BAD_INPUT, "%s: '%s' is no position in a list of %zu; positions count from 0",
                source, step, parent->count);
        return NULL;
    }
    if (!*step || (parent->text && *parent->text)) {
        rb_fail(error, RB_BAD_INPUT, "%s: '%s' cannot be set: %s", source, step,
                *step ? "it would lie inside a single value" : "a key needs a name");
        return NULL;
    }
    parent->kind = NODE_MAP;
    g_clear_pointer(&parent->text, g_free);
    if (!slot_of_key(parent, step)) {
        node_add(parent, step, node_new(NODE_TEXT, ""))->source = source;
    }
    return slot_of_key(parent, step);
}

static void forget_lines(node *root) {
    root->line = 0;
    for (size_t i = 0; i < root->count; i++) {
        forget_lines(root->items[i]);
    }
}

rb_status document_set(node *root, const char *assignment, rb_error *error) {
    g_autofree char *option = g_strdup_printf("--set %.200s", assignment);
    const char *source = g_intern_string(option), *equals = strchr(assignment, '=');
    if (!equals || equals == assignment) {
        return rb_fail(error, RB_BAD_INPUT, "%s: expected KEY=VALUE, as in problems.0.data=my.svm", source);
    }
    g_autofree char *path = g_strndup(assignment, equals - assignment);
    g_auto(GStrv) steps = g_strsplit(path, ".", -1);
    if (g_strv_length(steps) > DOCUMENT_MAX_DEPTH) {
        return rb_fail(error, RB_BAD_INPUT, "%s: nested past the limit of %d levels", source,
                       DOCUMENT_MAX_DEPTH);
    }
    const char *text = equals[1] ? equals + 1 : "~";
    g_autoptr(node) value = document_parse(text, strlen(text), source, error);
    node **slot = value ? &root : NULL;
    for (char **step = steps; *step && slot; step++) {
        slot = follow(*slot, g_strstrip(*step), source, error);
    }
    if (!slot) {
        return error->status;
    }
    forget_lines(value);
    value->key = g_steal_pointer(&(*slot)->key);
    document_free(*slot);
    *slot = g_steal_pointer(&value);
    return RB_OK;
}
