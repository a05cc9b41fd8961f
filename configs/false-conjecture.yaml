# Do the steps 2, 2, 1 (over beta) leave a gap of at most beta R^2/22, as Huber functions and quadratics suggest? Every
# ordinary member of the suite agrees. The exact worst case, 0.130898 beta R^2, is a function that does not.
title: A plausible bound that the exact worst case refutes
horizons: 3
problems:
  - class: smooth-convex
methods:
  - {type: gd, steps: [2/beta, 2/beta, 1/beta]}
claims:
  - name: on-the-usual-suspects
    problem: [huber, quadratic, power-law, chain, log-sum-exp, logistic]
    where: T == 3
    at_most: beta*R^2/22
  - {name: on-the-class, where: T == 3, at_most: beta*R^2/22, expect: violated}
  - {name: just-too-small, where: T == 3, at_most: 0.13*beta*R^2, expect: violated}
  - {name: just-enough, where: T == 3, at_most: 0.131*beta*R^2}
