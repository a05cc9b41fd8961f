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

void csv_number(GString *row, double value) {
    char text[NUMBER_TEXT] = "";
    if (!isnan(value)) {
        strfromd(text, sizeof text, "%.17g", value);
    }
    csv_plain(row, text);
}

const char *short_number(double value, char text[NUMBER_TEXT]) {
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    text[0] = '\0';
    for (size_t i = 0; i < G_N_ELEMENTS(formats) && !isnan(value); i++) {
        strfromd(text, NUMBER_TEXT, formats[i], value);
        if (strtod(text, NULL) == value) {
            break;
        }
    }
    return text;
}

void csv_short(GString *row, double value) {
    char text[NUMBER_TEXT];
    csv_plain(row, short_number(value, text));
}

void csv_count(GString *row, uint64_t value) {
    char text[NUMBER_TEXT];
    g_snprintf(text, sizeof text, "%" G_GUINT64_FORMAT, value);
    csv_plain(row, text);
}

void csv_end(GString *row) {
    row->str[row->len - 1] = '\n';
}
