#include "traces/groups.h"

#include <math.h>

#include "traces/columns.h"

/* The points of one run that share a cell. */
typedef struct part {
    uint64_t code;
    uint32_t run, number;
    double low, high, last; /* of T */
} part;

/* What it would do to divide the runs by one more column. */
typedef struct division {
    uint32_t *numbers; /* the new run of each point */
    size_t parts;
    size_t disorder; /* the points whose T is not above the one before it in their run */
    bool overlap;    /* whether some T lies within the range of every run */
} division;

static guint hash_part(const void *item) {
    const part *key = item;
    return ((key->code ^ key->code >> 32) * 0x9e3779b97f4a7c15U >> 32) + key->run * 40503U;
}

static gboolean equal_parts(const void *a, const void *b) {
    const part *first = a, *second = b;
    return first->code == second->code && first->run == second->run;
}

static bool all_overlap(GHashTable *parts) {
    double low = -INFINITY, high = INFINITY;
    GHashTableIter each;
    g_hash_table_iter_init(&each, parts);
    for (part *found; g_hash_table_iter_next(&each, (void **)&found, NULL);) {
        low = fmax(low, found->low);
        high = fmin(high, found->high);
    }
    return low <= high;
}

/* False once there would be more than `most` runs. A column past the last divides nothing. */
static bool divide(const frame *data, const grouping *groups, size_t column, size_t most, division *result) {
    g_autoptr(GHashTable) parts = g_hash_table_new_full(hash_part, equal_parts, g_free, NULL);
    part *found = NULL;
    result->parts = result->disorder = 0;
    for (size_t i = 0; i < groups->count && result->parts <= most; i++) {
        const point *at = &groups->points[i];
        part key = {column < data->width ? frame_code(data, at->row, column) : 0,
                    at->run,
                    result->parts,
                    INFINITY,
                    -INFINITY,
                    -INFINITY};
        found = found && equal_parts(found, &key) ? found : g_hash_table_lookup(parts, &key);
        if (!found) {
            found = g_memdup2(&key, sizeof key);
            g_hash_table_add(parts, found);
            result->parts++;
        }
        result->numbers[i] = found->number;
        result->disorder += at->T <= found->last;
        found->low = fmin(found->low, at->T);
        found->high = fmax(found->high, at->T);
        found->last = at->T;
    }
    result->overlap = all_overlap(parts);
    return result->parts <= most;
}

static void adopt(grouping *groups, size_t column, bool pooled, const division *result) {
    (pooled ? groups->pools : groups->splits)[column] = true;
    for (size_t i = 0; i < groups->count; i++) {
        groups->points[i].run = result->numbers[i];
        groups->points[i].curve = pooled ? groups->points[i].curve : result->numbers[i];
    }
}

/* Whether the column changes only where one run gives way to another. */
static bool comes_in_blocks(const frame *data, const grouping *groups, size_t column) {
    for (const point *at = groups->points + 1; at < groups->points + groups->count; at++) {
        if (at->run == at[-1].run && at->T > at[-1].T &&
            frame_code(data, at->row, column) != frame_code(data, at[-1].row, column)) {
            return false;
        }
    }
    return true;
}

/* Text is tried before numbers, and repetitions last: solvers must not be pooled for having their own seeds.
 */
typedef enum round_kind { TEXTS, NUMBERS, REPETITIONS } round_kind;

static round_kind round_of(const frame *data, size_t column) {
    if (role_of(data, column) == ROLE_REPETITION) {
        return REPETITIONS;
    }
    return data->columns[column].texts > 0 ? TEXTS : NUMBERS;
}

/* A measured number can also put the steps in order, by cutting a run to pieces. A label's runs go side by
 * side or one after another. */
static void explain_disorder(const frame *data, const bool *taken, grouping *groups, division *result) {
    divide(data, groups, data->width, SIZE_MAX, result);
    size_t disorder = result->disorder;
    for (round_kind turn = TEXTS; turn <= REPETITIONS; turn++) {
        for (size_t column = 0; column < data->width && disorder > 0; column++) {
            if (!taken[column] && round_of(data, column) == turn &&
                divide(data, groups, column, groups->count / 2, result) && result->disorder < disorder &&
                (turn != NUMBERS || result->overlap || comes_in_blocks(data, groups, column))) {
                adopt(groups, column, turn == REPETITIONS, result);
                disorder = result->disorder;
            }
        }
    }
}

rb_status group_points(const frame *data, const bool *taken, grouping *groups, rb_error *error) {
    g_autofree uint32_t *numbers = rb_allocate(groups->count, sizeof *numbers, error);
    if (!numbers) {
        return error->status;
    }
    division result = {numbers};
    for (size_t column = 0; column < data->width; column++) {
        bool given = groups->splits[column];
        bool named =
            !taken[column] && data->columns[column].texts > 0 && role_of(data, column) == ROLE_SOLVER;
        if ((given || named) && divide(data, groups, column, given ? SIZE_MAX : groups->count / 2, &result)) {
            adopt(groups, column, false, &result);
        }
    }
    explain_disorder(data, taken, groups, &result);
    return RB_OK;
}

static int compare_points(const void *first, const void *second) {
    const point *a = first, *b = second;
    if (a->curve != b->curve) {
        return a->curve < b->curve ? -1 : 1;
    }
    if (a->T != b->T) {
        return a->T < b->T ? -1 : 1;
    }
    if (a->run != b->run) {
        return a->run < b->run ? -1 : 1;
    }
    return (a->row > b->row) - (a->row < b->row);
}

static bool is_sorted(const grouping *groups) {
    for (size_t i = 1; i < groups->count; i++) {
        if (compare_points(&groups->points[i - 1], &groups->points[i]) > 0) {
            return false;
        }
    }
    return true;
}

rb_status order_points(const frame *data, grouping *groups, rb_error *error) {
    point *points = groups->points;
    if (!is_sorted(groups)) {
        qsort(points, groups->count, sizeof *points, compare_points);
    }
    size_t kept = 0, start = 0, opening = 0; /* `opening` counts the curve's first steps that came twice */
    groups->replacing_row = SIZE_MAX;
    for (size_t i = 0; i < groups->count; i++) {
        point at = points[i];
        if (kept > 0 && at.run == points[kept - 1].run && at.T == points[kept - 1].T) {
            groups->replaced++;
            groups->replacing_row = MIN(groups->replacing_row, at.row);
            opening += opening == kept - 1 - start;
            points[kept - 1] = at;
            continue;
        }
        if (kept > 0 && at.curve != points[start].curve) {
            start = kept;
            opening = 0;
        }
        bool last_of_step = i + 1 == groups->count || points[i + 1].run != at.run || points[i + 1].T != at.T;
        if (opening >= 3 && last_of_step && at.run == points[start].run && at.row < points[start].row) {
            return rb_fail(
                error, RB_BAD_INPUT,
                "%s:%zu: the steps start again here, and no column tells the runs apart; give --by "
                "or --where, or split the file",
                data->path, frame_line(data, points[start].row));
        }
        points[kept++] = at;
    }
    groups->count = kept;
    return RB_OK;
}
