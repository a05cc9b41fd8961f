#include "traces/load.h"

#include <math.h>

#include "results/terminal.h"
#include "traces/advice.h"
#include "traces/columns.h"

/* One file, while its columns are being settled. */
typedef struct reading {
    const request *asked;
    const frame *data;
    const char *problem;
    size_t x;
    optimum f_star;
    bool *by, *taken, *unguessable; /* by column: after --by; x and y; those and all with another use */
    GPtrArray *traces;
} reading;

static rb_status find_numbers(reading *file, const char *name, size_t *column, rb_error *error) {
    if (table_column(file->data->source, name, column, error) ||
        frame_need_numbers(file->data, *column, error)) {
        return error->status;
    }
    file->unguessable[*column] = true;
    return RB_OK;
}

static rb_status settle_optimum(reading *file, rb_error *error) {
    const char *text = file->asked->f_star;
    size_t column = 0;
    file->f_star = (optimum){.column = -1, .given = text != NULL};
    if (!text || text_is_number(text, &file->f_star.value)) {
        file->f_star.error = text ? typed_error(text) : 0;
        return RB_OK;
    }
    if (find_numbers(file, text, &column, error)) {
        return rb_fail_in(error, "--f-star needs a number or a column");
    }
    file->f_star.column = (long)column;
    return RB_OK;
}

static rb_status settle_columns(reading *file, const GPtrArray *reserved, rb_error *error) {
    const request *asked = file->asked;
    size_t column = 0;
    for (size_t i = 0; i < asked->by->len; i++) {
        if (table_column(file->data->source, asked->by->pdata[i], &column, error)) {
            return error->status;
        }
        file->by[column] = file->unguessable[column] = true;
    }
    for (size_t i = 0; i < asked->y->len; i++) {
        if (find_numbers(file, asked->y->pdata[i], &column, error)) {
            return error->status;
        }
        file->taken[column] = true;
    }
    if (settle_optimum(file, error) || (asked->x ? find_numbers(file, asked->x, &file->x, error)
                                                 : guess_x(file->data, file->unguessable, &file->x, error))) {
        return error->status;
    }
    file->taken[file->x] = file->unguessable[file->x] = true;
    for (size_t i = 0; reserved && i < reserved->len; i++) {
        long found = table_find(file->data->source, reserved->pdata[i]);
        file->unguessable[found < 0 ? file->x : (size_t)found] = true;
    }
    return frame_need_numbers(file->data, file->x, error);
}

