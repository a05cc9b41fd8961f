#include "input/sample.h"

#include "input/number.h"

enum { MOST_ROWS = 500, FEWEST_ROWS = 8, MOST_BYTES = 1 << 17 };

static bool is_number(const char *text) {
    double value = 0;
    size_t length = strlen(text);
    return length && text[0] != ',' && text[length - 1] != ',' &&
           (number_read(text, '.', &value) || number_read(text, ',', &value));
}

static bool is_text(const char *text) {
    return !means_missing(text) && !is_number(text);
}

static bool is_name(const char *text) {
    size_t length = strlen(text);
    bool unit = (*text == '(' && text[length - 1] == ')') || (*text == '[' && text[length - 1] == ']');
    return !unit && strspn(text, "-=_:+*") < length;
}

static size_t filled(const sampled_row *row) {
    return row->numbers + row->texts;
}

static bool read_rows(sample *head, lines *in, GArray *rows, rb_error *error) {
    rb_error reading = {0};
    g_auto(record) next = {0};
    size_t taken = 0, bytes = 0;
    lines_rewind(in, true);
    while (taken < MOST_ROWS && (taken < FEWEST_ROWS || bytes < MOST_BYTES) &&
           record_read(&next, in, head->separator, false, &reading)) {
        head->next_line = next.line + 1;
        if (!next.used && !next.broken) {
            continue;
        }
        sampled_row row = {next};
        for (size_t j = 0; j < next.used; j++) {
            const char *text = record_cell(&next, j);
            bool number = is_number(text), word = !number && !means_missing(text);
            row.numbers += number;
            row.texts += word;
            row.names += word && is_name(text);
        }
        taken += !next.comment;
        bytes += next.comment ? 0 : next.text_room / 2;
        g_array_append_val(rows, row);
        next = (record){0};
    }
    if (reading.status) {
        *error = reading;
    }
    return !reading.status;
}

/* Rows of data count most, then "key,value" lines, headers, and last titles. */
static size_t weight_of(const sampled_row *row) {
    if (row->numbers) {
        return row->numbers > 1 || !row->texts ? 4 : 3;
    }
    return row->texts > 1 ? 2 : 1;
}

/* The length of row that has the most weight; of two, the longer. */
static size_t usual_cells(const sample *head) {
    g_autoptr(GHashTable) weights = g_hash_table_new(NULL, NULL);
    size_t usual = 0, most = 0;
    for (const sampled_row *row = head->rows; row < head->rows + head->count; row++) {
        if (!row->cells.comment && !row->cells.broken) {
            void *key = GSIZE_TO_POINTER(row->cells.count);
            size_t weight = GPOINTER_TO_SIZE(g_hash_table_lookup(weights, key)) + weight_of(row);
            g_hash_table_insert(weights, key, GSIZE_TO_POINTER(weight));
            usual = weight > most || (weight == most && row->cells.count > usual) ? row->cells.count : usual;
            most = MAX(most, weight);
        }
    }
    return usual;
}

static bool is_usual(const sample *head, const sampled_row *row) {
    return !row->cells.comment && row->cells.count == head->cells;
}

static void profile_columns(sample *head) {
    g_autofree long *lead = g_new0(long, head->cells); /* of numbers over texts */
    head->numeric = g_new0(bool, head->cells);
    head->pure = true;
    for (const sampled_row *row = head->rows; row < head->rows + head->count; row++) {
        if (!row->cells.comment && row->cells.used <= head->cells && (!row->numbers || is_usual(head, row))) {
            head->width = MAX(head->width, row->cells.used);
        }
        for (size_t j = 0; is_usual(head, row) && row->numbers && j < row->cells.used; j++) {
            const char *text = record_cell(&row->cells, j);
            bool number = is_number(text);
            lead[j] += number ? 1 : -!means_missing(text);
            head->numeric[j] = (number || head->numeric[j]) && lead[j] >= 0;
            head->number_bytes += number ? strlen(text) : 0;
            head->pure &= !row->texts;
            head->usual_filled = filled(row);
        }
    }
    for (sampled_row *row = head->rows; row < head->rows + head->count; row++) {
        for (size_t j = 0; row->texts && j < MIN(row->cells.used, head->cells); j++) {
            row->misplaced += head->numeric[j] && is_text(record_cell(&row->cells, j));
        }
    }
}

