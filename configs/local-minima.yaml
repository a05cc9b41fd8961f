# Descent stops where the gradient vanishes. On a convex function that is the global minimum. With ripples added to the
# same bowl, it is the bottom of the nearest dip.
title: A local minimum is global only under convexity
horizons: 2000
problems:
  - {name: bowl, type: rastrigin, dimension: 1, bowl: 0.6}
  - {name: ripples, type: rastrigin, dimension: 1, bowl: 0.02}
methods:
  - type: gd
claims:
  - {name: comes-to-rest, where: T == 2000, metric: grad2, at_most: 1e-12}
  - {name: bowl-ends-at-the-minimum, problem: bowl, where: T == 2000, at_most: 1e-9*gap0}
  - {name: ripples-end-at-the-minimum, problem: ripples, where: T == 2000, at_most: 0.5*gap0, expect: violated}
