/* How far a method gets down a constant slope, which is what a hard instance needs to know of it. */
#pragma once

#include <ratebench/catalogue.h>

/* S: β times the distance that the context's recipe travels to its horizon down a slope of 1, when its
 * formulas see these facts. S is left alone where there is no such number. */
rb_status rb_measure_travel(const rb_facts *facts, const rb_context *context, double *S, rb_error *error);
