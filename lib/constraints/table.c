#include <ratebench/constraint.h>

const rb_constraint_type *const rb_constraint_types[] = {&rb_ball, &rb_box, &rb_simplex, &rb_l1_ball, NULL};
