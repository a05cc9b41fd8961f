/* A fitted rate, as cells of rates.csv and in words. */
#pragma once

#include <glib.h>

#include <ratebench/rate.h>

#define RATE_COLUMNS "kind,slope,slope_low,slope_high,factor,from,to"

/* Appends the cells of RATE_COLUMNS. */
void csv_rate(GString *row, const rb_rate *rate);

/* One line, such as "power, slope -1.002 [-1.01, -0.994], T = 10 to 1000". The caller frees it. */
char *describe_rate(const rb_rate *rate);
