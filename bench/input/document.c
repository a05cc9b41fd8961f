/* From YAML text to a tree, in two passes: the first keeps the limits, so the second can trust aliases. */
#include <errno.h>
#include <stdio.h>

#include "input/events.h"
#include "results/terminal.h"

typedef struct builder {
    events *in;
    GHashTable *anchors;
    GPtrArray *scraps; /* keys and merged maps: not in the tree, but an alias may still need them */
} builder;

static node *build(builder *work, bool in_flow);

static bool is_plain(const yaml_event_t *event) {
    return event->type == YAML_SCALAR_EVENT && event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
}

static node *build_text(events *in, bool in_flow) {
    const char *text = (const char *)in->event.data.scalar.value;
    const char *tag = (const char *)in->event.data.scalar.tag;
    bool plain = is_plain(&in->event);
    if (strlen(text) != in->event.data.scalar.length) {
        events_fail(in, "text cannot hold the character \\0; put text with backslashes in single quotes");
    } else if (tag && !g_str_has_prefix(tag, "tag:yaml.org,2002:")) {
        events_fail(in, "YAML takes '%.60s' for a tag; quote text that starts with !", tag);
    } else if (plain && in_flow && is_cut_formula(text)) {
        events_fail(in,
                    "'%.60s' lacks its ')': inside {...} and [...] a comma ends the value, so put the "
                    "formula in quotes, as in \"min(1, T)\"",
                    text);
    } else {
        return node_new(NODE_TEXT, plain && !tag && is_null(text) ? "" : text);
    }
    return NULL;
}

static bool is_digits(const char *text) {
    return text && *text && !text[strspn(text, "0123456789")];
}

/* In [0,01] or [1,000] the comma is surely part of a number. In [0,5, 1,9] it may be, as only some of
 * the commas have a space after them. */
static bool check_commas(const node *list, size_t glued, bool spaced, rb_error *error) {
    for (size_t i = 1; glued && i < list->count; i++) {
        const char *before = list->items[i - 1]->text, *text = list->items[i]->text;
        if (before && is_digits(text) && text[0] == '0' && text[1]) {
            return !node_fail(
                list->items[i], error,
                "in a list '%.60s,%.60s' is two values; write a number with a decimal point and no commas",
                before, text);
        }
    }
    if (glued && spaced) {
        const node *item = list->items[glued];
        note("%s:%zu: '%s,%s' is read as two values; for one, write a decimal point", item->source,
             item->line, list->items[glued - 1]->text, item->text);
    }
    return true;
}

static bool build_list(builder *work, node *list, bool in_flow) {
    const yaml_event_t *event = &work->in->event;
    size_t last_end = 0, glued = 0; /* an item of digits that only a comma parts from the digits before */
    bool spaced = false;
    while (events_next(work->in) && event->type != YAML_SEQUENCE_END_EVENT) {
        bool close = is_plain(event) && event->start_mark.index == last_end + 1;
        node *item = build(work, in_flow);
        if (!item) {
            return false;
        }
        const char *before = list->count ? list->items[list->count - 1]->text : NULL;
        if (close && before && is_digits(before + (*before == '-')) && is_digits(item->text)) {
            glued = list->count;
        }
        spaced |= list->count && !close;
        last_end = event->end_mark.index;
        node_add(list, NULL, item);
    }
    return event->type == YAML_SEQUENCE_END_EVENT && check_commas(list, glued, spaced, work->in->error);
}

/* The map's own keys win over merged ones, and an earlier merged map over a later one. */
static bool merge(node *map, GHashTable *present, const node *from, rb_error *error) {
    for (size_t i = 0; i < (from->kind == NODE_LIST ? from->count : 1); i++) {
        const node *part = from->kind == NODE_LIST ? from->items[i] : from;
        if (part->kind != NODE_MAP) {
            return !node_fail(from, error, "'<<' merges a map or a list of maps, as in '<<: *common'");
        }
        for (size_t j = 0; j < part->count; j++) {
            if (!g_hash_table_contains(present, part->items[j]->key)) {
                node *item = node_add(map, part->items[j]->key, node_copy(part->items[j]));
                g_hash_table_insert(present, item->key, item);
            }
        }
    }
    return true;
}

static node *build_scrap(builder *work, bool in_flow) {
    node *scrap = build(work, in_flow);
    g_ptr_array_add(work->scraps, scrap);
    return scrap;
}

static bool add_entry(builder *work, node *map, GHashTable *present, const node *key, bool in_flow) {
    rb_error *error = work->in->error;
    if (key->kind != NODE_TEXT) {
        return !node_fail(key, error, "a key must be a name, not a list or a map");
    }
    const node *earlier = g_hash_table_lookup(present, key->text);
    if (earlier) {
        return !node_fail(key, error, "duplicate key '%.60s' on lines %zu and %zu; keep one", key->text,
                          earlier->line, key->line);
    }
    bool no_value = is_plain(&work->in->event) && work->in->event.data.scalar.length == 0;
    if (in_flow && no_value && g_ascii_isdigit(key->text[0])) {
        return !node_fail(key, error,
                          "a comma before '%.60s' ends the value; write decimals with a point and lists in "
                          "[...], and put other text with commas in quotes",
                          key->text);
    }
    node *value = build(work, in_flow);
    if (value) {
        value->line = key->line;
        node_add(map, key->text, value);
        g_hash_table_insert(present, value->key, value);
    }
    return value != NULL;
}

