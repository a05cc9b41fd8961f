#include "traces/frame.h"

#include <math.h>

#include "results/csv.h"

/* A finite number, or a NaN whose low bits are the index of a word. */
typedef union frame_cell {
    double number;
    uint64_t bits;
} frame_cell;

static const uint64_t WORD_TAG = 0x7ff8000000000000;

/* Any cell but a finite number. */
typedef struct word {
    size_t index;
    cell_kind kind;
    double number;
    char text[];
} word;

typedef struct filter {
    size_t column;
    const char *value;
    double number;   /* the value as a number, or NaN */
    bool matched;    /* by some row, whatever the other filters said */
    GPtrArray *seen; /* the column's first values, until one matches */
} filter;

enum { VALUES_LISTED = 20 };

static void filter_clear(void *item) {
    g_ptr_array_unref(((filter *)item)->seen);
}

static rb_status add_filter(GArray *filters, const table *source, const char *pair, rb_error *error) {
    filter added = {.value = strchr(pair, '=') + 1};
    g_autofree char *name = g_strndup(pair, added.value - 1 - pair);
    if (table_column(source, name, &added.column, error)) {
        return error->status;
    }
    added.number = text_is_number(added.value, &added.number) ? added.number : NAN;
    added.seen = g_ptr_array_new_with_free_func(g_free);
    g_array_append_val(filters, added);
    return RB_OK;
}

static bool matches(filter *wanted, const table *source) {
    const char *text = table_text(source, wanted->column);
    double number = NAN;
    table_number(source, wanted->column, &number);
    bool equal = number == wanted->number || g_str_equal(text, wanted->value);
    wanted->matched |= equal;
    if (!wanted->matched && wanted->seen->len <= VALUES_LISTED &&
        !g_ptr_array_find_with_equal_func(wanted->seen, text, g_str_equal, NULL)) {
        g_ptr_array_add(wanted->seen, g_strdup(text));
    }
    return equal;
}

/* Filters on one column are alternatives. Those on different columns must all hold. */
static bool passes(GArray *filters, const table *source) {
    filter *all = (filter *)filters->data;
    bool passed = true;
    for (size_t i = 0; i < filters->len; i++) {
        bool any = false;
        for (size_t j = 0; j < filters->len; j++) {
            any |= all[j].column == all[i].column && matches(&all[j], source);
        }
        passed &= any;
    }
    return passed;
}

static rb_status check_filters(const frame *data, GArray *filters, rb_error *error) {
    for (size_t i = 0; i < filters->len; i++) {
        filter *wanted = &g_array_index(filters, filter, i);
        if (!wanted->matched && wanted->seen->len > 0) {
            g_autoptr(GString) list = g_string_new(NULL);
            for (size_t k = 0; k < MIN(wanted->seen->len, VALUES_LISTED); k++) {
                g_string_append_printf(list, "%s'%.100s'", k ? ", " : "", (char *)wanted->seen->pdata[k]);
            }
            return rb_fail(error, RB_BAD_INPUT, "%s: no row has %s = '%s'; that column holds %s%s",
                           data->path, data->columns[wanted->column].name, wanted->value, list->str,
                           wanted->seen->len > VALUES_LISTED ? " and more" : "");
        }
    }
    if (data->rows == 0) {
        bool filtered = filters->len > 0 && g_array_index(filters, filter, 0).matched;
        return rb_fail(error, RB_BAD_INPUT, "%s: %s", data->path,
                       filtered ? "no row meets every --where at once" : "it has no rows of data");
    }
    return RB_OK;
}

static uint64_t word_code(frame *data, const char *text, cell_kind kind, double number) {
    word *found = g_hash_table_lookup(data->word_of_text, text);
    if (!found) {
        size_t size = strlen(text) + 1;
        found = g_malloc(sizeof *found + size);
        *found = (word){data->words->len, kind, number};
        memcpy(found->text, text, size);
        g_ptr_array_add(data->words, found);
        g_hash_table_insert(data->word_of_text, found->text, found);
    }
    return WORD_TAG | found->index;
}

static frame_cell read_cell(frame *data, size_t index) {
    frame_column *column = &data->columns[index];
    const char *text = table_text(data->source, index);
    double number = NAN;
    cell_kind kind = table_number(data->source, index, &number);
    column->numbers += kind == CELL_NUMBER;
    if (kind == CELL_TEXT && column->texts++ == 0) {
        column->first_text = data->rows;
    }
    if (!isfinite(number)) {
        return (frame_cell){.bits = word_code(data, text, kind, number)};
    }
    precision_add(&column->digits, text, number);
    return (frame_cell){.number = number + 0.0}; /* −0 becomes 0 */
}

