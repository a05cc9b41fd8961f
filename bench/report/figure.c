#include "report/figure.h"

#include <math.h>

#include "report/text.h"

const char *const format_names[] = {"svg", "pdf", "png", "tex", NULL};

rb_status formats_parse(const char *list, unsigned *formats, rb_error *error) {
    g_auto(GStrv) names = g_strsplit(list, ",", -1);
    for (size_t i = 0; names[i]; i++) {
        format found = 0;
        while (found < FORMATS && g_ascii_strcasecmp(g_strstrip(names[i]), format_names[found])) {
            found++;
        }
        if (found == FORMATS) {
            return rb_fail_unknown(error, "format", names[i], format_names);
        }
        *formats |= 1U << found;
    }
    return names[0] ? RB_OK : rb_fail_unknown(error, "format", "", format_names);
}

static void curve_free(void *item) {
    g_array_unref(((curve *)item)->points);
    g_free(item);
}

figure *figure_new(void) {
    const axis open = {"", true, NAN, NAN};
    figure made = {
        .shown = g_ptr_array_new(),
        .curves = g_ptr_array_new_with_free_func(curve_free),
        .headings = g_ptr_array_new(),
        .caption = g_string_new(NULL),
        .x = open,
        .y = open,
        .z = open,
        .most_decades = 20,
        .width = 8.5,
        .formats = 1U << FORMAT_SVG,
    };
    return g_memdup2(&made, sizeof made);
}

void figure_free(figure *drawn) {
    g_ptr_array_unref(drawn->shown);
    g_ptr_array_unref(drawn->curves);
    g_ptr_array_unref(drawn->headings);
    g_string_free(drawn->caption, TRUE);
    g_free(drawn);
}

curve *figure_add(figure *drawn, role kind, GArray *points, int colour, const char *label) {
    curve *added = g_memdup2(&(curve){kind, points, label, colour}, sizeof(curve));
    g_ptr_array_add(drawn->curves, added);
    return added;
}

const char *figure_once(const figure *drawn, const char *label) {
    EACH(const curve, line, drawn->curves) {
        if (!g_strcmp0(line->label, label)) {
            return NULL;
        }
    }
    return label;
}

void figure_say(figure *drawn, const char *sentence) {
    if (!strstr(drawn->caption->str, sentence)) {
        g_string_append_printf(drawn->caption, "%s%s", drawn->caption->len ? " " : "", sentence);
    }
}

static bool has_band(const GArray *points) {
    for (size_t i = 0; i < points->len; i++) {
        if (POINT(points, i).low < POINT(points, i).high) {
            return true;
        }
    }
    return false;
}

int figure_variant(const figure *drawn, const series *one) {
    int variant = 0;
    EACH(const series, other, drawn->shown) {
        if (other == one) {
            break;
        }
        variant += other->method == one->method && other->on == one->on;
    }
    return variant;
}

curve *figure_add_series(figure *drawn, size_t i, GArray *points, const char *label) {
    const series *one = drawn->shown->pdata[i];
    if (has_band(points)) {
        figure_add(drawn, ROLE_BAND, g_array_copy(points), one->colour, NULL);
        figure_say(drawn, "Lines are medians over seeds; bands run from the 10th to the 90th percentile.");
    }
    curve *added = figure_add(drawn, ROLE_MEASURED, points, one->colour, label);
    added->diverged = one->diverged;
    added->look = one->colour - 1;
    added->variant = figure_variant(drawn, one);
    return added;
}

curve *figure_add_shaded(const study *all, figure *drawn, size_t i, GArray *points) {
    const series *one = drawn->shown->pdata[i];
    curve *added = figure_add(drawn, ROLE_SHADED, points, 0, NULL);
    added->shade = series_value(one, drawn->swept);
    added->diverged = one->diverged;
    drawn->z.label = text_symbol(all->swept->pdata[drawn->swept]);
    drawn->z.low = fmin(drawn->z.low, added->shade);
    drawn->z.high = fmax(drawn->z.high, added->shade);
    return added;
}

bool suits_log_axis(const GPtrArray *shown, int swept) {
    double low = INFINITY, high = -INFINITY, count = 0, below_middle = 0;
    EACH(const series, one, shown) {
        low = fmin(low, series_value(one, swept));
        high = fmax(high, series_value(one, swept));
    }
    EACH(const series, one, shown) {
        count++;
        below_middle += series_value(one, swept) < low + (high - low) / 3;
    }
    return low > 0 && high >= 8 * low && below_middle > count / 2;
}
