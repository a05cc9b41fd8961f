/* libyaml's events, with errors in our words. Private to the document reader. */
#pragma once

#include <yaml.h>

#include "input/document.h"

typedef struct events {
    yaml_parser_t parser;
    yaml_event_t event;
    const char *text, *source;
    size_t length;
    rb_error *error;
} events;

void events_start(events *in, const char *text, size_t length, const char *source, rb_error *error);
void events_end(events *in);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(events, events_end)

bool events_next(events *in);
/* Of the current event: its line from 1, and the anchor that it defines or NULL. */
size_t events_line(const events *in);
const char *events_anchor(const events *in);
/* Fails as bad input at the current event, and returns false. */
bool events_fail(events *in, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Goes through all events and builds nothing. It refuses bad syntax, aliases that lead nowhere, and a
 * depth or size past the limits once aliases are expanded. */
bool events_check(events *in);

/* Whether YAML reads this unquoted text as a null. */
bool is_null(const char *text);
/* Whether the text opens more parentheses than it closes, as a formula cut at a comma does. */
bool is_cut_formula(const char *text);