static rb_status add_row(frame *data, rb_error *error) {
    size_t row_size = (data->width + 1) * sizeof(frame_cell);
    if (!data->cells || data->rows == data->capacity) {
        data->capacity += data->capacity / 2 + 16;
        frame_cell *grown = g_try_realloc_n(data->cells, data->capacity, row_size);
        if (!grown) {
            return rb_fail(error, RB_FAILURE, "%s: out of memory: its rows need over %.0f MB", data->path,
                           1e-6 * data->capacity * row_size);
        }
        data->cells = grown;
    }
    frame_cell *row = data->cells + data->rows * (data->width + 1);
    for (size_t column = 0; column < data->width; column++) {
        row[column] = read_cell(data, column);
    }
    row[data->width].bits = table_line(data->source);
    data->rows++;
    return RB_OK;
}

static rb_status read_rows(frame *data, const request *asked, rb_error *error) {
    g_autoptr(GArray) filters = g_array_new(FALSE, FALSE, sizeof(filter));
    g_array_set_clear_func(filters, filter_clear);
    for (size_t i = 0; i < asked->where->len; i++) {
        if (add_filter(filters, data->source, asked->where->pdata[i], error)) {
            return error->status;
        }
    }
    while (table_next(data->source, error)) {
        if (passes(filters, data->source) && add_row(data, error)) {
            break;
        }
    }
    return error->status ? error->status : check_filters(data, filters, error);
}

frame *frame_read(const char *path, const request *asked, rb_error *error) {
    table *source = table_open(path, &asked->layout, error);
    if (!source) {
        return NULL;
    }
    frame *data = g_new(frame, 1);
    *data = (frame){path,
                    source,
                    g_new0(frame_column, table_width(source)),
                    table_width(source),
                    .words = g_ptr_array_new_with_free_func(g_free),
                    .word_of_text = g_hash_table_new(g_str_hash, g_str_equal)};
    for (size_t column = 0; column < data->width; column++) {
        data->columns[column].name = table_name(source, column);
    }
    if (read_rows(data, asked, error)) {
        g_clear_pointer(&data, frame_free);
    }
    return data;
}

void frame_free(frame *data) {
    table_free(data->source);
    g_hash_table_unref(data->word_of_text);
    g_ptr_array_unref(data->words);
    g_free(data->columns);
    g_free(data->cells);
    g_free(data);
}

static frame_cell cell_at(const frame *data, size_t row, size_t column) {
    return data->cells[row * (data->width + 1) + column];
}

static const word *word_in(const frame *data, frame_cell cell) {
    return isnan(cell.number) ? data->words->pdata[cell.bits & ~WORD_TAG] : NULL;
}

double frame_number(const frame *data, size_t row, size_t column) {
    frame_cell cell = cell_at(data, row, column);
    const word *found = word_in(data, cell);
    return found ? found->number : cell.number;
}

bool frame_is_missing(const frame *data, size_t row, size_t column) {
    const word *found = word_in(data, cell_at(data, row, column));
    return found && found->kind == CELL_MISSING;
}

uint64_t frame_code(const frame *data, size_t row, size_t column) {
    return cell_at(data, row, column).bits;
}

void frame_append_text(const frame *data, size_t row, size_t column, GString *text) {
    frame_cell cell = cell_at(data, row, column);
    const word *found = word_in(data, cell);
    char number[NUMBER_TEXT];
    g_string_append(text, found ? found->text : short_number(cell.number, number));
}

size_t frame_line(const frame *data, size_t row) {
    return cell_at(data, row, data->width).bits;
}

rb_status frame_need_numbers(const frame *data, size_t column, rb_error *error) {
    const frame_column *found = &data->columns[column];
    if (found->texts > 0) {
        return rb_fail(error, RB_BAD_INPUT,
                       "%s:%zu: column '%s' holds '%.100s', which is not a number; correct it, leave it "
                       "empty, or choose another column",
                       data->path, frame_line(data, found->first_text), found->name,
                       word_in(data, cell_at(data, found->first_text, column))->text);
    }
    return found->numbers > 0
               ? RB_OK
               : rb_fail(error, RB_BAD_INPUT, "%s: column '%s' is empty in every row that is kept",
                         data->path, found->name);
}
