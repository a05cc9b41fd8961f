/* The tests behind the sampled properties. */
#pragma once

#include "theory/probe.h"

/* Each of these judges one inequality at the pair probe->a, probe->b, and leaves the pair as it is. */
typedef void rb_pair_test(rb_probe *probe);
rb_pair_test rb_test_convexity, rb_test_first_order_lower, rb_test_monotone_gradient, rb_test_hessian,
    rb_test_strong_convexity, rb_test_lipschitz, rb_test_bounded_gradient, rb_test_smooth,
    rb_test_quadratic_upper, rb_test_quadratic, rb_test_gradient, rb_test_minimum;

/* These choose their own points. */
void rb_search_local_minima(rb_probe *probe);
void rb_search_convex_set(rb_probe *probe);
void rb_search_projection(rb_probe *probe);
