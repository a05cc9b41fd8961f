# ratebench run averaged.yaml --plugin averaged.so
title: Primal averaging against gradient descent
horizons: {from: 10, to: 1000, count: 5}
exact_up_to: 10
problems:
  - class: smooth-convex
methods:
  - type: gd
  - type: averaged
claims:
  - name: averaged-rate
    method: averaged
    metric: gap
    at_most: beta*R^2/(2*T)
