#include "traces/advice.h"

#include <math.h>

#include "results/terminal.h"
#include "traces/columns.h"

static size_t values_without_step(const frame *data, size_t x, size_t y) {
    size_t count = 0;
    for (size_t row = 0; row < data->rows; row++) {
        count += frame_is_missing(data, row, x) && !frame_is_missing(data, row, y);
    }
    return count;
}

void advise_on_groups(const frame *data, const grouping *groups, const bool *by, size_t x, size_t y,
                      bool offset_unknown) {
    g_autofree bool *guessed = g_new(bool, data->width);
    for (size_t column = 0; column < data->width; column++) {
        guessed[column] = groups->splits[column] && !by[column];
    }
    g_autofree char *splits = column_list(data, guessed), *pools = column_list(data, groups->pools);
    size_t curves = groups->points[groups->count - 1].curve + 1, stepless = values_without_step(data, x, y);
    if (*splits && curves > 1) {
        note("%s: its rows form %zu curves, told apart by %s; --by and --where choose among them", data->path,
             curves, splits);
    }
    if (*pools) {
        note("%s: the fit is to the mean of the repetitions in %s; --by fits each", data->path, pools);
    }
    if (groups->replaced > 0) {
        note("%s:%zu: the steps go back or repeat; the later row wins, which replaces %zu earlier",
             data->path, frame_line(data, groups->replacing_row), groups->replaced);
    }
    if (stepless > 0) {
        note("%s: values of '%s' that have no '%s' are left out: %zu", data->path, data->columns[y].name,
             data->columns[x].name, stepless);
    }
    if (offset_unknown && groups->points[0].T == 0) {
        note("%s: x starts at 0, which is taken as the starting point and left out of the fit; if that row "
             "follows the first step or epoch, give --x-offset 1",
             data->path);
    }
}

static void advise_on_strays(const trace *curve) {
    size_t not_finite = 0, below = 0, at_optimum = 0;
    for (const point *at = curve->points; at < curve->points + curve->count; at++) {
        double gap = trace_gap(curve, at);
        if (at->T > 0 && !(isfinite(gap) && gap > curve->floor)) {
            *(!isfinite(gap) ? &not_finite : trace_is_below_optimum(curve, at) ? &below : &at_optimum) += 1;
        }
    }
    if (not_finite + below + at_optimum > 0) {
        note("%s: %s: %zu of %zu points are left out of the fit: %zu NaN or infinite, %zu at f* up to "
             "rounding, "
             "%zu below f*%s",
             curve->data->path, curve->method, not_finite + below + at_optimum, curve->count, not_finite,
             at_optimum, below, below ? " (so f* is wrong, or they are)" : "");
    }
}

static void advise_on_optimum(const trace *curve, bool doubtful) {
    const frame *data = curve->data;
    g_autofree bool *optima = g_new(bool, data->width);
    for (size_t column = 0; column < data->width; column++) {
        optima[column] = role_of(data, column) == ROLE_OPTIMUM;
    }
    g_autofree char *columns = column_list(data, optima);
    if (doubtful) {
        note("%s: %s has no rate towards 0, and ends at %.6g. If it is a raw objective, f* is unknown: give "
             "--f-star VALUE or --f-star COLUMN%s%s. The best value seen is no substitute, as it bends the "
             "slope",
             data->path, curve->method, curve->gap[curve->steps - 1], *columns ? ", such as " : "", columns);
    } else if (role_of(data, curve->y) != ROLE_GAP) {
        note("%s: f* is taken as 0; if '%s' tends to another value, give --f-star%s%s", data->path,
             data->columns[curve->y].name, *columns ? " " : "", columns);
    }
}

void advise_on_values(const trace *const *curves, size_t count) {
    const trace *doubtful = NULL;
    for (size_t i = 0; i < count; i++) {
        rb_rate_kind kind = curves[i]->rate.kind;
        advise_on_strays(curves[i]);
        if (!doubtful && curves[i]->steps > 3 && (kind == RB_STALLED || kind == RB_UNCLEAR)) {
            doubtful = curves[i];
        }
    }
    if (!curves[0]->f_star.given) {
        advise_on_optimum(doubtful ? doubtful : curves[0], doubtful);
    }
}
