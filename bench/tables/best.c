/* best.csv: along each swept name of a method, the value with the lowest median gap. */
#include <math.h>

#include "results/csv.h"
#include "tables/tables.h"

enum { MOST_EDGE_NOTES = 5 };

static double final_of(const contest *rivals, const series *curve, size_t horizon) {
    return g_array_index(rivals->finals, double, curve->choice * curve->problem->horizon_count + horizon);
}

/* Where both end on the rounding floor, the one that got there sooner wins. */
static bool beats(const contest *rivals, const series *a, const series *b, size_t horizon) {
    double first = final_of(rivals, a, horizon), second = b ? final_of(rivals, b, horizon) : INFINITY;
    return first < second || (b && first == second &&
                              g_array_index(rivals->hastes, double, a->choice) <
                                  g_array_index(rivals->hastes, double, b->choice));
}

static bool is_on_edge(const axis *values, size_t pick) {
    bool lower = false, higher = false;
    for (size_t i = 0; i < values->count; i++) {
        lower |= values->values[i] < values->values[pick];
        higher |= values->values[i] > values->values[pick];
    }
    return !isnan(values->values[pick]) && !(lower && higher);
}

/* `line` is the series with the first value of `over`. */
static void write_line(tabulation *tables, contest *rivals, const series *line, const axis *over) {
    const instance *problem = line->problem;
    GString *row = tables->pending[BEST];
    for (size_t horizon = 0; horizon < problem->horizon_count; horizon++) {
        const series *best = NULL;
        for (size_t i = 0; i < over->count; i++) {
            best = beats(rivals, line + i * over->stride, best, horizon) ? line + i * over->stride : best;
        }
        if (!best) {
            continue;
        }
        char room[NUMBER_TEXT];
        bool edge = is_on_edge(over, axis_pick(over, best->choice));
        bool tuned = over == line->method->tune && horizon + 1 == problem->horizon_count;
        name_cells(row, tables->sweep, problem, best, (name_options){0});
        csv_count(row, problem->horizons[horizon]);
        csv_text(row, over->column);
        csv_text(row, swept_text(&best->method->base, best->choice, over->column, room));
        csv_number(row, final_of(rivals, best, horizon));
        csv_count(row, edge);
        csv_count(row, tuned);
        csv_count(row, series_number(tables->sweep, best));
        csv_end(row);
        if (tuned && edge && rivals->edge_notes++ < MOST_EDGE_NOTES) {
            g_autofree char *place = describe_place(problem, best);
            note("%s: the best %s lies on the edge of the sweep, so a better one may lie beyond", place,
                 over->column);
        }
    }
}

void contest_add(tabulation *tables, contest *rivals, const series_entry *entry) {
    const series *curve = entry->curve;
    const config_entry *method = &curve->method->base;
    if (curve->choice == 0) {
        g_array_set_size(rivals->finals, 0);
        g_array_set_size(rivals->hastes, 0);
    }
    for (size_t i = 0; i < curve->problem->horizon_count; i++) {
        double final = entry->finals->len ? g_array_index(entry->finals, double, i) : NAN;
        g_array_append_val(rivals->finals, final);
    }
    g_array_append_val(rivals->hastes, entry->haste);
    for (size_t i = 0; i < method->axis_count && curve->choice + 1 == method->choices; i++) {
        const axis *over = method->axes[i];
        bool wanted = curve->method->tune ? over == curve->method->tune : over->count > 1;
        for (size_t choice = 0; choice < method->choices && wanted; choice++) {
            if (axis_pick(over, choice) == 0) {
                write_line(tables, rivals, curve - curve->choice + choice, over);
            }
        }
    }
}
