#include "methods/methods.h"

const rb_method *const rb_methods[] = {
    &rb_gd,
    &rb_silver,
    &rb_polyak,
    &rb_backtracking,
    &rb_adagrad_norm,
    &rb_heavy_ball,
    &rb_nesterov,
    &rb_nesterov_sc,
    &rb_ogm,
    &rb_item,
    &rb_conjugate_gradient,
    &rb_mirror_descent,
    &rb_frank_wolfe,
    &rb_sgd,
    &rb_svrg,
    &rb_saga,
    &rb_adam,
    &rb_bfgs,
    &rb_barrier,
    NULL,
};
