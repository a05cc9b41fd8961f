/* The kind of rate that the points above a curve's floor show. */
#pragma once

#include <ratebench/rate.h>

/* A rate with no numbers. */
rb_rate rb_bare_rate(rb_rate_kind kind, const char *reason);

/* Power, linear, stalled, diverged or unclear. `complete` says that the curve went on to its floor. */
rb_rate rb_fit_shape(const rb_curve *curve, bool complete);
