# Gradient descent with the step that theory recommends: 1/beta on smooth functions, and R/(G sqrt(T)) on
# functions with bounded gradients. The gap falls like 1/T on the first and 1/sqrt(T) on the second.
title: Gradient descent on smooth and on Lipschitz convex functions
horizons: {from: 1, to: 10000, count: 17}
problems:
  - class: smooth-convex
  - class: lipschitz-convex
methods:
  - type: gd
claims:
  - {name: smooth-rate, problem: smooth-convex, metric: gap, at_most: beta*R^2/(4*T + 2)}
  - {name: lipschitz-rate, problem: lipschitz-convex, metric: gap_mean, at_most: R*G/sqrt(T)}
  - {name: smooth-slope, problem: smooth-convex/huber, metric: gap, slope: -1, within: 0.02}
  - {name: lipschitz-slope, problem: lipschitz-convex/max-norm, metric: gap_mean, slope: -0.5, within: 0.02}
