/* Figures, tables and report.html, made from the tables of a results folder alone. */
#pragma once

#include "input/document.h"
#include "results/folder.h"

/* Refuses a config's `figures:` list where it is malformed. `swept` is NULL-terminated. */
rb_status report_check_figures(const node *figures, const char *const *swept, rb_error *error);

/* `formats` is a list such as "pdf,tex", or NULL; svg is always drawn. Where gnuplot is missing or fails,
 * all else is published before RB_FAILURE is returned. */
rb_status report_write(folder *results, const char *formats, rb_error *error);
