/* Which decimal mark each column uses. A cell such as 0,5 shows it; one such as 1,234 does not. */
#include "input/layout.h"
#include "input/number.h"

typedef struct doubt {
    const char *text;
    size_t line;
} doubt;

/* The mark that most cells of the column show, or 0. Then `open` gets a cell that reads both ways, if
 * there is one, and rather one with a comma. */
static char vote(const record *const *rows, size_t count, size_t column, doubt *open) {
    size_t points = 0, commas = 0;
    doubt found = *open;
    for (size_t i = 0; i < count; i++) {
        const char *text = column < rows[i]->used ? record_cell(rows[i], column) : "", *mark = text;
        while (*mark && *mark != '.' && *mark != ',') {
            mark++;
        }
        double value = 0;
        bool point = *mark && number_read(text, '.', &value), comma = *mark && number_read(text, ',', &value);
        points += point && !comma;
        commas += comma && !point;
        if (point && comma && (!found.text || (*mark == ',' && !strchr(found.text, ',')))) {
            found = (doubt){text, rows[i]->line};
        }
    }
    *open = points || commas ? *open : found;
    return commas > points ? ',' : points ? '.' : '\0';
}

/* The mark for the columns that show none, or 0. Semicolons go with decimal commas, so that between them
 * points elsewhere do not make 1,234 a thousand, and 1.234 needs such points to be read as usual. */
static char common_mark(const layout *form, const doubt *open) {
    bool points = memchr(form->marks, '.', form->width), commas = memchr(form->marks, ',', form->width);
    bool open_comma = open->text && strchr(open->text, ','), semicolons = form->separator == ';';
    if (commas) {
        return points ? '\0' : ',';
    }
    if (points) {
        return open_comma && semicolons ? '\0' : '.';
    }
    return open->text && !open_comma && !semicolons ? '.' : '\0';
}

bool layout_find_marks(layout *form, const lines *in, const record *const *rows, size_t count,
                       rb_error *error) {
    doubt open = {0};
    for (size_t j = 0; j < form->width && !form->decimal; j++) {
        form->marks[j] = form->marks[j] ? form->marks[j] : vote(rows, count, j, &open);
    }
    form->decimal = form->decimal ? form->decimal : common_mark(form, &open);
    for (size_t j = 0; j < form->width; j++) {
        form->marks[j] = form->marks[j] ? form->marks[j] : form->decimal;
    }
    return form->decimal || !open.text ||
           lines_fail(in, open.line, error, "the mark in '%s' may part decimals or thousands; set %s or %s",
                      open.text, layout_spell(form, "decimal", "'.'").text,
                      layout_spell(form, "decimal", "','").text);
}
