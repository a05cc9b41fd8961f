/* A line without quoted cells is cut at its separators, several times faster than libcsv, which reads
 * the others. */
#include "input/record.h"

#include <csv.h>

#include "input/number.h"

enum { LONGEST_QUOTED = 32 << 20 }; /* so that one stray quote does not draw a whole file into memory */

typedef struct splitter {
    record *row;
    char separator;
    bool exact, ended, exhausted;
    size_t filled;
} splitter;

void record_clear(record *row) {
    g_free(row->text);
    g_free(row->starts);
    *row = (record){0};
}

static bool reserve(splitter *work, size_t bytes, size_t cells) {
    record *row = work->row;
    if (work->exhausted) {
        return false;
    }
    if (bytes > row->text_room) {
        char *text = g_try_realloc(row->text, 2 * bytes);
        row->text = text ? text : row->text;
        row->text_room = text ? 2 * bytes : row->text_room;
    }
    if (cells > row->starts_room) {
        size_t *starts = g_try_renew(size_t, row->starts, 2 * cells);
        row->starts = starts ? starts : row->starts;
        row->starts_room = starts ? 2 * cells : row->starts_room;
    }
    work->exhausted |= bytes > row->text_room || cells > row->starts_room;
    return !work->exhausted;
}

/* Blanks, and the no-break space that comes with text pasted from a page. */
static void trim(char **start, char **end) {
    while (*start < *end && (is_blank(**start) || (**start == '\xC2' && (*start)[1] == '\xA0'))) {
        *start += is_blank(**start) ? 1 : 2;
    }
    while (*start < *end &&
           (is_blank((*end)[-1]) || ((*end)[-1] == '\xA0' && *end - *start > 1 && (*end)[-2] == '\xC2'))) {
        *end -= is_blank((*end)[-1]) ? 1 : 2;
    }
}

static inline void add_cell(splitter *work, char *start, char *end) {
    record *row = work->row;
    if (row->count == row->starts_room && !reserve(work, 0, row->count + 1)) {
        return;
    }
    if (!work->exact && start < end && ((signed char)*start <= ' ' || (signed char)end[-1] <= ' ')) {
        trim(&start, &end);
    }
    *end = '\0';
    row->starts[row->count++] = start - row->text;
    row->used = start < end ? row->count : row->used;
}

/* False where a cell starts with a quote. */
static bool split_plain(splitter *work, char *at, const char *end) {
    bool runs = work->separator == ' ';
    while (at <= end && !work->exhausted) {
        const char *first = after_blanks(work->separator == '\t' && *at == '\t' ? "" : at);
        if (*first == '"') {
            return false;
        }
        at += runs ? first - at : 0;
        char *stop = runs ? at + strcspn(at, " \t") : strchrnul(at, work->separator);
        if (!runs || stop > at) {
            add_cell(work, at, stop);
        }
        at = stop + 1;
    }
    return true;
}

static void take_cell(void *text, size_t length, void *state) {
    splitter *work = state;
    if ((text || work->separator != ' ') && reserve(work, work->filled + length + 1, 0)) {
        char *start = work->row->text + work->filled;
        memcpy(start, text ? text : "", length);
        start[length] = '\0';
        work->filled += length + 1;
        add_cell(work, start, start + length);
    }
}

static void take_end(int terminator, void *state) {
    (void)terminator;
    ((splitter *)state)->ended = true;
}

static int is_never_space(unsigned char c) {
    (void)c;
    return 0;
}

static bool feed(struct csv_parser *parser, splitter *work, const text_line *part) {
    size_t length = part->length + part->ending;
    g_autofree char *spaced = work->separator == ' ' ? g_strndup(part->text, length) : NULL;
    const char *text = spaced ? g_strdelimit(spaced, "\t", ' ') : part->text;
    return csv_parse(parser, text, length, take_cell, take_end, work) == length;
}

static bool split_quoted(splitter *work, lines *in, text_line part, rb_error *error) {
    record *row = work->row;
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_EMPTY_IS_NULL);
    csv_set_delim(&parser, work->separator);
    csv_set_blk_size(&parser, MAX(part.length + 8, 512));
    csv_set_space_func(&parser, work->exact ? is_never_space : NULL);
    row->count = row->used = 0;
    row->quoted = true;
    row->starts_quoted = *after_blanks(part.text) == '"';
    rb_error reading;
    reading.status = RB_OK;
    bool sound = feed(&parser, work, &part);
    for (size_t taken = 0; sound && !work->ended && !row->comment && taken < LONGEST_QUOTED &&
                           lines_next(in, &part, &reading);) {
        taken += part.length + part.ending;
        csv_set_blk_size(&parser, taken + 512);
        sound = feed(&parser, work, &part);
    }
    if (!sound || csv_fini(&parser, take_cell, take_end, work)) {
        row->broken = true;
        row->count = row->used = 0;
    }
    csv_free(&parser);
    if (reading.status) {
        *error = reading;
    }
    return !reading.status;
}

/* The length without a comment such as " # why" after a number. Elsewhere '#' is text, as in "run #3". */
static size_t without_comment(const text_line *whole, char separator) {
    const char *hash = memchr(whole->text, '#', whole->length), *end = hash;
    if (!hash || !is_blank(hash[1]) || memchr(whole->text, '"', hash - whole->text)) {
        return whole->length;
    }
    while (end > whole->text && is_blank(end[-1]) && (end[-1] != separator || separator == ' ')) {
        end--;
    }
    const char *start = end;
    while (start > whole->text && start[-1] != separator) {
        start--;
    }
    double value = 0;
    start = after_blanks(start);
    bool number = number_scan(start, '.', &value) == end || number_scan(start, ',', &value) == end;
    return number && end < hash ? (size_t)(end - whole->text) : whole->length;
}

/* Such as #N/A, #DIV/0! and #NAME?, which start no comment. */
static bool is_spreadsheet_error(const char *text) {
    size_t length = strspn(text + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
    return g_str_has_prefix(text, "#N/A") ||
           (length >= 3 && (text[length + 1] == '!' || text[length + 1] == '?'));
}

static void find_content(record *row, text_line *whole, char separator) {
    const char *start = after_byte_order_mark(whole->text), *first = after_blanks(start);
    row->comment = *first == '#' && !is_spreadsheet_error(first);
    start = row->comment ? first + strspn(first, "# ") : start;
    whole->length -= start - whole->text;
    whole->text = start;
    size_t length = without_comment(whole, separator);
    whole->ending = length < whole->length ? 0 : whole->ending;
    whole->length = length;
}

bool record_read(record *row, lines *in, char separator, bool exact, rb_error *error) {
    text_line whole;
    if (!lines_next(in, &whole, error)) {
        return false;
    }
    row->line = whole.number;
    row->count = row->used = 0;
    row->comment = row->broken = row->quoted = row->starts_quoted = false;
    if (!exact) {
        find_content(row, &whole, separator);
    }
    splitter work = {row, separator, exact};
    if (reserve(&work, whole.length + 1, 0)) {
        char *end = mempcpy(row->text, whole.text, whole.length);
        *end = '\0';
        if (!split_plain(&work, row->text, end) && !split_quoted(&work, in, whole, error)) {
            return false;
        }
    }
    return !work.exhausted ||
           !rb_fail(error, RB_FAILURE, "%s:%zu: out of memory: up to %zu MB are needed for the row",
                    lines_path(in), row->line, 1 + whole.length / 1000000 * (2 + 2 * sizeof(size_t)));
}
