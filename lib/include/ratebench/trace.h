/* Running a batch to its horizon, and what is measured on the way. */
#pragma once

#include <ratebench/run.h>

/* The metrics come first, from RB_GAP to RB_FW_GAP; the rest serve bounds, claims and figures. */
typedef enum rb_measure {
    RB_T,
    RB_F,
    RB_GAP,
    RB_GAP_BEST,
    RB_GAP_MEAN,
    RB_GAP_AVG,
    RB_GRAD2,
    RB_GRAD2_BEST,
    RB_DIST2,
    RB_FW_GAP,
    RB_PASSES,
    RB_X1,
    RB_X2,
    RB_GAP_WEIGHTED,
    RB_GAP_LATE,
    RB_GRAD2_MAX,
    RB_FW_GAP_BEST,
    RB_DESCENT,
    RB_RISE,
    RB_ANY_Z,
    RB_LAST_STEP,
    RB_STEP_MIN,
    RB_STEP_MAX,
    RB_STEP_SUM,
    RB_STEP_SUM2,
    RB_TAU,
    RB_M,
    RB_MEASURES
} rb_measure;

/* What a measure is made of, which decides its rounding error. */
typedef enum rb_unit {
    RB_EXACT,
    RB_OF_GAP,
    RB_OF_VALUE,
    RB_OF_GRADIENT,
    RB_OF_DISTANCE,
    RB_OF_FW_GAP
} rb_unit;

typedef struct rb_measure_row {
    const char *name, *summary;
    rb_unit unit;
    bool every_step; /* needs f at every iterate */
    bool on_request; /* costs enough to be left out unless it is wanted */
} rb_measure_row;

extern const rb_measure_row rb_measures[RB_MEASURES];

/* RB_MEASURES where there is none of that name. */
rb_measure rb_measure_named(const char *name);
/* The measures that a formula reads, a bit for each. */
uint32_t rb_measures_in(const rb_formula *formula);

/* One lane at one step. NaN is unknown; once a run has overflowed, f and the gap are infinite. */
typedef struct rb_point {
    double of[RB_MEASURES];
} rb_point;

/* The rounding error of a measure at a point. */
double rb_rounding_floor(rb_measure measure, const rb_point *point, const rb_facts *facts);

/* The recorded step after t: every step to 20, then 20 a decade. */
uint64_t rb_next_checkpoint(uint64_t t);

typedef struct rb_watch {
    const uint64_t *horizons; /* further steps to record, rising */
    size_t horizon_count;
    const double *epsilons; /* falling */
    size_t epsilon_count;
    bool record_all;
    uint32_t wanted; /* measures to take even where they cost more, a bit for each */
    void *context;
    /* Gets a point for each lane. */
    rb_status (*record)(void *context, const rb_point *points, rb_error *error);
    /* Optional. Told of the steps taken every few milliseconds; a failure stops the run. */
    rb_status (*advance)(void *context, uint64_t steps, rb_error *error);
} rb_watch;

enum { RB_MOST_EPSILONS = 32 };

typedef struct rb_outcome {
    bool reads_iterate; /* the method evaluates every xₜ itself, so the measures of every step came free */
    double reached[RB_MOST_EPSILONS]; /* the first step with gap ≤ epsilon·gap0, or NaN */
} rb_outcome;

/* Runs to the job's horizon and writes an outcome for each lane. */
rb_status rb_trace(const rb_job *job, const rb_watch *watch, rb_outcome *outcomes, rb_error *error);
