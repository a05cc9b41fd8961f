# A fair comparison gives each method its best step. best.csv has the choices, and flags any on the edge of its sweep.
title: Deterministic methods, each at its best step
horizons: 300
epsilons: [1e-2, 1e-4, 1e-6]
problems:
  - {type: logistic, rows: 200, columns: 20, decay: 0.8, lambda: 1e-4}
methods:
  - {type: gd, step: c/beta, with: {c: [1, 2, 4, 8]}, tune: c}
  - {type: heavy-ball, step: c/beta, momentum: 0.8, with: {c: [1, 2, 4, 8]}, tune: c}
  - {type: nesterov, step: c/beta, restart: gradient, with: {c: [0.5, 1, 2, 4]}, tune: c}
  - {type: adam, step: c, with: {c: [0.01, 0.1, 1, 10]}, tune: c}
  - type: backtracking
  - type: bfgs
claims:
  - {name: plain-descent-is-slow, method: gd, at_least: 1e-6*gap0}
  - {name: momentum-is-fast, method: [heavy-ball, nesterov], where: c == 2 && T == 300, at_most: 1e-8*gap0}
