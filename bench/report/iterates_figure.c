/* The iterates over the graph of f, or over its contours. */
#include <math.h>

#include "report/kinds.h"

/* Sets the ranges to those of the grid. */
static void add_surface(const study *all, figure *drawn, const char *name) {
    rb_error unreadable = {0};
    g_autoptr(rows) source = rows_open(all->results, name, &unreadable);
    GArray *grid = points_new();
    bool plane = false;
    double highest = -INFINITY;
    while (rows_next(source)) {
        point at = {rows_number(source, "x1"), rows_number(source, "x2"), .z = rows_number(source, "f")};
        plane = !isnan(at.y);
        at.y = plane ? at.y : at.z;
        if (isfinite(at.x) && isfinite(at.y)) {
            g_array_append_val(grid, at);
            highest = isfinite(at.z) ? fmax(highest, at.z) : highest;
        }
    }
    points_sort(grid);
    for (size_t i = 0; i < grid->len; i++) {
        point *at = &POINT(grid, i);
        at->z = isfinite(at->z) ? at->z : highest;
        drawn->x.low = fmin(drawn->x.low, at->x);
        drawn->x.high = fmax(drawn->x.high, at->x);
        drawn->y.low = plane ? fmin(drawn->y.low, at->y) : NAN;
        drawn->y.high = plane ? fmax(drawn->y.high, at->y) : NAN;
    }
    drawn->x.label = plane ? "x₁" : "x";
    drawn->y.label = plane ? "x₂" : "f(x)";
    figure_add(drawn, plane ? ROLE_CONTOURS : ROLE_GRAPH, grid, 0, NULL);
    figure_say(drawn, plane ? "The iterates over the contours of f." : "The iterates on the graph of f.");
    if (unreadable.status || !isfinite(highest)) {
        drawn->trouble = study_text(all, "%s cannot be read, or has no finite value", name);
    }
}

void fill_iterates(const study *all, figure *drawn) {
    const series *first = drawn->shown->pdata[0];
    drawn->x.log = drawn->y.log = false;
    add_surface(all, drawn, first->surface);
    for (size_t i = 0; i < drawn->shown->len; i++) {
        const series *one = drawn->shown->pdata[i];
        curve *path = figure_add_series(drawn, i, g_array_copy(one->path), series_name(all, one));
        path->role = ROLE_PATH;
    }
    figure_say(drawn, "Lines join consecutive steps; later steps are a sample.");
    if (first->path->len) {
        GArray *start = points_new();
        g_array_append_val(start, POINT(first->path, 0));
        figure_add(drawn, ROLE_BEST, start, 0, "start");
    }
}
