# With no convexity, descent still finds a small gradient: f can fall by only gap0 in all, and each step spends some of
# that. The sawtooth, built anew for each T, shows that the rate 1/T cannot be improved.
title: Small gradients without convexity
horizons: {from: 1, to: 1000, count: 13}
problems:
  - class: smooth
methods:
  - {type: gd, step: h/beta, with: {h: [0.5, 1]}}
claims:
  - {name: lemma-7, metric: grad2_best, at_most: 2*(gap0 - gap)/(step*T)}
  - {name: rate-is-attained, problem: smooth/sawtooth, metric: grad2_best, slope: -1, within: 0.05}
