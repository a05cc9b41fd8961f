#include <ratebench/catalogue.h>

#define TYPES(X)                                                                                             \
    X(rb_least_squares)                                                                                      \
    X(rb_logistic)                                                                                           \
    X(rb_soft_svm)                                                                                           \
    X(rb_hard_svm)                                                                                           \
    X(rb_lasso)                                                                                              \
    X(rb_quadratic)                                                                                          \
    X(rb_power_law)                                                                                          \
    X(rb_log_sum_exp)                                                                                        \
    X(rb_max_affine)                                                                                         \
    X(rb_abs)                                                                                                \
    X(rb_l1_norm)                                                                                            \
    X(rb_linear)                                                                                             \
    X(rb_matrix_factorization)                                                                               \
    X(rb_rastrigin)                                                                                          \
    X(rb_huber)                                                                                              \
    X(rb_max_norm)                                                                                           \
    X(rb_ramp)                                                                                               \
    X(rb_chain)                                                                                              \
    X(rb_sawtooth)                                                                                           \
    X(rb_cycle)                                                                                              \
    X(rb_affine)                                                                                             \
    X(rb_sum)                                                                                                \
    X(rb_max)                                                                                                \
    X(rb_compose)                                                                                            \
    X(rb_worst_case_problem)                                                                                 \
    X(rb_interpolant)                                                                                        \
    X(rb_simplex_quadratic)

#define DECLARE(type) extern const rb_problem_type type;
#define LIST(type) &(type),

TYPES(DECLARE)

const rb_problem_type *const rb_problem_types[] = {TYPES(LIST) NULL};
