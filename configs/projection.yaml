# Projecting on a convex set never moves two points apart, so it never moves an iterate away from the minimiser, and
# RG/sqrt(T) survives. A step built on the diameter D needs no horizon and loses no logarithm.
title: Projected subgradient descent on four convex sets
horizons: {from: 1, to: 1000, count: 10}
problems:
  - {name: ball, type: max-affine, dimension: 5, constraint: {type: ball, radius: 0.5}}
  - {name: box, type: soft-svm, rows: 50, columns: 5, constraint: {type: box, lower: -0.2, upper: 0.2}}
  - {name: simplex, type: l1-norm, weights: [1, 2, 3, 4, 5], constraint: {type: simplex}}
  - {name: l1-ball, type: soft-svm, rows: 50, columns: 5, constraint: {type: l1-ball}}
methods:
  - {name: horizon, type: gd, step: R/(G*sqrt(T))}
  - {name: diameter, type: gd, step: D/(G*sqrt(t + 1))}
claims:
  - {name: sets, property: [convex-set, projection-nonexpansive]}
  - {name: same-rate, method: horizon, metric: gap_mean, at_most: R*G/sqrt(T)}
  - {name: no-logarithm, method: diameter, metric: gap_mean, at_most: 3*D*G/(2*sqrt(T))}
