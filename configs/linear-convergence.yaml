# Under strong convexity each step multiplies the gap by a fixed factor, which rates.csv reports. With kappa = 20 it is
# (1 - 1/20)^2 = 0.9025 for the step 1/beta, and (19/21)^2 = 0.8186 for the best fixed step.
title: Linear convergence and its factor
horizons: 200
problems:
  - {type: quadratic, spectrum: [1, 0.5, 0.25, 0.05]}
methods:
  - {name: short, type: gd, step: 1/beta}
  - {name: best, type: gd, step: 2/(beta + mu)}
claims:
  # The flattest direction holds 1/36 of the first gap, and falls by exactly that factor.
  - {name: short-factor, method: short, at_most: 0.9025^T*gap0, at_least: 0.9025^T*gap0/36}
  - {name: best-factor, method: best, at_most: (19/21)^(2*T)*gap0, at_least: (19/21)^(2*T)*gap0/36}
