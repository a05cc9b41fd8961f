/* The tuned evaluation of a mean loss over rows. */
#pragma once

#include <ratebench/problem.h>

/* The scratch doubles that one lane needs. */
size_t rb_model_scratch(const rb_model *model);

void rb_model_evaluate(const rb_model *model, const rb_query *query);

/* f = ½Σ curvatureⱼ·xⱼ² and its gradient. It needs no scratch. */
void rb_diagonal_evaluate(const double *curvature, const rb_query *query);
