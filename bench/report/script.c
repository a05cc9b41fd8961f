/* Writes a figure as NAME.gp, which says how it looks, and NAME.dat, which holds its numbers. */
#include <math.h>

#include "report/embedded.h"
#include "report/figure.h"
#include "report/text.h"

static const char *const role_names[] = {
    "measured", "member", "shaded",    "exact", "bound", "claim", "band", "fit",   "level",   "region",
    "zero",     "best",   "violation", "cells", "lost",  "ridge", "path", "graph", "contours"};

/* The average letter of page.gp, in cm. */
static const double LETTER = 0.156;

static char *wrapped(const char *text, double room) {
    return text_wrapped(text ? text : "", (int)(room / LETTER));
}

static void assign(GString *out, const char *variable, const char *text) {
    g_string_append_printf(out, "%s = ", variable);
    text_gnuplot(out, text);
    g_string_append_c(out, '\n');
}

void figure_script(const figure *drawn, GString *out) {
    g_autofree char *title = wrapped(drawn->title, drawn->width - 0.4);
    g_string_append(out, embedded_head_gp);
    g_string_append_printf(out, "name = \"%s\"\nload \"./\".name.\".dat\"\n\n", drawn->name);
    g_string_append(out,
                    "# What NAME.dat sets can be changed here: x_label, y_low, y_log, label[1] and so on.\n");
    assign(out, "title", title);
    g_string_append_printf(out, "width = %.2f\n", drawn->width);
    g_string_append_printf(out, "%s%s%s%s", embedded_page_gp, embedded_styles_gp, embedded_axes_gp,
                           embedded_plot_gp);
}

static void write_axis(GString *out, char name, const axis *scale, double room) {
    g_autofree char *label = wrapped(scale->label, room);
    assign(out, (char[]){name, '_', 'l', 'a', 'b', 'e', 'l', 0}, label);
    if (!isnan(scale->low)) {
        g_string_append_printf(out, "%c_log = %d; %c_low = %.12e; %c_high = %.12e\n", name, scale->log, name,
                               scale->low, name, scale->high);
    }
}

static void write_panels(GString *out, const figure *drawn) {
    int lines = 1;
    g_string_append_printf(out, "panels = %u\narray heading[panels]\n", MAX(drawn->headings->len, 1));
    for (size_t i = 0; i < drawn->headings->len; i++) {
        g_autofree char *heading = wrapped(drawn->headings->pdata[i], 3.1);
        g_autofree char *variable = g_strdup_printf("heading[%zu]", i + 1);
        assign(out, variable, heading);
        lines = MAX(lines, text_lines(heading));
    }
    g_string_append_printf(out, "heading_lines = %d\n", lines);
}

static double share_of(const axis *scale, double value) {
    return scale->log ? (log(value) - log(scale->low)) / (log(scale->high) - log(scale->low))
                      : (value - scale->low) / (scale->high - scale->low);
}

/* Whether a point gets a marker. Lines get a few, at even distances that differ from curve to curve. */
static bool is_marked(const figure *drawn, const curve *line, size_t i, double *travelled) {
    enum { FEW_POINTS = 8, SPACES = 7 };
    const GArray *points = line->points;
    if (line->role == ROLE_MEASURED && points->len > FEW_POINTS) {
        point at = POINT(points, i), before = POINT(points, i ? i - 1 : 0);
        double across = share_of(&drawn->x, at.x) - share_of(&drawn->x, before.x);
        double up = share_of(&drawn->y, at.y) - share_of(&drawn->y, before.y);
        double was = *travelled;
        *travelled += SPACES * (across > 0 ? across : hypot(across, up));
        return floor(*travelled) > floor(was);
    }
    if (line->role == ROLE_EXACT || (line->role == ROLE_MEASURED && points->len > 1)) {
        double here = share_of(&drawn->x, POINT(points, i).x);
        bool has_room = i == 0 || here > *travelled + 0.04;
        *travelled = has_room ? here : *travelled;
        return has_room;
    }
    bool is_line = line->role == ROLE_MEMBER || line->role == ROLE_SHADED || line->role == ROLE_BOUND ||
                   line->role == ROLE_CLAIM;
    return !is_line || points->len == 1;
}

/* Between the rows of a grid, and between iterates that do not follow one another. */
static bool is_broken(role kind, point before, point at) {
    return (kind == ROLE_CONTOURS && at.x != before.x) || (kind == ROLE_PATH && at.z > before.z + 1);
}

