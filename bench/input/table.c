#include "input/table.h"

#include <math.h>

#include "input/layout.h"
#include "input/number.h"
#include "results/terminal.h"

struct table {
    lines *in;
    layout form;
    bool ours;
    char **shown;      /* the names, with positions for the empty ones */
    GHashTable *named; /* the first column of each given name, plus 1 */
    record row;
    size_t rows, totals, total_row; /* how many rows start with a word like "Total", and the last of them */
    size_t total_line;
    bool noted_header, noted_comment;
};

static const char *unguarded(const table *source, const char *text) {
    return text + (source->ours && *text == '\'');
}

static bool refuse_quotes(const table *source, rb_error *error) {
    return lines_fail(source->in, source->row.line, error,
                      "the quotes do not pair up; close a quoted cell just before its separator, and "
                      "double a quote inside it");
}

static bool read_our_header(table *source, rb_error *error) {
    record *row = &source->row;
    if (!record_read(row, source->in, ',', true, error) || (row->broken && !refuse_quotes(source, error))) {
        return false; /* an empty file does not open, so there is a first line */
    }
    source->form =
        (layout){',', '.', g_strnfill(row->count, '.'), row->count, g_new0(char *, row->count + 1)};
    for (size_t j = 0; j < row->count; j++) {
        source->form.names[j] = g_strdup(unguarded(source, record_cell(row, j)));
    }
    return true;
}

table *table_from_lines(lines *in, const table_options *options, rb_error *error) {
    g_autoptr(table) source = g_new0(table, 1);
    options = options ? options : &(const table_options){0};
    source->in = in;
    source->ours = options->ours;
    source->named = g_hash_table_new(g_str_hash, g_str_equal);
    if (!source->ours && !layout_recognise(&source->form, in, options, error)) {
        return NULL;
    }
    lines_rewind(in, false);
    if (source->ours && !read_our_header(source, error)) {
        return NULL;
    }
    text_line skipped = {.number = 0};
    while (!source->ours && skipped.number + 1 < source->form.first_line && lines_next(in, &skipped, error)) {
    }
    source->shown = g_new0(char *, source->form.width + 1);
    for (size_t j = source->form.width; j-- > 0;) {
        bool named = table_is_named(source, j);
        source->shown[j] = named ? g_strdup(source->form.names[j]) : g_strdup_printf("%zu", j + 1);
        if (named) {
            g_hash_table_insert(source->named, source->shown[j], GSIZE_TO_POINTER(j + 1));
        }
    }
    return g_steal_pointer(&source);
}

table *table_open(const char *path, const table_options *options, rb_error *error) {
    lines *in = lines_open(path, error);
    return in ? table_from_lines(in, options, error) : NULL;
}

void table_free(table *source) {
    if (!source) {
        return;
    }
    lines_free(source->in);
    g_strfreev(source->form.names);
    g_strfreev(source->shown);
    g_free(source->form.marks);
    g_hash_table_unref(source->named);
    record_clear(&source->row);
    g_free(source);
}

size_t table_width(const table *source) {
    return source->form.width;
}

bool table_has_header(const table *source) {
    return source->form.names != NULL;
}

bool table_is_named(const table *source, size_t column) {
    return source->form.names && *source->form.names[column];
}

const char *table_name(const table *source, size_t column) {
    return source->shown[column];
}

static long position_of(const table *source, const char *name) {
    guint64 position = 0;
    return g_ascii_string_to_unsigned(name, 10, 1, MAX(source->form.width, 1), &position, NULL) &&
                   position <= source->form.width
               ? (long)position - 1
               : -1;
}

long table_find(const table *source, const char *name) {
    long column = (long)GPOINTER_TO_SIZE(g_hash_table_lookup(source->named, name)) - 1;
    if (column >= 0) {
        return column;
    }
    column = position_of(source, name);
    return column >= 0 && !table_is_named(source, column) ? column : -1;
}

/* Without case, spaces, underscores and single quotes, and with one spelling for each accented letter. */
static char *simplified(const char *name) {
    g_autofree char *valid = g_utf8_make_valid(name, -1), *folded = g_utf8_casefold(valid, -1);
    char *simple = g_utf8_normalize(folded, -1, G_NORMALIZE_ALL), *out = simple;
    for (const char *at = simple; *at; at++) {
        if (!g_ascii_isspace(*at) && *at != '_' && *at != '\'') {
            *out++ = *at;
        }
    }
    *out = '\0';
    return simple;
}

/* How many columns have the name; `found` gets the first two. */
static size_t match_name(const table *source, const char *name, bool loosely, size_t found[2]) {
    g_autofree char *wanted = loosely ? simplified(name) : g_strdup(name);
    size_t count = 0;
    for (size_t j = 0; j < source->form.width && count < 2; j++) {
        g_autofree char *simple = loosely ? simplified(source->shown[j]) : NULL;
        if (table_is_named(source, j) && strcmp(wanted, simple ? simple : source->shown[j]) == 0) {
            found[count++] = j;
        }
    }
    return count;
}

