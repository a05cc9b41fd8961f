# Both support vector machines are convex programs. The hard margin has one inequality for each row, which suits the
# barrier method. The soft margin has kinks instead, and subgradient steps work too, though far more slowly.
title: Hard and soft support vector machines
horizons: 1000
problems:
  - {type: hard-svm, rows: 60, columns: 5}
  - {type: soft-svm, rows: 60, columns: 5, lambda: 0.05}
methods:
  - {name: subgradient, type: gd, step: 2/(mu*(t + 2))}
  - {type: barrier, growth: 10}
claims:
  - {name: convex, property: [convexity, first-order-lower]}
  - {name: hinge-is-smooth, problem: soft-svm, property: smooth, with: {beta: 1000}, expect: violated}
  - {name: barrier-solves-both, method: barrier, where: T >= 100, at_most: 1e-9*gap0}
  - {name: subgradient-rate, method: subgradient, problem: soft-svm, metric: gap_best, at_most: 2*G^2/(mu*(T + 1))}
