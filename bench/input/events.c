#include "input/events.h"

/* What a node amounts to once its aliases are expanded. */
typedef struct extent {
    size_t bytes, depth;
    bool closed;
} extent;

void events_start(events *in, const char *text, size_t length, const char *source, rb_error *error) {
    *in = (events){.text = text, .length = length, .source = g_intern_string(source), .error = error};
    yaml_parser_initialize(&in->parser);
    yaml_parser_set_input_string(&in->parser, (const unsigned char *)text, length);
}

void events_end(events *in) {
    yaml_event_delete(&in->event);
    yaml_parser_delete(&in->parser);
}

size_t events_line(const events *in) {
    return in->event.start_mark.line + 1;
}

const char *events_anchor(const events *in) {
    switch (in->event.type) {
    case YAML_SCALAR_EVENT:
        return (const char *)in->event.data.scalar.anchor;
    case YAML_SEQUENCE_START_EVENT:
        return (const char *)in->event.data.sequence_start.anchor;
    case YAML_MAPPING_START_EVENT:
        return (const char *)in->event.data.mapping_start.anchor;
    default:
        return NULL;
    }
}

bool events_fail(events *in, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    rb_fail(in->error, RB_BAD_INPUT, "%s:%zu: %s", in->source, events_line(in), message);
    return false;
}

static const char *advice_on(const char *problem) {
    static const char *const advice[][2] = {
        {"cannot start any token", "indent with spaces, not tabs, and quote text that starts with @, % or `"},
        {"tab character", "indent with spaces, not tabs"},
        {"mapping values", "check the indentation, and quote text that contains ': '"},
        {"expected ':'", "write 'key: value', with a space after the colon"},
        {"expected ','", "close the bracket, and quote text that contains brackets, ':' or '?'"},
        {"escape", "put text with backslashes in single quotes"},
        {"hexdecimal", "put text with backslashes in single quotes"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(advice); i++) {
        if (strstr(problem, advice[i][0])) {
            return advice[i][1];
        }
    }
    return "check the indentation, brackets and quotes";
}

/* YAML takes a no-break space for a letter, and nobody can see why. */
static bool has_no_break_space(const events *in, size_t first_line, size_t last_line) {
    size_t line = 0;
    for (size_t i = 0; i + 1 < in->length && line <= last_line; i++) {
        if (line >= first_line && in->text[i] == '\xC2' && in->text[i + 1] == '\xA0') {
            return true;
        }
        line += in->text[i] == '\n';
    }
    return false;
}

static void report_problem(const events *in) {
    const yaml_parser_t *parser = &in->parser;
    if (parser->error == YAML_MEMORY_ERROR) {
        rb_fail(in->error, RB_FAILURE, "%s: out of memory", in->source);
    } else if (parser->error == YAML_READER_ERROR) {
        size_t line = 1;
        for (size_t i = 0; i < MIN(parser->problem_offset, in->length); i++) {
            line += in->text[i] == '\n';
        }
        rb_fail(in->error, RB_BAD_INPUT, "%s:%zu: %s; save the file as plain UTF-8 text", in->source, line,
                parser->problem);
    } else {
        size_t line = parser->problem_mark.line;
        const char *advice = has_no_break_space(in, line ? line - 1 : 0, line)
                                 ? "replace the no-break spaces on this line or the one above with plain ones"
                                 : advice_on(parser->problem);
        g_autofree char *context = parser->context ? g_strdup_printf(" %s from line %zu", parser->context,
                                                                     parser->context_mark.line + 1)
                                                   : g_strdup("");
        rb_fail(in->error, RB_BAD_INPUT, "%s:%zu: bad YAML in column %zu: %s%s; %s", in->source, line + 1,
                parser->problem_mark.column + 1, parser->problem, context, advice);
    }
}

bool events_next(events *in) {
    yaml_event_delete(&in->event);
    if (!yaml_parser_parse(&in->parser, &in->event)) {
        report_problem(in);
        return false;
    }
    return true;
}

bool is_null(const char *text) {
    return g_strv_contains((const char *const[]){"", "~", "null", "Null", "NULL", NULL}, text);
}

bool is_cut_formula(const char *text) {
    long open = 0;
    for (; *text; text++) {
        open += (*text == '(') - (*text == ')');
    }
    return open > 0;
}

typedef struct survey {
    events *in;
    GHashTable *anchors;
    size_t aliased; /* the bytes that all aliases so far stand for */
} survey;

static bool measure_alias(survey *seen, extent *size) {
    const char *name = (const char *)seen->in->event.data.alias.anchor;
    const extent *target = g_hash_table_lookup(seen->anchors, name);
    if (!target) {
        return events_fail(seen->in, "the alias *%.60s has no anchor above it; quote text that starts with *",
                           name);
    }
    if (!target->closed) {
        return events_fail(seen->in, "the alias *%.60s lies inside its own anchor; move it out", name);
    }
    *size = *target;
    seen->aliased += size->bytes;
    return seen->aliased <= DOCUMENT_MAX_BYTES ||
           events_fail(seen->in, "aliases expand past the limit of 16 MB; use fewer of them");
}

static bool measure(survey *seen, size_t level, extent *size);

static bool measure_items(survey *seen, size_t level, extent *size) {
    while (events_next(seen->in)) {
        yaml_event_type_t type = seen->in->event.type;
        if (type == YAML_SEQUENCE_END_EVENT || type == YAML_MAPPING_END_EVENT) {
            return true;
        }
        extent item = {0};
        if (!measure(seen, level + 1, &item)) {
            return false;
        }
        size->bytes += item.bytes;
        size->depth = MAX(size->depth, item.depth + 1);
    }
    return false;
}

/* `level` lists and maps lie round the node. A node counts as its text and one byte more. */
static bool measure(survey *seen, size_t level, extent *size) {
    const yaml_event_t *event = &seen->in->event;
    bool scalar = event->type == YAML_SCALAR_EVENT, alias = event->type == YAML_ALIAS_EVENT;
    *size = scalar ? (extent){event->data.scalar.length + 1, 0, true} : (extent){1, 1, true};
    if (alias && !measure_alias(seen, size)) {
        return false;
    }
    if (level + size->depth > DOCUMENT_MAX_DEPTH) {
        return events_fail(seen->in, "lists and maps are nested past the limit of %d levels",
                           DOCUMENT_MAX_DEPTH);
    }
    g_autofree char *anchor = g_strdup(events_anchor(seen->in));
    if (anchor) {
        g_hash_table_insert(seen->anchors, g_strdup(anchor), g_new0(extent, 1));
    }
    if (!scalar && !alias && !measure_items(seen, level, size)) {
        return false;
    }
    if (anchor) {
        *(extent *)g_hash_table_lookup(seen->anchors, anchor) = *size;
    }
    return true;
}

bool events_check(events *in) {
    g_autoptr(GHashTable) anchors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    survey seen = {in, anchors, 0};
    while (events_next(in)) {
        extent size = {0};
        if (in->event.type == YAML_STREAM_END_EVENT) {
            return true;
        }
        if (in->event.type == YAML_DOCUMENT_START_EVENT && !(events_next(in) && measure(&seen, 0, &size))) {
            return false;
        }
    }
    return false;
}
