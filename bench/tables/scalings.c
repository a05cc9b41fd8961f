/* Claims on a slope against a swept name or epsilon, which span several series or several epsilons. */
#include <math.h>

#include "tables/jury.h"
#include "tables/tables.h"

typedef struct line {
    size_t check;
    const series *example;
    double epsilon;
    GString *names;
    GArray *points; /* pairs of x and y */
} line;

struct scalings {
    GHashTable *by_identity;
    GPtrArray *lines;
};

static void free_line(void *pointer) {
    line *own = pointer;
    g_string_free(own->names, TRUE);
    g_array_unref(own->points);
    g_free(own);
}

scalings *scalings_new(void) {
    scalings gathered = {g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                         g_ptr_array_new_with_free_func(free_line)};
    return g_memdup2(&gathered, sizeof gathered);
}

void scalings_free(scalings *gathered) {
    g_hash_table_unref(gathered->by_identity);
    g_ptr_array_unref(gathered->lines);
    g_free(gathered);
}

static double swept_value(const series *curve, const char *name) {
    held_recipe held;
    const rb_recipe *recipe = series_recipe(curve, &held);
    double value = NAN;
    for (size_t i = 0; i < recipe->binding_count; i++) {
        value = g_str_equal(recipe->bindings[i].name, name) ? recipe->bindings[i].value : value;
    }
    return value;
}

void scalings_add(scalings *gathered, const plan *sweep, const series_entry *entry) {
    for (size_t i = 0; i < entry->scalings->len; i++) {
        const scaling_point *given = &g_array_index(entry->scalings, scaling_point, i);
        const claim *test = &sweep->settings->claims[given->check];
        bool by_epsilon = test->of_steps && g_str_equal(test->against, "epsilon");
        double point[] = {by_epsilon ? given->epsilon : swept_value(entry->curve, test->against),
                          given->value};
        if (isnan(point[0])) {
            continue;
        }
        line fresh = {given->check, entry->curve, by_epsilon ? NAN : given->epsilon};
        g_autoptr(GString) names = g_string_new(NULL);
        name_cells(names, sweep, entry->curve->problem, entry->curve, (name_options){.blank = test->against});
        g_autofree char *identity = g_strdup_printf("%zu %a %s", fresh.check, fresh.epsilon, names->str);
        line *own = g_hash_table_lookup(gathered->by_identity, identity);
        if (!own) {
            fresh.names = g_steal_pointer(&names);
            fresh.points = g_array_new(FALSE, FALSE, sizeof point);
            own = g_memdup2(&fresh, sizeof fresh);
            g_hash_table_insert(gathered->by_identity, g_steal_pointer(&identity), own);
            g_ptr_array_add(gathered->lines, own);
        }
        g_array_append_vals(own->points, point, 1);
    }
}

static int by_x(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static check_result judge(const claim *test, const line *own) {
    size_t count = own->points->len;
    g_autofree double *x = g_new(double, count), *y = g_new(double, count);
    check_result result = {RB_INCONCLUSIVE, NAN, NAN, NAN};
    g_array_sort(own->points, by_x);
    for (size_t i = 0; i < count; i++) {
        x[i] = ((const double *)own->points->data)[2 * i];
        y[i] = ((const double *)own->points->data)[2 * i + 1];
        if (!isfinite(y[i])) {
            g_snprintf(result.reason, sizeof result.reason, "at %s = %g, %s", test->against, x[i],
                       test->of_steps
                           ? "the accuracy was not reached, or the horizons lie too far apart to place it"
                           : "the metric is not finite");
            return result;
        }
    }
    rb_rate rate = rb_fit_scaling(&(rb_curve){x, y, count});
    result = slope_result(test, &rate);
    result.at_T = NAN;
    result.points = count;
    size_t used = 0;
    if (rate.kind == RB_POWER) {
        used = g_snprintf(result.reason, sizeof result.reason, "slope %.4g [%.4g, %.4g], %s = %g to %g",
                          rate.slope, rate.slope_low, rate.slope_high, test->against, rate.from, rate.to);
    }
    if (used && used < sizeof result.reason && !isnan(own->epsilon)) {
        g_snprintf(result.reason + used, sizeof result.reason - used, ", epsilon = %g", own->epsilon);
    }
    return result;
}

void scalings_judge(const scalings *gathered, tabulation *tables) {
    for (size_t i = 0; i < gathered->lines->len; i++) {
        const line *own = gathered->lines->pdata[i];
        finding found = {own->check, judge(&tables->sweep->settings->claims[own->check], own)};
        check_row(tables->pending[CHECKS], tables->sweep, &found, own->names, 0);
        g_autofree char *place =
            g_strconcat(own->example->problem->name, ", ", own->example->method->base.name, NULL);
        summary_add(&tables->checks[own->check], &found.result, place);
    }
}
