/* What the tables of a results folder say, as far as figures and the report need it. */
#pragma once

#include <ratebench/rate.h>

#include "input/document.h"
#include "report/rows.h"

/* Loops over a GPtrArray that holds no NULL and does not change meanwhile. */
#define EACH(type, item, array)                                                                              \
    for (__typeof__(type) *(item), **item##_at = (void *)(array)->pdata;                                     \
         item##_at && (void **)item##_at < (array)->pdata + (array)->len && ((item) = *item##_at);           \
         item##_at++)

/* The columns of a trace that can be drawn. */
typedef enum quantity {
    Q_GAP,
    Q_GAP_BEST,
    Q_GAP_MEAN,
    Q_GAP_AVG,
    Q_FW_GAP,
    Q_GRAD2,
    Q_GRAD2_BEST,
    Q_DIST2,
    Q_F,
    Q_PASSES,
    QUANTITIES
} quantity;

extern const char *const quantity_names[QUANTITIES + 1], *const quantity_labels[QUANTITIES];
/* QUANTITIES for any other name. */
quantity quantity_named(const char *name);

typedef struct point {
    double x, y;
    double low, high; /* the band over seeds */
    double z;
} point;

#define POINT(points, i) g_array_index(points, point, i)

typedef struct sample {
    double t, values[QUANTITIES];
} sample;

/* A bound or a claim along one series. */
typedef struct limit {
    const char *check;
    quantity metric;
    bool is_claim, is_lower, violated;
    bool is_promise; /* a built-in bound, other than one measure of a run held against another */
    GArray *points;  /* x is T, y the bound and z the measured value */
} limit;

void limit_free(void *item);
/* Of two bounds' last points: whether the first reaches further, or else is tighter by more than rounding. */
bool ends_tighter(point end, point rival, bool is_lower);
/* The side that should be smaller over the other, at one of the points. */
double limit_ratio(const limit *bound, point at);

typedef struct fitted {
    quantity metric;
    rb_rate rate;
    rb_rate predicted;
    const char *predictor; /* the tightest built-in bound, or NULL */
    point predictor_end;
} fitted;

enum { CONSTANT_GAP0 = 4, CONSTANTS };
extern const char *const constant_names[CONSTANTS + 1];

typedef struct series {
    const char *problem, *method, *suite, *trace, *surface;
    const char **swept;  /* the text of each of the study's swept names */
    const char *variant; /* the method's swept values, as "c = 1, m = 0.5" */
    const char *variant_key;
    struct instance *on;
    int colour; /* of its method, from 1 */
    quantity metric, exact_metric;
    bool per_horizon;
    bool tuned, best; /* as best.csv says, at the last horizon */
    bool leads;
    double last_gap; /* the median; f where there is no f* */

    double T, floor, constants[CONSTANTS];
    bool diverged;
    const char *mishap, *reason; /* the first status other than ok, or NULL */
    GArray *runs;                /* of points: x is the run's number, y its last step */
    GArray *finals;              /* of samples, at the last horizon */
    GArray *steps;               /* of points: x is ε, y the steps needed */
    GArray *rates;               /* of fitted */
    GPtrArray *fails;            /* the names of the checks that it violates, or NULL */

    /* Read only for the series that a figure wants. */
    bool wanted;
    GArray *samples;
    GArray *exact, *path; /* of points; on the path, z is the step */
    GPtrArray *limits;
} series;

/* The series of one method on one instance. */
typedef struct group {
    GPtrArray *members;
    series *leader; /* stands for the method in comparisons: the tuned series, or else the best */
} group;

/* A problem with one value of each of its swept names. */
typedef struct instance {
    const char *problem, *suite;
    const char *setting; /* as "λ = 0.01" */
    const char *key;     /* as "lambda-0.01", for file names */
    GPtrArray *groups;   /* of the methods that ran */
    bool violated;
} instance;

typedef struct study {
    folder *results;
    node *manifest;
    GStringChunk *texts;
    GPtrArray *swept;       /* names */
    GHashTable *of_problem; /* the swept names that belong to problems */
    GHashTable *numbered;   /* series by their number */
    GHashTable *claims;     /* the names of the user's checks */
    GHashTable *colours;    /* by method */
    GPtrArray *series, *instances;
    unsigned quantities; /* a bit for each quantity that is read */
    size_t runs;
    GPtrArray *notes; /* what the report tells about the things that it leaves out */
} study;

/* Reads the manifest and the series. */
study *study_open(folder *results, rb_error *error);
void study_free(study *all);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(study, study_free)

/* Reads what is kept of every series: verdicts, rates, best values, last values and steps needed. */
rb_status study_read_outcomes(study *all, rb_error *error);
/* Read the curves of the wanted series. The second also finds every series' predicted rates. */
rb_status study_read_samples(study *all, rb_error *error);
rb_status study_read_limits(study *all, rb_error *error);

/* A text that lives as long as the study. */
const char *study_text(const study *all, const char *format, ...) G_GNUC_PRINTF(2, 3);
void study_note(const study *all, const char *note);
/* The series of the current row, or NULL. */
series *study_series(const study *all, rows *source);
/* "λ = 0.01". */
const char *study_assignment(const study *all, const char *name, const char *value);
/* The row's swept values but one, as "λ = 0.01, c = 1". */
const char *study_setting(const study *all, rows *source, const char *except);
sample study_sample(const study *all, rows *source, const char *step);
/* The position of a swept name, or -1. */
int study_swept(const study *all, const char *name);

/* A swept value as a number, or NaN. */
double series_value(const series *one, int swept);
/* The method and its swept values. */
const char *series_name(const study *all, const series *one);
fitted *series_rate(const series *one, quantity metric);
/* Whether `one` is the tuned series, or else the best, or else ends lower. */
bool series_beats(const series *one, const series *rival);

GArray *points_new(void);
void points_add(GArray *points, double x, double y);
void points_sort(GArray *points);
/* The median of the y of each x, and the band from the 10th to the 90th percentile. NaN counts as ∞. */
GArray *points_median(GArray *points);
/* The median over seeds against the step, or against the median passes. */
GArray *series_curve(const series *one, quantity y, bool by_passes);
/* The same at the last horizon; y is NaN where the series has no value. */
point series_final(const series *one, quantity y);
/* Whether a curve that was kept at `last` is worth keeping at `t`: every step to 100, then 50 a decade. */
bool is_new_step(double last, double t);

/* Keeps at most `most` evenly spread items, the first and the last among them. */
void spread(GPtrArray *items, size_t most);
