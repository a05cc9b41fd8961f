/* Straight lines through the tail of a curve, and how far their slopes can be trusted. */
#pragma once

#include <ratebench/rate.h>

enum { RB_MOST_BINS = 104, RB_MOST_WINDOWS = 24 };

/* The abscissa against which log y is straight: log t for a power law, t for linear convergence. */
typedef enum rb_axis { RB_LOG_T, RB_PLAIN_T } rb_axis;

/* Means over neighbouring points. Both models are linear in these, so that averaging biases neither. */
typedef struct rb_bins {
    size_t count;
    double x[2][RB_MOST_BINS], log_y[RB_MOST_BINS];
    double from[RB_MOST_BINS], to;
} rb_bins;

/* The bins from `first` to the last. */
typedef struct rb_window {
    size_t first;
    double slope;
    double error;      /* half the width of the slope's 95% interval, from scatter alone */
    double drift;      /* the change of slope while t grows e-fold, less what scatter explains */
    double hidden;     /* the drift that scatter could be hiding */
    double misfit;     /* how far the slopes of later windows differ, less what scatter explains */
    double spread;     /* Σ(x − mean)² */
    double ripple;     /* the residuals' size, where they swing to and fro; otherwise 0 */
    double inflation;  /* the number of bins that are worth one independent bin */
    double preference; /* twice the log-likelihood ratio of this axis to the other */
} rb_window;

bool rb_is_usable(const rb_curve *curve, size_t i);
void rb_bin(const rb_curve *curve, rb_bins *bins);

/* Needs three bins. */
rb_window rb_fit_window(const rb_bins *bins, rb_axis axis, size_t first);

/* Ever longer windows, up to the whole curve. Returns how many. */
size_t rb_fit_windows(const rb_bins *bins, rb_axis axis, rb_window windows[RB_MOST_WINDOWS]);

/* The slope against t that a smooth window is tending to. */
double rb_limiting_slope(const rb_bins *bins, const rb_window *window);