static bool build_map(builder *work, node *map, bool in_flow) {
    events *in = work->in;
    g_autoptr(GHashTable) present = g_hash_table_new(g_str_hash, g_str_equal);
    const node *merged = NULL;
    while (events_next(in) && in->event.type != YAML_MAPPING_END_EVENT) {
        bool merges = is_plain(&in->event) && strcmp((char *)in->event.data.scalar.value, "<<") == 0;
        if (merges && merged) {
            return events_fail(in, "duplicate key '<<' on lines %zu and %zu; write '<<: [*one, *other]'",
                               merged->line, events_line(in));
        }
        const node *key = build_scrap(work, in_flow);
        if (!key || !events_next(in)) {
            return false;
        }
        if (merges) {
            merged = build_scrap(work, in_flow);
        }
        if (merges ? !merged : !add_entry(work, map, present, key, in_flow)) {
            return false;
        }
    }
    return in->event.type == YAML_MAPPING_END_EVENT && (!merged || merge(map, present, merged, in->error));
}

static node *build_collection(builder *work) {
    const yaml_event_t *event = &work->in->event;
    bool list = event->type == YAML_SEQUENCE_START_EVENT;
    g_autoptr(node) made = node_new(list ? NODE_LIST : NODE_MAP, NULL);
    bool done = list ? build_list(work, made, event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE)
                     : build_map(work, made, event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE);
    return done ? g_steal_pointer(&made) : NULL;
}

static node *build(builder *work, bool in_flow) {
    const yaml_event_t *event = &work->in->event;
    size_t line = events_line(work->in);
    g_autofree char *anchor = g_strdup(events_anchor(work->in));
    node *made = NULL;
    if (event->type == YAML_ALIAS_EVENT) {
        made = node_copy(g_hash_table_lookup(work->anchors, event->data.alias.anchor));
        g_clear_pointer(&made->key, g_free);
    } else {
        made = event->type == YAML_SCALAR_EVENT ? build_text(work->in, in_flow) : build_collection(work);
    }
    if (made) {
        made->source = work->in->source;
        made->line = line;
    }
    if (made && anchor) {
        g_hash_table_insert(work->anchors, g_steal_pointer(&anchor), made);
    }
    return made;
}

/* An empty document, as after a closing "---", does not count. */
static node *build_only_document(builder *work) {
    events *in = work->in;
    g_autoptr(node) root = NULL;
    while (events_next(in) && in->event.type != YAML_STREAM_END_EVENT) {
        if (in->event.type != YAML_DOCUMENT_START_EVENT) {
            continue;
        }
        if (!events_next(in)) {
            return NULL;
        }
        if (is_plain(&in->event) && in->event.data.scalar.length == 0 && !events_anchor(in)) {
            continue;
        }
        if (root) {
            events_fail(in, "a second YAML document starts here; remove the '---' above, or split the file");
            return NULL;
        }
        root = build(work, false);
        if (!root) {
            return NULL;
        }
    }
    if (!root && in->event.type == YAML_STREAM_END_EVENT) {
        rb_fail(in->error, RB_BAD_INPUT, "%s:1: it is empty, or holds only comments", in->source);
    }
    return in->event.type == YAML_STREAM_END_EVENT ? g_steal_pointer(&root) : NULL;
}

node *document_parse(const char *text, size_t length, const char *source, rb_error *error) {
    if (length > DOCUMENT_MAX_BYTES) {
        rb_fail(error, RB_BAD_INPUT, "%s: larger than the limit of 16 MB (%d bytes) for a config", source,
                DOCUMENT_MAX_BYTES);
        return NULL;
    }
    g_auto(events) first, second;
    events_start(&first, text, length, source, error);
    events_start(&second, text, length, source, error);
    g_autoptr(GHashTable) anchors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) scraps = g_ptr_array_new_with_free_func((GDestroyNotify)document_free);
    return events_check(&first) ? build_only_document(&(builder){&second, anchors, scraps}) : NULL;
}

node *document_read(const char *path, rb_error *error) {
    g_autofree char *text = g_malloc(DOCUMENT_MAX_BYTES + 1); /* only the pages that are filled cost memory */
    FILE *file = fopen(path, "rb");
    size_t length = file ? fread(text, 1, DOCUMENT_MAX_BYTES + 1, file) : 0;
    int cause = !file || ferror(file) ? errno : 0;
    if (file) {
        fclose(file);
    }
    if (cause) {
        rb_fail(error, RB_BAD_INPUT, "%s: %s", path,
                cause == EISDIR ? "this is a folder, not a file" : g_strerror(cause));
        return NULL;
    }
    return document_parse(text, length, path, error);
}
