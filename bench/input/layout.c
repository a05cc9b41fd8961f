#include "input/layout.h"

#include "input/number.h"
#include "input/sample.h"
#include "results/terminal.h"

static const char separators[] = "\t;,| ";

/* The separator in a first line such as "sep=;", which Excel reads; or 0. */
static char declared_separator(lines *in) {
    text_line first;
    rb_error met_again_later;
    lines_rewind(in, true);
    if (!lines_next(in, &first, &met_again_later)) {
        return '\0';
    }
    const char *text = first.text + (*first.text == '"');
    return g_ascii_strncasecmp(text, "sep=", 4) == 0 && can_separate(text[4]) ? text[4] : '\0';
}

/* In order of weight: several columns, numbers, nothing but numbers, a header, the most digits. */
static guint64 merit(const sample *head) {
    const sampled_row *rival = NULL;
    guint64 several = head->width > 1, numbers = head->number_bytes > 0, pure = numbers && head->pure;
    guint64 named = sample_header(head, &rival) != NULL;
    return several << 63 | numbers << 62 | pure << 61 | named << 60 | head->number_bytes;
}

static sample *best_sample(lines *in, char given, rb_error *error) {
    if (given) {
        return sample_take(in, given, error);
    }
    g_autoptr(sample) best = NULL;
    for (const char *choice = separators; *choice; choice++) {
        sample *head = sample_take(in, *choice, error);
        if (!head) {
            return NULL;
        }
        bool better = !best || merit(head) > merit(best);
        sample_free(better ? best : head);
        best = better ? head : best;
    }
    return g_steal_pointer(&best);
}

static void take_names(layout *form, const sample *head, const sampled_row *header) {
    size_t shift = sample_lacks_corner(head, header);
    form->width = MAX(form->width, header->cells.used);
    form->names = g_new0(char *, form->width + 1);
    for (size_t j = 0; j < form->width; j++) {
        bool given = j >= shift && j - shift < header->cells.count;
        form->names[j] = g_strdup(given ? record_cell(&header->cells, j - shift) : "");
    }
}

/* The last comment above the rows with a name for each column. NumPy writes it as the user gave it, so
 * its separator need not be that of the rows. */
static void find_names_in_comments(layout *form, const sample *head, lines *in) {
    g_autofree char *choices = g_strdup_printf("%c%s", head->separator, separators);
    for (const char *choice = choices; *choice && !form->names; choice++) {
        rb_error ignored;
        g_autoptr(sample) other = sample_take(in, *choice, &ignored);
        for (size_t i = other ? other->count : 0; i-- > 0 && !form->names;) {
            const sampled_row *row = &other->rows[i];
            if (row->cells.comment && row->cells.line < form->first_line && row->cells.used == form->width &&
                row->names > row->numbers) {
                take_names(form, other, row);
            }
        }
    }
}

static const sampled_row *forced_header(const sample *head, const header_setting *setting) {
    for (const sampled_row *row = head->rows; row < head->rows + head->count; row++) {
        bool wide = !row->cells.comment && (row->numbers + row->texts > 1 || head->width == 1);
        if (setting->line ? row->cells.line == setting->line : wide) {
            return row;
        }
    }
    return NULL;
}

/* Units, a ruled line, or the name of pandas' index; and any words under a header that the user chose. */
static bool is_subtitle(const sample *head, const sampled_row *row, bool chosen) {
    bool index_name = row->texts == 1 && row->cells.used == 1 && row->cells.count >= head->width;
    return head->number_bytes && row->texts && !row->numbers && (chosen || !row->names || index_name);
}

static bool is_title(const sample *head, const sampled_row *row) {
    bool words = row->names && (!row->numbers || (row->misplaced && !record_spans(&row->cells, head->width)));
    return head->number_bytes && (words || (row->texts && !row->numbers));
}

static const sampled_row *first_data_row(const sample *head, const sampled_row *header, bool chosen) {
    for (const sampled_row *row = header ? header + 1 : head->rows; row < head->rows + head->count; row++) {
        if (!row->cells.comment && !(header ? is_subtitle(head, row, chosen) : is_title(head, row))) {
            return row;
        }
    }
    return NULL;
}

static const char *first_misplaced(const sample *head, const record *cells, size_t *column) {
    double value = 0;
    for (*column = 0; *column + 1 < cells->used; ++*column) {
        const char *text = record_cell(cells, *column);
        if (head->numeric[*column] && !means_missing(text) && !number_read(text, '.', &value) &&
            !number_read(text, ',', &value)) {
            break;
        }
    }
    return record_cell(cells, *column);
}

static bool holds_only_integers(const sample *head, const sampled_row *first) {
    for (const sampled_row *row = first; row < head->rows + head->count; row++) {
        for (size_t j = 0; !row->cells.comment && j < row->cells.used; j++) {
            if (strpbrk(record_cell(&row->cells, j), ".,")) {
                return false;
            }
        }
    }
    return head->pure;
}

