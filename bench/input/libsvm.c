/* LIBSVM's format: on each line a label, perhaps qid:N, and INDEX:VALUE pairs. */
#include <math.h>
#include <stdlib.h>

#include "input/number.h"
#include "input/rows.h"
#include "results/terminal.h"

typedef struct reader {
    row_store store;
    text_line line;
    char decimal;
    size_t least, greatest, greatest_line; /* of the indices */
    rb_error *error;
} reader;

typedef struct entry {
    uint32_t index;
    double value;
} entry;

static bool ends_row(char c) {
    return c == '\n' || c == '\r' || c == '#' || c == '\0';
}

static bool ends_word(char c) {
    return is_blank(c) || ends_row(c);
}

static size_t word_length(const char *text) {
    return strcspn(text, " \t\r\n#");
}

static const char *row_start(const text_line *line) {
    return after_blanks(after_byte_order_mark(line->text));
}

static bool is_number_to(const char *text, const char *end) {
    double value = 0;
    return number_scan(text, '.', &value) == end || number_scan(text, ',', &value) == end;
}

/* By a vote of the first lines, so that one bad line is blamed in the terms of the right format. */
bool is_libsvm(lines *in) {
    enum { MOST_LINES = 10000, CLEAR_LEAD = 16 };
    int lead = 0;
    text_line line = {0};
    rb_error met_again_later;
    while (abs(lead) < CLEAR_LEAD && line.number < MOST_LINES && lines_next(in, &line, &met_again_later)) {
        const char *label = row_start(&line), *label_end = label + word_length(label);
        const char *pair = after_blanks(label_end), *pair_end = pair + word_length(pair);
        const char *colon = memchr(pair, ':', pair_end - pair);
        double value = 0;
        if (colon && (is_number_to(label, label_end) ||
                      (is_number_to(pair, colon) && number_scan(colon + 1, '.', &value) == pair_end))) {
            lead++;
        } else if (!ends_row(*label) && !(ends_row(*pair) && number_scan(label, '.', &value) == label_end)) {
            lead--;
        }
    }
    lines_rewind(in, true);
    return lead >= 0;
}

static const char *refuse_word(const reader *work, const char *word, const char *cause) {
    lines_fail(work->store.in, work->line.number, work->error, "'%.*s' %s", (int)MIN(word_length(word), 60),
               word, cause);
    return NULL;
}

/* Reads a finite number that ends `word`, and returns its end. */
static inline const char *read_number(const reader *work, const char *word, const char *at, double *value) {
    const char *end = number_scan(at, work->decimal, value);
    if (end && ends_word(*end) && isfinite(*value)) {
        return end;
    }
    bool label = word == at;
    if (end && *end == ',') {
        return refuse_word(work, word,
                           label ? "holds a comma; give one label a row, or set `decimal: ','`"
                                 : "holds a comma; part pairs with spaces, or set `decimal: ','`");
    }
    return refuse_word(work, word,
                       label ? "is no label; start each row with a finite number, and other lines with #"
                             : "needs a finite number after its colon");
}

static inline const char *read_pair(reader *work, const char *word, entry *pair) {
    const char *digits = word + (*word == '+'), *at = digits;
    size_t index = 0;
    for (; (unsigned)(*at - '0') < 10; at++) {
        index = MIN(10 * index + (*at - '0'), DATASET_MAX_FEATURES + 1);
    }
    if (at == digits || *at != ':') {
        return refuse_word(work, word, "is not INDEX:VALUE, where the index is a whole number from 0 or 1");
    }
    if (index > DATASET_MAX_FEATURES) {
        return refuse_word(work, word, "lies past the limit of 100000000 (1e8) features; renumber them");
    }
    pair->index = index;
    return read_number(work, word, after_blanks(at + 1), &pair->value);
}

static int by_index(const void *a, const void *b) {
    return (int)((const entry *)a)->index - (int)((const entry *)b)->index;
}

static bool sort_row(reader *work) {
    row_store *store = &work->store;
    size_t first = store->starts[store->rows], count = store->entries - first;
    entry *pairs = rb_allocate(count, sizeof *pairs, work->error);
    if (!pairs) {
        return false;
    }
    for (size_t k = 0; k < count; k++) {
        pairs[k] = (entry){store->indices[first + k], store->values[first + k]};
    }
    qsort(pairs, count, sizeof *pairs, by_index);
    store->entries = first;
    bool distinct = true;
    for (size_t k = 0; k < count && distinct; k++) {
        rows_put(store, pairs[k].index, pairs[k].value);
        distinct = k == 0 || pairs[k].index != pairs[k - 1].index ||
                   lines_fail(store->in, work->line.number, work->error,
                              "index %u is repeated; give each feature once in a row", pairs[k].index);
    }
    free(pairs);
    return distinct;
}

static bool read_row(reader *work, const char *at) {
    row_store *store = &work->store;
    double label = 0;
    if (!rows_begin(store, work->line.number, work->line.length / strlen(" 1:1") + 1, work->error)) {
        return false;
    }
    at = read_number(work, at, at, &label);
    if (at && strncmp(after_blanks(at), "qid:", 4) == 0) {
        at = after_blanks(at) + word_length(after_blanks(at));
    }
    long previous = -1;
    bool rising = true;
    while (at && !ends_row(*after_blanks(at))) {
        entry pair = {0};
        at = read_pair(work, after_blanks(at), &pair);
        rows_put(store, pair.index, pair.value);
        rising &= (long)pair.index > previous;
        previous = pair.index;
    }
    if (!at || (!rising && !sort_row(work))) {
        return false;
    }
    if (previous >= 0) {
        size_t last = store->indices[store->entries - 1];
        work->least = MIN(work->least, store->indices[store->starts[store->rows]]);
        work->greatest_line = last > work->greatest ? work->line.number : work->greatest_line;
        work->greatest = MAX(work->greatest, last);
    }
    rows_end(store, label);
    return true;
}

/* Counts columns from 0 and drops the zeros, so that equal matrices are stored alike. */
static void normalise(row_store *store, uint32_t base) {
    size_t kept = 0;
    for (size_t i = 0, k = 0; i < store->rows; i++) {
        for (; k < store->starts[i + 1]; k++) {
            store->indices[kept] = store->indices[k] - base;
            store->values[kept] = store->values[k];
            kept += store->values[k] != 0;
        }
        store->starts[i + 1] = kept;
    }
    store->entries = kept;
}

static rb_data *read_rows(reader *work, lines *in) {
    while (lines_next(in, &work->line, work->error)) {
        const char *start = row_start(&work->line);
        if (!ends_row(*start) && !read_row(work, start)) {
            return NULL;
        }
    }
    if (work->error->status) {
        return NULL;
    }
    bool from_zero = work->least == 0;
    if (work->greatest + from_zero > DATASET_MAX_FEATURES) {
        lines_fail(in, work->greatest_line, work->error,
                   "counted from 0, index %zu lies past the limit of 100000000 (1e8) features; renumber them",
                   work->greatest);
        return NULL;
    }
    if (from_zero) {
        note("%s: index 0 occurs, so features are counted from 0", lines_path(in));
    }
    normalise(&work->store, !from_zero);
    return rows_finish(&work->store, work->greatest + from_zero, work->error);
}

rb_data *libsvm_read(lines *in, char decimal, rb_error *error) {
    reader work = {.store.in = in, .decimal = decimal, .least = SIZE_MAX, .error = error};
    lines_rewind(in, false);
    rb_data *data = read_rows(&work, in);
    rows_clear(&work.store);
    return data;
}