static void grouping_clear(grouping *groups) {
    free(groups->points);
    g_free(groups->splits);
    g_free(groups->pools);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(grouping, grouping_clear)

/* The rows that have a step and a value in column y, grouped. With x for y, all that have a step. */
static rb_status gather(const reading *file, size_t y, grouping *groups, rb_error *error) {
    const frame *data = file->data;
    double offset = isnan(file->asked->x_offset) ? 0 : file->asked->x_offset;
    *groups = (grouping){.points = rb_allocate(data->rows, sizeof(point), error),
                         .splits = g_memdup2(file->by, data->width * sizeof(bool)),
                         .pools = g_new0(bool, data->width)};
    for (size_t row = 0; groups->points && row < data->rows; row++) {
        if (frame_is_missing(data, row, y) || frame_is_missing(data, row, file->x)) {
            continue;
        }
        long f_star = file->f_star.column;
        double T = frame_number(data, row, file->x) + offset;
        if (!isfinite(T) || (f_star >= 0 && !isfinite(frame_number(data, row, f_star)))) {
            return rb_fail(error, RB_BAD_INPUT, "%s:%zu: column '%s' needs a finite number here", data->path,
                           frame_line(data, row), data->columns[isfinite(T) ? (size_t)f_star : file->x].name);
        }
        groups->points[groups->count++] = (point){T, row};
    }
    if (groups->points && groups->count == 0) {
        return rb_fail(error, RB_BAD_INPUT, "%s: no row has both '%s' and '%s'", data->path,
                       data->columns[file->x].name, data->columns[y].name);
    }
    return groups->points ? group_points(data, file->taken, groups, error) : error->status;
}

/* "GD", "GD, lr=0.1", or the name of the column where that is all there is to say. */
static char *method_name(const reading *file, const grouping *groups, size_t y, size_t row) {
    GString *name = g_string_new(file->asked->y->len > 1 ? file->data->columns[y].name : "");
    for (size_t index = 0; index < file->data->width; index++) {
        const frame_column *column = &file->data->columns[index];
        if (groups->splits[index]) {
            g_string_append(name, name->len ? ", " : "");
            if (column->texts == 0 || frame_is_missing(file->data, row, index)) {
                g_string_append_printf(name, "%s=", column->name);
            }
            frame_append_text(file->data, row, index, name);
        }
    }
    g_string_append(name, name->len ? "" : file->data->columns[y].name);
    return g_string_free(name, FALSE);
}

static rb_status add_traces(const reading *file, size_t y, rb_error *error) {
    g_auto(grouping) groups = {0};
    if (gather(file, y, &groups, error) || order_points(file->data, &groups, error)) {
        return error->status;
    }
    advise_on_groups(file->data, &groups, file->by, file->x, y, isnan(file->asked->x_offset));
    const trace origin = {.data = file->data, .y = y, .f_star = file->f_star};
    const point *points = groups.points;
    for (size_t first = 0, end = 0; first < groups.count; first = end) {
        for (; end < groups.count && points[end].curve == points[first].curve; end++) {
        }
        trace *curve = trace_new(&origin, points + first, end - first, file->asked->min_T, error);
        if (!curve) {
            return error->status;
        }
        curve->problem = g_strdup(file->problem);
        curve->method = method_name(file, &groups, y, points[first].row);
        g_ptr_array_add(file->traces, curve);
    }
    return RB_OK;
}

/* Columns that tell runs apart are no candidates. */
static rb_status find_y(reading *file, size_t *y, rb_error *error) {
    g_auto(grouping) groups = {0};
    if (gather(file, file->x, &groups, error)) {
        return error->status;
    }
    for (size_t column = 0; column < file->data->width; column++) {
        file->unguessable[column] |= groups.splits[column] || groups.pools[column];
    }
    if (guess_y(file->data, file->unguessable, y, error)) {
        return error->status;
    }
    file->taken[*y] = true;
    return frame_need_numbers(file->data, *y, error);
}

static rb_status read_traces(reading *file, const GPtrArray *reserved, rb_error *error) {
    const request *asked = file->asked;
    size_t y = 0, first = file->traces->len;
    if (settle_columns(file, reserved, error) || (asked->y->len == 0 && find_y(file, &y, error))) {
        return error->status;
    }
    if (!asked->x || asked->y->len == 0) {
        note("%s: x is column '%s'%s%s%s", file->data->path, file->data->columns[file->x].name,
             asked->y->len ? "" : ", and y is column '", asked->y->len ? "" : file->data->columns[y].name,
             asked->y->len ? "" : "'");
    }
    for (size_t i = 0; i < MAX(asked->y->len, 1); i++) {
        if ((asked->y->len > 0 && find_numbers(file, asked->y->pdata[i], &y, error)) ||
            add_traces(file, y, error)) {
            return error->status;
        }
    }
    advise_on_values((const trace *const *)file->traces->pdata + first, file->traces->len - first);
    return RB_OK;
}

/* Files go by their base names, so that `diff` can pair the fits of two folders, unless two share one. */
static bool base_names_differ(const GPtrArray *files) {
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < files->len; i++) {
        g_hash_table_add(names, g_path_get_basename(files->pdata[i]));
    }
    return g_hash_table_size(names) == files->len;
}

rb_status traces_load(trace_set *set, const request *asked, const GPtrArray *reserved, rb_error *error) {
    *set = (trace_set){g_ptr_array_new_with_free_func((GDestroyNotify)frame_free),
                       g_ptr_array_new_with_free_func((GDestroyNotify)trace_free)};
    bool short_names = base_names_differ(asked->files);
    for (size_t i = 0; i < asked->files->len; i++) {
        frame *data = frame_read(asked->files->pdata[i], asked, error);
        if (!data) {
            return error->status;
        }
        g_ptr_array_add(set->frames, data);
        g_autofree char *problem = short_names ? g_path_get_basename(data->path) : g_strdup(data->path);
        g_autofree bool *marks = g_new0(bool, 3 * data->width);
        reading file = {asked,
                        data,
                        problem,
                        .by = marks,
                        .taken = marks + data->width,
                        .unguessable = marks + 2 * data->width,
                        .traces = set->traces};
        if (read_traces(&file, reserved, error)) {
            return error->status;
        }
    }
    return RB_OK;
}

void trace_set_clear(trace_set *set) {
    g_clear_pointer(&set->traces, g_ptr_array_unref);
    g_clear_pointer(&set->frames, g_ptr_array_unref);
}
