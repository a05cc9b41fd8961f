/* What the two balls share. */
#pragma once

#include <ratebench/constraint.h>

/* For a ball about 0 whose farthest points lie at the distance `radius`. */
rb_status rb_build_ball(rb_constraint *set, const rb_values *values, rb_error *error);
