/* surfaces/: f on a grid round the iterates of a problem in one or two dimensions. */
#include <math.h>

#include "results/csv.h"
#include "sweep/problems.h"
#include "tables/tables.h"

enum { LINE_POINTS = 401, PLANE_SIDE = 61 };

static void write_grid(GString *rows, const rb_problem *built, const double *low, const double *high,
                       double *scratch) {
    size_t d = built->dimension, side = d == 1 ? LINE_POINTS : PLANE_SIDE;
    double from[2] = {0}, width[2] = {0};
    for (size_t j = 0; j < d; j++) {
        double centre = isnan(built->facts.R) ? built->start[j] : built->minimiser[j];
        from[j] = fmin(low[j], centre);
        width[j] = fmax(high[j], centre) - from[j];
    }
    double widest = fmax(width[0], width[1]) > 0 ? fmax(width[0], width[1]) : 1;
    for (size_t j = 0; j < d; j++) {
        double margin = fmax(0.15 * width[j], 0.3 * widest - width[j] / 2);
        from[j] -= margin;
        width[j] += 2 * margin;
    }
    for (size_t i = 0; i < (d == 1 ? side : side * side); i++) {
        size_t across = i % side, up = i / side;
        double x[] = {from[0] + width[0] * across / (side - 1), from[1] + width[1] * up / (side - 1)};
        csv_number(rows, x[0]);
        csv_number(rows, d == 2 ? x[1] : NAN);
        csv_number(rows, rb_problem_at(built, x, NULL, scratch) + built->offset +
                             built->l1 * (fabs(x[0]) + fabs(x[1])));
        csv_end(rows);
    }
}

rb_status surface_write(const tabulation *tables, const instance *problem, const double low[2],
                        const double high[2], rb_error *error) {
    g_autofree char *file = surface_file(tables->sweep, problem);
    if (!file) {
        return RB_OK;
    }
    rb_problem *built =
        instance_build(tables->sweep, problem, 0, 1, NULL, tables->sweep->settings->calculator, error);
    double *scratch = built ? rb_problem_scratch(built, 1, error) : NULL;
    g_autoptr(GString) rows = g_string_new("x1,x2,f\n");
    if (scratch) {
        write_grid(rows, built, low, high, scratch);
    }
    rb_status status = scratch ? folder_append(tables->results, file, rows, error) : error->status;
    free(scratch);
    rb_problem_free(built);
    return status;
}
