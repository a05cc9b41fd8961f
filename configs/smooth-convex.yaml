# On a smooth convex function the last iterate is within R^2/(2 step T) of the optimum. The Huber function that is
# hardest for each T falls like 1/T, so the order is right, and 1/sqrt(T) is true but loose.
title: Gradient descent on smooth convex functions falls like 1/T
horizons: {from: 1, to: 1000, count: 13}
problems:
  - class: smooth-convex
methods:
  - {type: gd, step: h/beta, with: {h: [0.5, 1]}}
claims:
  - {name: against-the-minimiser, at_most: R^2/(2*step*T)}
  - {name: against-any-point, metric: any_z, at_most: 1}
  - {name: theorem-2, where: h == 1, at_most: beta*R^2/T}
  - {name: corollary, at_most: R^2/(2*step*sqrt(T))}
  - {name: true-order, problem: smooth-convex/huber, slope: -1, within: 0.05}
  - {name: corollary-is-sharp, problem: smooth-convex/huber, slope: -0.5, within: 0.2, expect: violated}
  # The last value is the least of f_0..f_T. It lies below the least of f_0..f_(T-1), which at T = 1 is f_0.
  - {name: last-is-least, where: h == 0.5, at_most: gap_best}
  - {name: last-is-least-as-printed, problem: smooth-convex/quadratic, where: T == 1 && h == 0.5, at_least: gap0,
     expect: violated}
