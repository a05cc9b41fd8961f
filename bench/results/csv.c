#include "results/csv.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

static bool acts_as_formula(const char *text) {
    char *end = NULL;
    bool negative_number = text[0] == '-' && isfinite(strtod(text, &end)) && *end == '\0';
    return text[0] && strchr("=+-@\t\r'", text[0]) && !negative_number;
}

void csv_text(GString *row, const char *text) {
    text = text ? text : "";
    bool quoted = strpbrk(text, ",\"\r\n") || text[0] == ' ' || g_str_has_suffix(text, " ");
    g_string_append(row, quoted ? "\"" : "");
    g_string_append(row, acts_as_formula(text) ? "'" : "");
    for (; *text; text++) {
        if (*text == '"') {
            g_string_append_c(row, '"');
        }
        g_string_append_c(row, *text);
    }
    g_string_append(row, quoted ? "\"," : ",");
}

void csv_plain(GString *row, const char *cells) {
    g_string_append(row, cells);
    g_string_append_c(row, ',');
}

/* std::to_chars, which muParser brings in with libstdc++. It finds the shortest text that reads back exactly,
 * several times faster than printf finds a longer one, and the C library has no equal. */
struct text_end {
    char *end;
    int error;
};
enum { FIXED = 2, GENERAL = 3 };
struct text_end to_chars(char *first, char *last, double value,
                         int format) __asm__("_ZSt8to_charsPcS_dSt12chars_format");

/* A table repeats many of its numbers, so the last ones are remembered. */
static size_t write_number(double value, char text[NUMBER_TEXT]) {
    enum { PLACE_BITS = 10 };
    static _Thread_local struct spelling {
        uint64_t bits;
        size_t length;
        char text[NUMBER_TEXT];
    } recent[1 << PLACE_BITS];
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    struct spelling *known = &recent[bits * 0x9E3779B97F4A7C15 >> (64 - PLACE_BITS)];
    if (isnan(value)) {
        return 0;
    }
    if (known->bits != bits || !known->length) {
        bool whole = fabs(value) < 1e15 && value == (double)(int64_t)value;
        char *end = to_chars(known->text, known->text + NUMBER_TEXT - 1, value, whole ? FIXED : GENERAL).end;
        known->bits = bits;
        known->length = end - known->text;
    }
    memcpy(text, known->text, NUMBER_TEXT);
    return known->length;
}

const char *short_number(double value, char text[NUMBER_TEXT]) {
    text[write_number(value, text)] = '\0';
    return text;
}

void csv_number(GString *row, double value) {
    size_t start = row->len;
    if (row->allocated_len <= start + NUMBER_TEXT) {
        g_string_set_size(row, start + NUMBER_TEXT);
    }
    row->len = start + write_number(value, row->str + start) + 1;
    memcpy(row->str + row->len - 1, ",", 2);
}

void csv_count(GString *row, uint64_t value) {
    csv_number(row, (double)value);
}

void csv_end(GString *row) {
    row->str[row->len - 1] = '\n';
}
