/* The parts of a figure against the number of steps: measured ≤ exact worst case ≤ bound. */
#pragma once

#include "report/kinds.h"

void set_rate_axes(figure *drawn, quantity metric);
/* The shown series number `i`, with its fitted rate. */
void add_measured(const study *all, figure *drawn, size_t i, quantity metric, const char *name);
/* A thin curve; all of them share one entry of the legend. */
void add_member(figure *drawn, const series *one, quantity metric, int colour, const char *label);
void add_exact(figure *drawn, const series *one, quantity metric, int colour);
/* Takes over the points. The curves of one check share their dashes and one entry of the legend. */
void add_limit(const study *all, figure *drawn, const limit *bound, GArray *points, int colour);
/* One curve would hide the other, so a claim that restates a bound shares its curve and its entry. */
void merge_restated(const study *all, figure *drawn);
