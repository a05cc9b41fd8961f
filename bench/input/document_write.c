/* From a tree to YAML text. */
#include "input/events.h"

static int append(void *out, unsigned char *bytes, size_t count) {
    g_string_append_len(out, (const char *)bytes, (gssize)count);
    return 1;
}

static void write_text(yaml_emitter_t *emitter, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    bool quoted = is_null(valid) || is_cut_formula(valid) || strcmp(valid, "<<") == 0 || strchr(valid, '\n');
    yaml_event_t event;
    yaml_scalar_event_initialize(&event, NULL, NULL, (yaml_char_t *)valid, -1, 1, 1,
                                 quoted ? YAML_DOUBLE_QUOTED_SCALAR_STYLE : YAML_ANY_SCALAR_STYLE);
    yaml_emitter_emit(emitter, &event);
}

static yaml_sequence_style_t list_style(const node *list) {
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i]->kind != NODE_TEXT) {
            return YAML_BLOCK_SEQUENCE_STYLE;
        }
    }
    return YAML_FLOW_SEQUENCE_STYLE;
}

static void write_node(yaml_emitter_t *emitter, const node *value) {
    if (value->kind == NODE_TEXT) {
        write_text(emitter, value->text);
        return;
    }
    yaml_event_t start, end;
    if (value->kind == NODE_LIST) {
        yaml_sequence_start_event_initialize(&start, NULL, NULL, 1, list_style(value));
        yaml_sequence_end_event_initialize(&end);
    } else {
        yaml_mapping_start_event_initialize(&start, NULL, NULL, 1, YAML_BLOCK_MAPPING_STYLE);
        yaml_mapping_end_event_initialize(&end);
    }
    yaml_emitter_emit(emitter, &start);
    for (size_t i = 0; i < value->count; i++) {
        if (value->kind == NODE_MAP) {
            write_text(emitter, value->items[i]->key);
        }
        write_node(emitter, value->items[i]);
    }
    yaml_emitter_emit(emitter, &end);
}

void document_write(const node *root, GString *out) {
    yaml_emitter_t emitter;
    yaml_event_t event;
    yaml_emitter_initialize(&emitter);
    yaml_emitter_set_output(&emitter, append, out);
    yaml_emitter_set_unicode(&emitter, 1);
    yaml_emitter_set_width(&emitter, -1);
    yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING);
    yaml_emitter_emit(&emitter, &event);
    yaml_document_start_event_initialize(&event, NULL, NULL, NULL, 1);
    yaml_emitter_emit(&emitter, &event);
    write_node(&emitter, root);
    yaml_document_end_event_initialize(&event, 1);
    yaml_emitter_emit(&emitter, &event);
    yaml_emitter_flush(&emitter);
    yaml_emitter_delete(&emitter);
}
