/* The lines of a text file, which may be compressed or a pipe. They end in LF, CRLF or CR. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include <ratebench/error.h>

typedef struct lines lines;

/* Valid until the next line is read. A line break, or else a zero byte, follows the text. */
typedef struct text_line {
    const char *text;
    size_t length, ending; /* the bytes of the text, and of its line break */
    size_t number;         /* from 1 */
} text_line;

lines *lines_open(const char *path, rb_error *error);
void lines_free(lines *in);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lines, lines_free)

/* False at the end, and on an error, which sets error->status. */
bool lines_next(lines *in, text_line *next, rb_error *error);
/* Goes back to the first line. All that was read is kept for this, until `again` is false. */
void lines_rewind(lines *in, bool again);

const char *lines_path(const lines *in);
/* Fails as bad input at a line of the file, and returns false. */
bool lines_fail(const lines *in, size_t number, rb_error *error, const char *format, ...) G_GNUC_PRINTF(4, 5);

/* Whether it is certain that more than `limit` lines from line `first` on are neither blank nor comments.
 * It reads the file a second time in constant memory, so a pipe gives false. */
bool lines_exceed(const lines *in, size_t first, size_t limit);

/* The text after a UTF-8 byte-order mark, if there is one. */
static inline const char *after_byte_order_mark(const char *text) {
    return text[0] == '\xEF' && text[1] == '\xBB' && text[2] == '\xBF' ? text + 3 : text;
}

static inline bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

static inline const char *after_blanks(const char *text) {
    while (is_blank(*text)) {
        text++;
    }
    return text;
}
