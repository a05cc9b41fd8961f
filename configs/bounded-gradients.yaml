# With the step R/(G sqrt(T)), the mean gap is at most RG/sqrt(T). The max norm in T dimensions meets that exactly, as
# a step mends only one coordinate. The last iterate has no such guarantee.
title: RG/sqrt(T) for bounded gradients, and why it is tight
horizons: {from: 1, to: 1000, count: 13}
exact_up_to: 16
problems:
  - class: lipschitz-convex
methods:
  - {type: gd, step: R/(G*sqrt(T))}
claims:
  - {name: theorem-1, metric: gap_mean, at_most: R*G/sqrt(T)}
  - {name: at-the-mean-point, metric: gap_avg, at_most: R*G/sqrt(T)}
  - {name: attained, problem: lipschitz-convex/max-norm, metric: gap_mean, at_least: R*G/sqrt(T)}
  - {name: one-percent-better, metric: gap_mean, at_most: 0.99*R*G/sqrt(T), expect: violated}
  - {name: last-iterate, metric: gap, at_most: R*G/sqrt(T), expect: violated}
