/* The kinds of figure. Each fills a figure from the series that were chosen for it. */
#pragma once

#include "report/figure.h"

/* Against the steps taken. A suite's figure shows one method on all of its members. */
filler fill_rate, fill_suite, fill_tightness, fill_iterates;
/* Along drawn->swept. */
filler fill_sweep, fill_final, fill_heat, fill_scaling;
/* What an accuracy costs. */
filler fill_steps, fill_cost, fill_profile;
/* From drawn->request, an entry of a config's `figures`. */
filler fill_requested;

/* Chooses the figures, and marks the series whose curves they need. */
GPtrArray *figures_choose(study *all, rb_error *error);
/* Adds the quantities that the config's figures read; call it before study_read_outcomes. */
void requests_prepare(study *all);
/* The config's figures, with their series chosen. */
rb_status requests_choose(study *all, GPtrArray *figures, rb_error *error);
/* Whether a tuned method is shown at its tuned value: yes, unless the figure is about a method's sweep. */
bool request_shows_tuned(const study *all, const figure *drawn);

/* Shared by the kinds. */

/* The metric that the shown series have values of: their own, or else the gap, or else f. */
quantity shown_metric(const figure *drawn);
/* A series' curve, with what lies within its rounding floor raised to that floor. */
GArray *floored(GArray *points, const series *one, quantity metric);
void add_floor(figure *drawn, quantity metric);
/* Whether the shown series all converge linearly, at speeds that fit on one linear axis. */
bool converges_linearly(const figure *drawn, quantity metric);
/* Ends a linear x axis where the last curve reaches the floor. */
void end_at_floor(figure *drawn);
/* "slope −1.00", "0.93 a step", "diverged" and so on; empty for no rate. */
const char *rate_words(const study *all, const rb_rate *rate);

/* The bounds and claims on `metric` that are worth drawing: claims, violated bounds, the
 * tightest bound on each side and, if asked for, the theorems. */
GPtrArray *limits_to_draw(const GPtrArray *limits, quantity metric, bool theorems);
/* Adds those, the exact worst case and the violations; in the method's colour if the figure is `shared`. */
void add_limits(const study *all, figure *drawn, const series *one, quantity metric, bool shared);
void add_violations(figure *drawn, const limit *bound, bool as_ratio);

/* The median steps to an accuracy; y is ∞ where it was not reached. */
point steps_needed(const series *one, double epsilon);
/* The smallest ε that this share of the series reach, or NaN. */
double common_epsilon(const GPtrArray *shown, double share);
