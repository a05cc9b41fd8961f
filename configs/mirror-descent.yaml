# On the simplex, mirror descent with the entropy measures gradients by their largest entry, and pays sqrt(ln d) for
# the dimension. Projection measures them by their length, which on this data grows like sqrt(d).
title: Mirror descent against projection as the dimension grows
horizons: [250, 500, 1000, 2000, 4000]
problems:
  - {type: soft-svm, rows: 20, columns: [4, 16, 64, 256, 1024], constraint: {type: simplex}}
methods:
  - {name: projected, type: gd, step: R/(G*sqrt(T))}
  - {name: entropy, type: mirror-descent}
claims:
  # Each method's G is in its own norm.
  - {name: logarithm-of-d, method: entropy, metric: gap_mean, at_most: G*sqrt(2*ln(d)/T)}
  - {name: entropy-hardly-slows, method: entropy, metric: gap_mean, at_most: sqrt(ln(d)/T)}
  - {name: projection-slows, method: projected, where: d >= 16, metric: gap_mean, at_least: 0.1*sqrt(d/T)}
  - {name: projection-keeps-up, method: projected, metric: gap_mean, at_most: sqrt(ln(d)/T), expect: violated}
figures:
  - {name: dimension, x: columns, y: gap_mean, xlabel: dimension}
