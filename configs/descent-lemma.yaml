# A step of h/beta lowers a smooth f by at least step*|g|^2/2, provided h <= 1. `descent` is the promised fall over the
# real one. On a parabola it is 1/(2 - h), so the lemma fails for 1 < h <= 2, which its printed condition allows.
title: The descent lemma, and the steps that it covers
horizons: 20
problems:
  - {name: parabola, type: quadratic, dimension: 1}
  - {name: ripples, type: rastrigin}
  - {type: logistic, rows: 100, columns: 5, lambda: 0.01}
methods:
  - {type: gd, step: h/beta, with: {h: [0.5, 1, 1.5]}}
claims:
  - {name: lemma-6, where: h <= 1, metric: descent, at_most: 1}
  - {name: lemma-6-as-printed, problem: parabola, where: h/2 <= 1, metric: descent, at_most: 1, expect: violated}
  - {name: f-never-rises, metric: rise, at_most: 0}
