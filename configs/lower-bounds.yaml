# A method that moves only along the gradients that it has seen learns one coordinate of these functions in a step.
# None can beat 1/T^2 on the chain, or 1/sqrt(T) on the max norm, and one method meets each limit exactly.
title: What no first-order method can beat
horizons: {from: 1, to: 300, count: 11}
problems:
  - type: chain
  - {type: max-norm, dimension: T + 1}
methods:
  - type: gd
  - type: nesterov
  - type: conjugate-gradient
  - type: polyak
claims:
  - {name: smooth-limit, problem: chain, metric: gap/(beta*R^2), at_least: 3/(32*(T + 1)^2)}
  - {name: smooth-limit-is-met, problem: chain, method: conjugate-gradient, at_most: beta/(16*(T + 1))}
  - {name: kinked-limit-is-met, problem: max-norm, method: polyak, metric: gap_best, at_most: R*G/sqrt(T + 1)}
