# The step R/(G sqrt(t + 1)) needs no horizon. Its price is a factor ln T, from the sum of the squared steps. The exact
# worst case shows that the loss is real: over RG/sqrt(T), it is 1 at T = 1, 1.29 at T = 8 and 1.53 at T = 30.
title: The anytime step costs a logarithm
horizons: {from: 1, to: 1000, count: 13}
problems:
  - class: lipschitz-convex
methods:
  - {name: anytime, type: gd, step: R/(G*sqrt(t + 1))}
claims:
  - {name: with-the-logarithm, metric: gap_mean, at_most: R*G*(4 + ln(T))/(2*sqrt(T))}
  - {name: without-it, metric: gap_mean, at_most: R*G/sqrt(T), expect: violated}
  - {name: loss-grows, problem: worst-case, metric: gap_mean, at_least: R*G*(0.95 + ln(T)/7)/sqrt(T)}
