#include "results/terminal.h"

#include <math.h>
#include <stdio.h>

struct sheet {
    size_t columns;
    GPtrArray *cells;
};

static char *printable(const char *text) {
    char *copy = g_utf8_make_valid(text, -1);
    for (char *c = copy; *c; c++) {
        *c = g_ascii_iscntrl(*c) ? ' ' : *c;
    }
    return copy;
}

void show_message(const char *kind, const char *text) {
    g_autofree char *shown = printable(text);
    fprintf(stderr, "ratebench: %s: %s\n", kind, shown);
}

void note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    show_message("note", text);
}

sheet *sheet_new(const char *header) {
    sheet *rows = g_new(sheet, 1);
    g_auto(GStrv) names = g_strsplit(header, ",", -1);
    *rows = (sheet){g_strv_length(names), g_ptr_array_new_with_free_func(g_free)};
    for (char **name = names; *name; name++) {
        sheet_add(rows, "%s", *name);
    }
    return rows;
}

void sheet_add(sheet *rows, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(rows->cells, printable(text));
}

void sheet_number(sheet *rows, double value, int digits) {
    if (isnan(value)) {
        sheet_add(rows, "%s", "");
    } else {
        sheet_add(rows, "%.*g", digits, value);
    }
}

static size_t screen_width(const char *text) {
    size_t width = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar letter = g_utf8_get_char(text);
        width += g_unichar_iszerowidth(letter) ? 0 : 1 + g_unichar_iswide(letter);
    }
    return width;
}

void sheet_print(const sheet *rows) {
    char **cells = (char **)rows->cells->pdata;
    g_autofree size_t *widths = g_new0(size_t, rows->columns);
    for (size_t i = rows->columns; i < rows->cells->len; i++) {
        size_t column = i % rows->columns;
        if (*cells[i]) {
            widths[column] = MAX(widths[column], MAX(screen_width(cells[i]), screen_width(cells[column])));
        }
    }
    g_autoptr(GString) line = g_string_new(NULL);
    for (size_t i = 0; i < rows->cells->len; i++) {
        size_t column = i % rows->columns;
        if (widths[column]) {
            g_string_append_printf(line, "%s%*s", cells[i],
                                   (int)(widths[column] - screen_width(cells[i]) + 2), "");
        }
        if (column == rows->columns - 1) {
            puts(g_strchomp(line->str));
            g_string_truncate(line, 0);
        }
    }
}

void sheet_free(sheet *rows) {
    g_ptr_array_unref(rows->cells);
    g_free(rows);
}
