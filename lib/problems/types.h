/* The built-in problem types that are given by a formula, or made of other problems. */
#pragma once

#include <ratebench/catalogue.h>

extern const rb_problem_type rb_quadratic, rb_power_law, rb_abs, rb_l1_norm, rb_linear, rb_max_affine,
    rb_log_sum_exp, rb_rastrigin, rb_matrix_factorization;
extern const rb_problem_type rb_huber, rb_ramp, rb_max_norm, rb_chain, rb_simplex_quadratic, rb_sawtooth,
    rb_cycle;
extern const rb_problem_type rb_affine, rb_sum, rb_max, rb_compose;
