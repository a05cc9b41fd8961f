# With a fixed step, stochastic gradient descent levels off at its noise. SVRG and SAGA cancel that noise and converge
# linearly. Bounds in expectation are judged on the mean over the seeds.
title: Stochastic gradients with and without variance reduction
horizons: 20000
seeds: 10
problems:
  - {type: logistic, rows: 200, columns: 10, lambda: 0.1}
methods:
  - {type: sgd, step: 0.1/beta}
  - type: svrg
  - type: saga
claims:
  - {name: sgd-levels-off, method: sgd, where: T >= 1000, at_least: 1e-3*gap0}
  - {name: variance-reduction-does-not, method: [svrg, saga], where: T == 20000, at_most: 1e-9*gap0}
