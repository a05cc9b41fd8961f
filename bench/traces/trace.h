/* The curves in other tools' files, each with its rate. */
#pragma once

#include <ratebench/rate.h>

#include "traces/groups.h"

typedef struct optimum {
    long column; /* −1 where it is one value */
    double value, error;
    bool given;
} optimum;

typedef struct trace {
    char *problem, *method;
    const frame *data;
    size_t y;
    optimum f_star;

    point *points; /* in order of T, without those that a later row replaced */
    size_t count;

    double *T, *gap; /* the mean over repetitions at each step */
    size_t steps;
    double gap0;     /* at T = 0, or NaN */
    double rounding; /* of the arithmetic behind a gap */
    double floor;    /* the same, with the rounding of the numbers as they were written */
    rb_rate rate;
} trace;

/* Takes a copy of the points, which are those of one curve in order of T. It has no names yet. */
trace *trace_new(const trace *origin, const point *points, size_t count, double min_T, rb_error *error);
void trace_free(trace *curve);

double trace_f_star(const trace *curve, const point *at);
double trace_gap(const trace *curve, const point *at);
/* How far the gap may be off, because y and f* were rounded when they were written. */
double trace_blur(const trace *curve, const point *at);
/* Whether y lies below f* by more than any rounding. */
bool trace_is_below_optimum(const trace *curve, const point *at);