static void write_points(GString *out, const figure *drawn, const curve *line) {
    bool has_z = line->role == ROLE_CELLS || line->role == ROLE_CONTOURS;
    point last = {NAN, NAN};
    double travelled = fmod(0.5 + 0.382 * (line->look + 3 * line->variant), 1);
    for (size_t i = 0; i < line->points->len; i++) {
        point at = POINT(line->points, i);
        if (i && is_broken(line->role, POINT(line->points, i - 1), at)) {
            g_string_append_c(out, '\n');
        }
        bool marked = is_marked(drawn, line, i, &travelled);
        double move = hypot(share_of(&drawn->x, at.x) - share_of(&drawn->x, last.x),
                            share_of(&drawn->y, at.y) - share_of(&drawn->y, last.y));
        if (line->role == ROLE_MEASURED && !marked && move < 1e-3 && i + 1 < line->points->len) {
            continue; /* too close to be seen */
        }
        last = at;
        char row[128];
        g_snprintf(row, sizeof row, "%.9g %.9g %.9g %.9g %.9g\n", at.x, at.y, at.low, at.high,
                   has_z ? at.z : marked);
        g_string_append(out, row);
    }
}

/* Contours lie at squared quantiles, which are evenly spaced rings round the minimum of a quadratic. */
static void write_levels(GString *out, const GArray *grid) {
    enum { LEVELS = 12 };
    g_autoptr(GArray) values = points_new();
    for (size_t i = 0; i < grid->len; i++) {
        points_add(values, POINT(grid, i).z, 0);
    }
    points_sort(values);
    g_string_append(out, "levels = \"");
    for (size_t k = 1; k <= LEVELS; k++) {
        g_string_append_printf(out, "%.9e%s",
                               POINT(values, values->len * k * k / (LEVELS * LEVELS + LEVELS)).x,
                               k < LEVELS ? ", " : "\"\n");
    }
}

static char *legend_label(const figure *drawn, const curve *line) {
    return wrapped(line->label, drawn->width - 1.3);
}

/* Entries come in the order of the roles. A wrapped one needs the whole width. */
static void write_legend(GString *out, const figure *drawn) {
    g_autoptr(GString) order = g_string_new(NULL);
    int entries = 0, lines = 0, letters = 0;
    for (role kind = 0; kind < G_N_ELEMENTS(role_names); kind++) {
        for (size_t i = 0; i < drawn->curves->len; i++) {
            const curve *line = drawn->curves->pdata[i];
            g_autofree char *label = line->role == kind ? legend_label(drawn, line) : NULL;
            if (label && *label) {
                g_string_append_printf(order, "%zu, ", i + 1);
                entries++;
                lines += text_lines(label);
                letters =
                    MAX(letters, text_lines(label) > 1 ? (int)(drawn->width / LETTER) : text_width(label));
            }
        }
    }
    g_string_append_printf(out, "\nentries = %d; legend_lines = %d; legend_letters = %d\n", entries, lines,
                           letters);
    g_string_append_printf(out, "array entry[entries + 1] = [%s0]\n", order->str);
}

static void write_curves(GString *out, const figure *drawn) {
    static const char *const arrays[] = {"role", "panel", "colour", "look", "variant", "shade", "label"};
    g_string_append_printf(out, "curves = %u\n", drawn->curves->len);
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++) {
        g_string_append_printf(out, "array %s[curves + 1]\n", arrays[i]);
    }
    for (size_t i = 0; i < drawn->curves->len; i++) {
        const curve *line = drawn->curves->pdata[i];
        g_autofree char *label = legend_label(drawn, line);
        g_string_append_printf(out,
                               "\ni = %zu; role[i] = \"%s\"; panel[i] = %d; colour[i] = %d; look[i] = %d; "
                               "variant[i] = %d; shade[i] = %.9e\n",
                               i + 1, role_names[line->role], line->panel + 1, line->colour, line->look,
                               line->variant, line->shade);
        assign(out, "label[i]", label);
        g_string_append_printf(out, "$curve%zu << END\n", i + 1);
        write_points(out, drawn, line);
        g_string_append(out, "END\n");
        if (line->role == ROLE_CONTOURS) {
            write_levels(out, line->points);
        }
    }
}

void figure_data(const figure *drawn, GString *out) {
    g_string_append_printf(
        out, "# The numbers that %s.gp draws. ratebench rewrites this file; edit that one.\n", drawn->name);
    write_axis(out, 'x', &drawn->x, drawn->headings->len > 1 ? 3.2 : drawn->width - 3);
    write_axis(out, 'y', &drawn->y, 4.2);
    write_axis(out, 'z', &drawn->z, 4.2);
    write_panels(out, drawn);
    write_curves(out, drawn);
    write_legend(out, drawn);
}
