# The steps needed for the accuracy epsilon grow like 1/epsilon^2 with bounded gradients, like 1/epsilon with
# smoothness, like 1/sqrt(epsilon) with momentum too, and like ln(1/epsilon) for an interior-point method.
title: Four laws for the steps needed against the accuracy
horizons: {from: 10, to: 20000, count: 67}
epsilons: {from: 1e-1, to: 1e-4, count: 13}
problems:
  - {name: kinked, type: abs}
  - {name: smooth, type: power-law, dimension: 5000}
  - {name: inequalities, type: hard-svm, rows: 20, columns: 3}
methods:
  - type: gd
  - type: nesterov
  - type: barrier
claims:
  - {name: bounded-gradients, problem: kinked, method: gd, where: epsilon > 0.009, metric: steps, against: epsilon,
     slope: -2, within: 0.1}
  - {name: smoothness, problem: smooth, method: gd, where: epsilon < 0.011, metric: steps, against: epsilon,
     slope: -1, within: 0.05}
  - {name: momentum, problem: smooth, method: nesterov, where: epsilon < 0.011, metric: steps, against: epsilon,
     slope: -0.5, within: 0.1}
  # A short step multiplies the barrier's weight by 1 + 5/(4 + 36 sqrt(m)), and here m = 20.
  - {name: interior-point, problem: inequalities, method: barrier, metric: steps,
     at_least: 10*ln(1/epsilon), at_most: 34*ln(20/epsilon)}
