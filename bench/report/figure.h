/* A figure says what to show: curves, each with a role. scripts/gnuplot/ says how they look. */
#pragma once

#include "report/study.h"

/* Each is a function in styles.gp. */
typedef enum role {
    ROLE_MEASURED,
    ROLE_MEMBER, /* one of many, drawn thin */
    ROLE_SHADED, /* coloured by a swept value */
    ROLE_EXACT,
    ROLE_BOUND,
    ROLE_CLAIM,
    ROLE_BAND,
    ROLE_FIT,
    ROLE_LEVEL,  /* a line across the figure, at the y of its first point */
    ROLE_REGION, /* from the figure's bottom to its top */
    ROLE_ZERO,
    ROLE_BEST,
    ROLE_VIOLATION,
    ROLE_CELLS, /* a point is a box from (x, y) to (low, high), coloured by z */
    ROLE_LOST,  /* the same, in grey */
    ROLE_RIDGE,
    ROLE_PATH,
    ROLE_GRAPH,
    ROLE_CONTOURS, /* of z, on a sorted grid */
} role;

typedef struct curve {
    role role;
    GArray *points;
    const char *label; /* in the legend, or NULL */
    int colour;        /* a method's, or 0 for black */
    int look;          /* chooses the marker or the dashes */
    int variant;       /* tells apart the curves of one method */
    int panel;         /* from 0 */
    double shade;
    bool diverged; /* may leave the figure through its top */
    bool in_view;  /* a level that the y axis must reach */
} curve;

typedef struct axis {
    const char *label;
    bool log;
    double low, high; /* NaN until figure_frame, unless a figure fixes them */
} axis;

typedef enum format { FORMAT_SVG, FORMAT_PDF, FORMAT_PNG, FORMAT_TEX, FORMATS } format;
extern const char *const format_names[FORMATS + 1];
/* Adds a bit to `formats` for each name of a list such as "svg,pdf". */
rb_status formats_parse(const char *list, unsigned *formats, rb_error *error);

typedef struct figure figure;
typedef void filler(const study *all, figure *drawn);

struct figure {
    /* Chosen before any trace is read. */
    const char *name, *title, *section;
    filler *fill;
    GPtrArray *shown; /* series */
    int swept;        /* the name along which they differ, for figures of a sweep */
    const node *request;

    /* Set by `fill`. */
    GPtrArray *curves, *headings; /* a heading for each panel, where there are several */
    GString *caption;
    axis x, y, z;
    double most_decades; /* of the y axis, unless every curve falls further */
    double width;        /* in cm */
    unsigned formats;

    const char *trouble; /* why there is no picture, or NULL */
};

figure *figure_new(void);
void figure_free(figure *drawn);

/* The figure takes over the points. */
curve *figure_add(figure *drawn, role kind, GArray *points, int colour, const char *label);
/* Gives the label to the first curve that asks for it, and NULL to the rest. */
const char *figure_once(const figure *drawn, const char *label);
/* Adds a sentence to the caption, once. */
void figure_say(figure *drawn, const char *sentence);
/* How many series of the same method and instance are shown before this one. */
int figure_variant(const figure *drawn, const series *one);
/* Adds the curve of the shown series number `i`, with its band over seeds, and takes over the points. */
curve *figure_add_series(figure *drawn, size_t i, GArray *points, const char *label);
/* Adds the same as a curve coloured by the value of drawn->swept. */
curve *figure_add_shaded(const study *all, figure *drawn, size_t i, GArray *points);

/* Chooses the axes' ranges, and drops or moves the points that the axes cannot show. */
void figure_frame(figure *drawn);
/* Whether positive values are spread evenly enough in their logarithm for a log axis. */
bool suits_log_axis(const GPtrArray *shown, int swept);

/* The text of NAME.gp and of NAME.dat. */
void figure_script(const figure *drawn, GString *out);
void figure_data(const figure *drawn, GString *out);

/* Stages the scripts and their pictures. A figure that gnuplot fails on gets a `trouble`, and the first
 * such failure goes to `failure`; `error` is for files that cannot be written. */
rb_status figures_draw(const study *all, GPtrArray *figures, rb_error *failure, rb_error *error);
