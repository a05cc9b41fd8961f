/* Judges the bounds and claims of one series, from its points. A thread keeps one from series to series. */
#pragma once

#include "tables/entry.h"

typedef struct jury jury;

jury *jury_new(const plan *sweep, rb_calculator *calculator);
void jury_free(jury *panel);

/* `facts` are those of the series' first run. The recipe must stay in place until jury_close. */
void jury_open(jury *panel, series_entry *entry, const rb_recipe *recipe, const rb_facts *facts);

/* Each run is announced with its last point, and then heard at each point that ends a valid run. The points
 * of the series' curve have a slot, the same under every seed; the others have NO_SLOT. */
#define NO_SLOT SIZE_MAX
void jury_begin_run(jury *panel, const rb_facts *facts, const rb_point *last);
void jury_hear(jury *panel, const rb_point *point, size_t slot, bool at_horizon);

/* The curves of bounds on `shown` metrics go to bounds.csv. */
void jury_close(jury *panel, uint32_t shown);

/* The rows of a series that has no points to judge. */
void jury_excuse(const plan *sweep, series_entry *entry, rb_verdict verdict, const char *reason);

/* The result of a claim on a slope. */
check_result slope_result(const claim *test, const rb_rate *rate);
