# To gain ten digits, gradient descent needs steps in proportion to kappa = beta/mu, and momentum to its root.
title: Steps against the condition number
horizons: 120000
epsilons: [1e-10]
problems:
  - {type: quadratic, dimension: 10, kappa: {from: 100, to: 10000, count: 5}}
methods:
  - type: gd
  - type: nesterov-sc
claims:
  - {name: like-kappa, method: gd, metric: steps, against: kappa, slope: 1, within: 0.1}
  - {name: like-its-root, method: nesterov-sc, metric: steps, against: kappa, slope: 0.5, within: 0.1}
