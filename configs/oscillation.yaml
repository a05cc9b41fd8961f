# The slope of |x| does not shrink near 0, so a fixed step of 0.3 hops between 0.1 and -0.2 for ever. Steps that shrink
# bring the iterates in.
title: A fixed step oscillates on |x|, and a shrinking one does not
horizons: 1000
problems:
  - {type: abs, start: 1}
methods:
  - {name: fixed, type: gd, step: 0.3}
  - {name: shrinking, type: gd, step: 0.3/sqrt(t + 1)}
claims:
  - {name: never-arrives, method: fixed, at_least: 0.1}
  - {name: stays-within-a-step, where: T >= 10, at_most: G^2*step}
  - {name: arrives, method: shrinking, where: T >= 10, at_most: 0.3/sqrt(T)}
  - {name: any-fixed-step, method: fixed, metric: gap_mean, at_most: R^2/(2*step*T) + step*G^2/2}
