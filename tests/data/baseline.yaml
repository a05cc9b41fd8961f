# Short runs whose results barely depend on the last bit, so that any processor reproduces them.
title: Baseline
horizons: [10, 100]
problems:
  - {type: huber}
  - {type: power-law, dimension: 200}
  - {type: logistic, rows: 60, columns: 8, lambda: 1e-3}
  - {type: lasso, rows: 40, columns: 30, decay: 1, lambda: 1e-3}
  - {type: max-norm}
methods:
  - {type: gd}
  - {name: gd-sweep, type: gd, step: c/beta, with: {c: [0.25, 0.5, 1.5]}}
  - {type: nesterov}
  - {type: ogm}
