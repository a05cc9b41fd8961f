# |M - X Y'|^2 is not convex in X and Y together, but is a least-squares problem in each alone. Solving those in turn
# never raises f, and here reaches the optimum that the singular values of M give.
title: Matrix factorisation by alternating least squares
horizons: 100
problems:
  - {type: matrix-factorization, rows: 20, columns: 10, rank: [1, 3]}
methods:
  - type: alternating
claims:
  - {name: jointly-convex, property: convexity, expect: violated}
  - {name: reaches-the-optimum, where: T == 100, at_most: 1e-9*gap0}
  - {name: f-never-rises, metric: rise, at_most: 0}