/* Whether it is certain that a table in which no header was found starts with `first`. */
static bool check_headless(const layout *form, const sample *head, const sampled_row *first, const lines *in,
                           rb_error *error) {
    spelling yes = layout_spell(form, "header", "yes"), no = layout_spell(form, "header", "no");
    const sampled_row *above = first > head->rows && !first[-1].cells.comment ? first - 1 : NULL;
    if (first->misplaced && record_spans(&first->cells, head->width)) {
        size_t column = 0;
        const char *text = first_misplaced(head, &first->cells, &column);
        return lines_fail(in, first->cells.line, error,
                          "column %zu holds '%.60s', which is not a number; correct it, or set %s if this "
                          "line names the columns",
                          column + 1, text, yes.text);
    }
    bool fraction_below = first + 1 < head->rows + head->count && first[1].numbers &&
                          strpbrk(record_cell(&first[1].cells, 0), ".,");
    if ((head->width > 3 || fraction_below) && sample_counted_names(first, 0) == head->width) {
        return lines_fail(in, first->cells.line, error,
                          "0, 1, 2 and so on may be the names of the columns or a row of data; set %s or %s",
                          yes.text, no.text);
    }
    bool cut_decimals = head->separator == ',' && head->width == 2 && holds_only_integers(head, first);
    if (above && head->separator != ' ' && (above->names > 1 || cut_decimals)) {
        return lines_fail(in, above->cells.line, error,
                          "this line has %zu name%s but line %zu has %zu cells; name each column, quote "
                          "decimal commas, or set %s if it is a title",
                          above->cells.used, above->cells.used == 1 ? "" : "s", first->cells.line,
                          first->cells.count, no.text);
    }
    return true;
}

static void note_titles(const layout *form, const sample *head, const sampled_row *header, lines *in) {
    size_t count = 0, first = 0, declaration = declared_separator(in) ? 1 : 0;
    for (const sampled_row *row = head->rows; row < head->rows + head->count; row++) {
        size_t number = row->cells.line;
        if (number > declaration && number < form->first_line && row != header && !row->cells.comment) {
            first = count++ ? first : number;
        }
    }
    if (count) {
        note("%s:%zu: skipped %zu line%s of titles or notes above the rows", lines_path(in), first, count,
             count == 1 ? "" : "s");
    }
}

static bool find_marks(layout *form, const sample *head, const sampled_row *first, const lines *in,
                       rb_error *error) {
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    for (const sampled_row *row = first; row && row < head->rows + head->count; row++) {
        if (!row->cells.comment) {
            g_ptr_array_add(rows, (void *)&row->cells);
        }
    }
    form->marks = g_malloc0(form->width + 1);
    return layout_find_marks(form, in, (const record *const *)rows->pdata, rows->len, error);
}

static bool find_header(const layout *form, const sample *head, const sampled_row **header, const lines *in,
                        rb_error *error) {
    const header_setting *setting = &form->header;
    const sampled_row *rival = NULL;
    *header = setting->absent || setting->line ? NULL : sample_header(head, &rival);
    if (rival && !setting->present) {
        return lines_fail(in, (*header)->cells.line, error,
                          "this line or line %zu could name the columns, as neither holds numbers; set %s "
                          "to the line that does",
                          rival->cells.line, layout_spell(form, "header", "LINE").text);
    }
    *header = !*header && (setting->present || setting->line) ? forced_header(head, setting) : *header;
    return *header || !setting->line ||
           lines_fail(in, setting->line, error, "no header is on this line; correct %s",
                      layout_spell(form, "header", "LINE").text);
}

bool layout_recognise(layout *form, lines *in, const table_options *options, rb_error *error) {
    if (!layout_from_settings(form, options, error)) {
        return false;
    }
    g_autoptr(sample) head =
        best_sample(in, form->separator ? form->separator : declared_separator(in), error);
    const sampled_row *header = NULL;
    if (!head || !find_header(form, head, &header, in, error)) {
        return false;
    }
    const sampled_row *first = first_data_row(head, header, form->header.line > 0);
    if (!header && !first) {
        return lines_fail(in, 1, error, "the file is empty but for blank lines and comments");
    }
    form->separator = head->separator;
    form->width = head->width;
    form->first_line = first ? first->cells.line : head->next_line;
    if (!header && !form->header.absent && !check_headless(form, head, first, in, error)) {
        return false;
    }
    if (header) {
        take_names(form, head, header);
    } else if (!form->header.absent && first > head->rows) {
        find_names_in_comments(form, head, in);
    }
    note_titles(form, head, header, in);
    return find_marks(form, head, first, in, error);
}