/* A column's names and marks come in small pieces from GLib, which aborts where it has no memory. */
static bool check_memory(size_t columns, const lines *in, rb_error *error) {
    enum { BYTES_A_COLUMN = 128 };
    g_autofree void *trial = g_try_malloc_n(columns + 1, BYTES_A_COLUMN);
    return trial || !rb_fail(error, RB_FAILURE, "%s: out of memory: %zu MB are needed for %zu columns",
                             lines_path(in), columns * BYTES_A_COLUMN / 1000000, columns);
}

sample *sample_take(lines *in, char separator, rb_error *error) {
    g_autoptr(sample) head = g_new0(sample, 1);
    head->separator = separator;
    GArray *rows = g_array_sized_new(FALSE, FALSE, sizeof(sampled_row), FEWEST_ROWS);
    bool read = read_rows(head, in, rows, error);
    head->count = rows->len;
    head->rows = (sampled_row *)g_array_free(rows, FALSE);
    if (!read) {
        return NULL;
    }
    head->cells = usual_cells(head);
    if (!check_memory(head->cells, in, error)) {
        return NULL;
    }
    profile_columns(head);
    return g_steal_pointer(&head);
}

void sample_free(sample *head) {
    for (size_t i = 0; head && i < head->count; i++) {
        record_clear(&head->rows[i].cells);
    }
    if (head) {
        g_free(head->rows);
        g_free(head->numeric);
    }
    g_free(head);
}

size_t sample_counted_names(const sampled_row *row, size_t first) {
    size_t count = 0;
    for (char name[24]; first + count < row->cells.used; count++) {
        g_snprintf(name, sizeof name, "%zu", count);
        if (strcmp(name, record_cell(&row->cells, first + count)) != 0) {
            break;
        }
    }
    return count;
}

bool sample_lacks_corner(const sample *head, const sampled_row *row) {
    return row + 1 < head->rows + head->count && row->cells.count + 1 == head->width &&
           row->cells.starts_quoted && row[1].cells.starts_quoted && row[1].numbers;
}

bool sample_could_name(const sample *head, const sampled_row *row) {
    if (!row->cells.used || !(record_spans(&row->cells, head->width) || sample_lacks_corner(head, row))) {
        return false;
    }
    bool corner = !*record_cell(&row->cells, 0);
    size_t counted = sample_counted_names(row, corner);
    if (counted && counted == row->numbers && (corner || (row->misplaced && counted > 1))) {
        return true;
    }
    bool covers = row->cells.used == head->width || 2 * row->names > head->width;
    return covers && row->names > row->numbers &&
           (row->misplaced || !head->number_bytes || sample_lacks_corner(head, row));
}

static bool same_cells(const record *a, const record *b) {
    bool same = a->used == b->used;
    for (size_t j = 0; same && j < a->used; j++) {
        same = strcmp(record_cell(a, j), record_cell(b, j)) == 0;
    }
    return same;
}

/* Of the rows above the data, the one with the most names. Of two with as many, the upper is a title if
 * a gap parts them, or if there are two columns, as in "Date,today". */
const sampled_row *sample_header(const sample *head, const sampled_row **rival) {
    const sampled_row *best = NULL;
    *rival = NULL;
    for (const sampled_row *row = head->rows; row < head->rows + head->count; row++) {
        if (row->cells.comment) {
            continue;
        }
        if (!sample_could_name(head, row)) {
            bool data = record_spans(&row->cells, head->width) && row->numbers && !row->misplaced;
            if (data && (best || filled(row) >= head->usual_filled)) {
                break;
            }
        } else if (!head->number_bytes) {
            return row;
        } else if (!best || row->names > best->names) {
            best = row;
            *rival = NULL;
        } else if (row->names == best->names && !same_cells(&row->cells, &best->cells)) {
            bool title = head->width <= 2 || row->cells.line > best->cells.line + 1;
            *rival = title ? NULL : row;
            best = title ? row : best;
        }
    }
    return best;
}
