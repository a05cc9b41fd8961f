# Heavy ball, tuned for quadratics with mu = 1 and beta = 25, solves those quickly. On a function with the same
# constants but three pieces, it falls into a cycle of three points (Lessard et al. 2016).
# Nesterov's method solves both.
title: Heavy ball can cycle for ever
horizons: 100
problems:
  - {type: quadratic, spectrum: [25, 1]}
  - {type: cycle}
methods:
  - {type: heavy-ball, step: 1/9, momentum: 4/9}
  - type: nesterov-sc
claims:
  - {name: on-quadratics, method: heavy-ball, problem: quadratic, metric: dist2,
     at_most: (1 + 5*T/3)^2*(2/3)^(2*T)*R^2}
  - {name: beyond-quadratics, method: heavy-ball, problem: cycle, metric: dist2,
     at_most: (1 + 5*T/3)^2*(2/3)^(2*T)*R^2, expect: violated}
  - {name: three-points, method: heavy-ball, problem: cycle, where: T >= 80,
     metric: abs((1225*x1 - 792)*(1225*x1 + 2208)*(1225*x1 - 2592))/1225^3, at_most: 1e-6}
  - {name: nesterov-converges, method: nesterov-sc, at_most: 0.8^T*(gap0 + mu*R^2/2)}
