/* The tuned evaluation of a mean loss over rows. */
#pragma once

#include <ratebench/problem.h>

/* The first row of a part, which is where the one before it ends. */
size_t rb_part_start(const rb_data *data, size_t part, size_t parts);

/* The scratch doubles that one lane needs. */
size_t rb_model_scratch(const rb_model *model);

void rb_model_evaluate(const rb_model *model, const rb_query *query);

enum { RB_BATCHES_AT_ONCE = 4 };

/* f alone, at several batches of full width, in one pass over the data. */
void rb_model_values(const rb_model *model, rb_batch *const *x, size_t batches, rb_lanes *f, int threads);

/* f = ½Σ curvatureⱼ·xⱼ² and its gradient. It needs no scratch. */
void rb_diagonal_evaluate(const double *curvature, const rb_query *query);
