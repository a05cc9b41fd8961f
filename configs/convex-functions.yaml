# Four tests of convexity agree: chords, tangents, a rising slope and curvature. A convex function passes them all and
# has no false minimum. A bowl with ripples fails each, and checks.csv gives the points that show it.
title: Four ways to recognise a convex function
problems:
  - {name: parabola, type: quadratic, dimension: 1}
  - {name: bowl, type: quadratic, dimension: 5}
  - {type: log-sum-exp, dimension: 5}
  - {name: ripples, type: rastrigin, dimension: [1, 2]}
claims:
  - name: convex
    problem: [parabola, bowl, log-sum-exp]
    property: [convexity, first-order-lower, monotone-gradient, hessian, local-minima]
  - {name: ripples-under-chords, problem: ripples, property: convexity, expect: violated}
  - {name: ripples-over-tangents, problem: ripples, property: first-order-lower, expect: violated}
  - {name: ripples-slope-rises, problem: ripples, property: monotone-gradient, expect: violated}
  - {name: ripples-curve-upwards, problem: ripples, property: hessian, expect: violated}
  - {name: ripples-have-no-false-minimum, problem: ripples, property: local-minima, expect: violated}
