/* Turns the rows of a table into features and labels. */
#include <math.h>

#include "input/number.h"
#include "input/rows.h"
#include "results/terminal.h"

typedef enum role { FEATURE, LABEL, ROW_NAME, SPACER } role;

typedef struct reader {
    row_store store;
    table *source;
    role *roles;
    size_t features, target;
    char *classes[2]; /* the labels, where they are words, in the order met */
    size_t first_line;
    bool counts_rows; /* the first column has so far risen by 1 a row */
    double last_count;
    rb_error *error;
} reader;

static bool refuse_width(const lines *in, size_t line, rb_error *error) {
    return lines_fail(in, line, error, "more columns than the limit of 100000000 (1e8) features; keep fewer");
}

/* Before the line is split, which takes many times its size. */
static bool check_first_width(lines *in, rb_error *error) {
    text_line first = {0};
    bool large = lines_next(in, &first, error) && first.length > DATASET_MAX_FEATURES;
    const char *separator = large ? strpbrk(first.text, ",;\t| ") : NULL;
    size_t count = 0;
    for (size_t i = 0; separator && i + 1 < first.length; i++) {
        count += (first.text[i] == *separator) & (first.text[i + 1] != *separator);
    }
    return !error->status && (count <= DATASET_MAX_FEATURES || refuse_width(in, 1, error));
}

static bool is_unnamed(const table *source, size_t column) {
    return !table_is_named(source, column) || g_str_has_prefix(table_name(source, column), "Unnamed: ");
}

static bool could_name_row(const table *source, size_t column) {
    double value = 0;
    return table_number(source, column, &value) != CELL_NUMBER || value == floor(value);
}

static void note_likelier_target(const reader *work) {
    static const char *const names[] = {"target", "label", "class", "y", "response", "outcome", NULL};
    const char *chosen = table_name(work->source, work->target);
    for (size_t j = 0; j < work->target && !is_one_of(chosen, names); j++) {
        if (is_one_of(table_name(work->source, j), names)) {
            note("%s: the labels are the last column, '%s'; set `target: %s` if that column holds them",
                 lines_path(work->store.in), chosen, table_name(work->source, j));
            return;
        }
    }
}

/* From the header and the first row. pandas and R put row names in a first column without a name, and a
 * spreadsheet may have empty columns for a margin. */
static bool assign_roles(reader *work, const char *target) {
    const table *source = work->source;
    size_t width = table_width(source);
    bool leading = table_has_header(source);
    work->roles = g_new0(role, width);
    for (size_t j = 0; j < width; j++) {
        leading &= is_unnamed(source, j);
        if (table_has_header(source) && !table_is_named(source, j) && !*table_text(source, j)) {
            work->roles[j] = SPACER;
        } else if (leading && could_name_row(source, j)) {
            work->roles[j] = ROW_NAME;
        }
        work->target = work->roles[j] == FEATURE ? j : work->target;
    }
    if (target && table_column(source, target, &work->target, work->error)) {
        return !rb_fail(work->error, RB_BAD_INPUT, "%s; correct `target`", work->error->message);
    }
    if (!target) {
        note_likelier_target(work);
    }
    work->roles[work->target] = LABEL;
    for (size_t j = 0; j < width; j++) {
        work->features += work->roles[j] == FEATURE;
        if (work->roles[j] == ROW_NAME) {
            note("%s: column %zu has no name, so it is taken for row names and left out",
                 lines_path(work->store.in), j + 1);
        }
    }
    work->first_line = table_line(source);
    work->counts_rows = work->roles[0] == FEATURE;
    return work->features <= DATASET_MAX_FEATURES ||
           refuse_width(work->store.in, work->first_line, work->error);
}

