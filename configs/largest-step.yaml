# How long may a fixed step h/beta be? On the parabola, x is multiplied by 1 - h at each step: it converges for h < 2,
# jumps between two points at h = 2, and grows beyond. The lemmas keep their constants only up to h = 1.
title: The largest usable step
horizons: 200
problems:
  - {name: parabola, type: quadratic, dimension: 1}
methods:
  - {type: gd, step: h/beta, with: {h: [0.5, 1, 1.01, 1.9, 2, 2.1]}}
claims:
  - {name: converges, where: h < 2 && T == 200, at_most: 1e-12*gap0}
  - {name: oscillates, where: h == 2, at_least: gap0, at_most: gap0}
  - {name: grows, where: h > 2 && T <= 50, at_least: 1.2^T*gap0}
  - {name: constants-up-to-1, where: h <= 1, metric: descent, at_most: 1}
  - {name: constants-past-1, where: h == 1.01, metric: descent, at_most: 1, expect: violated}
  - {name: weaker-constant-up-to-2, where: h < 2, metric: grad2_best, at_most: (gap0 - gap)/(step*(1 - h/2)*T)}
figures:
  - {name: every-step, method: gd, scale: semi-log}