rb_status table_column(const table *source, const char *name, size_t *column, rb_error *error) {
    size_t found[2] = {0}, count = match_name(source, name, false, found);
    count = count ? count : match_name(source, name, true, found);
    long position = position_of(source, name);
    if (count == 1 || (count == 0 && position >= 0)) {
        *column = count ? found[0] : (size_t)position;
        return RB_OK;
    }
    if (count) {
        return rb_fail(error, RB_BAD_INPUT,
                       "%s: columns %zu and %zu are both called '%.200s'; give a position",
                       lines_path(source->in), found[0] + 1, found[1] + 1, name);
    }
    g_autofree char *all = g_strjoinv("", source->shown);
    rb_fail_unknown(error, "column", name, (const char *const *)source->shown);
    return rb_fail(error, RB_BAD_INPUT, "%s: %s%s", lines_path(source->in), error->message,
                   !source->form.names               ? "; no header was found, so give a position"
                   : !g_utf8_validate(all, -1, NULL) ? "; the header is not UTF-8, so save the file as that"
                                                     : "");
}

/* Whether each named column holds some column's name. */
static bool holds_names(const table *source) {
    const record *row = &source->row;
    size_t names = 0;
    for (size_t j = 0; source->form.names && j < MIN(row->count, source->form.width); j++) {
        if (table_is_named(source, j) && !g_hash_table_contains(source->named, record_cell(row, j))) {
            return false;
        }
        names += table_is_named(source, j) && !g_ascii_isdigit(*record_cell(row, j));
    }
    return names > 0;
}

static bool pass_repeated_header(table *source, rb_error *error) {
    const record *row = &source->row;
    size_t shift = row->count + 1 == source->form.width && !table_is_named(source, 0);
    for (size_t j = shift; j < source->form.width; j++) {
        if (j - shift >= row->count || strcmp(record_cell(row, j - shift), source->form.names[j]) != 0) {
            return lines_fail(source->in, row->line, error,
                              "the header comes again with other columns; split the file here");
        }
    }
    if (!source->noted_header) {
        note("%s:%zu: the header is repeated; such lines are skipped", lines_path(source->in), row->line);
    }
    source->noted_header = true;
    return true;
}

static void pass_comment(table *source) {
    const record *row = &source->row;
    double value = 0;
    if (!source->noted_comment && row->used > 1 && record_spans(row, source->form.width) &&
        table_number(source, row->used - 1, &value) == CELL_NUMBER) {
        note("%s:%zu: rows that start with # are skipped as comments", lines_path(source->in), row->line);
        source->noted_comment = true;
    }
}

static bool check_row(table *source, rb_error *error) {
    const record *row = &source->row;
    layout *form = &source->form;
    if (row->broken) {
        return refuse_quotes(source, error);
    }
    if (row->count < form->width) {
        return lines_fail(source->in, row->line, error,
                          "the row ends before column '%.200s', with %zu of %zu cells; complete it, or put # "
                          "before it",
                          source->shown[row->count], row->count, form->width);
    }
    if (row->used > form->width) {
        return lines_fail(
            source->in, row->line, error,
            "the row has %zu cells for %zu columns; quote cells that hold the separator, or set "
            "%s if that is not '%c'",
            row->used, form->width, layout_spell(form, "separator", "SIGN").text, form->separator);
    }
    bool may_hold_comma = form->separator != ',' || row->quoted;
    return form->decimal || !may_hold_comma || layout_find_marks(form, source->in, &row, 1, error);
}

static void count_row(table *source) {
    static const char *const words[] = {"total", "totals", "grand total", "sum", "mean", "average", NULL};
    source->rows++;
    if (!source->ours && is_one_of(record_cell(&source->row, 0), words)) {
        source->totals++;
        source->total_row = source->rows;
        source->total_line = source->row.line;
    }
}

bool table_next(table *source, rb_error *error) {
    record *row = &source->row;
    while (record_read(row, source->in, source->form.separator, source->ours, error)) {
        if (row->comment) {
            pass_comment(source);
        } else if (!source->ours && holds_names(source)) {
            if (!pass_repeated_header(source, error)) {
                return false;
            }
        } else if (row->used || row->broken || (source->ours && row->count == source->form.width)) {
            bool sound = check_row(source, error);
            if (sound) {
                count_row(source);
            }
            return sound;
        }
    }
    if (!error->status && source->totals == 1 && source->total_row == source->rows && source->rows > 2) {
        lines_fail(source->in, source->total_line, error,
                   "the last row seems to sum up the others; remove it, put # before it, or rename it if it "
                   "is data");
    }
    return false;
}

size_t table_line(const table *source) {
    return source->row.line;
}

const char *table_text(const table *source, size_t column) {
    return unguarded(source, record_cell(&source->row, column));
}

cell_kind table_number(const table *source, size_t column, double *value) {
    const char *text = table_text(source, column);
    if (number_read(text, source->form.marks[column] == ',' ? ',' : '.', value)) {
        return CELL_NUMBER;
    }
    return (source->ours ? !*text : means_missing(text)) ? CELL_MISSING : CELL_TEXT;
}

rb_status table_refuse_cell(const table *source, size_t column, rb_error *error) {
    const char *text = table_text(source, column), *other = source->form.marks[column] == ',' ? "'.'" : "','";
    double value = 0;
    cell_kind kind = table_number(source, column, &value);
    g_autofree char *advice = kind == CELL_TEXT && number_read(text, other[1], &value)
                                  ? g_strdup_printf("use one decimal mark in a column, or set %s",
                                                    layout_spell(&source->form, "decimal", other).text)
                                  : g_strdup("correct the cell, or remove its row or column");
    g_autofree char *content = *text ? g_strdup_printf("holds '%.60s'", text) : g_strdup("is empty");
    lines_fail(source->in, source->row.line, error, "column '%.200s' %s, where a %snumber is needed; %s",
               source->shown[column], content, kind == CELL_NUMBER ? "finite " : "", advice);
    return error->status;
}
