# After 2 gap0/(step epsilon) steps, some squared gradient is under epsilon. The norm itself is only under the root of
# epsilon: here gap0 < 1 and epsilon = 0.01, and after 200 steps every gradient has had the norm 1/16.
title: What epsilon-stationary means
horizons: 400
problems:
  - {type: sawtooth, h: 1, teeth: 340, scale: 1/16}
methods:
  - type: gd
claims:
  - {name: squared-norm, where: T >= 2/(step*0.01), metric: grad2_best, at_most: 0.01}
  - {name: norm, where: T >= 2/(step*0.01), metric: sqrt(grad2_best), at_most: 0.01, expect: violated}