/* A column of exactly two words serves as labels, too. They get their signs once both are known. */
static bool read_label(reader *work, double *label) {
    const char *text = table_text(work->source, work->target);
    cell_kind kind = table_number(work->source, work->target, label);
    if (kind == CELL_TEXT && !work->store.rows && !g_ascii_isdigit(text[strspn(text, "+-")])) {
        work->classes[0] = g_strdup(text);
    }
    if (!work->classes[0] || kind == CELL_MISSING) {
        return isfinite(*label) || !table_refuse_cell(work->source, work->target, work->error);
    }
    *label = g_ascii_strcasecmp(text, work->classes[0]) == 0 ? -1 : 1;
    if (*label > 0 && !work->classes[1] && kind == CELL_TEXT) {
        work->classes[1] = g_strdup(text);
    }
    if (*label < 0 || (work->classes[1] && g_ascii_strcasecmp(text, work->classes[1]) == 0)) {
        return true;
    }
    return lines_fail(
        work->store.in, work->classes[1] ? table_line(work->source) : work->first_line, work->error,
        "column '%.200s' holds the labels '%.60s', %s%.60s%s'%.60s'; use numbers or exactly two "
        "words, or set `target` to another column",
        table_name(work->source, work->target), work->classes[0], work->classes[1] ? "'" : "",
        work->classes[1] ? work->classes[1] : "", work->classes[1] ? "', " : "", text);
}

static bool sign_classes(reader *work) {
    const char *path = lines_path(work->store.in), *name = table_name(work->source, work->target);
    if (!work->classes[1]) {
        return lines_fail(work->store.in, work->first_line, work->error,
                          "column '%.200s' holds only the label '%.60s'; set `target` to another column",
                          name, work->classes[0]);
    }
    bool swapped = g_ascii_strcasecmp(work->classes[0], work->classes[1]) > 0;
    for (size_t i = 0; swapped && i < work->store.rows; i++) {
        work->store.labels[i] *= -1;
    }
    note("%s: in column '%s', '%s' is read as -1 and '%s' as +1", path, name, work->classes[swapped],
         work->classes[!swapped]);
    return true;
}

static bool check_left_out(const reader *work, size_t column) {
    const char *text = table_text(work->source, column);
    return (work->roles[column] == SPACER ? !*text : could_name_row(work->source, column)) ||
           lines_fail(work->store.in, table_line(work->source), work->error,
                      "column %zu has no name, yet holds '%.60s'; name it in the header if it is a feature",
                      column + 1, text);
}

static bool read_row(reader *work) {
    size_t width = table_width(work->source), feature = 0;
    if (!rows_begin(&work->store, table_line(work->source), work->features, work->error)) {
        return false;
    }
    for (size_t j = 0; j < width; j++) {
        if (work->roles[j] != FEATURE) {
            if (work->roles[j] != LABEL && !check_left_out(work, j)) {
                return false;
            }
            continue;
        }
        double value = 0;
        table_number(work->source, j, &value);
        if (!isfinite(value)) {
            return !table_refuse_cell(work->source, j, work->error);
        }
        if (j == 0) {
            work->counts_rows &= !work->store.rows || value == work->last_count + 1;
            work->last_count = value;
        }
        rows_put(&work->store, feature++, value);
        work->store.entries -= value == 0;
    }
    double label = 0;
    if (!read_label(work, &label)) {
        return false;
    }
    rows_end(&work->store, label);
    return true;
}

static rb_data *read_rows(reader *work, const char *target) {
    enum { NO_COINCIDENCE = 5 };
    while (table_next(work->source, work->error)) {
        if (!(work->roles || assign_roles(work, target)) || !read_row(work)) {
            return NULL;
        }
    }
    if (work->error->status || (work->classes[0] && !sign_classes(work))) {
        return NULL;
    }
    if (work->counts_rows && work->store.rows >= NO_COINCIDENCE) {
        note("%s: column '%s' counts the rows and is used as a feature; if it is none, remove it",
             lines_path(work->store.in), table_name(work->source, 0));
    }
    return rows_finish(&work->store, work->features, work->error);
}

rb_data *columns_read(lines *in, const dataset_options *options, rb_error *error) {
    if (!check_first_width(in, error)) {
        lines_free(in);
        return NULL;
    }
    g_autoptr(table) source = table_from_lines(in, &options->table, error);
    reader work = {.store.in = in, .source = source, .error = error};
    rb_data *data = source ? read_rows(&work, options->target) : NULL;
    rows_clear(&work.store);
    g_free(work.roles);
    g_free(work.classes[0]);
    g_free(work.classes[1]);
    return data;
}
