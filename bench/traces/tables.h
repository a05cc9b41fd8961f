/* The tables of `fit` and `check`, and their results folder. */
#pragma once

#include "traces/claims.h"

/* The text of rates.csv and of checks.csv. The caller frees it. */
GString *traces_rates_table(const GPtrArray *traces);
GString *traces_checks_table(const GPtrArray *traces, const claim_set *claims);

/* Writes the folder of -o, if there is one, and then its report. `claims` is NULL for `fit`. */
rb_status traces_publish(const request *asked, const GPtrArray *traces, const claim_set *claims,
                         rb_error *error);
