# RG/sqrt(T) bounds the mean gap over t = 0..T-1. Shift that range by one, or add a term to it, and the bound is false.
title: Which iterates the bound RG/sqrt(T) averages
horizons: [1, 2, 4, 8, 16, 32, 64]
problems:
  - {name: wedge, type: l1-norm, weights: [0.28, 0.96], start: [0.99, 0.01], R: 1}
  - {type: max-norm, dimension: T + 1}
methods:
  - {type: gd, step: R/(G*sqrt(T))}
claims:
  - {name: from-0-to-T-minus-1, metric: gap_mean, at_most: R*G/sqrt(T)}
  - {name: from-1-to-T, problem: wedge, metric: gap_mean + (gap - gap0)/T, at_most: R*G/sqrt(T), expect: violated}
  - {name: from-0-to-T, problem: max-norm, metric: gap_mean + gap/T, at_most: R*G/sqrt(T), expect: violated}
